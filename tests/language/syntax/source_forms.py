# Source as people save it means what clean source does.
clean = 'def f(a):\n    # note\n    if a:\n\n        return """x\ny""" + "\\\nz"\n    return (1 +\n  2) \\\n + 3\n'
clean += "r = f(0), f(1)\n"
for name, source in (
    ("clean", clean),
    ("crlf", clean.replace("\n", "\r\n")),
    ("cr", clean.replace("\n", "\r")),
    ("tabs", clean.replace("    ", "\t")),
    ("form feed", "\f\n" + clean.replace("r =", "\fr\f=")),
    ("no newline", clean[:-1]),
    ("trailing", clean.replace(":\n", ": \t\n") + "   \n  # end"),
    ("shebang", "#!/usr/bin/python\n# -*- coding: utf-8 -*-\n# é\n" + clean),
    ("ascii", "# coding: latin-1\n" + clean),
    ("names", "é = переменная = 1\n" + clean.replace("f(1)", "f(é * переменная)")),
):
    for prefix in b"", b"\xef\xbb\xbf":
        if not (prefix and name == "ascii"):
            names = {}
            exec(prefix + source.encode(), names)
            print(name, names["r"])

for source in b"a = 1\nb = '\xff'\n", b"a = 1\r\n\r\nb = (\r\n", b"a = 1\rb = $\r":
    try:
        exec(source)
    except SyntaxError as error:
        print("line", error.lineno)
try:
    exec("a = 1\0")
except SyntaxError as error:
    print("null bytes" in error.msg)
for source in "", "\n", "  ", "# only":
    exec(source)
print(eval(" 1, 2\n\n"), eval("(1 +\n2)"))
