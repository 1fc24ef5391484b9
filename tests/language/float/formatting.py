# The format mini-language on floats.
def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(type(error).__name__, error)


values = (0.0, -0.004, 2.5, 999999.5, 1e16, float("-inf"))
for spec in ("", ".3", "#", "f", ".0f", "#.0f", "z.2f", "e", ".0E", "g", "#.3g", ".0g", "G", ".1%", "+012,.1f"):
    print(spec, [format(value, spec) for value in values])
print("%.30f %.25e %8.3f|%-8.1e|" % (0.1, 5e-324, 3.14159, 12345.678), "%.0f" % 1e23)
show(lambda: format(1.0, "d"), lambda: format(1.0, ",n"))
