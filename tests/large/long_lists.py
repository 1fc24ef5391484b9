# needs: host
# Lists that are shifted in several steps, and sorted runs that are split before they are merged.
def digest(items):
    return len(items), sum(index * item for index, item in enumerate(items))


items = list(range(9000))
items.insert(1, -1)
print(items.pop(2), digest(items))
for start, stop, count in (3, 3, 5000), (0, 4500, 2), (10, 400, 390), (100, 101, 0), (5000, 9000, 300):
    items[start:stop] = range(count)
    print(digest(items))

for first, second in (9000, 9000), (4097, 12000), (12000, 4097):
    keys = [index * 50 // first for index in range(first)] + [index * 70 // second for index in range(second)]
    for reverse in False, True:
        print(digest(sorted(range(len(keys)), key=keys.__getitem__, reverse=reverse)))
