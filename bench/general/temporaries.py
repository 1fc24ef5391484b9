# Small tuples, lists and dicts that live for one pass.
def bounds(values):
    return min(values), max(values)


def bench():
    total = 0
    for i in range(1000):
        reading = {"id": i, "values": [i % 13, i % 17, i % 19]}
        low, high = bounds(reading["values"])
        quotient, remainder = divmod(i, high + 1)
        row = [low, high] + [quotient]
        total += sum(row[1:]) + remainder + abs(low - 5) + len((low, high, reading["id"]))
    return total
