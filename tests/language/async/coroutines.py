# needs: full
class Pause:
    def __await__(self):
        return (yield "pause")


def drive(awaitable):
    steps = awaitable.__await__()
    try:
        print("first", next(steps))
        while True:
            print("then", steps.send(5))
    except StopIteration as stop:
        print("result", stop.value)
    except BaseException as error:
        print(type(error).__name__, error)


async def add():
    return await Pause() + await Pause()


async def numbers():
    try:
        for n in range(3):
            print("sent", (yield n + await Pause()))
    except KeyError:
        yield "recovered"
    finally:
        await Pause()
        print("numbers done")


class Lock:
    async def __aenter__(self):
        return await Pause()

    async def __aexit__(self, kind, error, traceback):
        print("exit", kind)
        return True


async def main():
    async with Lock() as held:
        print(held, [n async for n in numbers()])
        raise ValueError
    await 1


used = add()
print(used.cr_running, used.cr_suspended, used.cr_await, used.__name__)
drive(used)
drive(used)
drive(main())
source = numbers()
drive(source.asend(None))
drive(source.asend("hello"))
drive(source.athrow(KeyError))
drive(source.aclose())
drive(source.__anext__())
step = numbers().asend(None)
step.close()
drive(step)
waiting = add()
waiting.send(None)
try:
    waiting.throw(OSError("stop"))
except OSError as error:
    print(error)
