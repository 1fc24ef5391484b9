"""UserList and UserString, of collections. Their methods are made from those of list and str."""

from collections.abc import MutableSequence, Sequence

__name__ = "collections"


def _unwrap(value: object) -> object:
    return value.data if isinstance(value, (UserList, UserString)) else value


def _forward(cls: type, plain: str, wrapped: str) -> None:
    """Gives cls the named methods of its data. Those in `wrapped` return an instance of the class."""
    def forwarder(name: str) -> object:
        def method(self: object, /, *args: object, **keywords: object) -> object:
            if name not in ("append", "insert", "__setitem__"):  # which store their argument as it is
                args = map(_unwrap, args)
            result = getattr(self.data, name)(*args, **keywords)
            return type(self)(result) if result is not NotImplemented and name in wrapped else result
        return method

    wrapped = f"__add__ __mul__ __rmul__ {wrapped}".split()
    shared = "__repr__ __len__ __contains__ __eq__ __lt__ __le__ __gt__ __ge__ count index "
    for name in (shared + plain).split() + wrapped:
        setattr(cls, name, forwarder(name))
    cls.__abstractmethods__ = frozenset()


class UserList(MutableSequence):
    __hash__ = None

    def __init__(self, initlist: object = None) -> None:
        self.data = list(_unwrap(initlist) or ())

    def __getitem__(self, i: int | slice) -> object:
        return type(self)(self.data[i]) if isinstance(i, slice) else self.data[i]

    def __radd__(self, other: object) -> object:
        return type(self)([*other, *self.data])

    def __copy__(self) -> object:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), data=self.data.copy())
        return twin


class UserString(Sequence):
    def __init__(self, seq: object) -> None:
        self.data = str(seq)

    def __int__(self) -> int:
        return int(self.data)

    def __float__(self) -> float:
        return float(self.data)

    def __radd__(self, other: object) -> object:
        return type(self)(f"{other}{self.data}")


_forward(UserList, "__setitem__ __delitem__ append insert pop remove clear reverse sort extend", "copy")
_forward(UserString, "__str__ __hash__ " + " ".join([name for name in dir(str) if name[0] != "_"]),
         "__getitem__ __mod__ capitalize casefold center expandtabs ljust lower lstrip removeprefix "
         "removesuffix replace rjust rstrip strip swapcase title translate upper zfill")
