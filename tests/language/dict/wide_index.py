# needs: host
# A dict works on both sides of each change in the width of its index.
for size in (8, 9, 170, 171, 300, 45000):
    table = {key * 7: key for key in range(size)}
    found = all(table[key * 7] == key for key in range(size))
    while len(table) > 3:
        table.popitem()
    print(size, found, table, 21 in table)
