# The format mini-language on ints.
def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(type(error).__name__, error)


for spec in ("", "8", "<8", "+", " d", "=+8", "08,", "010_", ",", "#x", "#010X", "#_b", "#o", "*^9n", ".1f"):
    print(spec, [format(n, spec) for n in (0, -1234, 2 ** 33)])
print("%5d|%-5d|%05d|%.3d|%#.4x|%+X" % (1, 2, -3, 4, 255, 255), format(65, "3c"), format(True, "d"))
for spec in ("s", "c"):
    show(lambda: format(2 ** 30, spec))
