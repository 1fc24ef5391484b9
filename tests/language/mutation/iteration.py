# Containers that change while they are iterated.
def show(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


def walk(container, change):
    seen = []
    for item in container:
        seen.append(item)
        change(container, item)
    return seen


show(lambda: walk([1, 2, 3, 4], list.remove))
show(lambda: walk([1], lambda items, item: item < 3 and items.append(item + 1)))
show(lambda: walk({1: 1, 2: 2}, dict.pop))
show(lambda: walk({1: 1}, lambda table, key: table.update({key + 1: table.pop(key)})))
show(lambda: walk({1: 1, 2: 2}, lambda table, key: table.update({key: 0})))
show(lambda: walk({1, 2}, set.remove))
items = [1, 2, 3]
backward = reversed(items)
items.clear()
print(list(backward))
