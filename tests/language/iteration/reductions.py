# sum, min, max, any and all.
def show(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


print(sum([]), sum([1, True]), sum(range(5), start=10), sum([2**31 - 1, 1, 2**40]), sum([[1], [2]], []))
print(sum([0.1] * 10), sum([1, 1e100, 1.0, -1e100]), sum([1e308, 1e308]), sum([-0.0], -0.0))
print(sum([0.5, 2**70]))
print(min(2, 1), max(1.5, 2.5), min(1, 1.0), max(1.0, 1), min("b", "a", "c"), max([1, -3], key=abs))
print(min([], default=7), max(iter([1]), default=7, key=None))
print(any([]), all([]), any([0, "", 3]), all([1, []]), any(n > 1 for n in range(3)), all([True]))
show(lambda: sum([1.5, "a"]))
show(lambda: min([]))
show(lambda: max(1, 2, default=0))
show(lambda: max(1, "a"))
show(lambda: min([1, "a"]))
show(lambda: any(1))
