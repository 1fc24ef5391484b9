# The everyday operations on sets.
a, b = {1, 2, 3}, frozenset([3, 4])
print(a | b, b | a, a & b, a - b, a ^ b, a.union([7]), a.difference({2: 0}), a.issubset(range(5)), a > {1})
a ^= {1, 7}
a &= {2, 7, 9}
print(a, a == frozenset([7, 2]), list({1: 2}.items()), {1: 2}.keys(), {1: 2}.values())
