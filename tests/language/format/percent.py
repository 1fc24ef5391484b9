def show(template, values):
    print(ascii(template % values))


show("%s %r %a %%", ("\xe9", "b", "\xe9"))
show("%d %i %u %5d|%-5d|%05d %+d % d %.3d", (1, True, 2.9, 4, 5, -6, 7, 8, 9))
show("%x %#X %#o %#06x %d", (255, 255, 8, -10, 10 ** 20))
show("%f %.2e %g %8.1f|%-8.1F|%08.2f", (1, 1234.5, 1e-5, 2.25, 3.0, -1.5))
show("%5s|%-5s|%.2s|%05s|%3c%c", ("\xe9", "b", "\u03a9bc", "d", "e", 0x20ac))
show("%*d|%*d|%.*f %ld", (4, 1, -4, 2, 1, 2.55, 3))
show("%(a)s %(b(c))03d", {"a": [1], "b(c)": 2})
show("%s", [1, 2])
show("%s", ((1, 2),))
show("none", {})
show(b"%s %b %d %5s %c%c %r", (b"a", bytearray(b"b"), 1, b"\xff", 65, b"B", "\xe9"))
show(bytearray(b"%(k)x"), {b"k": 255})
