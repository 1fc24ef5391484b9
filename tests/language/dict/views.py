# needs: full
# Views follow their dict.
table = {"a": 1, "b": [2]}
keys, values, items = table.keys(), table.values(), table.items()
table["c"] = 3
print(keys, values, items, len(keys), list(reversed(values)), list(reversed(items))[0])
print("a" in keys, 3 in values, ("b", [2]) in items, ("b", 2) in items, "b" in items, ("z", 1) in items)
print(keys == {"a", "b", "c"}, keys > {"a"}, {"a"} <= keys, items != table.items(), keys == ["a"], keys < {1})
table["self"] = values
print(values)
table.clear()
