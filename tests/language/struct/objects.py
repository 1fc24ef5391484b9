# needs: full
# Struct, iter_unpack, and half-precision and complex fields.
import struct


def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(type(error).__name__, error)


class Header(struct.Struct):
    def __init__(self):
        super().__init__(b"<BH")


header = Header()
buffer = bytearray(6)
header.pack_into(buffer, 3, 1, 2)
print(header, header.size, header.format, header.pack(1, 2), header.unpack(b"abc"), header.unpack_from(buffer, 3))
records = header.iter_unpack(buffer)
print(records.__length_hint__(), next(records), records.__length_hint__())
try:
    buffer.clear()
except BufferError:
    print("held")
print(list(records), list(records), buffer.clear(), struct.error)
for value in (0.0, -1.5, 0.1, 65519.0, 2049.0, 2051.0, 6e-8, 2e-8, 6.1e-5, float("inf"), float("nan")):
    data = struct.pack(">e", value)
    print(data, struct.unpack(">e", data))
print(struct.unpack("<FD", struct.pack("<FD", 1 + 2j, 0.1)))
show(lambda: struct.pack("e", 65520), lambda: struct.pack("D", "a"), lambda: struct.iter_unpack("", b""))
show(lambda: struct.iter_unpack("H", b"a"), lambda: struct.Struct("y"))
for offset in (4, -1, -6):
    show(lambda: header.unpack_from(b"abcde", offset), lambda: header.pack_into(bytearray(5), offset, 1, 2))
