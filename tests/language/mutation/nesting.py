# needs: full
# Operations go through nested data, and raise RecursionError if it has no bottom.
def nest(wrap, value):
    for _ in range(20):
        value = wrap(value)
    return value


left, right = [], []
left.append(left)
right.append(right)
try:
    left == right
except RecursionError:
    print("RecursionError")
print(repr(nest(lambda inner: [inner], 0)))
print(hash(nest(lambda inner: (inner,), 0)) == hash(nest(lambda inner: (inner,), 0.0)))
print([nest(lambda inner: {0: inner}, 0) == nest(lambda inner: {0: inner}, last) for last in (0, 1)])
print(next(nest(enumerate, "a")))
