import os


def check(data):
    # This leaves records of every kind, both live and dead.
    os.mkdir("/lib")
    os.mkdir("/lib/deep")
    for path, size in ("/main.py", 30), ("/lib/a.py", 600), ("/gone", 9), ("/lib/b", 0), ("/main.py", 140):
        with open(path, "ab") as file:
            file.write(b"x" * size)
    os.rename("/lib/a.py", "/lib/c.py")
    os.remove("/gone")
