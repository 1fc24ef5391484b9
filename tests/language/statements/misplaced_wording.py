# needs: full
for source in (
    "break", "for x in y: pass\nelse: continue", "return", "class A: return", "yield",
    "class A: yield from x",
    "def f(): [(yield) for x in y]", "while 1:\n def f(): break", "def f(): from a import *",
    "*a = b", "*a, *b = c", "x = *a", "__debug__ = 1", "del __debug__", "f = lambda __debug__: 0",
    "x = 1\nfrom __future__ import division", "from __future__ import magic",
    "[i := 0 for i in x]", "[i for i in (j := x)]", "class A: [j := 0 for i in x]",
    "nonlocal x", "def f(): nonlocal x", "def f(x): global x", "def f():\n x = 1\n global x",
    "def f():\n print(x)\n nonlocal x", "def f():\n global x\n nonlocal x",
):
    try:
        compile(source, "<test>", "exec")
    except SyntaxError as error:
        print(error.args[0])
