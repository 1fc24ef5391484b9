# needs: full
# hashlib, on both sides of each padding boundary.
import hashlib


def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(type(error).__name__, error)


for make in (hashlib.sha256, hashlib.sha512):
    for size in (0, 3, 55, 56, 64, 111, 112, 128, 300):
        print(make((bytes(range(256)) * 2)[:size]).hexdigest())
    first = make(data=b"ab", usedforsecurity=False)
    second = first.copy()
    first.digest()
    first.update(bytearray(b"c"))
    print(first.digest() == hashlib.new(first.name, b"abc").digest() != second.digest())
    print(first.name, first.digest_size, first.block_size)
show(lambda: hashlib.sha256("a"), lambda: hashlib.new("x"))
