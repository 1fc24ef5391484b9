# needs: full
import types


def attempt(action, *arguments):
    try:
        print(action(*arguments))
    except Exception as error:
        print(type(error).__name__, error)


class Thing:
    def __repr__(self):
        return "thing"

    def method(self):
        del self
        return super()

    def static():
        return super()

    def early(self):
        return super()

    attempt(early, 1)


def outside(self):
    return super()


attempt(Thing().method)
attempt(Thing.static)
attempt(outside, 1)
attempt(types.MethodType, 1, 2)
attempt(types.MethodType, outside, None)
print(Thing().method, repr([].append).partition(" at ")[0], Thing().method == 1)


def numbers():
    yield 1


generator = numbers()
generator.__qualname__ = "renamed"
print(repr(generator).partition(" at ")[0], generator.gi_code is numbers.__code__, generator.__next__())
attempt(setattr, generator, "__name__", 1)
attempt(exec, "raise ValueError from 1")
attempt(exec, "try: 1 / 0\nexcept 1: pass")
attempt(exec, "def remove():\n global absent\n del absent\nremove()")
