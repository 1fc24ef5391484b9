# What special methods may return, and what happens without them.
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


def having(**methods):
    return type("T", (), {"__%s__" % name: method for name, method in methods.items()})()


def giving(**results):
    return having(**{name: lambda *args, result=result: result for name, result in results.items()})


print(bool(having()), bool(giving(len=0)), bool(giving(len=0, bool=True)), 1 in giving(contains=[0]))
print(hash(giving(hash=-1)), hash(giving(hash=True)), giving(eq=[]) != 1, str(giving(repr="r")))
attempt(lambda: bool(giving(bool=1)))
attempt(lambda: len(giving(len=-1)))
attempt(lambda: len(giving(len="")))
attempt(lambda: hash(giving(hash="")))
attempt(lambda: hash(giving(eq=True)))
attempt(lambda: repr([giving(repr=1)]))
attempt(lambda: str(giving(str=1)))
attempt(lambda: iter(giving(iter=1)))
attempt(lambda: iter(having(iter=None, getitem=len)))
attempt(lambda: format(having(), "x"))
indexed = having(getitem=lambda self, index: (5, 6)[index])
print(list(indexed), 6 in indexed, 7 in indexed)
source = iter("ab")
print(list(having(iter=lambda self: self, next=lambda self: next(source))))
print(having(call=staticmethod(max))(1, 2), callable(giving(call=1)), callable(having()))
