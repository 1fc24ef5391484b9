# Built-in modules can be changed like any other.
import builtins
import gc
import sys
from gc import isenabled as enabled

print(gc, gc.__name__, sys.modules["gc"] is gc, __import__("gc") is gc, enabled is gc.isenabled)
gc.extra = 1
print(gc.extra, "extra" in dir(gc), "collect" in dir(gc))
del gc.extra, gc.isenabled
print(hasattr(gc, "extra"), hasattr(gc, "isenabled"), vars(gc)["collect"] is gc.collect)
gc.__dict__["isenabled"] = enabled
print(gc.isenabled())


def measure():
    return len("abc")


original = len
print(measure())
builtins.len = lambda value: "replaced"
print(measure())
builtins.len = original
print(measure())

sys.modules["blocked"] = None
for source in ("import absent", "import gc.inner", "from gc import absent", "import blocked", "gc.absent",
               "from . import x", "__import__('')", "__import__('a', level=-1)", "__import__(1)"):
    try:
        exec(source)
    except Exception as error:
        print(type(error).__name__, source.endswith("absent") and error)
