def show(*cases):
    for case in cases:
        try:
            print(ascii(case()))
        except Exception as error:
            print(type(error).__name__)


text = "a\xe9\u20ac\U0001f600"
print(text.encode(), text.encode().decode() == text, "\xe9".encode("Latin-1"), ord(b"\xe9".decode("latin1")))
for errors in ("strict", "ignore", "replace", "unheard of"):
    show(lambda: text.encode("ascii", errors), lambda: text.encode("latin_1", errors),
         lambda: "\ud800".encode(errors=errors), lambda: str(b"a\xff", "ascii", errors),
         lambda: b"\xc0\x80 \xe2\x82 \xed\xa0\x80 \xf4\x90 \xf0\x9f".decode("UTF8", errors))
show(lambda: "a".encode("unheard of"), lambda: b"a".decode(1), lambda: str(1, "ascii"))
