# needs: full
# The edges of the quick forms of loops, subscripts, comparisons and truth.
def attempt(function, *args):
    try:
        return function(*args)
    except Exception as error:
        return type(error).__name__


def numbered(items, start):
    seen = []
    for i, item in enumerate(items, start):
        seen.append((i + 0, item))
    return seen


def kept(items, start):
    seen = []
    for i, _ in enumerate(items, start):
        seen.append(i)
    return seen


def same_target(start):
    for x, x in enumerate("abcd", start):
        pass
    return x


def loops():
    for start in 0, 254, 1000, -8, -1002, 2**31 - 3, 2**40:
        print(numbered("abcd", start), kept(b"abcd", start), same_target(start))
    for items in [1, 2], (3, 4), "\u03a9a", bytearray(b"xy"), {5: 6}, range(2), [], "":
        print(numbered(items, 300), [item for item in items])
    growing = [1]
    for i, item in enumerate(growing):
        if i < 3:
            growing.append(item * 2)
    for source in growing, (1, 2), "ab", range(2):
        shared = iter(source)
        for item in shared:
            pass
        growing.append(0)
        print(list(shared))
    counter = enumerate("abcde", 500)
    for i, item in counter:
        if i == 502:
            break
    print(i, next(counter), i)


def counted(*bounds):
    if len(bounds) == 1:
        return [i for i in range(bounds[0])]
    for i in range(bounds[0], bounds[1]):
        return i, [j for j in range(i, i + 2)]


def displays(n):
    shapes = [[], [n], [n, n + 0.5], [n, [n], n], [n, n, n, (n,)], (), (n + 1,), (n, 2**40 + n, "s" + str(n))]
    for shape in shapes[:5]:
        shape.append(n)
    a, b, c = n, n + 1, [n + 2]
    a, b, c = shapes[-1]
    return shapes, a, b, c, min(shapes[1]), max((n, True, -n)), max([n, n + 1, 3]), sum(b"\xff\x01")


def ranges_and_displays():
    for bounds in (0,), (-3,), (2,), (True,), (2.0,), (5, 5), (-(2**31), 2**31 - 1), (2**31 - 1, -5), (2**31 - 1, 2**31):
        print(attempt(counted, *bounds), attempt(counted, *bounds))
    for n in 1, 1000, -1000:
        print(displays(n))


def item_at(sequence, index):
    return sequence[index]


def stored(sequence, index, value):
    sequence[index] = value
    return sequence


def subscripts():
    indexes = -(2**31), -4, -3, -1, 0, 2, 3, True, "0"
    for sequence in [1, 2, 3], (1, 2, 3), "abc", "a\u03a9c", b"a\xffc", bytearray(b"a\xffc"), {-1: 1, "0": 2}:
        print([attempt(item_at, sequence, index) for index in indexes])
    for make in list, bytearray, tuple:
        print([attempt(stored, make(b"abc"), index, 255) for index in indexes])
    print([attempt(stored, bytearray(1), 0, value) for value in (-1, 256, True, "a")])


def order(a, b):
    jumps = [1 if a < b else 0, 1 if a <= b else 0, 1 if a == b else 0, 1 if a != b else 0, 1 if a > b else 0]
    values = [a < b, a <= b, a == b, a != b, a > b, a >= b]
    assert jumps == values[:5] and (0 if not a >= b else 1) == values[5]
    return "".join(["ny"[value] for value in values])


def comparisons():
    floats = float("-inf"), -2.5, -0.0, 0.0, 5e-324, 2.5, float("inf"), float("nan"), -float("nan")
    for group in floats, ("", "a", "b", "ab", "\xe9", "\u03a9"), (-(2**31), 0, 2**31 - 1):
        for a in group:
            print(*[order(a, b) for b in group])
    for haystack in "", "abc", "\u03a9\xe9c\0", "x" * 300 + "a", ("a",), {"c"}, b"abc":
        for test in lambda c: c in haystack, lambda c: 0 if c not in haystack else 1:
            print([attempt(test, c) for c in ("a", "c", "\0", "\xe9", "\xa9", "", "bc", 97)])


class Empty:
    def __len__(self):
        return 0


class Undecided:
    def __bool__(self):
        raise ValueError


def truth():
    tests = [lambda x: not x, lambda x: 1 if x else 0, lambda x: (x or 5) is x, lambda x: (x and 5) is x]
    for value in None, 0, 7, False, 0.0, 2**40, "", "a", (), [0], {}, set(), Empty(), Undecided(), len:
        print([attempt(test, value) for test in tests])
    for value in 0, -5, 257, -(2**31), 2**31 - 1, True:
        print(-value, +value, value + True, value & True, value * False, 2.5 + bool(value))
    print([~value for value in (0, -257, 2**31 - 1)])


loops()
ranges_and_displays()
subscripts()
comparisons()
truth()
