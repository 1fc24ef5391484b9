# needs: full
def attempt(action, *args, **keywords):
    try:
        print(repr(action(*args, **keywords)))
    except Exception as error:
        print(type(error).__name__ + ":", error)


def tree():
    inner = ExceptionGroup("sub", [TypeError(2), ValueError(3)])
    return ExceptionGroup("top", [ValueError(1), inner, KeyError(4)])


group = tree()
print(group, group.message, repr(group.exceptions), isinstance(group, Exception))
attempt(BaseExceptionGroup, "m", [ValueError()])
attempt(BaseExceptionGroup, "m", [KeyboardInterrupt()])
attempt(ExceptionGroup, "m", [KeyboardInterrupt()])
for args in (("m", []), ("m", [1]), ("m", {ValueError()}), (1, [ValueError()]), ("m",)):
    attempt(ExceptionGroup, *args)
attempt(group.split, ValueError)
attempt(group.split, (KeyError, TypeError))
attempt(group.subgroup, lambda error: error.args == (3,))
attempt(group.subgroup, OSError)
attempt(group.split, int)
print(group.subgroup(Exception) is group, ExceptionGroup[int])
group.add_note("note")
group.__cause__ = OSError()
part = group.subgroup(KeyError)
print(part.__notes__, part.__notes__ is group.__notes__, part.__cause__ is group.__cause__)


class Coded(ExceptionGroup):
    def derive(self, exceptions):
        return Coded("derived", exceptions)


attempt(Coded("m", [KeyError(), OSError()]).split, KeyError)
attempt(Coded, "m", [SystemExit()])


def handle(error, action):
    try:
        try:
            raise error
        except* ValueError as caught:
            print("values", repr(caught))
            if action == "again":
                raise
            if action == "new":
                raise OSError(action)
        except* TypeError as caught:
            print("types", repr(caught))
    except BaseException as left:
        print("left", repr(left))


for action in ("drop", "again", "new"):
    for error in (tree(), ValueError(5), KeyError(6), ExceptionGroup("all", [ValueError(7)])):
        handle(error, action)

for classes in (ExceptionGroup, (KeyError, 1)):
    try:
        try:
            raise KeyError
        except* classes:
            pass
    except TypeError as error:
        print(error)
