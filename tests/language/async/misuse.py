# needs: full
def attempt(action, *arguments):
    try:
        print(action(*arguments))
    except BaseException as error:
        print(type(error).__name__, error)


class Pause:
    def __await__(self):
        yield "paused"


class Awaitable:
    def __init__(self, result):
        self.result = result

    def __await__(self):
        return self.result

    __aiter__ = __await__


async def wait(awaitable):
    return await awaitable


async def iterate(iterable):
    async for _ in iterable:
        pass


busy = wait(Pause())
busy.send(None)
for awaitable in busy, Awaitable(busy), Awaitable(1):
    attempt(wait(awaitable).send, None)
for iterable in 1, Awaitable(1):
    attempt(iterate(iterable).send, None)
attempt(busy.__await__().throw, KeyError("thrown"))
attempt(wait(Pause()).__await__().close)


async def stubborn():
    try:
        await Pause()
        yield 1
    except GeneratorExit:
        yield 2


generator = stubborn()
step = generator.asend(None)
attempt(step.send, None)
try:
    generator.asend(None).send(None)
except RuntimeError as error:
    print(str(error).endswith("asynchronous generator is already running"))
attempt(step.send, None)
attempt(generator.aclose().send, None)
