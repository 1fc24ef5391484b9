# needs: full
# Event, Lock, Semaphore and Queue.
import asyncio


def show(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


def fails(action):
    try:
        action()
    except Exception as error:
        print(type(error).__name__)


async def hold(lock, name):
    async with lock:
        print("in", name)
        await asyncio.sleep(0)
        print("out", name)


async def watch(event, name):
    print(name, await event.wait())


async def consume(queue, name):
    while True:
        print(name, await queue.get())
        queue.task_done()


async def main():
    lock = asyncio.Lock()
    await asyncio.gather(*(hold(lock, name) for name in "abc"))
    await lock.acquire()
    waiters = [asyncio.create_task(hold(lock, name)) for name in "def"]
    await asyncio.sleep(0)
    waiters[1].cancel()
    lock.release()
    waiters[0].cancel()
    await asyncio.gather(*waiters, return_exceptions=True)
    print(lock.locked())
    show(lock.release)
    permits = asyncio.Semaphore(2)
    await asyncio.gather(*(hold(permits, name) for name in "ghi"))

    event = asyncio.Event()
    watchers = asyncio.gather(watch(event, "first"), watch(event, "second"))
    await asyncio.sleep(0)
    event.set()
    event.clear()
    await watchers

    queue = asyncio.Queue(2)
    fails(queue.get_nowait)
    for name in "xy":
        asyncio.create_task(consume(queue, name))
    for number in range(6):
        await queue.put(number)
    print(queue.full(), queue.qsize())
    fails(lambda: queue.put_nowait(9))
    await queue.join()
    print(queue.empty())
    show(queue.task_done)


asyncio.run(main())
