"""Helpers for the with statement."""

from __future__ import annotations
import sys
from functools import wraps


def __getattr__(name: str) -> type:
    """The abstract classes, which would cost every user of this module an import of collections.abc."""
    from collections.abc import _interface, _itself
    if name == "AbstractContextManager":
        made = _interface(name, "", "__exit__", __name__, __enter__=_itself)
    elif name == "AbstractAsyncContextManager":
        made = _interface(name, "", "__aexit__", __name__, __aenter__=_itself_later)
    else:
        raise AttributeError(f"module 'contextlib' has no attribute {name!r}")
    globals()[name] = made
    return made


async def _itself_later(self: object) -> object:
    return self


class ContextDecorator:
    def _recreate_cm(self) -> object:
        return self

    def __call__(self, function: object) -> object:
        @wraps(function)
        def inner(*args: object, **keywords: object) -> object:
            with self._recreate_cm():
                return function(*args, **keywords)
        return inner


class _GeneratorContextManager(ContextDecorator):
    """Serves both kinds of generator."""

    def __init__(self, start: object) -> None:
        self.start = start
        self.gen = start()

    def _recreate_cm(self) -> object:
        return type(self)(self.start)

    def __enter__(self) -> object:
        for value in self.gen:
            return value
        raise RuntimeError("generator didn't yield")

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: object) -> bool:
        try:
            self.gen.throw(error) if kind else next(self.gen)
        except BaseException as raised:
            return _outcome(error, traceback, raised, StopIteration)
        raise RuntimeError("generator didn't stop" + (" after throw()" if kind else ""))

    async def __aenter__(self) -> object:
        async for value in self.gen:
            return value
        raise RuntimeError("generator didn't yield")

    async def __aexit__(self, kind: type | None, error: BaseException | None, traceback: object) -> bool:
        try:
            await (self.gen.athrow(error) if kind else anext(self.gen))
        except BaseException as raised:
            return _outcome(error, traceback, raised, StopAsyncIteration)
        raise RuntimeError("generator didn't stop" + (" after athrow()" if kind else ""))


def _outcome(error: BaseException | None, traceback: object, raised: BaseException, end: type) -> bool:
    """Whether the generator dealt with the error. An exception of its own goes on."""
    if raised is error or isinstance(error, end) and raised.__cause__ is error:
        error.__traceback__ = traceback
        return False
    if isinstance(raised, end):
        return error is not None
    raise


def contextmanager(function: object) -> object:
    @wraps(function)
    def helper(*args: object, **keywords: object) -> object:
        return _GeneratorContextManager(lambda: function(*args, **keywords))
    return helper


asynccontextmanager = contextmanager


class nullcontext:
    def __init__(self, enter_result: object = None) -> None:
        self.thing = enter_result

    def __enter__(self) -> object:
        return self.thing

    def __exit__(self, *details: object) -> None:
        pass

    async def __aenter__(self) -> object:
        return self.thing

    async def __aexit__(self, *details: object) -> None:
        pass


class closing(nullcontext):
    def __exit__(self, *details: object) -> None:
        self.thing.close()


class aclosing(nullcontext):
    async def __aexit__(self, *details: object) -> None:
        await self.thing.aclose()


class suppress(nullcontext):
    def __init__(self, *kinds: type) -> None:
        self.thing, self.kinds = None, kinds

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: object) -> bool:
        if isinstance(error, BaseExceptionGroup):
            rest = error.split(self.kinds)[1]
            if rest:
                raise rest
            return True
        return isinstance(error, self.kinds)


class redirect_stdout:
    _stream = "stdout"

    def __init__(self, target: object) -> None:
        self.target, self.saved = target, []

    def __enter__(self) -> object:
        self.saved.append(getattr(sys, self._stream))
        setattr(sys, self._stream, self.target)
        return self.target

    def __exit__(self, *details: object) -> None:
        setattr(sys, self._stream, self.saved.pop())


class redirect_stderr(redirect_stdout):
    _stream = "stderr"


class ExitStack:
    """Serves as AsyncExitStack too. Each exit is kept with whether it is awaited and may suppress."""

    def __init__(self) -> None:
        self._exits = []

    def enter_context(self, manager: object) -> object:
        result = manager.__enter__()
        self.push(manager)
        return result

    async def enter_async_context(self, manager: object) -> object:
        result = await manager.__aenter__()
        self.push_async_exit(manager)
        return result

    def push(self, exit: object) -> object:
        self._exits.append((getattr(exit, "__exit__", exit), False, True))
        return exit

    def push_async_exit(self, exit: object) -> object:
        self._exits.append((getattr(exit, "__aexit__", exit), True, True))
        return exit

    def callback(self, function: object, /, *args: object, **keywords: object) -> object:
        self._exits.append((lambda *details: function(*args, **keywords), False, False))
        return function

    def push_async_callback(self, function: object, /, *args: object, **keywords: object) -> object:
        self._exits.append((lambda *details: function(*args, **keywords), True, False))
        return function

    def pop_all(self) -> ExitStack:
        stack = type(self)()
        stack._exits, self._exits = self._exits, []
        return stack

    def close(self) -> None:
        self.__exit__(None, None, None)

    def aclose(self) -> object:
        return self.__aexit__(None, None, None)

    def __enter__(self) -> ExitStack:
        return self

    __aenter__ = _itself_later

    async def _unwind(self, error: BaseException | None) -> BaseException | None:
        """Runs the exits, and returns the exception that is left."""
        outer = (None, sys.exception())
        while self._exits:
            exit, awaited, may_suppress = self._exits.pop()
            try:
                result = exit(error and type(error), error, error and error.__traceback__)
                if (await result if awaited else result) and may_suppress:
                    error = None
            except BaseException as raised:
                if raised is not error and raised.__context__ in outer:
                    raised.__context__ = error
                error = raised
        return error

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: object) -> bool:
        try:
            self._unwind(error).send(None)
        except StopIteration as end:
            left = end.value
        return _settle(error, left)

    async def __aexit__(self, kind: type | None, error: BaseException | None, traceback: object) -> bool:
        return _settle(error, await self._unwind(error))


AsyncExitStack = ExitStack


def _settle(error: BaseException | None, left: BaseException | None) -> bool:
    if left is None or left is error:
        return left is not error
    context = left.__context__
    try:
        raise left
    finally:  # raising has replaced it
        left.__context__ = context
