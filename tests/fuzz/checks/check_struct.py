import struct

from fields import REFUSALS, attempt, split

ERRORS = REFUSALS + (struct.error,)


def check(data):
    layout, content = split(data, 2)
    size = attempt(struct.calcsize, layout, refusals=ERRORS)
    for value in 1, -129, 2 ** 64, 1e40, b"abc":
        attempt(struct.pack, layout, value, refusals=ERRORS)
    attempt(struct.unpack_from, layout, content, len(content) % 7 - 3, refusals=ERRORS)
    attempt(lambda: list(struct.iter_unpack(layout, content)), refusals=ERRORS)
    if size is not None and size < 2000:
        values = attempt(struct.unpack, layout, (content + bytes(size))[:size])
        if values is not None:
            packed = struct.pack(layout, *values)
            assert repr(struct.unpack(layout, packed)) == repr(values)
            buffer = bytearray(size + 1)
            struct.pack_into(layout, buffer, 1, *values)
            assert buffer[1:] == packed
