# needs: full
# array: every method, slices, buffers and errors.
import struct
from array import array


def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(type(error).__name__, error)


def fails(*cases):
    for case in cases:
        try:
            case()
        except Exception as error:
            print(type(error).__name__, end=" ")
    print()


class Samples(array):
    def __new__(cls, values):
        return super().__new__(cls, "h", values)


for code in "bBhHiIqQfd":
    a = array(code, [1, 2, 100])
    print(a, a.itemsize, a.typecode, bytes(a) == struct.pack("3" + code, *a), array(code, a.tobytes()) == a)
a = array("i", range(8))
a.append(-1), a.extend([5, 5]), a.extend(a[:2]), a.insert(-100, 9), a.insert(3, 7), a.remove(5), a.fromlist([4])
print(a, a.pop(), a.pop(0), a.count(5), a.index(1, 3), 7 in a, 8 in a, len(a), a[-1], a.buffer_info()[1])
for key in (slice(2, 5), slice(None, None, -1), slice(1, None, 3), slice(9, 2, -2), slice(5, 2)):
    b = a[:]
    del b[key]
    c = a.__copy__()
    c[key] = array("i", [0]) * len(a[key])
    print(a[key].tolist(), b.tolist(), c.tolist())
a = array("H", [1, 2, 3])
a[1:2] = a
a += a[:1]
a *= 2
a[0] = 258
del a[-1]
a.reverse(), a.byteswap(), a.frombytes(b"ab")
print(a, a[:1] + a[:2], 2 * a[:1], a * -1, list(reversed(a[:3])), Samples([1, -2]), type(Samples([1])[:]))
print(a == a[:], a != array("d", a), a < a + a, array("b", [2]) > array("f", [1.5]), a == a.tolist())
with memoryview(a) as view:
    view[0] = 7
    print(view.format, view.nbytes, a[0])
    fails(lambda: a.append(1), a.pop, a.clear, lambda: a.__delitem__(slice(None, None, 2)))
print(len(a), a.clear(), a, bool(a), a.tobytes(), array("f", [1e300, 0.1]))
fails(lambda: array("b", [128]), lambda: array("I", [-1]), lambda: array("i", [1.0]), lambda: array("f", "a"),
      lambda: a + [1], lambda: a.extend(array("b")), lambda: a.fromlist([1, "a"]), lambda: hash(a), lambda: array(1))
show(lambda: array("x"), lambda: array("h", b"a"), lambda: a[0], a.pop, lambda: a.index(1), lambda: a.remove(1))
show(lambda: a.fromlist(1), lambda: a.__setitem__(0, 1), lambda: a.__setitem__(slice(0, 0, 2), array("H", [1])))
a = array("b", range(5))
a[::2] = array("b")
print(a)
