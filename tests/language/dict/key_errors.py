# needs: full
# The wording of errors about keys, and reversing a dict.
def show(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


items, table = set(), {1: 2, 3: 4}
show(lambda: {[]: 1})
show(lambda: dict([1]))
show(lambda: items.add([]))
show(lambda: [] in items)
print(list(reversed(table)))
