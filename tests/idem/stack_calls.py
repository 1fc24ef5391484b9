# Endless recursion through C raises RecursionError, whatever the limit on calls.
import sys

sys.setrecursionlimit(1000000)


class A:
    __repr__ = lambda self: "%r" % (self,)
    __str__ = lambda self: "{}".format(self)
    __hash__ = lambda self: {self: 1}
    __lt__ = lambda self, other: sorted([self, self])
    __index__ = lambda self: "a".find("a", self)
    __len__ = lambda self: not self
    __iter__ = lambda self: sum(self)
    __neg__ = lambda self: -self


class B:
    __getattr__ = lambda self, name: getattr(self, name)


class C:
    pass


C.__call__ = C()


def callback(_):
    return min([1], key=callback)


def generator():
    yield list(generator())


def attempt(source):
    try:
        exec(source)
    except RecursionError:
        print("stopped:", source)


a, again = A(), "exec(again)"
for source in ("repr(a)", "str(a)", "hash(a)", "a < a", "[1][a]", "len(a)", "iter(a)", "-a", "B().x", "C()()",
               "callback(0)", "list(generator())", again):
    attempt(source)
