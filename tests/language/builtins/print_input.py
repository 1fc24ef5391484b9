import sys


class File:
    def __init__(self, *lines):
        self.lines = list(lines)

    def write(self, text):
        self.lines.append(text)

    def flush(self):
        self.lines.append("flush")

    def readline(self):
        return self.lines.pop(0)


print()
print(1, "a", None, sep="-", end="!\n")
print(1, 2, sep=None, end=None, file=None, flush=True)
file = File()
print(1, 2, file=file, flush=True)
print(file.lines)
for keywords in ({"sep": 1}, {"end": b""}, {"file": 1}):
    try:
        print(1, **keywords)
    except (TypeError, AttributeError) as error:
        print(error)

real = sys.stdout
sys.stdout = file = File()
print("caught")
sys.stdout = None
print("lost")
sys.stdout = real
print(file.lines, sys.stdout.write("h\xe9\n"))

sys.stdin = File("one\n", "\n", "last", "")
print([input(), input("prompt> "), input(5)])
try:
    input()
except EOFError as error:
    print(error)
