# needs: full
import gc

freed = 0


class Link:
    def __init__(self, rest):
        self.rest = rest

    def __del__(self):
        global freed
        freed += 1


for wrap in (Link, lambda rest: [rest], lambda rest: (rest, [0]), lambda rest: {0: rest}, lambda rest: lambda: rest):
    chain = last = Link(None)
    for _ in range(1200):
        chain = wrap(chain)
    gc.collect()
    del last, chain
    print(freed)

wide = [[Link(None)] for _ in range(300)]
wide.append(wide)
gc.collect()
print(freed)
del wide
gc.collect()
print(freed)

for _ in range(8000):
    cycle = Link(None)
    cycle.rest = cycle, bytearray(20)
del cycle
gc.collect()
print(freed)
