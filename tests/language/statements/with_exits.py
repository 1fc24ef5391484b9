class Manager:
    def __init__(self, name, suppress=False):
        self.name, self.suppress = name, suppress

    def __enter__(self):
        print("enter", self.name)
        return self.name, 0

    def __exit__(self, kind, error, traceback):
        print("exit", self.name, kind and kind.__name__, traceback is None)
        return self.suppress


def leave(how):
    for _ in "a":
        with Manager("a", how == "suppress") as (name, number), Manager("b"):
            if how == "break":
                break
            if how == "continue":
                continue
            if how == "return":
                return name, number
            if how != "none":
                raise KeyError
        print("after")


for how in ("none", "break", "continue", "return", "suppress", "raise"):
    try:
        print(how, leave(how))
    except KeyError:
        print(how, "escaped")

with Manager("target", True) as (x, y, z):
    print("never")


class Untestable:
    def __bool__(self):
        raise ValueError


with Manager("result is ignored", Untestable()):
    pass
