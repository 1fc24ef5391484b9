# needs: full
# Generic aliases, unions and __mro_entries__.
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


space = {}
exec("class Box[T]: pass", space)
(T,) = space["Box"].__type_params__
pairs = dict[str, list[int]]
print(pairs, pairs.__origin__, pairs.__args__, pairs(a=1), pairs.__name__, type(pairs))
print(tuple[()], tuple[int, ...], list[[int, "x"]], type[int], tuple[*tuple[int]], list[None])
print(list[int] == list[int], list[int] != list[str], len({list[int], list[int]}), list[int] == list)
print(type(pairs)(set, int), list[int].__unpacked__)
print(dict[T, list[T]].__parameters__, dict[T, list[T] | None][int])
attempt(lambda: list[int][int])
attempt(lambda: list[T][int, int])
attempt(lambda: isinstance([], list[int]))
attempt(lambda: issubclass(list, list[int]))

maybe = int | None
print(maybe, None | str, maybe | str | int, int | int, list[int] | str, maybe.__args__, type(maybe))
print(maybe == (None | int), maybe != int | str, hash(maybe) == hash(None | int), type(maybe)[int, str])
print(isinstance(None, maybe), isinstance("", maybe), issubclass(bool, maybe))
attempt(lambda: int | 1)
attempt(lambda: None | None)
attempt(lambda: type(maybe)[()])


class Numbers(list[int]):
    pass


class Wrong:
    def __mro_entries__(self, bases):
        return 1


def derive(base):
    class Derived(base):
        pass


print(Numbers.__bases__, Numbers.__orig_bases__, Numbers[str], Numbers[str]().__orig_class__)
attempt(lambda: derive(Wrong()))
