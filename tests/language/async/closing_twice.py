# needs: full
# An async generator that outlives aclose() can still be advanced, but nothing more can be thrown into it.
async def plain():
    yield 1


async def stubborn():
    for number in range(3):
        try:
            yield number
        except GeneratorExit:
            pass


STEPS = {"next": lambda g: g.__anext__(), "close": lambda g: g.aclose(), "throw": lambda g: g.athrow(KeyError)}

for function in plain, stubborn:
    generator = function()
    for step in "next close close throw next close next close".split():
        try:
            STEPS[step](generator).send(None)
        except BaseException as error:
            print(function.__name__, step, repr(error))
