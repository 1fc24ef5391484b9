# enumerate, zip, map, filter and reversed.
def show(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


print(list(enumerate("ab")), list(enumerate(start=2**31 - 1, iterable="ab")), list(zip()))
print(list(zip("ab", [1])))
print(list(filter(None, [0, 1, ""])), list(filter(lambda n: n % 2, range(5))), list(reversed("abc")))
print(list(map(next, [iter("a"), iter(""), iter("b")])))
show(lambda: list(filter(len, [1])))
show(lambda: zip("a", 1))
show(lambda: map(len))
show(lambda: enumerate("a", "b"))
show(lambda: reversed({1}))
