# isinstance() and issubclass() with tuples and wrong arguments.
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


print(isinstance(True, (str, (float, int))), isinstance(1, ()), isinstance(int, type))
print(issubclass(bool, (str, int)), issubclass(int, bool), issubclass(type, object))
attempt(lambda: isinstance(1, 1))
attempt(lambda: issubclass(1, int))
attempt(lambda: issubclass(int, 1))
attempt(lambda: type(None)(1))
attempt(lambda: type(...)(1))
attempt(lambda: bool(NotImplemented))
