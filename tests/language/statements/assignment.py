def note(value):
    print(value, end=" ")
    return value


def run():
    a, b = 1, 2
    a, b = b, a + b
    items = [0, 1, 2]
    i = 0
    i, items[i] = 2, 9
    print(a, b, items)
    pair = x, y = pair2 = [5, 6]
    print(pair is pair2, x, y)
    x, x = pair
    pair, y = pair
    print(x, pair, y)
    first, *middle, (p, [q, *r]) = 1, 2, 3, (4, "567")
    print(first, middle, p, q, r)
    [] = ()
    note(items)[note(0)] += note(10)
    note(items)[note(1)] = note("value first")
    items[1:] *= 2
    print(items)
    del items[0], (items[0], [a])
    print(items, "a" in locals())
    b = b + (b := 10) + b
    b += (b := 1)
    print(b, [b, b := 0, b])
    try:
        b = b + 1 + None
    except TypeError:
        print("unchanged", b)


run()
for source in ((1,), (1, 2, 3), 5):
    try:
        u, v = source
    except (ValueError, TypeError) as error:
        print(error)
