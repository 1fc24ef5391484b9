# Overwriting a number in place must never show.
import sys


def aliases(n, step):
    seen = []
    for _ in range(3):
        before = n
        n += step
        seen.append((before, n))
    return seen


print(aliases(1000, 1), aliases(0.5, 1), aliases(2**31 - 2, 1), aliases(2**32 + 1, -1), aliases(258, -1))
print([i for i in range(300, 303)], [i * 1000 for i in range(1, 4)], [x / 2 for x in range(3)])


def edges(values):
    total = 0
    for a in values:
        for b in values:
            results = [a + b, a - b, a * b, a & b, a | b, a ^ b, a << (b & 63), a >> (b & 63), a < b, a == b]
            if b:
                results += a // b, a % b
            for result in results:
                total = (total * 31 + result) % 1000000007
    return total


print(edges([0, 1, -1, 31, 257, -7, 2**31 - 1, -2**31, 2**31, 2**32 - 1, 2**32, -2**32, 2**63 - 1, -2**63, 2**64]))

big = int("70000")


def compare():
    start = sys.getrefcount(big)
    if 1 + (2 + (3 + (4 + big * big))) > big + (big + (big + (big + big))):
        return sys.getrefcount(big) - start


print(compare())


def grow(text):
    kept = text = text + "ab"
    text += "c"
    text += text
    return kept, text


print(grow("x"))
