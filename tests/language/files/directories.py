# Directories, renaming, the current directory, and importing from files.
import os
import sys
import time

TOP = "scratch-" + str(time.time())


def attempt(action, *arguments):
    try:
        action(*arguments)
    except OSError as error:
        print(error.errno, end=" ")


sys.dont_write_bytecode = True
start = os.getcwd()
os.mkdir(TOP)
os.chdir(TOP)
os.mkdir("old")
for name in "old/helper.py", "other":
    with open(name, "w") as file:
        file.write("NAME = " + repr(name))
os.rename("old", "./new/")
print(sorted(os.listdir()), os.listdir("new/../new"), os.getcwd().endswith(TOP))
print(os.stat("new")[0] & 0xF000, os.stat("other")[0] & 0xF000)

sys.path.append(os.getcwd() + "/new")
print(__import__("helper").NAME)

for action, path in (os.mkdir, "new"), (os.mkdir, "a/b"), (os.rmdir, "new"), (os.rmdir, "other"), (open, "new"):
    attempt(action, path)
for action, path in (os.remove, "new"), (os.listdir, "other"), (os.chdir, "other"), (os.stat, "other/x"):
    attempt(action, path)
for paths in ("new", "new/inner"), ("other", "new"), ("new", "other"), ("none", "other"), ("new", "new"):
    attempt(os.rename, *paths)

os.rename("other", "new/helper.py")
print(open("new/helper.py").read())
os.remove("new/helper.py")
os.rmdir("new")
os.chdir("..")
os.rmdir(TOP)
print(os.getcwd() == start, TOP in os.listdir())
