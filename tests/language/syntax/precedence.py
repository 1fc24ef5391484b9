# Operators bind and associate as the grammar says.
a, b, c = 2, 3, 5
print(a + b * c, a * b + c, a - b - c, a ** b ** a, -a ** a, a ** -b, -2 ** 2, (-2) ** 2, - - 2)
print(a | b ^ c & a << b + 1, 100 // c % b * a, ~a + +b, 64 >> a >> 1)
print(not a == b, not a or b, a and b or c, a or b and 0, not not c)
print(a < b < c, a < b > c, a is not b, a not in (b, c), a in (a,) in [(a,)], a < b == 3 != c)
print(a if b else c, 0 if 0 else 1 if 0 else 2, (lambda: a if 0 else lambda: b)()())
print([x for x in (a, b, c) if x > a if x < c], [y := a + 1, y], (z := a, z))
print("abcdef"[1:][::2][-1], "abcdef"[:2], "abcdef"[::], "abcdef"[4:1:-1], {(1, 2): 3}[1, 2])
print((), (a), (a,), (1, (2, -3), "x"), [*(a, b), c,], {*(a,)}, {**{1: 2}, 3: 4,})
first, *rest = a, b, c
[p, (q, r)] = s = 1, (2, 3)
() = []
print(first, rest, p, q, r, s)
for item, in (1,), (2,): print(item); print(-item);
match = case = type = print
match(1)
type(case is match)
