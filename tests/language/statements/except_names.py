def is_bound(way):
    try:
        for _ in "a":
            try:
                1 / 0
            except ZeroDivisionError as error:
                print(type(error).__name__, end=" ")
                if way == "break":
                    break
                if way == "raise":
                    raise KeyError
                if way == "del":
                    del error
    except KeyError:
        pass
    return "error" in locals()


for way in ("end", "break", "raise", "del"):
    print(way, is_bound(way))


def returns_it():
    try:
        raise KeyError(1)
    except (IndexError, KeyError) as error:
        return error


def captured():
    try:
        raise KeyError(2)
    except KeyError as error:
        def read():
            return error  # noqa: F821
        print(repr(read()), error)
    try:
        read()
    except NameError:
        print("unbound")


print(repr(returns_it()))
captured()
try:
    raise ValueError
except ValueError as problem:
    print(repr(problem))
print("problem" in globals())
