def show(*args, **named):
    print(args, named)


def note(value):
    print(value, end=" ")
    return value


class Mapping:
    def keys(self):
        return ["m"]

    def __getitem__(self, key):
        return key * 2


show(*"ab")
show(1, *[2], 3, *(4,), a=5, **{"b": 6}, c=7, **Mapping())
show(k=note(1), *note([2]))
show(**{})
for attempt in (lambda: show(*1), lambda: show(1, *1), lambda: show(**1), lambda: show(a=1, **{"a": 2}),
                lambda: show(**{"a": 1}, a=2), lambda: show(**{1: 2}), lambda: print(**1)):
    try:
        attempt()
    except TypeError:
        print("TypeError")
