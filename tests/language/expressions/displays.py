def note(value):
    print(value, end=" ")
    return value


a, d = [1, 2], {"k": 1}
print((*a, 3), [0, *a, *"b", 4], sorted({*a, 1, 5}), {"j": 0, **d, note("k"): note(2)})
print([1, 2, 3, 4, 5, 6, 7], {3, 2, 1}, a[:1], a[::-1], a[a[0]:])


def fresh():
    return [1, 2, 3, 4, 5, 6], {1, 2, 3}


print(fresh()[0] is fresh()[0], fresh()[1] is fresh()[1])
print(f"{a}{d!r:>12}|{a[0]:{a[1]}d}|{'é'!a}|{a[0]=}")
for attempt in (lambda: [*a[0]], lambda: {*a[0]}, lambda: {**a}, lambda: a in {1, 2}):
    try:
        attempt()
    except TypeError:
        print("TypeError")
