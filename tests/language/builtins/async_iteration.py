# needs: full
# aiter and anext.
def attempt(action, *args, **keywords):
    try:
        print(repr(action(*args, **keywords)))
    except Exception as error:
        print(type(error).__name__ + ":", error)


class Pause:
    def __await__(self):
        yield "paused"


async def numbers():
    await Pause()
    yield 1


async def main():
    iterator = aiter(numbers())
    print(await anext(iterator, "unused"), await anext(iterator, "default"))
    try:
        await anext(iterator)
    except StopAsyncIteration:
        print("ended")


task = main()
attempt(task.send, None)
attempt(task.send, None)
step = anext(numbers(), 0)
attempt(step.send, None)
attempt(step.throw, KeyError("thrown"))
attempt(aiter, [])
attempt(anext, [])
