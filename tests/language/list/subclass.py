# Subclasses of the containers keep their contents and add attributes.
class Stack(list):
    def top(self):
        return self[-1]


class Point(tuple):
    def __new__(cls, x, y):
        return super().__new__(cls, (x, y))


class Tally(dict):
    def __missing__(self, key):
        return key * 2


class Tags(set):
    pass


stack, point, tally = Stack([1, 2]), Point(3, 4), Tally(a=1)
stack.name = point.name = "n"
stack += [5]
print(stack, stack.top(), type(stack).__name__, type(stack + stack).__name__, type(stack[:]).__name__)
print(point, point == (3, 4), hash(point) == hash((3, 4)), type(point[:]).__name__, type(point * 1).__name__)
print(tally["a"], tally["b"], tally.get("b"), type(Tally.fromkeys("a")).__name__, dict(tally))
print(Tags(), Tags([1]), Tags([1]) | {2}, Tags([1]).copy())
