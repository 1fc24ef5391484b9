# needs: full
# Notes, tracebacks, and the checks on what an exception links to.
first, second = KeyError(1), KeyError(2)
first.__cause__ = None
print(first.__suppress_context__, second.__suppress_context__)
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
