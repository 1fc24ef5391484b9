# needs: full
import asyncio


async def work(name, turns, error=None):
    try:
        for _ in range(turns):
            await asyncio.sleep(0)
    except asyncio.CancelledError:
        print(name, "cancelled")
        raise
    if error:
        raise error
    return name


async def group_of(*jobs, body=0, error=None):
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(job) for job in jobs]
        await work("body", body, error)
    return [task.result() for task in tasks]


async def main():
    print(await group_of(work("a", 3), work("b", 1)), await group_of())
    for options in {}, {"body": 50}, {"error": KeyError("body"), "body": 1}:
        try:
            await group_of(work("a", 3, ValueError("a")), work("b", 50), **options)
        except* (ValueError, KeyError) as errors:
            print(repr(errors))
    outer = asyncio.create_task(group_of(work("inner", 50)))
    await work("pause", 3)
    outer.cancel()
    await asyncio.wait([outer])
    print(outer.cancelled())

    tasks = [asyncio.create_task(work(*job)) for job in (("a", 1), ("b", 20, OSError()), ("c", 40))]
    for when in asyncio.FIRST_COMPLETED, asyncio.FIRST_EXCEPTION, asyncio.ALL_COMPLETED:
        done, pending = await asyncio.wait(tasks, return_when=when)
        print(when, len(done), len(pending))
    print(repr(tasks[1].exception()))
    print([len(part) for part in await asyncio.wait([asyncio.Future()], timeout=0.001)])

    kept = asyncio.create_task(work("kept", 5))
    asyncio.shield(kept).cancel()
    print(await asyncio.shield(kept))


asyncio.run(main(), debug=False)
