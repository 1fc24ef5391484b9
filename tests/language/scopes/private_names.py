_Box__shared = "global"


class _Box:
    __count = 1
    __dunder__ = 2

    def __hidden(self, __value=3, *, __named=4):
        self.__value = __value + __named
        return [self.__value for __item in "a"], __shared  # noqa: F821

    def run(self):
        return self.__hidden(), self.__hidden.__name__, (lambda: __class__)().__name__

    class __Inner:
        __own = 5


print(_Box().run(), _Box._Box__count, _Box.__dunder__, _Box._Box__Inner._Inner__own)
print(_Box._Box__hidden.__kwdefaults__, _Box._Box__Inner.__qualname__)


class __:
    __kept = 6


print(__.__kept)


def unrelated_class_variable():
    __class__ = 7

    class Inner:
        builtin = super

    return __class__, Inner.builtin is super


print(unrelated_class_variable())
