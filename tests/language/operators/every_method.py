# Each operator reaches its own special method.
class Echo:
    pass


def teach(name):
    setattr(Echo, "__%s__" % name, lambda *args: name)


space = {"x": Echo()}
for symbol, name in zip("+ - * / // % ** << >> & | ^ @".split(),
                        "add sub mul truediv floordiv mod pow lshift rshift and or xor matmul".split()):
    for prefix in ("", "r", "i"):
        teach(prefix + name)
        exec("y = x; y %s= 1" % symbol, space)
        print(space["y"], end=" ")
        delattr(Echo, "__%s__" % (prefix + name)) if prefix == "i" else None
    print(eval("x %s 1, 1 %s x" % (symbol, symbol), space))
Echo = type("Echo", (), {})
for name in "neg pos invert abs lt le gt ge eq ne divmod rdivmod".split():
    teach(name)
x = Echo()
print(-x, +x, ~x, abs(x), divmod(x, 1), divmod(1, x))
print(x < 1, x <= 1, x > 1, x >= 1, x == 1, x != 1, 1 < x, 1 >= x)
