def show(*cases):
    for case in cases:
        try:
            print(ascii(case()))
        except Exception as error:
            print(type(error).__name__)


data = bytearray(b"abcdef")
view = memoryview(data)
part = view[1:4]
part[0] = 66
view[2:5] = view[0:3]
print(data, len(part), part[-1], list(part), bytes(part), part.tobytes(), part == b"BaB", b"x" + part)


def store(target, key, value):
    target[key] = value


show(lambda: data.append(1), lambda: data.clear(), lambda: store(data, slice(0, 2), b""), lambda: part[3],
     lambda: store(part, 0, 256), lambda: store(part, slice(0, 2), b"a"), lambda: hash(view),
     lambda: store(memoryview(b"a"), 0, 1), lambda: memoryview("a"),
     lambda: hash(memoryview(b"ab")) == hash(b"ab"))
view.release()
show(lambda: view[0], lambda: len(view), lambda: view == view, lambda: view == data, lambda: data.pop())
part = None
print(data.pop(), data)
