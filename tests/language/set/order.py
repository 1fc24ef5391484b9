# needs: full
# Sets of ints iterate in the same order as in CPython.
numbers = set()
for i in range(24):
    numbers.add(i * i * 37 % 1009)
    if i % 5 == 4:
        print(numbers)
for number in list(numbers)[::2]:
    numbers.remove(number)
numbers.update(range(0, 320, 64))
print(numbers, numbers.copy(), [numbers.pop() for _ in range(3)], set(dict.fromkeys([80, 8, 16, 1, 33])))
print(set([-1, -2, 8, 0]), set([8, 0, 2.0, 16]))
