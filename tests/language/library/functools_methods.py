# needs: full
import functools
from functools import cache, partialmethod, singledispatchmethod


class Pin:
    def write(self, level, *, delay=0):
        return type(self).__name__, level, delay

    on = partialmethod(write, 1)
    off = partialmethod(write, 0, delay=5)
    named = partialmethod(classmethod(lambda cls, text: cls.__name__ + text), "!")
    shown = partialmethod(isinstance, object)

    @singledispatchmethod
    def show(self, value):
        """Describe a value."""
        return "other"

    @show.register
    def _(self, value: int | float):
        return "number"

    @show.register(str)
    def _(self, value):
        return "text"

    @singledispatchmethod
    @classmethod
    def parse(cls, value):
        return None

    @parse.register
    @classmethod
    def _(cls, value: "bytes"):
        return cls.__name__, len(value)


pin = Pin()
print(pin.on(), pin.off(), Pin.on(pin, delay=2), Pin.named(), pin.shown())
print([pin.show(value) for value in (1, 1.5, "a", None)], pin.show.__doc__, Pin.parse(b"ab"), pin.parse(1))
print(cache(len).cache_parameters(), hasattr(functools, "absent"))
