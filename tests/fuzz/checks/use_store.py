import os

from fields import attempt


def carefully(function, *arguments):
    return attempt(function, *arguments, refusals=(OSError, ValueError))


def read(path):
    with open(path, "rb") as file:
        return file.read(3000)


def write(path, mode):
    with open(path, mode) as file:
        file.write(b"new" * 100)
    return True


def walk(folder, depth):
    for name in (carefully(os.listdir, folder or "/") or [])[:6]:
        path = folder + "/" + name
        yield path
        if depth:
            yield from walk(path, depth - 1)


def check(data):
    paths = list(walk("", 2))
    for path in paths:
        carefully(os.stat, path)
        carefully(read, path)
    carefully(os.statvfs, "/")
    for path, mode in zip(paths, ("ab", "r+b", "wb", "r+b")):
        carefully(write, path, mode)
    for path in paths[::2]:
        carefully(os.rename, path, "/moved")
        carefully(os.remove, "/moved")
    carefully(os.mkdir, "/folder")
    if carefully(write, "/folder/file", "wb"):
        assert read("/folder/file") == b"new" * 100
