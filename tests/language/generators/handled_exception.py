import sys


def handling():
    try:
        raise KeyError("inside")
    except KeyError:
        yield repr(sys.exception())
        yield repr(sys.exception())
    yield repr(sys.exception())


g = handling()
print(next(g), sys.exception())
try:
    raise ValueError("outside")
except ValueError:
    print(next(g), next(g), repr(sys.exception()))


def again():
    raise


try:
    try:
        1 / 0
    finally:
        try:
            again()
        except ZeroDivisionError:
            raise IndexError
except IndexError as error:
    print(repr(error.__context__))
try:
    again()
except RuntimeError as error:
    print(error)
