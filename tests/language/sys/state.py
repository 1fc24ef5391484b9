import gc
import sys

print(sys.byteorder, sys.version_info[:2], sys.version[:4], sys.maxsize >= 2 ** 31 - 1)
print(type(sys.argv), type(sys.path), sys.path is sys.path, sys.modules["__main__"].__dict__ is globals())
print(sys.exception(), sys.exc_info())
try:
    raise KeyError(1)
except KeyError as error:
    print(sys.exception() is error, sys.exc_info() == (KeyError, error, error.__traceback__))
for args in ((), (None,), (3,), ("text",)):
    try:
        sys.exit(*args)
    except SystemExit as error:
        print(error.args, error.code)
print(sys.getsizeof([0] * 50) > sys.getsizeof([]), sys.getsizeof("x" * 50) > sys.getsizeof("x"))


def depth():
    try:
        return depth() + 1
    except RecursionError:
        return 0


print(sys.getrecursionlimit())
sys.setrecursionlimit(30)
print(20 < depth() < 30, sys.getrecursionlimit())
try:
    sys.setrecursionlimit(0)
except ValueError as error:
    print(error)
gc.disable()
print(gc.isenabled())
gc.enable()
cycle = []
cycle.append(cycle)
del cycle
print(gc.isenabled(), gc.collect() > 0)
