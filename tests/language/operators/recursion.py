# Special methods that lead back to themselves raise RecursionError.
class Loop:
    def __repr__(self):
        return repr([self])

    def __eq__(self, other):
        return [self] == [Loop()]

    def __getattr__(self, name):
        return getattr(self, name)


loop = Loop()
Loop.__call__ = loop
for action in (lambda: repr(loop), lambda: loop == 1, lambda: loop.x, loop):
    try:
        action()
    except RecursionError:
        print("RecursionError")
