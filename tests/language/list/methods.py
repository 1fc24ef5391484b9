# The methods of list, and their errors.
def show(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


items = [3, 1, 2]
items.append(4)
items.extend(x for x in (5, 1))
items.insert(0, "first")
items.insert(-1, "late")
items.insert(99, "last")
items.insert(-99, 0)
print(items, items.index(1), items.index(1, 4), items.index(1, -3, 99), items.count(1))
print(items.pop(), items.pop(0), items.pop(-2), items)
items.remove(1)
items.reverse()
copy = items.copy()
items.extend(items)
print(items, copy)
items.clear()
print(items, list(), list("ab"), list({1: 2}))
show(items.pop)
show(lambda: [1].pop(1))
show(lambda: [1].remove(2))
show(lambda: [1].index(1, 1))
show(lambda: [1][1])
show(lambda: [1]["0"])
show(lambda: list(1))
