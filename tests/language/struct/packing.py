# Every everyday code in both byte orders, alignment, and offsets.
import struct
for codes, *values in (("bBhH", -128, 255, -2, 65535), ("iIlL", -2 ** 31, 2 ** 32 - 1, 5, 6),
                       ("qQ", -2 ** 63, 2 ** 64 - 1), ("fd", 0.1, -0.1), ("c 2? x", b"a", [], 7),
                       ("3s0s2s4p", b"a", b"b", bytearray(b"cde"), b"fghij")):
    for order in "<>":
        data = struct.pack(order + codes, *values)
        print(data, struct.unpack(order + codes, data))
print([struct.calcsize(codes) for codes in ("", "bi", "=bi", "@bh", "b0i", b"!10H ")])
buffer = bytearray(6)
struct.pack_into(">H", buffer, 1, 258)
struct.pack_into("b", buffer, -1, -1)
print(buffer, struct.unpack_from("<H", buffer, offset=1), struct.unpack_from("B", buffer, -1))
