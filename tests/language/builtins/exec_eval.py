def attempt(action, *args, **keywords):
    try:
        print(repr(action(*args, **keywords)))
    except Exception as error:
        print(type(error).__name__)


x = 10
attempt(eval, " \tx + 1")
attempt(eval, b"x + 2")
attempt(eval, bytearray(b"x + 3"))
attempt(eval, "x", {"x": 1})
attempt(eval, "x + y", {"x": 1}, {"y": 2})
attempt(eval, "x", globals={"x": 4})
attempt(eval, "x", {})
attempt(eval, "x = 1")
attempt(eval, 5)
attempt(eval, "x", [])
attempt(eval, "x", {}, 5)
outer, inner = {}, {}
attempt(exec, "global a\na = 1\nb = 2", outer, inner)
print(outer["a"], inner)
exec("made = x * 2")
print(globals()["made"])


def local(value):
    exec("value = 0")
    return eval("value + x")


def constant():
    return 42


print(local(1), eval(constant.__code__))
attempt(eval, compile("6 * 7", "f", "eval"))
attempt(eval, compile("6 * 7", "f", "exec"))
attempt(exec, compile("6 * 7; None; 'a'", "f", mode="single"))
attempt(compile, "1", "f", "other")
attempt(compile, "1", 2, "eval")
try:
    compile("a = 1\nb = = 2\n", "file.py", "exec")
except SyntaxError as error:
    print(error.filename, error.lineno, error.offset, repr(error.text))
