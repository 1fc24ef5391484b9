# Tuples: operators, methods and the objects that they share.
def show(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


pair = (1, [2])
print((), (1,), pair, tuple("ab"), tuple([1]), pair + (3,), pair * 2, 0 * pair, pair[::-1])
print(tuple(pair) is pair, pair[:] is pair, pair * 1 is pair, pair + () is pair, () + pair is pair)
print((1, 2, 1).count(1), (1, 2, 1).index(1, 1), 2 in (1, 2), (1, 2) < (1, 2, 0), (2,) > (1, 9), (1,) != (1,))
print(hash((1, "a")) == hash((1.0, "a")), hash((1, 2)) == hash((2, 1)), list(reversed((1, 2))))
pair[1].append(pair)
print(pair)
pair[1].clear()
show(lambda: hash(pair))
show(lambda: pair[2])
show(lambda: pair.index(5))
show(lambda: pair + [1])
