# needs: full
import gc


def show(*cases):
    for case in cases:
        try:
            print(ascii(case()))
        except Exception as error:
            print(type(error).__name__, ascii(str(error)))


data = bytearray(range(240, 256))
with memoryview(data) as view:
    for code in "bBcHhIiQq?":
        print(code, view.cast(code).tolist()[:2], view.cast("@" + code).itemsize)
    odd = view[1:9].cast("i")
    odd[1] = -2
    print(odd.tolist(), odd.nbytes, odd.shape, odd.strides, odd.format, odd.obj is data, odd.ndim,
          odd.readonly)
    back = view[::-3]
    print(back.tolist(), back.contiguous, back.strides, bytes(back), back.hex(" "),
          back[1::2] == bytes(back)[1::2])
    view[::2] = view[:8]
    view[:6] = back
    print(data, view.count(255), view.index(data[3]), view.toreadonly().readonly, view.suboffsets)
    for code, good, bad in (("f", 1.5, "a"), ("d", 2, 10 ** 400), ("b", -128, 128), ("H", 65535, -1),
                            ("c", b"a", b""), ("Q", 2 ** 64 - 1, 2 ** 64), ("q", -2 ** 63, 1.0),
                            ("?", [0], None)):
        items = view.cast(code)
        items[0] = good
        show(lambda: items[0], lambda: items.__setitem__(0, bad))
    show(lambda: view.__delitem__(0), lambda: view.tobytes("X"), lambda: view.tobytes(order="F"))
show(lambda: view.nbytes, lambda: repr(view)[:16])


class Releasing:
    def __index__(self):
        view.release()
        small.clear()
        return 1


for action in (lambda: view[Releasing()], lambda: view.__setitem__(0, Releasing())):
    small = bytearray(4)
    view = memoryview(small)
    show(action)

cycle = [memoryview(small)]
cycle.append(cycle)
gc.collect()
show(lambda: small.append(1))
del cycle
gc.collect()
show(lambda: small.append(1))
