# Operator overloading, with a short-lived object for every result.
class Vector:
    def __init__(self, x, y):
        self.x = x
        self.y = y

    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y)

    def __mul__(self, factor):
        return Vector(self.x * factor, self.y * factor)

    def __eq__(self, other):
        return self.x == other.x and self.y == other.y

    def __getitem__(self, index):
        return self.y if index else self.x

    def __len__(self):
        return 2


def bench():
    position, step, origin = Vector(0, 0), Vector(3, -2), Vector(0, 0)
    count = 0
    for i in range(1000):
        position = position + step * (i % 5)
        if position == origin or position[i & 1] > 1000:
            count += len(position)
    return position.x, position.y, count
