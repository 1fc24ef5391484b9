"""TaskGroup, wait and shield, of asyncio."""

from __future__ import annotations
import asyncio
from asyncio import CancelledError, Future, Task

__name__ = "asyncio"

FIRST_COMPLETED, FIRST_EXCEPTION, ALL_COMPLETED = "FIRST_COMPLETED", "FIRST_EXCEPTION", "ALL_COMPLETED"


async def wait(fs: object, *, timeout: float | None = None, return_when: str = ALL_COMPLETED) -> tuple:
    def check(future: Future) -> None:
        failed = future._error is not None and not future.cancelled()
        if (return_when == FIRST_COMPLETED or failed and return_when == FIRST_EXCEPTION
                or all(map(Future.done, fs))):
            enough._finish()

    fs, enough = list(fs), Future()
    if not fs:
        raise ValueError("Set of Tasks/Futures is empty.")
    for future in fs:
        future.add_done_callback(check)
    timer = None if timeout is None else asyncio._call_later(timeout, enough._finish, None)
    try:
        await enough
    finally:
        asyncio._cancel_timer(timer)
        for future in fs:
            future._callbacks = tuple([other for other in future._callbacks if other is not check])
    done = set(filter(Future.done, fs))
    return done, set(fs) - done


def shield(arg: object) -> Future:
    def pass_on(inner: Future) -> None:
        if outer._finish(inner._value, inner._error):
            inner._unreported = False

    outer = Future()
    asyncio.ensure_future(arg).add_done_callback(pass_on)
    return outer


class TaskGroup:
    """The first failure cancels the other tasks, and the block too if it is still running."""

    async def __aenter__(self) -> TaskGroup:
        self._parent, self._tasks, self._errors = asyncio.current_task(), [], []
        self._all_done = None  # a future, once the block has ended
        self._aborting = self._cancelled_parent = False
        return self

    def create_task(self, coro: object, *, name: str | None = None) -> Task:
        if self._aborting:
            raise RuntimeError("TaskGroup is finished or shutting down")
        task = Task(coro, name=name)
        self._tasks.append(task)
        task.add_done_callback(self._collect)
        return task

    def _abort(self) -> None:
        if not self._aborting:
            self._aborting = True
            for task in self._tasks:
                task.cancel()

    def _collect(self, task: Task) -> None:
        self._tasks.remove(task)
        if self._all_done and not self._tasks:
            self._all_done._finish()
        if not task.cancelled() and task.exception() is not None:
            self._errors.append(task._error)
            if not (self._aborting or self._all_done):
                self._cancelled_parent = self._parent.cancel()
            self._abort()

    async def __aexit__(self, kind: type | None, error: BaseException | None, traceback: object) -> None:
        cancellation = error if isinstance(error, CancelledError) else None
        if error is not None:
            self._abort()
        while self._tasks:
            self._all_done = Future()
            try:
                await self._all_done
            except CancelledError as caught:
                cancellation = caught
                self._abort()
        self._aborting = True
        self._parent._cancellations -= self._cancelled_parent
        if isinstance(error, Exception):
            self._errors.append(error)
        if self._errors and not isinstance(error, (KeyboardInterrupt, SystemExit)):
            if self._parent._cancellations:  # from outside, and not to be lost
                self._parent._interruption = CancelledError()
            raise BaseExceptionGroup("unhandled errors in a TaskGroup", self._errors) from None
        if cancellation:
            raise cancellation
