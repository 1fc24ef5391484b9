# Numbers, escapes, prefixes and implicit concatenation.
print(0, 00, 0_0, 1_000, 0xFf, 0X_1f, 0o17, 0b1_01, 12345678901234567890123)
print(1., .5, 1e3, 1E-2, 1_0.2_5e+0_1, 09.5, 0e0, 1..real if False else 2)
print(ascii("\a\b\f\n\r\t\v\\\'\"\0\101\1011\x41\xe9\u20ac\U0001F600"))
print(b"\x00\xff\377\n", br"\n", Rb"\'", r"\"\\", U"u", "é€")
print("a" 'b' """c""" '''d''' r"\e", b"a" b"b", "" "", """""", """a"b""c""", '''\'''')
print("one \
line", r"two \
lines", """three
more""")
x, width = 3.14159, 8
print(f"{x:{width}.{2}f}|{x!r:>9}|{'é'!a}|{{{width}}}|{width:}|" "{plain}" f"{width}")
print(f"{width=} {width = } {x=:.1f} {'s'=} {'s'=!s} {width == 8} {width != 8} {width:=5}")
print(f"{"nested " + f"{width + 1}"} {{}} {[1, 2][1:]} { {1: 2}[1] } {(lambda: 4)()} {(y := 6)} {1, 2}")
print(rf"\n{width}\t", f"\n{"\t".join("ab")}".split(), f"", f"{'#'}{'}'}")
print(f"{
    width  # a comment with a } and a "
    + 1
}")
