# Concatenation, repetition, comparison and repr of lists.
def show(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


items = alias = [1, 2]
items += (3,)
items *= 2
print(alias, items + [0], 2 * [1, 2], [1] * -1, [] * 5, [] + [])
items *= 0
print(alias, 2 in [1, 2], 3 in [1, 2])
print([1, 2] < [1, 3], [1] < [1, 0], [2] >= [1, 5], [1] == [1.0], [1] != [1, 2], [1] == (1,), [1] == [2])
items.append(items)
print(items)
items.clear()
show(lambda: [1] < ["a"])
show(lambda: [1] + (2,))
show(lambda: [1] * 1.5)
show(lambda: hash([]))
show(lambda: [1, 2] * 2**62)
