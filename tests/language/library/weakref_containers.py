# needs: full
# What weakref builds on ref.
import weakref


def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


class Thing:
    size = 1

    def method(self):
        return "called"

    def __len__(self):
        return 2


first, second = Thing(), Thing()
values = weakref.WeakValueDictionary(a=first, b=second)
keys = weakref.WeakKeyDictionary({first: 1, second: 2})
members = weakref.WeakSet([first, second])
method = weakref.WeakMethod(first.method)
proxy = weakref.proxy(first, lambda dead: print("proxy callback"))
proxy.size = 5
print(first.size, proxy.method(), len(proxy), isinstance(proxy, Thing), method()())
print(first in members, 1 in keys)
print(values["a"] is first, keys[first], len(members.copy()), method == weakref.WeakMethod(first.method))
first = None
print(list(values), list(keys.values()), len(members), method(), values.get("a"), "b" in values)
attempt(lambda: proxy.size)
cleanup = weakref.finalize(second, print, "finalised", end="!\n")
cancelled = weakref.finalize(second, print, "never")
print(cancelled.detach()[2], cancelled.alive, cleanup.alive)
del keys[second], values["b"]
members.discard(second)
print(len(keys), len(values), len(members))
second = None
print(cleanup.alive, cleanup(), hasattr(weakref, "nothing"))
