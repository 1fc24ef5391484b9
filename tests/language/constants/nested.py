# needs: interning
import sys

a, b = (1, (2.5, ("qv_deep", "qv deep"))), ("qv deep", 2.5, 10**30)
print(a[1][0] is b[1], a[1][1][1] is b[0], sys._is_interned(a[1][1][0]), sys._is_interned(b[0]))
big, negative = 10**30, -(10**30)
print(b[2] is big, negative + big)
for word in {"qv_member"}:
    print(sys._is_interned(word))
words = ["qv_1", "qv_2", "qv_3", "qv_4", "qv_5", "qv deep"]
print(sys._is_interned(words[0]), words[5] is b[0], all(map(sys._is_interned, {"qv_6", "qv_7", "qv_8"})))
print((0.0, 1), (-0.0, 1), (0, True), (False, 1.0))
