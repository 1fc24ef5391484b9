# needs: full
# Comparing a key of the instance's dict drops the last reference to its class.
class Other:
    pass


class Key:
    def __hash__(self):
        return hash("__init__")

    def __eq__(self, other):
        if armed:
            victim.__class__ = Other
        return False


armed = False
victim = type("Brief", (), {})()
victim.__dict__[Key()] = 1
armed = True
names = object.__dir__(victim)
print("__dict__" in names, type(victim).__name__)
