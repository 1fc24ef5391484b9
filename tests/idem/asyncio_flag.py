# needs: full
# A ThreadSafeFlag wakes its waiter once for any number of sets, and then is clear again.
import asyncio


async def main():
    flag = asyncio.ThreadSafeFlag()
    flag.set()
    await flag.wait()
    waiter = asyncio.create_task(flag.wait())
    await asyncio.sleep_ms(2)
    print(waiter.done())
    flag.set()
    flag.set()
    await waiter
    print(waiter.done(), flag.is_set())


asyncio.run(main())
