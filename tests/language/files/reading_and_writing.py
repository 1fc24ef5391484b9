# Text and binary files: modes, lines, positions and errors.
import os
import time

NAME = "scratch-" + str(time.time()) + ".txt"


def attempt(action, *arguments):
    try:
        print(action(*arguments))
    except (OSError, ValueError, TypeError) as error:
        print(isinstance(error, OSError) and error.errno)


with open(NAME, "w") as file:
    print(file.write("é€\r\nb\rc\n"), file.closed)
    print("last", 1, file=file, end="")
    attempt(file.read)
    attempt(file.write, b"")
attempt(file.write, "")
print(open(NAME).readlines(), list(open(NAME, newline="")), list(open(NAME, "rb")))
with open(NAME, encoding="utf-8") as file:
    print([file.read(1), file.read(0), file.read(2), file.readline(1), file.readline(), file.read(), file.read()])

with open(NAME, "wb") as file:
    file.write(bytes(range(200)))
with open(NAME, "ab") as file:
    print(file.tell(), file.seek(0), file.write(bytearray(b"end")))
with open(NAME, "r+b") as file:
    print(file.seek(10), file.write(b"XY"), file.read(2), file.seek(-5, 1), file.write(b"Z"), file.seek(2, 2))
    file.write(b"!")
    file.flush()
    buffer = bytearray(6)
    print(file.seek(8), file.readinto(buffer), buffer, file.seek(-7, 2), file.read())
    attempt(file.seek, -1)
print(os.stat(NAME)[6])

for mode in "x", "rw", "rbt", "", "q":
    attempt(open, NAME, mode)
os.remove(NAME)
try:
    open(NAME)
except FileNotFoundError as error:
    print(error.errno, NAME in str(error))
attempt(open, "a\0")
attempt(open, "")
