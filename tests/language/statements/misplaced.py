for source in (
    "break", "continue", "return", "yield", "def f(): [(yield) for x in y]", "def f(): from a import *",
    "*a = b", "*a, *b = c", "__debug__ = 1", "[i := 0 for i in x]", "nonlocal x", "def f(): nonlocal x",
    "def f(x): global x", "def f():\n x = 1\n global x",
):
    try:
        compile(source, "<test>", "exec")
    except SyntaxError:
        print("refused", repr(source))
