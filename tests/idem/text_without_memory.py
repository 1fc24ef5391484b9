# needs: full, board
# Each operation is tried with more and more memory until it succeeds, and must then give its usual result.
import io
import json
import re

text = "\xe9b, c\t" * 30
data = text.encode()
operations = [
    lambda: text.split(","), lambda: text.rsplit(), lambda: text.upper(), lambda: text.partition("c"),
    lambda: text.replace("b", "xyz"), lambda: text[::-1], lambda: "-".join(text), lambda: ascii(text),
    lambda: "%s %5r %d" % (text, text, 7), lambda: "{0:>{1}}{0[1]}".format(text, 300), lambda: data.decode(),
    lambda: data.decode("ascii", "replace"), lambda: bytearray(data) * 2, lambda: bytes.fromhex(data.hex()),
    lambda: memoryview(data)[::2].tolist(), lambda: text.translate(str.maketrans("b\xe9", "\u03a9x")),
    lambda: bytearray(list(data)).split(b","), lambda: (text + "\n").splitlines(), lambda: text.center(400),
    lambda: re.purge() or re.sub(r"(?P<x>\w|,)+?(\s)", r"\2\g<x>", text), lambda: re.split("(c)", text),
    lambda: re.match(r"(?P<all>(?:.|,)*)", text).groupdict(), lambda: re.findall(b"(b)(,)", bytearray(data)),
    lambda: json.loads(json.dumps({"b": [text, 1.5], "a": {"b": None}}, indent=1, sort_keys=True)),
    lambda: io.StringIO(text + "\r" + text, None).readlines(),
]


def fill_heap(ballast):
    size, filled = 1 << 17, 0
    while size >= 2 and filled < len(ballast):
        try:
            ballast[filled] = "x" * size
            filled += 1
        except MemoryError:
            size //= 2


def survives(operation):
    expected = operation()
    ballast = [None] * 300
    steps = [bytes(24 + step * step // 4) for step in range(80)]
    fill_heap(ballast)
    for attempt in range(len(steps)):
        try:
            return operation() == expected
        except MemoryError:
            steps[attempt] = None


print("failed:", [index for index, operation in enumerate(operations) if not survives(operation)])
for oversized in (lambda: "ab" * (2 ** 31 - 1), lambda: bytes(2 ** 31 - 1), lambda: bytearray(2 ** 31 - 1),
                  lambda: "a".center(2 ** 31 - 1), lambda: format("a", "2147483647"),
                  lambda: "%2147483647d" % 1, lambda: "\t".expandtabs(2 ** 31 - 1)):
    try:
        oversized()
    except MemoryError:
        print("MemoryError")
