# needs: full
# Keys and items act as sets, and a mappingproxy only reads.
def show(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


table = {1: [], 2: 5, 3: 6}
keys, items = table.keys(), table.items()
print(keys & [2, 9], {2, 3, 4, 5} & keys, keys & {1: 0}.keys(), items & [(2, 5), (3, 0)])
print(keys | [7], [7] | keys, keys - [1], [1, 9] - keys, keys ^ {3, 4}, keys.isdisjoint([9]))
print(keys.isdisjoint([1]))
print({1: 2}.items() ^ {1: 2, 3: 4}.items(), items ^ {1: [], 2: 0, 3: 6}.items() == {(2, 5), (2, 0)})
show(lambda: hash(keys))
show(lambda: keys + keys)
proxy = keys.mapping
print(repr(proxy), proxy, len(proxy), proxy[2], 2 in proxy, list(proxy), proxy == table, proxy.get(9, 0))
print(proxy.keys(), proxy.values(), proxy.items(), proxy.copy(), list(reversed(proxy)), proxy | {4: 4})
show(lambda: proxy.__ior__({}))
show(lambda: hash(proxy))
show(lambda: type(proxy)([]))
show(lambda: type(proxy)(proxy)[9])
