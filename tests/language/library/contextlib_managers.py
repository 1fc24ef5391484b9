# needs: full
# Generator-based managers, the simple ones, and stacks.
import contextlib
from contextlib import ExitStack, closing, contextmanager, nullcontext, redirect_stdout, suppress


def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


@contextmanager
def tag(name, swallow=()):
    print("open", name)
    try:
        yield name
    except swallow:
        print("swallowed")
    finally:
        print("close", name)


@contextmanager
def times(count):
    yield from range(count)


def within(manager, error=None):
    with manager as value:
        if error:
            raise error
        return value


@tag("decorated")
def work():
    return 1


class Sink(list):
    write = list.append

    def close(self):
        print("closed")


print(within(tag("a")), within(tag("b", KeyError), KeyError()), work(), work(), work.__name__)
attempt(lambda: within(tag("c"), ValueError("v")))
attempt(lambda: within(tag("d"), StopIteration("s")))
attempt(lambda: within(times(0)))
attempt(lambda: within(times(2)))
print(within(suppress(LookupError), KeyError()), within(nullcontext(4)), within(closing(Sink())))
attempt(lambda: within(suppress(KeyError), ExceptionGroup("g", [KeyError(), OSError()])))
with redirect_stdout(Sink()) as sink:
    print("hidden")
print("".join(sink), isinstance(tag("x"), contextlib.AbstractContextManager))
with ExitStack() as stack:
    stack.enter_context(tag("outer", KeyError))
    stack.callback(print, "callback", end="!\n")
    stack.callback({}.pop, "missing")
    raise ValueError
try:
    with ExitStack() as stack:
        stack.callback({}.pop, "second")
        stack.callback(int, "first")
        raise OSError
except KeyError as error:
    print(repr(error), type(error.__context__))
with ExitStack() as stack:
    stack.callback(print, "moved")
    kept = stack.pop_all()
print("after")
kept.close()


@contextlib.asynccontextmanager
async def session(name):
    try:
        yield name
    except KeyError:
        print("swallowed")
    print("end", name)


async def report(text):
    print(text)


async def main():
    async with session("s") as name:
        raise KeyError(name)
    async with contextlib.AsyncExitStack() as stack:
        print(await stack.enter_async_context(session("t")), stack.enter_context(tag("u")))
        stack.push_async_callback(report, "awaited")
    return "done"


attempt(lambda: main().send(None))
