x = "outer"
print([x for x in x], x, [f() for f in [lambda: x for x in "ab"]])
print([last := y for y in "ab"], last, any((found := y) == "b" for y in "abc"), found, "y" in globals())
print(eval("[x + z for x in 'ab']", {}, {"z": "!"}))


def run(x):
    rounds = [[lambda: x for x in range(n)] for n in (1, 2)]
    print([[f() for f in row] for row in rounds], x)
    print({a: b for a in "ab" if a != "z" for b in (1, 2) if b}, {x for x in (1, 1)}, x)
    print([[x for x in x] for x in ("ab", "c")], sum(total := n for n in (1, 2)), total)
    for _ in range(2):
        try:
            [(lambda: k)() / 0 for k in (1,)]
        except ZeroDivisionError:
            print(sorted(locals()))
    try:
        (n for n in None)
    except TypeError:
        print("the first iterable is checked at once")


run("argument")


class Table:
    x = "class"
    rows = [x for _ in x[:1]]


print(Table.rows)
