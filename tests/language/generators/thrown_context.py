# What is thrown into a generator gets its context from that generator, not from whoever throws it.
import sys


def inner(again):
    try:
        yield
    except BaseException as error:
        print("inner", repr(error), repr(error.__context__))
        if again:
            raise
    print("handling", repr(sys.exception()))
    yield


def outer(delegate):
    try:
        raise IndexError("outer")
    except IndexError:
        try:
            yield from delegate
        except KeyError as error:
            print("outer", repr(error.__context__))
    yield


for generator in inner(False), outer(inner(False)), outer(inner(True)), outer(outer(inner(True))), outer([1]):
    next(generator)
    try:
        raise ValueError("thrower")
    except ValueError:
        generator.throw(KeyError)

generator = inner(True)
next(generator)
try:
    raise ValueError("closer")
except ValueError:
    generator.close()
