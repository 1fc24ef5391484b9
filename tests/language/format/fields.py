class Point:
    def __format__(self, spec):
        return "<" + spec + ">"


print("{} {}".format(1, "a"), "{1}{0}{1}".format("a", "b"), "{name!r:>6} {{}}".format(name="n"))
print(" {0:any thing} {0}".format(Point()), "{!a}{!s}".format("\xe9", None))
print("{:{}{}}|{:{width}.{digits}f}".format("a", ">", 3, 2.5, width=7, digits=2))
for spec in ("", "5", ">5", "*^6", "\u20ac<4", ".1", "05", "5.0s"):
    print(ascii(format("\xe9b", spec)))
for spec in ("5", "<5", "^+7", "=+7", "\u20ac=7", "07", "#010x", ",", "_b", "x<05", ".1f"):
    print(ascii(format(-1234, spec)))
print(format(True), format(True, "3"), format(None), f"{1.5:8.3f}|{'a':3}|{Point():{1}}")
