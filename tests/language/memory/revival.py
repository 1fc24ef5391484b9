import gc
import weakref

kept = []


class Phoenix:
    def __del__(self):
        print("del", watch() is self)
        kept.append(self)


bird = Phoenix()
watch = weakref.ref(bird)
del bird
print(len(kept), watch() is kept[0])
kept.clear()
print(watch())


class Ring:
    def __del__(self):
        kept.append(self)


ring = Ring()
ring.me, ring.data = ring, [1, 2]
del ring
gc.collect()
print(kept[0].data, kept[0].me is kept[0])
watch = weakref.ref(kept.pop())
gc.collect()
print(watch(), kept)


def paused(holder):
    try:
        yield
    finally:
        print("generator in a cycle closed")


holder = []
holder.append(paused(holder))
next(holder[0])
del holder
gc.collect()
print("end")
