"""Cooperative tasks on one event loop, scheduled in the same order as CPython's.

Only ThreadSafeFlag.set may be called from an interrupt's handler, which can run between any two lines here.
"""
from _collections import deque
from _heapq import heapify, heappop, heappush
from time import _sleep_unless, monotonic

if False:  # for the annotations alone
    from typing import Any, Awaitable, Callable, Coroutine, Iterator, Self

TimeoutError = TimeoutError

_ready = deque()  # (callback, argument), for the next turn of the loop
_timers = []  # a heap of (time, serial number, callback, argument)
_tasks = {}  # the keys are the unfinished tasks, which this keeps alive
_serial = 0
_current = None
_LONGEST_IDLE = 3600


class CancelledError(BaseException):
    pass


class InvalidStateError(Exception):
    pass


class QueueEmpty(Exception):
    pass


class QueueFull(Exception):
    pass


def _call_later(delay: float, callback: Callable, argument: Any) -> tuple:
    global _serial
    _serial += 1
    timer = monotonic() + delay, _serial, callback, argument
    heappush(_timers, timer)
    return timer


def _cancel_timer(timer: tuple | None) -> None:
    if timer in _timers:
        _timers.remove(timer)
        heapify(_timers)


def _run_until_done(future: "Future", may_idle: bool) -> None:
    while not future._done and (may_idle or _ready or _timers):
        if not _ready:
            delay = _timers[0][0] - monotonic() if _timers else _LONGEST_IDLE
            _sleep_unless(min(max(delay, 0), _LONGEST_IDLE), _ready)
        while _timers and _timers[0][0] <= monotonic():
            _ready.append(heappop(_timers)[2:])
        for _ in range(len(_ready)):
            callback, argument = _ready.popleft()
            callback(argument)


class Future:
    _done = _unreported = False
    _value = _error = None
    _callbacks = ()

    def _finish(self, value: Any = None, error: BaseException | None = None) -> bool:
        if self._done:
            return False
        self._done, self._value, self._error = True, value, error
        for callback in self._callbacks:
            _ready.append((callback, self))
        self._callbacks = ()
        return True

    def set_result(self, value: Any) -> None:
        if not self._finish(value):
            raise InvalidStateError("invalid state")

    def set_exception(self, error: BaseException) -> None:
        self.set_result(None)
        self._error = error

    def cancel(self, msg: Any = None) -> bool:
        return self._finish(None, CancelledError() if msg is None else CancelledError(msg))

    def done(self) -> bool:
        return self._done

    def cancelled(self) -> bool:
        return isinstance(self._error, CancelledError)

    def exception(self) -> BaseException | None:
        if not self._done:
            raise InvalidStateError("Result is not set.")
        if self.cancelled():
            raise self._error
        self._unreported = False
        return self._error

    def result(self) -> Any:
        if self.exception() is not None:
            raise self._error
        return self._value

    def add_done_callback(self, callback: Callable) -> None:
        if self._done:
            _ready.append((callback, self))
        else:
            self._callbacks += (callback,)

    def __await__(self) -> Iterator:
        if not self._done:
            yield self
        return self.result()

    def __del__(self) -> None:
        """An error that nobody asked for is printed, as any exception from a finaliser is."""
        if self._unreported:
            raise self._error


class Task(Future):
    _awaited = _interruption = None
    _cancellations = 0

    def __init__(self, coro: Coroutine, *, name: str | None = None) -> None:
        if not iscoroutine(coro):
            raise TypeError(f"a coroutine was expected, got {coro!r}")
        self._coro, self._name = coro, name
        _tasks[self] = None
        _ready.append((self._step, None))

    def get_name(self) -> str:
        return self._name or "Task"

    def cancel(self, msg: Any = None) -> bool:
        if self._done:
            return False
        self._cancellations += 1
        if not (self._awaited and self._awaited.cancel(msg)):
            self._interruption = CancelledError() if msg is None else CancelledError(msg)
        return True

    def _step(self, _: Any) -> None:
        global _current
        _current, error = self, self._interruption
        self._awaited = self._interruption = None
        try:
            awaited = self._coro.throw(error) if error else self._coro.send(None)
        except BaseException as outcome:
            del _tasks[self]
            if isinstance(outcome, StopIteration):
                self._finish(outcome.value, self._interruption)
            else:
                self._finish(None, outcome)
                self._unreported = isinstance(outcome, Exception)
                if isinstance(outcome, (KeyboardInterrupt, SystemExit)):
                    raise
            return
        if isinstance(awaited, Future):
            self._awaited = awaited
            awaited.add_done_callback(self._step)
            if self._interruption and awaited.cancel(*self._interruption.args):
                self._interruption = None
        else:
            if awaited is not None:
                self._interruption = RuntimeError(f"Task got bad yield: {awaited!r}")
            _ready.append((self._step, None))


