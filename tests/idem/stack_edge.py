# needs: board
# The hungriest work that makes no check of its own, at every depth down to the limit of the C stack.
import gc
import sys
import weakref


class Silent:
    write = len


class Mortal:
    def __del__(self):
        1 / 0


def nested():
    value = {0: Mortal()}
    value[1] = weakref.ref(value[0], abs)
    for _ in range(9):
        value = {0: value}
    return value


def descend(work):
    try:
        list(map(descend, [work]))
    except (RecursionError, MemoryError):
        pass
    try:
        work()
    except Exception:
        pass


def cycle():
    value = [nested()]
    value.append(value)
    value = None
    bytearray(gc.mem_free() + 100)


sys.stderr = Silent()
sys.setrecursionlimit(100)
for work in (nested, cycle, lambda: "%.60f %a" % (1e-9, "\xe9"), lambda: f"{1e99:,.9f}{7 ** 90 // 3 ** 50}",
             lambda: eval("(1 +"), lambda: __import__("absent.module"), lambda: sorted([1, ""])):
    descend(work)
print("survived")
