# needs: host
# Deep nesting raises RecursionError or works, but never overflows the C stack.
def nest(wrap, value):
    for _ in range(20000):
        value = wrap(value)
    return value


def survives(action):
    try:
        action()
    except RecursionError:
        pass
    return True


left, right = [], []
left.append(left)
right.append(right)
try:
    left == right
except RecursionError:
    print("RecursionError")
print(survives(lambda: repr(nest(lambda inner: [inner], 0))))
print(survives(lambda: hash(nest(lambda inner: (inner,), 0))))
print(survives(lambda: nest(lambda inner: {0: inner}, 0) == nest(lambda inner: {0: inner}, 0)))
print(survives(lambda: next(nest(enumerate, "a"))))
