# Bad formats, values, sizes and offsets.
import struct


def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(type(error).__name__, error)


for arguments in (("B", 256), ("<h", -32769), ("<Q", -1), ("<q", 2 ** 63), ("B", "a"), ("f", "a"), ("<f", 1e300),
                  ("c", b"ab"), ("s", "a"), ("B",), ("y",), ("<P", 0), ("1",), ("9" * 30 + "B",), (1,)):
    show(lambda: struct.pack(*arguments))
show(lambda: struct.unpack("B", b""))

for offset in (2, -1, -4):
    try:
        struct.unpack_from("H", b"abc", offset)
    except struct.error:
        print("no room at", offset)
