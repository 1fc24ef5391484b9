# needs: full
# A seed gives CPython's sequence through every function.
import random
from random import Random, randint


def show(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(type(error).__name__, error)


for seed in (0, 42, -42, 2 ** 70, 3.0, "text", b"text"):
    random.seed(seed)
    print(random.random(), random.getrandbits(5), random.getrandbits(32), random.getrandbits(70), randint(1, 6))
r = Random(7)
print(r.randrange(10), r.randrange(-5, 5), r.randrange(100, 0, -7), r.randrange(10 ** 30), r.getrandbits(0))
deck = list(range(12))
r.shuffle(deck)
print(deck, r.choice("abcdef"), r.randbytes(5), r.sample(deck, 12), r.sample("ab", 4, counts=[3, 2]))
for size, k in ((21, 5), (22, 5), (85, 6), (86, 6), (85, 21), (86, 22), (10 ** 9, 2)):
    print(r.sample(range(size), k))
print(r.choices("abc", k=5), r.choices("abc", [1, 0, 2.5], k=5), r.choices("abc", cum_weights=[1, 2, 9], k=5))
for _ in range(3):
    draws = (r.uniform(1, 2), r.triangular(), r.triangular(0, 9, 2), r.gauss(), r.normalvariate(5, 2),
             r.lognormvariate(0, 1), r.expovariate(2))
    print([round(draw, 12) for draw in draws])
state = r.getstate()
later = sum(r.getrandbits(32) for _ in range(700))
r.setstate(state)
print(state[0], len(state[1]), later, later == sum(r.getrandbits(32) for _ in range(700)))
r.seed()
print(0 <= r.random() < 1, hasattr(random, "missing"))
show(lambda: r.randrange(0), lambda: r.randrange(5, 1), lambda: r.randrange(1, 1, 2), lambda: r.randrange(1.0))
show(lambda: r.randint(3, 1), lambda: r.choice([]), lambda: r.sample([1], 2), lambda: r.sample({1}, 1))
show(lambda: r.getrandbits(-1), lambda: r.choices([1], [1, 2]), lambda: r.choices([1], [0]))
