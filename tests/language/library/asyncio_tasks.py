# needs: full
# Tasks, gather, timeouts and cancellation.
import asyncio


def show(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


async def work(name, delay=0, error=None):
    try:
        print("start", name)
        await asyncio.sleep(delay)
        if error:
            raise error
        return name
    except asyncio.CancelledError as cancelled:
        print("cancelled", name, cancelled.args)
        raise


async def outcome(awaitable):
    try:
        print(await awaitable)
    except BaseException as error:
        print(repr(error))


async def main():
    await outcome(asyncio.gather(work("a", 0.02), work("b"), asyncio.sleep(0.01, "c")))
    await outcome(asyncio.gather(work("d", error=KeyError(1)), work("e")))
    await outcome(asyncio.gather(work("f", error=KeyError(2)), work("g"), return_exceptions=True))
    await outcome(asyncio.gather())
    await outcome(asyncio.wait_for(work("quick"), 50))
    await outcome(asyncio.wait_for(work("slow", 50), 0.01))
    await outcome(asyncio.wait_for(asyncio.wait_for(work("nested", 50), 40), 0.01))
    await outcome(asyncio.wait_for(asyncio.gather(work("h", 50), work("i", 50)), 0.01))

    task = asyncio.create_task(work("task", 50), name="worker")
    await asyncio.sleep(0)
    try:
        task.result()
    except asyncio.InvalidStateError as error:
        print(error)
    print(task.get_name(), task.done(), task.cancel("why"))
    await outcome(task)
    print(task.cancelled(), task.cancel())
    unstarted = asyncio.create_task(work("never"))
    unstarted.cancel()
    await outcome(unstarted)

    future = asyncio.Future()
    future.add_done_callback(lambda done: print("callback", done.exception()))
    future.set_exception(ValueError("set"))
    await outcome(future)
    asyncio.create_task(work("left over", 50))
    await asyncio.sleep(0)
    return "done"


print(asyncio.run(main()))
show(lambda: asyncio.run(work("again", error=OSError("failed"))))
show(asyncio.current_task)
