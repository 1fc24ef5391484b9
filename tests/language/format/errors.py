# needs: full
def show(*cases):
    for case in cases:
        try:
            print(ascii(case()))
        except Exception as error:
            print(type(error).__name__, ascii(str(error)))


class Wrong:
    def __format__(self, spec):
        return 1


for template, values in (("%", ()), ("%s", ()), ("", 1), ("%y", 1), ("%\xe9", 1), ("%d", "a"), ("%x", 1.0),
                         ("%f", "a"), ("%c", -1), ("%(a)s", 1), ("%(a", {}), ("%(a)s", {}), ("%*d", ("a", 1)),
                         ("%(a)s %s", {"a": 1}), (b"%c", 256), (b"", 1)):
    show(lambda: template % values)
for template in ("{", "}", "{0", "{0:", "{0!r", "{0!x}", "{}{0}", "{0}{}", "{1}", "{a}", "{0[0}",
                 "{0.missing}", "{99999999999999999999}"):
    show(lambda: template.format("a"))
for spec in ("d", ".", "5ss"):
    show(lambda: format("a", spec))
show(lambda: format(1, ".2"), lambda: format([], "5"), lambda: format(Wrong()), lambda: "a".__format__(1),
     lambda: "{a}".format_map({"a": 1}), lambda: "{}".format_map({}), lambda: "{b}".format_map({}))
