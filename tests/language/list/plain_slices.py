# Reading any slice, and changing slices that have no step.
items = list(range(6))
print(items[1:4], items[::-1], items[-2::-3], items[9:])
items[1:3] = "abc"
items[9:] = items
del items[2:-2]
items[3:1] = [None]
print(items)
del items[:]
print(items)
