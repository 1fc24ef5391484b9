# Flood fill with a set of visited cells, then set algebra.
def bench():
    walls = {(x, y) for x in range(16) for y in range(16) if (x * 7 + y * 3) % 11 == 0}
    seen = {(1, 0)}
    todo = [(1, 0)]
    while todo:
        x, y = todo.pop()
        for cell in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if 0 <= cell[0] < 16 and 0 <= cell[1] < 16 and cell not in walls and cell not in seen:
                seen.add(cell)
                todo.append(cell)
    total = 0
    for step in range(2, 30):
        left, right = set(range(0, 300, step)), set(range(0, 300, step + 1))
        total += len(left & right) + len(left | right) + len(left - right)
    return len(seen), total
