# needs: full
def show(*cases):
    for case in cases:
        try:
            print(ascii(case()))
        except Exception as error:
            print(type(error).__name__, ascii(str(error)))


for errors in ("strict", "backslashreplace", "xmlcharrefreplace", "surrogateescape", "surrogatepass"):
    for encoding in ("utf-8", "us-ascii", "iso-8859-1"):
        for text in ("a\xe9\u20ac\U0001f600b", "\udc80\udcff", "x\ud800"):
            show(lambda: text.encode(encoding, errors))
    for data in (b"a\x80", b"\xe2\x82", b"\xe2\x82a", b"\xed\xa0\x80"):
        if errors != "xmlcharrefreplace":
            show(lambda: data.decode("utf-8", errors), lambda: data.decode("ascii", errors))
try:
    bytearray(b"ab\xf0\x9fc").decode()
except UnicodeDecodeError as error:
    print(error.args)
