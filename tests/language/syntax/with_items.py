# A parenthesis after `with` may enclose the items, or belong to the first one.
class Manager:
    def __init__(self, value):
        self.value = value

    def __enter__(self):
        print("enter", self.value)
        return self.value

    def __exit__(self, *details):
        pass


a, b = Manager(1), Manager((2, 3))
with (a as x, b as (y, z),):
    print(x, y, z)
with (a, b):
    pass
with (a) as x, (b):
    pass
with (a, b)[1] as [y, *z]:
    print(y, z)
with (c := a):
    print(c is a)
for source in "with (): pass", "with (a, b) as x: pass", "with (*[a], b): pass", "with (m for m in [a]): pass":
    try:
        exec(source)
    except TypeError:
        print("not a manager")
try:
    1 / 0
except KeyError, ZeroDivisionError:
    print("caught")
