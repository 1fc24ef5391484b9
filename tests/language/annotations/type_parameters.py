# needs: full
exec('''
def first[T: int, U: (str, bytes), *Ts, **P = [int]](x: T, y=1, *rest: *Ts, z=2) -> U:
    "Doc."
    return T, y, z

T, U, Ts, P = first.__type_params__
print(first.__type_params__, first(0), first.__qualname__, first.__annotations__, first.__doc__)
print(T.__bound__, T.__constraints__, U.__constraints__, U.__bound__, P.__default__, T.__default__)
print([type(p).__name__ for p in (T, Ts, P)], T.has_default(), P.has_default(), P.args, P.kwargs, T | None)

class Box[K, V = Later](dict):
    Key = str
    kind: K
    def get[D: Key](self, default: D) -> V | D:
        return K, D, super().get(1)
    type Pair = tuple[Key, V]

class Later: pass

print(Box.__type_params__[1].__default__.__name__, Box[int, str], Box.__annotations__, Box().get(0))
print(Box.get.__type_params__[0].__bound__, Box.Pair.__value__, Box.get.__qualname__)

type Tree[L] = L | list[Tree[L]]
type Broken = 1 / 0
print(Tree, Tree[int], Tree.__type_params__, Tree.__value__, Broken.__name__, Broken | None)
TypeVar, TypeAliasType = type(T), type(Tree)
print(TypeVar("A"), TypeVar("B", covariant=True), TypeVar("C", int, str).__constraints__, type(P)("Q"))
print(TypeVar("D", bound=int, default=bool).__default__, TypeAliasType("N", int).__value__)
print(T.__infer_variance__)
for attempt in (lambda: Broken.__value__, lambda: Broken[int], lambda: TypeVar("E", int), lambda: TypeVar(),
                lambda: TypeVar("F", covariant=True, contravariant=True),
                lambda: TypeVar("G", int, str, bound=int),
                lambda: TypeAliasType("H", int, type_params=1), lambda: exec("def f[A=int, B](): pass"),
                lambda: exec("type I = (yield)"), lambda: exec("def f(x: (y := 1)): pass")):
    try:
        attempt()
    except Exception as error:
        print(type(error).__name__)
''')
