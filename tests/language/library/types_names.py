# needs: full
# The types module.
import types


def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


@types.coroutine
def pause():
    return (yield "paused")


async def main():
    return await pause()


space = types.SimpleNamespace({"a": 1}, b=2)
space.c = 3
print(space, space == types.SimpleNamespace(a=1, b=2, c=3), space == 1)
running = main()
print(isinstance(running, types.CoroutineType), running.send(None), isinstance(main, types.FunctionType))
attempt(lambda: running.send(5))
print(types.MethodType(lambda self: self, 4)(), types.MappingProxyType({1: 2})[1], types.NoneType)
print(isinstance(int | str, types.UnionType), types.ModuleType("m").__name__, types.GenericAlias(list, int))
