# needs: host
# A dict works with the widest index.
size = 45000
table = {key * 7: key for key in range(size)}
found = all(table[key * 7] == key for key in range(size))
while len(table) > 3:
    table.popitem()
print(size, found, table, 21 in table)
