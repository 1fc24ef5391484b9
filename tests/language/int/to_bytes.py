# Ints to and from bytes.
def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(type(error).__name__, error)


for n in (0, 127, 128, -128, -129, 2 ** 32, -2 ** 71):
    data = n.to_bytes(9, "little", signed=True)
    print(data, int.from_bytes(data, "little", signed=True), int.from_bytes(data))
print((65).to_bytes(), (258).to_bytes(length=2, byteorder="big"), (0).to_bytes(0), int.from_bytes([1, 0]))
print(bool.from_bytes(b"\2"), int.from_bytes(b"", signed=True), (2 ** 70 - 1).bit_count(), (-5).bit_count())
show(lambda: (256).to_bytes(), lambda: (128).to_bytes(signed=True), lambda: (-1).to_bytes())
show(lambda: (1).to_bytes(-1), lambda: (1).to_bytes(1, "x"), lambda: int.from_bytes(1))
