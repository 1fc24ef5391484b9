# needs: full
def show(*cases):
    for case in cases:
        try:
            print(ascii(case()))
        except Exception as error:
            print(type(error).__name__, ascii(str(error)))


class Packet(bytes):
    pass


class Buffer(bytearray):
    pass


class Convertible:
    def __init__(self, result):
        self.result = result

    def __bytes__(self):
        return self.result


for kind in (bytes, bytearray):
    data = kind(b"ab Cd\xe9\t\r\nx\x0b")
    print(data.title(), data.swapcase(), data.capitalize(), data.splitlines(), data.expandtabs(4),
          data.istitle())
    print(data.partition(b" "), data.rsplit(None, 1), data.center(14, b"*"), data.zfill(13), data.isascii())
    print(data.translate(kind.maketrans(b"ab", b"xy"), b"\t\r"), data.translate(None, delete=b"a"),
          data.hex("_", -3))
    show(lambda: data.translate(b"a"),
         lambda: data.startswith("a"), lambda: kind.fromhex(b"4 1"))
print(Packet(b"ab"), type(Packet.fromhex("41")).__name__, Buffer(b"a"), type(Buffer(b"a")[:]).__name__)
show(lambda: bytes(Convertible(b"ok")), lambda: bytes(Convertible("no")), lambda: type(bytes(Packet(b"ab"))))

data = bytearray(range(10))
data[::3] = b"abcd"
del data[::-4]
data.insert(-1, 65)
data.insert(99, 66)
data.remove(2)
data.reverse()
data.resize(10)
print(data, data.copy() is data)
show(lambda: data.__setitem__(slice(None, None, 2), b"a"), lambda: data.remove(200), lambda: data.resize(-1),
     lambda: data.pop(99))
