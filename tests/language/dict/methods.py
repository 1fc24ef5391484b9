# The methods of dict, and their errors.
def show(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


table = dict([("a", 1), "bc"], d=4)
table.update({1: 2}, e=5)
print(table, table.get("z"), table.get("z", 0), table.setdefault("a", 9), table.setdefault("f"))
print(table.pop("a"), table.pop("a", None), table.popitem(), len(table), 1.0 in table, True in table)
table["a"] = table[True] = 0
del table["b"]
print(table, table.copy() == table, table != {}, {1: 2} == {1: 3}, {1: 2} == {2: 2}, dict.fromkeys("xy", 0))
print({1: 1} | {2: 2, 1: 0})
table |= [(7, table)]
print(table)
table.clear()
show(table.popitem)
show(lambda: table[1, 2])
show(lambda: table.pop("k"))
show(lambda: table.__delitem__("k"))
show(lambda: dict([(1, 2), (3,)]))
show(lambda: dict(1, 2))
show(lambda: table | [])
