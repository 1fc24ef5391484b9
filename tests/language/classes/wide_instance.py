# needs: full
# An instance with over 255 values, whose reads go through a hook and whose writes do not.
class Wide:
    __slots__ = [f"s{i}" for i in range(252)] + ["__dict__"]

    def __getattribute__(self, name):
        return object.__getattribute__(self, name)


def fill(wide):
    for number in range(6):
        wide.a = wide.s251 = number
    print(wide.a, wide.s251, wide.__class__.__name__, vars(wide))


fill(Wide())
