# needs: full
# Reading, assigning and deleting slices, with and without a step.
def show(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


def assign(key, value):
    items = list(range(6))
    items[key] = items if value is None else value
    return items


def delete(key):
    items = list(range(6))
    del items[key]
    return items


items = list(range(6))
print(items[1:4], items[::-1], items[-2::-3], items[9:], items[-99:2], items[:: 2**70])
print(items[:-(2**70):-1])
print(assign(slice(1, 3), "abc"), assign(slice(1, 5), ()), assign(slice(4, 2), [9]), assign(slice(9, 9), [9]))
print(assign(slice(None, None, 2), "abc"), assign(slice(None, None, -1), None), assign(slice(2, 3), None))
print(delete(slice(1, 3)), delete(slice(None, None, 2)), delete(slice(4, 0, -3)), delete(slice(None)))
print(delete(-1), delete(slice(3, 3)), assign(-1, 0))
show(lambda: assign(slice(None, None, 2), [1]))
show(lambda: assign(slice(1), 1))
show(lambda: assign(6, 1))
show(lambda: delete("a"))
show(lambda: items[::0])
show(lambda: items[1.0:])
