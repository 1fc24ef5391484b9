# needs: full
# binascii: hex, base64 and checksums.
import binascii


def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(type(error).__name__, error)


data = bytes(range(250, 256)) + b"Idem"
print(binascii.hexlify(data), binascii.b2a_hex(data, ":", 4), binascii.unhexlify("00fF"), binascii.a2b_hex(b""))
for size in range(5):
    text = binascii.b2a_base64(data[:size], newline=False)
    print(text, binascii.a2b_base64(text, strict_mode=True), binascii.a2b_base64(text.decode() + "\n"))
print(binascii.b2a_base64(memoryview(data)), binascii.crc32(b"123456789"), binascii.crc_hqx(b"123456789", 0xFFFF))
print(binascii.crc32(data[4:], binascii.crc32(data[:4])) == binascii.crc32(data), binascii.crc32(b"", -1))
for text in ("a", "ab", "ab=", "=a b==", "abcd=", "é"):
    show(lambda: binascii.a2b_base64(text))
for text in ("=", "ab==c", "a b", "abcd=", "ab=c"):
    try:
        binascii.a2b_base64(text, strict_mode=True)
    except binascii.Error:
        print("refused", text)
show(lambda: binascii.unhexlify("a"), lambda: binascii.unhexlify("0g"), lambda: binascii.crc32("a"))
