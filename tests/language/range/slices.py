# needs: full
# Slicing, comparing and hashing ranges.
def show(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


numbers = range(2, 20, 3)
print(numbers[0], numbers[-1], numbers[1:4], numbers[::-2], numbers.start, numbers.stop, numbers.step)
print(range(0) == range(4, 1), range(1, 2) == range(1, 3, 9), range(2) != range(3), range(1) == [0])
print(hash(range(0, 3, 2)) == hash(range(0, 4, 2)), bool(range(0)), bool(numbers), range(True))
show(lambda: numbers["a":])