def iscoroutine(value: Any) -> bool:
    return hasattr(value, "send") and hasattr(value, "__await__")


def current_task() -> Task:
    if _current is None:
        raise RuntimeError("no running event loop")
    return _current


def create_task(coro: Coroutine, *, name: str | None = None) -> Task:
    current_task()
    return Task(coro, name=name)


async def _await(awaitable: Awaitable) -> Any:
    return await awaitable


def ensure_future(awaitable: Awaitable) -> Future:
    if isinstance(awaitable, Future):
        return awaitable
    return create_task(awaitable if iscoroutine(awaitable) else _await(awaitable))


def run(main: Coroutine, *, debug: bool | None = None) -> Any:
    global _current
    if _current:
        raise RuntimeError("asyncio.run() cannot be called from a running event loop")
    task = Task(main)
    try:
        _run_until_done(task, True)
        return task.result()
    finally:
        try:
            unfinished = list(_tasks)
            for other in unfinished:
                other.cancel()
            for other in unfinished:
                # Ctrl-C or a lack of memory inside the loop may have lost the step that would end it.
                _run_until_done(other, False)
        finally:
            _current = None
            for queue in _ready, _timers, _tasks:
                queue.clear()


class _Turn:
    """Awaiting one lets the other ready tasks run."""

    def __await__(self) -> Iterator:
        yield


async def sleep(delay: float, result: Any = None) -> Any:
    if delay <= 0:
        await _Turn()
        return result
    future = Future()
    timer = _call_later(delay, future._finish, result)
    try:
        return await future
    except BaseException:
        _cancel_timer(timer)
        raise


def sleep_ms(delay: int) -> Coroutine:
    return sleep(delay / 1000)


class _Gathering(Future):
    def __init__(self, children: list, keeps_errors: bool) -> None:
        self._children, self._left, self._keeps_errors = children, len(children), keeps_errors
        self._was_cancelled = False
        for child in children:
            child.add_done_callback(self._collect)
        if not children:
            self._finish([])

    def _collect(self, child: Future) -> None:
        child._unreported = False
        self._left -= 1
        if child._error is not None and not self._keeps_errors:
            self._finish(None, child._error)
        elif not self._left:
            self._finish([child._value if child._error is None else child._error for child in self._children],
                         CancelledError() if self._was_cancelled else None)

    def cancel(self, msg: Any = None) -> bool:
        took_effect = not self._done and any([child.cancel(msg) for child in self._children])
        self._was_cancelled |= took_effect
        return took_effect


def gather(*awaitables: Awaitable, return_exceptions: bool = False) -> Future:
    return _Gathering(list(map(ensure_future, awaitables)), return_exceptions)


class timeout:
    """Cancels the task when the time is up, and turns that cancellation, and no other, into TimeoutError."""

    def __init__(self, delay: float | None) -> None:
        self._delay, self._expired = delay, False

    async def __aenter__(self) -> Self:
        self._task = current_task()
        self._earlier = self._task._cancellations
        self._timer = None if self._delay is None else _call_later(self._delay, self._expire, None)
        return self

    def _expire(self, _: Any) -> None:
        # The block may have ended after the timer came due.
        self._expired = self._timer and self._task.cancel()

    async def __aexit__(self, kind: type | None, error: BaseException | None, traceback: Any) -> None:
        _cancel_timer(self._timer)
        self._timer = None
        if self._expired:
            self._task._cancellations -= 1
            if isinstance(error, CancelledError) and self._task._cancellations == self._earlier:
                raise TimeoutError from error


