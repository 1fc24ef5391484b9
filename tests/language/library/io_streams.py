# needs: full
import io


def show(*cases):
    for case in cases:
        try:
            print(ascii(case()))
        except Exception as error:
            print(type(error).__name__, ascii(str(error)))


class Logged(io.StringIO):
    def write(self, text):
        return super().write(text.upper())


class Lines(io.IOBase):
    def __init__(self):
        self.left = ["a\n", "b"]

    def readline(self):
        return self.left.pop(0) if self.left else ""


with io.StringIO("\xe9a\nb\u20ac\nc") as text:
    show(lambda: text.read(1), text.tell, text.readline, lambda: text.write("\u03a9z"), text.getvalue,
         lambda: text.seek(9), lambda: text.write("!"), lambda: text.seek(0), lambda: list(text), text.read,
         lambda: text.truncate(2), text.tell, lambda: text.seek(0, io.SEEK_END), lambda: text.seek(1, 1),
         lambda: text.write(1), text.readable, text.isatty, text.flush)
show(lambda: text.closed, text.read, text.getvalue)
for newline in (None, "", "\n", "\r", "\r\n"):
    print(io.StringIO("a\r\nb\rc\nd", newline).readlines())
data = io.BytesIO(b"ab\ncd\nef")
target = bytearray(2)
show(lambda: data.readline(1), lambda: data.readinto(target), lambda: target, lambda: data.readlines(1),
     lambda: data.seek(-1, 2), lambda: data.write(memoryview(b"xyz")), lambda: data.seek(-99, 1),
     lambda: data.writelines([b"1", b"2"]), data.getvalue, lambda: data.write("a"))
view = data.getbuffer()
view[0] = 65
show(lambda: data.truncate(1), view.release, lambda: data.truncate(1), data.getvalue, data.close, data.tell)
log = Logged()
print("a", 1, file=log)
print(repr(log.getvalue()), list(Lines()), Lines().readlines(), Lines().seekable(),
      isinstance(log, io.IOBase))
for wrong in (lambda: log.seek(-1), lambda: log.seek(0, 3), lambda: log.truncate(-1),
              lambda: io.StringIO("", "x")):
    try:
        wrong()
    except ValueError:
        print("ValueError")
