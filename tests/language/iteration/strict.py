# needs: full
# Strict zip and map, iter with a sentinel, and the wording of rarer errors.
def show(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


print(list(map(abs, [-1])), list(map(pow, (2, 3), [3, 2, 1])), list(zip("a", "b", strict=True)))
show(lambda: list(zip("ab", "c", strict=True)))
show(lambda: list(zip("a", "b", "cd", strict=True)))
show(lambda: list(map(max, "a", "bc", strict=True)))
print(list(iter([0, 1, 2].pop, 0)), list(iter(iter("ab").__next__, 0)))
show(lambda: iter(1, 2))
show(lambda: list(iter([].pop, 0)))
show(lambda: sum(["a"], ""))
show(lambda: sum([], b""))
show(lambda: [1].index(1, None))
