# needs: full
# Slice objects, and subscripts that have __index__.
def show(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


class Two:
    def __index__(self):
        return 2


print(slice(1), slice(1, 2), slice("a", None, []))
print(slice(1, 2, 3).start, slice(4).stop, slice(4).step)
print(slice(1, 2) == slice(1, 2, None), slice(1, 2) < slice(1, 3), slice(1) == 1, {slice(1): 5}[slice(1)])
print(slice(None).indices(5), slice(None, None, -2).indices(5), slice(-9, 9).indices(5))
print(slice(-2, Two()).indices(0))
print(slice(-1, None, -(2**70)).indices(2**80), (1, 2, 3)[Two()], (1, 2, 3)[:Two()], (1,) * Two())
print((1, 2).__getnewargs__())
show(lambda: slice(1).indices(-1))
show(lambda: slice(1, 2, 0).indices(1))
show(lambda: slice("a").indices(1))
show(lambda: hash(slice([])))
show(lambda: (1,)[2**70])
show(slice)
