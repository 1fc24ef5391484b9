# needs: full
# Long sorts are right and stable for every shape of input, and cheap for ordered input.
class Counted:
    comparisons = 0

    def __init__(self, number):
        self.number = number

    def __lt__(self, other):
        Counted.comparisons += 1
        return self.number < other.number


SIZE = 700
shapes = {
    "ascending": (lambda i: i // 3, 2),
    "descending": (lambda i: -(i // 3), 2),
    "scattered": (lambda i: i * i * 7919 % 211, 11),
    "teeth": (lambda i: i % 150, 5),
    "hill": (lambda i: min(i, SIZE - i), 3),
    "late": (lambda i: i if i < SIZE - 9 else i * 31 % 97, 3),
}
for name, (shape, most) in shapes.items():
    Counted.comparisons = 0
    order = sorted(range(SIZE), key=lambda i: Counted(shape(i)))
    stable = all((shape(a), a) < (shape(b), b) for a, b in zip(order, order[1:]))
    plain = sorted(map(shape, range(SIZE))) == [shape(i) for i in order]
    print(name, len(order), stable, plain, Counted.comparisons <= most * SIZE)
