# needs: full
# Operators, their method forms, and the order by inclusion.
a, b = {1, 2, 3}, frozenset([3, 4])
print(a | b, b | a, a & b, a - b, a ^ b, a & a, a - a, a ^ a)
print(a.union([7], [6]), a.intersection([1, 2], [2]), a.difference([1], {2: 0}))
print(a.symmetric_difference([1, 5]))
print(a.union(), b.intersection(), a.difference({2: 0}), a.isdisjoint([9]), a.isdisjoint(b))
print(a.issubset(range(5)), a.issuperset([1, 9]), a < a, a <= a, a > {1}, a == frozenset(a), a != b, a == [1])
alias = a
a |= {6}
a &= {1, 2, 6}
a -= {2}
a ^= {1, 7}
print(alias)
a.intersection_update([6, 7, 0])
a.symmetric_difference_update([0, 0])
a.difference_update([6], set(range(7, 40)))
print(a)
a -= a
print(a)
