# __context__ and __cause__.
def links(error):
    print(repr(error), repr(error.__context__), repr(error.__cause__))


for cause in ("none", None, KeyError, KeyError(1)):
    try:
        try:
            1 // 0
        except ZeroDivisionError:
            if cause == "none":
                raise ValueError
            raise ValueError from cause
    except ValueError as error:
        links(error)

first, second = KeyError(1), KeyError(2)
try:
    try:
        raise first
    except KeyError:
        try:
            raise second
        except KeyError:
            raise first
except KeyError:
    links(first)
    links(second)

for bad in (1, int, "text"):
    try:
        raise bad
    except TypeError as error:
        print(error)
