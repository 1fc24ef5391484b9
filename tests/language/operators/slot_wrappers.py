# Special methods of built-in types.
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


print((1).__add__(2), (1).__add__(2.0), (1.0).__rsub__(3), (5).__neg__(), (1).__lt__(2), (0).__bool__())
print(int.__repr__(True), str.__str__("a"), (7).__hash__(), list.__hash__, None.__bool__())
table = dict.__new__(dict)
table.__init__(a=1)
dict.__setitem__(table, "b", 2)
table.__delitem__("a")
print(dict.__getitem__(table, "b"), table.__len__(), table.__contains__("a"), [1].__iadd__([2]))
iterator = table.__iter__()
print(iterator.__iter__() is iterator, iterator.__next__(), len.__call__("ab"), type.__call__(int, "4"))
attempt(iterator.__next__)
print(attempt.__get__(len).__self__, (1).__new__(int, 3))
for one in (1, 1.0, "", [], (), {}, set()):
    print([name for name in "add radd iadd sub mod or ior invert iter".split()
           if hasattr(one, "__%s__" % name)])


def finish():
    return 5
    yield


attempt(finish().__next__)
try:
    list.__new__(dict)
except TypeError:
    print("TypeError")
