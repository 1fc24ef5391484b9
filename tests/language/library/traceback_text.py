# needs: full
# Formatting exceptions. The code is compiled from text, so CPython has no source to show.
import sys
import traceback

SOURCE = """
def inner():
    raise KeyError('k')
def outer():
    try:
        inner()
    except KeyError as error:
        raise ValueError('v') from error
try:
    outer()
except ValueError as error:
    caught = error
    print(traceback.format_exc())
    traceback.print_exc(limit=1, file=sys.stdout, chain=False)
"""
scope = {"sys": sys, "traceback": traceback}
exec(compile(SOURCE, "absent.py", "exec"), scope)
caught = scope["caught"]
caught.add_note("a note")
print(traceback.format_exception_only(caught), traceback.format_tb(caught.__traceback__, -1))
print([(frame.name, frame.lineno) for frame in traceback.extract_tb(caught.__traceback__)])
traceback.print_exception(type(caught), caught, caught.__traceback__, file=sys.stdout, chain=False)
traceback.print_tb(caught.__traceback__, 1, sys.stdout)
print(traceback.format_exc(), repr(caught.__cause__), traceback.format_exception(OSError(2, "x")))
