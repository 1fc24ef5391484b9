# The usual mistakes are reported in CPython's words, at CPython's place.
for source in (
    "x = (1,", "x = [1, 2\ny = 3", "x = (1, 2]", "x = 1)", "x = 'abc", 'x = """a\nb', 'f"{a"', 'f"a}"',
    "if x\n  pass", "def f:\n  pass", "try:\n  pass\nx", "if x:\npass", "def f():\nreturn", "class A:\nx",
    "x\n    y", "if x:\n    a\n  b", "if x:\n\ta\n        b", "f() = 1", "None = 1", "del 1",
    "for 1 in x: pass", "if x = 3: pass", "print 'a'", "é = (1 2)", "x = 1 +", "x = $",
    "x = “a”", "1a", "f(a=1, b)", "f(a=1, a=2)", "def f(a=1, b): pass",
    "def f(a, a): pass", "b'é'",
):
    try:
        compile(source + "\n", "<text>", "exec")
    except SyntaxError as error:
        print(type(error).__name__, error.msg, error.lineno, error.offset)

try:
    compile("a = 1\nb = = 2\n", "name.py", "exec")
except SyntaxError as error:
    print(error.args)
for source, mode in ("a = 1", "eval"), ("a\nb", "eval"), ("", "eval"), ("a\nb\n", "single"):
    try:
        compile(source, "<text>", mode)
    except SyntaxError as error:
        print(error.msg)
