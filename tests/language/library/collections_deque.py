# needs: full
# collections.deque.
from collections import deque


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


class Named(deque):
    pass


queue = deque("abc")
queue.appendleft("z")
queue.extend("de")
queue.extendleft("xy")
queue.rotate(3)
print(queue, queue.pop(), queue.popleft(), queue[0], queue[-1], len(queue), "x" in queue)
print(list(reversed(queue)))
queue.rotate(-8)
queue.insert(1, "x")
queue.remove("y")
queue.reverse()
queue[1] = 1
del queue[2]
print(queue, queue.count("x"), queue.index("x"), queue.maxlen, deque, Named([1]).copy())
window = deque(range(9), maxlen=3)
window.appendleft(0)
print(window, window + deque([1]), 2 * deque([1, 2]), deque("a", 0), window.copy(), bool(deque()))
window += window
window *= 2
print(window, window == deque(window), window < deque([9]), window == list(window), window != window)
window.append(window)
print(window)
show(lambda: window.insert(0, 1))
window.clear()
long = deque()
for i in range(300):
    long.append(i)
    long.appendleft(-i)
print(sum(long), [long.pop() + long.popleft() for _ in range(298)].count(0), long)
show(window.pop)
show(lambda: window[0])
show(lambda: window[:])
show(lambda: window.remove(1))
show(lambda: window.index(1))
show(lambda: deque([], -1))
show(lambda: [long.pop() for _ in long])
fails(lambda: long + [1])
fails(lambda: hash(long))
