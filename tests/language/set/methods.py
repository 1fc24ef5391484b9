# The methods of set, and their errors.
def show(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


items = {1, 2}
items.add(3)
items.update([4], (5,))
items.discard(9)
items.remove(1)
print(items, items.pop(), len(items), 3.0 in items, set(), frozenset(), frozenset([1]))
items.add(frozenset([7]))
print({7} in items, items.remove({7}), items.copy())
frozen = frozenset(items)
print(frozenset(frozen) is frozen, hash(frozen) == hash(frozenset([5, 4, 3])))
items.clear()
show(items.pop)
show(lambda: items.remove((1, 2)))
show(lambda: hash(items))
show(lambda: items | [1])
