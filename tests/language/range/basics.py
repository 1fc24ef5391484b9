# Ranges as sequences.
def show(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


numbers = range(2, 20, 3)
print(numbers, range(3), len(numbers), list(numbers), list(reversed(numbers)), list(range(3, -4, -3)))
print(5 in numbers, 6 in numbers, 20 in numbers, -1 in numbers, 5.0 in numbers, "a" in numbers)
print(True in range(2))
show(lambda: numbers[6])
show(lambda: numbers["a"])
show(lambda: range(1, 2, 0))
show(lambda: range(1.5))
show(range)
print(numbers[0], numbers[-1], numbers.start, numbers.stop, numbers.step, bool(range(0)), range(True))
