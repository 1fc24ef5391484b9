# Each death leads to the next, through a weak reference's callback. That must not deepen the C stack.
import gc
import weakref

LENGTH = min(gc.mem_free() // 200, 50000)


class Link:
    def __call__(self, reference):
        global calls
        calls += 1


calls, last, references = 0, Link(), []
for _ in range(LENGTH):
    link = Link()
    references.append(weakref.ref(link, last))
    last = link
last = link = None
print(calls == LENGTH)
