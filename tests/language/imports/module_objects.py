# needs: full
import sys

Module = type(sys)
made = Module("made", "text")
print(made, made.__name__, made.__doc__)
exec("a = 1\n_b = 2\ndef __getattr__(name):\n    if name == 'lazy':\n        return 3\n"
     "    raise AttributeError(name)", made.__dict__)
sys.modules["made"] = made
print(made.lazy, getattr(made, "other", None))
names = {}
exec("from made import *", names)
print("a" in names, "_b" in names)
made.__all__ = ["_b", "lazy"]
exec("from made import *", names)
print(names["_b"], names["lazy"])
made.__dir__ = lambda: ["z", "y"]
print(dir(made))


class Special(Module):
    @property
    def computed(self):
        return self.__name__ * 2


print(Special("ab").computed, hasattr(Special("ab"), "x"))


def hook(name, globals, locals, names, level):
    return (name, names, level)


sys.modules["builtins"].__import__, original = hook, __import__
exec("import anything\nprint(anything)")
sys.modules["builtins"].__import__ = original
