# Order and lookups survive growth, deletion and keys of mixed types.
table = {}
for i in range(40):
    table[i * 1000] = i
    if i % 3 == 0:
        del table[i // 3 * 1000]
print(len(table), list(table)[:4], all(table[key] == key // 1000 for key in table))
while len(table) > 2:
    table.popitem()
for i in range(500):
    table[i] = i
    table[-1] = table.popitem()
    del table[-1]
print(table)

mixed = {"a": 1, -1: 2}
del mixed["a"]
mixed[(1, 2)] = mixed[None] = mixed[2.5] = mixed[2**40] = mixed[-2] = 3
print(mixed, mixed[-1.0], mixed[float(2**40)], "a" in mixed)


class Letters:
    def keys(self):
        return "xy"

    def __getitem__(self, key):
        return key.upper()


print(dict(Letters()))
