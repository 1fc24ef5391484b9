# An allocation may free a cycle, but the finaliser or callback of what that cycle held must wait.
import gc
import idem
import weakref

data = bytearray()


class Watched:
    pass


class Meddler:
    def __del__(self):
        meddle(None)


def meddle(reference):
    data[:] = b"xy"
    print("meddled")


for kind in (Meddler, Watched):
    data[:] = b"ab"
    gc.collect()
    room = idem.heap_stats()["largest_block"]
    cycle = [kind(), bytearray(room // 4 * 3)]
    watch = weakref.ref(cycle[0], meddle) if kind is Watched else None
    cycle.append(cycle)
    del cycle
    start = (data * (room // 7))[:4]
    gc.collect()
    print(start)
