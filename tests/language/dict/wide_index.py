# needs: full
# A dict works on both sides of the sizes at which it gains an index, and a wider one.
for size in (8, 9, 170, 171, 300):
    table = {key * 7: key for key in range(size)}
    found = all(table[key * 7] == key for key in range(size))
    while len(table) > 3:
        table.popitem()
    print(size, found, table, 21 in table)
