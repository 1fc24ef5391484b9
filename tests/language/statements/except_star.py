# needs: full
import sys


def run(error, action=None):
    try:
        try:
            raise error
        except* KeyError as group:
            print("keys", repr(group), sys.exception() is group)
            if action == "again":
                raise
            if action == "new":
                raise OSError("new")
        except* (ValueError, IndexError):
            print("values")
        finally:
            print("group" in locals())
    except BaseException as escaped:
        print("escaped", repr(escaped))


run(KeyError(1))
run(TypeError(1))
for action in (None, "again", "new"):
    run(ExceptionGroup("g", [KeyError(1), ValueError(2)]), action)
    run(ExceptionGroup("g", [KeyError(1), TypeError(3)]), action)
for body in ("break", "return"):
    try:
        compile("def f():\n while 1:\n  try: pass\n  except* E: " + body, "<test>", "exec")
    except SyntaxError as error:
        print(error.msg)
