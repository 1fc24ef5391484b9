"""The rarer parts of sys."""

from collections import namedtuple


def float_info() -> tuple:
    fields = "max max_exp max_10_exp min min_exp min_10_exp dig mant_dig epsilon radix rounds"
    cls = namedtuple("float_info", fields)
    cls.__name__ = "sys.float_info"
    return cls(1.7976931348623157e308, 1024, 308, 2.0 ** -1022, -1021, -307, 15, 53, 2.0 ** -52, 2, 1)


def writelines(stream: object, lines: object, /) -> None:
    for line in lines:
        stream.write(line)
