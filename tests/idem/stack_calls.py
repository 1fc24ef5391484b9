# Endless recursion through C raises RecursionError, whatever the limit on calls.
import sys

sys.setrecursionlimit(1000000)


class A:
    def __repr__(self):
        return "%r" % (self,)

    def __str__(self):
        return "{}".format(self)

    def __hash__(self):
        return {self: 1}

    def __lt__(self, other):
        return sorted([self, self])

    def __index__(self):
        return "a".find("a", self)

    def __len__(self):
        return not self

    def __iter__(self):
        return sum(self)

    def __neg__(self):
        return -self


class B:
    def __getattr__(self, name):
        return getattr(self, name)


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
