# needs: full
# os.path, trees, encodings and the rest of a file's interface.
import os
import time
from os import path

for name in "", "/", "a", "/a/b/", "a//b/../c.tar.gz", "../.profile", "/../a.", "a.d/b":
    print(path.split(name), path.splitext(name), path.normpath(name), path.join(name, "x"), path.isabs(name))
print(os.path.join("a", "/b", "c", ""), path.abspath("x") == path.join(os.getcwd(), "x"))


class Place:
    def __fspath__(self):
        return TOP + "/a/b/data"


TOP = "scratch-" + str(time.time())
os.makedirs(TOP + "/a/b")
os.makedirs(TOP + "/a", exist_ok=True)
with open(Place(), "w", encoding="latin-1", newline="\r\n") as file:
    file.writelines(["é\n", "ü"])
    print(file.mode, file.encoding, file.readable(), file.writable(), file.seekable())
print(open(Place(), "rb").read(), open(Place(), encoding="latin-1").read(2), open(Place(), errors="replace").read())
for options in {"mode": "w", "encoding": "no such"}, {"mode": "rb", "encoding": "utf-8"}, {}:
    try:
        open(Place() if "w" not in options.values() else TOP + "/x", **options).read()
    except (LookupError, ValueError) as error:
        print(type(error).__name__)
print(os.stat(Place()).st_size, path.getsize(Place()), path.isfile(Place()), path.isdir(TOP), path.exists("?"))
for folder, folders, files in os.walk(TOP, topdown=False):
    print(folder[len(TOP):], folders, "data" in files)
    for name in files:
        os.unlink(path.join(folder, name))
    os.rmdir(folder)
