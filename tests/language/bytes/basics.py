def show(*cases):
    for case in cases:
        try:
            print(ascii(case()))
        except Exception as error:
            print(type(error).__name__)


for kind in (bytes, bytearray):
    data = kind(b" a,b\xff'")
    print(data, data[1], data[1:3], data[::-2], list(data), 97 in data, b",b" in data, data + b"!", data * 2)
    print(data.split(b","), data.strip(), data.upper(), data.find(98), data.replace(b"a", b"zz"))
    print(kind(b"-").join([b"a", bytearray(b"b")]), data.startswith((b"x", b" ")), data.hex(),
          data.hex(":", 4))
    print(kind(2), kind([1, 2]), kind("\xe9", "utf-8"), kind(), kind.fromhex("0a Ff"), data == bytes(data))
    show(lambda: kind(-1), lambda: kind([256]), lambda: kind("a"), lambda: kind(1.5),
         lambda: kind(1, "ascii"), lambda: data[9], lambda: "a" in data, lambda: 256 in data,
         lambda: data + "a", lambda: kind.fromhex("a"), lambda: kind.fromhex("ag"),
         lambda: data.join(["a"]))
print(b"a" < bytearray(b"b"), b"a" + bytearray(b"b"), ord(b"a"), hash(b"ab") == hash(bytes([97, 98])))
