# needs: full
def outer(n):
    def f(a: int, b=1, *, c=2) -> str:
        "Text."
        return a + b + c + n
    return f


def refused(name, value):
    try:
        setattr(f, name, value)
    except (TypeError, ValueError) as error:
        print(type(error).__name__, error)


f = outer(10)
print(f.__name__, f.__qualname__, f.__doc__, f.__module__, f.__defaults__, f.__kwdefaults__, f.__type_params__)
print(f.__annotations__, f.__closure__[0].cell_contents, f.__globals__ is globals(), outer.__annotations__)
code = f.__code__
print(code.co_argcount, code.co_kwonlyargcount, code.co_varnames, code.co_freevars, code.co_firstlineno)
f.__defaults__, f.__kwdefaults__, f.__name__, f.tag = (100, 200), {"c": 300}, "g", "mine"
f.__closure__[0].cell_contents = 0
print(f(), f.__name__, f.__dict__)
refused("__name__", 1)
refused("__defaults__", [1])
refused("__code__", 1)
refused("__code__", outer.__code__)
clone = type(f)(code, {}, "clone", (5,), f.__closure__, {"c": 1})
print(clone(1), clone.__name__)
refused.__code__ = (lambda: "replaced").__code__
print(refused(), refused.__name__)


class C:
    def m(self):
        "Method."


c = C()
print(c.m == c.m, c.m != C().m, hash(c.m) == hash(c.m), c.m.__func__ is C.m, c.m.__self__ is c, c.m.__doc__)
print(type(c.m)(len, "abc")(), len.__name__, list.append.__qualname__, len, list.append)