_Timeout = timeout


async def wait_for(fut: Awaitable, timeout: float | None) -> Any:
    async with _Timeout(timeout):
        return await fut


class _Waiters(deque):
    """The futures of the tasks that wait for something, oldest first."""

    async def join(self, pass_on: Callable | None = None) -> None:
        """Waits to be woken. A task that is woken and then cancelled gives up its turn by pass_on."""
        future = Future()
        self.append(future)
        try:
            await future
        except BaseException:
            if future in self:
                self.remove(future)
            elif pass_on and not future.cancelled():
                pass_on()
            raise

    def wake(self, _: Any = None) -> bool:
        while self:
            if self.popleft()._finish():
                return True
        return False


class Event:
    def __init__(self) -> None:
        self._is_set, self._waiters = False, _Waiters()

    def is_set(self) -> bool:
        return self._is_set

    def set(self) -> None:
        self._is_set = True
        while self._waiters.wake():
            pass

    def clear(self) -> None:
        self._is_set = False

    async def wait(self) -> bool:
        if not self._is_set:
            await self._waiters.join()
        return True


class ThreadSafeFlag(Event):
    """An event that an interrupt's handler may set. It clears itself when a wait ends."""

    def set(self) -> None:
        if not self._is_set:
            self._is_set = True
            _ready.append((self._waiters.wake, None))

    async def wait(self) -> None:
        while not self._is_set:
            await self._waiters.join()
        self._is_set = False


class Semaphore:
    """A release hands its permit straight to the oldest waiter, so nobody can jump the queue."""

    def __init__(self, value: int = 1) -> None:
        self._free, self._waiters = value, _Waiters()

    def locked(self) -> bool:
        return self._free <= 0

    async def acquire(self) -> bool:
        if self._free > 0:
            self._free -= 1
        else:
            await self._waiters.join(self.release)
        return True

    def release(self) -> None:
        if not self._waiters.wake():
            self._free += 1

    async def __aenter__(self) -> None:
        await self.acquire()

    async def __aexit__(self, *_: Any) -> None:
        self.release()


class Lock(Semaphore):
    def release(self) -> None:
        if self._free:
            raise RuntimeError("Lock is not acquired.")
        Semaphore.release(self)


class Queue:
    __class_getitem__ = classmethod(type(list[int]))

    def __init__(self, maxsize: int = 0) -> None:
        self.maxsize, self._items, self._unfinished = maxsize, deque(), 0
        self._getters, self._putters, self._joiners = _Waiters(), _Waiters(), _Waiters()

    def qsize(self) -> int:
        return len(self._items)

    def empty(self) -> bool:
        return not self._items

    def full(self) -> bool:
        return 0 < self.maxsize <= len(self._items)

    def put_nowait(self, item: Any) -> None:
        if self.full():
            raise QueueFull
        self._items.append(item)
        self._unfinished += 1
        self._getters.wake()

    def get_nowait(self) -> Any:
        if not self._items:
            raise QueueEmpty
        self._putters.wake()
        return self._items.popleft()

    async def put(self, item: Any) -> None:
        while self.full():
            await self._putters.join(self._putters.wake)
        self.put_nowait(item)

    async def get(self) -> Any:
        while not self._items:
            await self._getters.join(self._getters.wake)
        return self.get_nowait()

    def task_done(self) -> None:
        if not self._unfinished:
            raise ValueError("task_done() called too many times")
        self._unfinished -= 1
        while not self._unfinished and self._joiners.wake():
            pass

    async def join(self) -> None:
        if self._unfinished:
            await self._joiners.join()


def __getattr__(name: str) -> Any:
    if name in ("TaskGroup", "wait", "shield", "FIRST_COMPLETED", "FIRST_EXCEPTION", "ALL_COMPLETED"):
        import _asyncio_extras
        return getattr(_asyncio_extras, name)
    raise AttributeError(f"module 'asyncio' has no attribute {name!r}")
