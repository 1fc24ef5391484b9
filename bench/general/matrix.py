# Nested lists of floats and the math module.
import math


def bench():
    size = 12
    left = [[(i + j) / 4 for j in range(size)] for i in range(size)]
    right = [[math.sqrt(i * j + 1.0) for j in range(size)] for i in range(size)]
    total = 0.0
    for _ in range(2):
        for i in range(size):
            for j in range(size):
                cell = 0.0
                for k in range(size):
                    cell += left[i][k] * right[k][j]
                if cell > 100.0:
                    total += abs(-cell)
    return int(total)
