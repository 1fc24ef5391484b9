# needs: full
# Aliases, special forms and generic classes at run time.
import typing
from typing import (Annotated, Any, Callable, ClassVar, Dict, Final, Generic, Iterable, List, Literal,
                    NewType, Optional, Tuple, Type, TypeVar, Union, cast, get_args, get_origin,
                    get_type_hints, overload)


def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


T = TypeVar("T")
print(List, List[int], Dict[str, List[T]][int], Tuple[int, ...], Type[int], Callable[[int], str])
print(Iterable[T])
print(Optional[int], Union[int, str, None], ClassVar[int], Final, Literal["a", 1], Any, List[int] | None)
for hint in (List[int], Optional[str], Literal[1], Annotated[int, "m"], Callable[[int], str], List, int):
    print(get_origin(hint), get_args(hint))
print(Annotated[int, "m"].__metadata__, isinstance([], List), issubclass(dict, typing.Mapping))
print(cast(int, "x"))
print(List[int] == List[int], {Optional[int]: 1}[int | None], typing.TYPE_CHECKING)
print(hasattr(typing, "Nope"))


class Stack(Generic[T]):
    size: "int"
    top: Optional["Stack"] = None

    def __init__(self, *items: T) -> None:
        self.items = items

    @overload
    def get(self, index: int) -> T: ...

    def get(self, index: Annotated[int, "place"], more: "List[Stack]" = ()) -> None:
        return self.items[index]


class Names(Stack[str], List[str]):
    pass


class Queue(Generic[T], Stack[T]):
    pass


everything = {}
exec("from collections.abc import *; from typing import *", everything)
print(Queue.__bases__, everything["Set"], everything["Sized"].__name__, everything["Optional"][int])
UserId = NewType("UserId", int)
print(Stack[int](5).get(0), Stack[int], Stack.__parameters__, Names.__parameters__)
print(Names.__mro__[1], Names(1))
print(get_type_hints(Names), get_type_hints(Stack.get))
print(get_type_hints(Stack.get, include_extras=True)["index"], UserId(3), UserId, UserId.__supertype__)
attempt(lambda: typing.assert_never(1))
