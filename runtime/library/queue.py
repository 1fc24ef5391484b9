"""Queues. There are no threads, so nothing can end a wait: Empty or Full is raised at once."""

from _collections import deque
from _heapq import heappop, heappush


class Empty(Exception):
    pass


class Full(Exception):
    pass


class Queue:
    __class_getitem__ = classmethod(type(list[int]))
    _store, _add, _take = deque, staticmethod(deque.append), staticmethod(deque.popleft)

    def __init__(self, maxsize: int = 0) -> None:
        self.maxsize, self.queue, self.unfinished_tasks = maxsize, self._store(), 0

    def qsize(self) -> int:
        return len(self.queue)

    def empty(self) -> bool:
        return not self.queue

    def full(self) -> bool:
        return 0 < self.maxsize <= len(self.queue)

    def put(self, item: object, block: bool = True, timeout: float | None = None) -> None:
        if self.full():
            raise Full
        self._add(self.queue, item)
        self.unfinished_tasks += 1

    def get(self, block: bool = True, timeout: float | None = None) -> object:
        if not self.queue:
            raise Empty
        return self._take(self.queue)

    def task_done(self) -> None:
        if not self.unfinished_tasks:
            raise ValueError("task_done() called too many times")
        self.unfinished_tasks -= 1

    put_nowait, get_nowait = put, get


class LifoQueue(Queue):
    _store, _add, _take = list, staticmethod(list.append), staticmethod(list.pop)


class PriorityQueue(Queue):
    _store, _add, _take = list, staticmethod(heappush), staticmethod(heappop)


SimpleQueue = Queue
