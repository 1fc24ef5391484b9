# needs: full
# Products, permutations and combinations, in order.
import itertools as it


def fails(action):
    try:
        action()
    except Exception as error:
        print(type(error).__name__)


for choose in it.permutations, it.combinations, it.combinations_with_replacement:
    for letters in "", "a", "abca":
        print([" ".join(map("".join, choose(letters, length))) for length in (0, 1, 2, 3)])
    print(len(list(choose("abc", 4))))
    fails(lambda: choose("a", -1))
print(list(it.permutations([1, 2])), list(it.product()), list(it.product("ab", [])))
print(list(map("".join, it.product("ab", iter("xy"), repeat=2))), len(next(it.product("a", repeat=200))))
fails(lambda: it.product("a", repeat=-1))
