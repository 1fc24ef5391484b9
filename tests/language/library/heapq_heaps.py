# needs: full
# The heapq module lays heaps out as CPython does.
import heapq


def show(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


def fails(action):
    try:
        action()
    except Exception as error:
        print(type(error).__name__)


class Meddler:
    def __lt__(self, other):
        heap.clear()
        return True


numbers = [i * 37 % 23 for i in range(30)]
heap = []
for number in numbers[:12]:
    heapq.heappush(heap, number)
print(heap, heapq.heappop(heap), heapq.heapreplace(heap, 9), heapq.heappushpop(heap, 0), heap)
print(heapq.heappushpop(heap, 50), [heapq.heappop(heap) for _ in range(len(heap))])
print(heapq.heappushpop(heap, 1))
for build, pop in (heapq.heapify, heapq.heappop), (heapq.heapify_max, heapq.heappop_max):
    heap = numbers[:]
    build(heap)
    print(heap, pop(heap))
print(heapq.nsmallest(3, numbers), heapq.nlargest(4, numbers, key=lambda n: n // 5))
print(heapq.nlargest(0, numbers))
print(list(heapq.merge([1, 3], [], [1.0, 2])), list(heapq.merge(["bb", "a"], ["cc"], key=len, reverse=True)))
show(lambda: heapq.heappop([]))
show(lambda: heapq.heappush([1], "a"))
fails(lambda: heapq.heappush((), 1))
heap = [Meddler()]
show(lambda: heapq.heappush(heap, Meddler()))
