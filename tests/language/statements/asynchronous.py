# needs: full
class Pause:
    def __await__(self):
        yield "pause"
        return 1


class Manager:
    async def __aenter__(self):
        return await Pause()

    async def __aexit__(self, kind, error, traceback):
        print("exit", kind, await Pause())
        return True


async def count(limit):
    for i in range(limit):
        yield i + await Pause()
    if limit == 1:
        raise KeyError


async def main():
    async for i in count(3):
        if i == 1:
            continue
        print(i)
    else:
        print("else")
    async with Manager() as value:
        async for i in count(1):
            print(value, i)
    print([x async for x in count(2)], {x: await Pause() for x in "a"})
    print([y async for y in (x * 2 async for x in count(2))], [[await Pause() for _ in "ab"] for _ in "a"])
    async with Manager():
        async for i in count(2):
            return i


task, pauses = main(), 0
try:
    while task.send(None):
        pauses += 1
except StopIteration as stop:
    print(stop.value, pauses)

for source in ("await x", "def f(): await x", "def f():\n async for x in y: pass", "async with x: pass",
               "def f(): [x async for x in y]", "async def f(): yield from x",
               "async def f(): yield; return 1"):
    try:
        compile(source, "<test>", "exec")
    except SyntaxError as error:
        print(error.msg)
