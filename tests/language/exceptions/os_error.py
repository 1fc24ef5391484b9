# OSError chooses its subclass by errno, and keeps file names out of args.
for args in ((), ("x",), (2, "gone"), (17, "here", "f"), (999, "odd"),
             (2, "x", None), (1, 2, 3, 4, 5, 6), (110, "late"), ("2", "text")):
    error = OSError(*args)
    print(repr(error), error, error.errno, error.strerror, error.filename)


class Mine(OSError):
    def __init__(self, a, b, c):
        super().__init__("only")


print(repr(Mine(2, "b", "c")), Mine(2, "b", "c").filename)
error = OSError(5, "io")
error.errno, error.filename = 6, "late"
print(error, error.args)
try:
    raise OSError(2, "gone")
except FileNotFoundError as caught:
    print(isinstance(caught, OSError), caught.errno)
