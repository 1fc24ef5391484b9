# needs: full
# The attributes and messages of SyntaxError, ImportError, NameError and the Unicode errors.
def attempt(action, *args, **keywords):
    try:
        print(repr(action(*args, **keywords)))
    except Exception as error:
        print(type(error).__name__ + ":", error)


for error in (SyntaxError(), SyntaxError("m"), SyntaxError("m", ("dir/f.py", 2, 3, "text")),
              SyntaxError("m", (None, 2, 3, "text", 4, 5)), IndentationError("m", ("f", None, None, None))):
    print(error, error.msg, error.filename, error.lineno, error.offset, error.text, error.end_lineno)
error.lineno = 9
print(error)

error = ImportError("m", name="n", path="p")
print(error.msg, error.name, error.path, error.args, ImportError(1, 2).msg)
error = AttributeError("m", name="n", obj=3)
print(error.name, error.obj, NameError("m", name="x").name)
attempt(NameError, obj=1)
attempt(ImportError, x=1)
print(OSError(13, "no", "a", None, "b"), OSError(21, "x").filename2)
for source in ("undefined_thing", "(1).missing", "__import__('sys').missing"):
    try:
        eval(source)
    except (NameError, AttributeError) as caught:
        print(caught.name)

for error in (UnicodeDecodeError("utf-8", b"a\x05", 1, 2, "so"), UnicodeDecodeError("x", b"abc", 0, 3, "so"),
              UnicodeEncodeError("ascii", "a\xe9", 1, 2, "so"), UnicodeEncodeError("x", "\u20ac", 0, 1, "so"),
              UnicodeEncodeError("x", "\U0001f600", 0, 1, "so"), UnicodeEncodeError("x", "ab", 5, 6, "so"),
              UnicodeTranslateError("ab", 0, 1, "so")):
    print(error, error.encoding, ascii(error.object), error.start, error.end, error.reason)
attempt(UnicodeDecodeError, "one")
attempt(str, UnicodeError("a", "b", 1, 2, "c"))


def inner():
    raise KeyError


try:
    inner()
except KeyError as caught:
    frame = caught.__traceback__.tb_next.tb_frame
    print(frame.f_code.co_name, frame.f_lineno)
