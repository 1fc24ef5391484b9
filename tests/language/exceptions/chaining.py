# __context__, __cause__, notes and tracebacks.
def links(error):
    print(repr(error), repr(error.__context__), repr(error.__cause__), error.__suppress_context__)


for cause in ("none", None, KeyError, KeyError(1)):
    try:
        try:
            1 // 0
        except ZeroDivisionError:
            if cause == "none":
                raise ValueError
            raise ValueError from cause
    except ValueError as error:
        links(error)

first, second = KeyError(1), KeyError(2)
try:
    try:
        raise first
    except KeyError:
        try:
            raise second
        except KeyError:
            raise first
except KeyError:
    links(first)
    links(second)

for name in ("__cause__", "__context__", "__traceback__", "__suppress_context__"):
    try:
        setattr(first, name, 1)
    except TypeError as error:
        print(error)
first.add_note("a")
first.add_note("b")
print(first.__notes__)


def down(depth):
    if depth:
        down(depth - 1)
    raise IndexError


try:
    down(3)
except IndexError as error:
    entry = error.__traceback__
    print(second.with_traceback(entry).__traceback__ is entry, second.with_traceback(None).__traceback__)
    while entry:
        print(entry.tb_lineno)
        entry = entry.tb_next

for bad in (1, int, "text"):
    try:
        raise bad
    except TypeError as error:
        print(error)
