"""Files and directories. The calls themselves are in the C module _os."""

import _os
from _os import *  # noqa: F401, F403
from _os import listdir, mkdir, remove, rename

name = "posix"
linesep = "\n"
environ: dict[str, str] = {}
getenv = environ.get
replace = rename
unlink = remove


class stat_result(tuple):
    """Its repr is a plain tuple's, which mpremote and Thonny parse."""

    __slots__ = ()

    def __getattr__(self, field: str) -> int:
        fields = "st_mode st_ino st_dev st_nlink st_uid st_gid st_size st_atime st_mtime st_ctime".split()
        return self[fields.index(field)] if field in fields else getattr((), field)


def stat(path: str) -> stat_result:
    return stat_result(_os.stat(path))


def uname() -> tuple:
    import sys
    from collections import namedtuple
    release = ".".join(map(str, sys.implementation.version))
    fields = namedtuple("uname_result", "sysname nodename release version machine")
    return fields(sys.platform, "", release, sys.version, sys.platform)


def fspath(path: object) -> str | bytes:
    if hasattr(path, "__fspath__"):
        path = path.__fspath__()
    if not isinstance(path, (str, bytes)):
        raise TypeError(f"expected str, bytes or os.PathLike object, not {type(path).__name__}")
    return path


def makedirs(name: str, mode: int = 0o777, exist_ok: bool = False) -> None:
    from os.path import dirname, exists, isdir
    parent = dirname(fspath(name).rstrip("/"))
    if parent and not exists(parent):
        makedirs(parent)
    if not (exist_ok and isdir(name)):
        mkdir(name)


def walk(top: str, topdown: bool = True) -> object:
    from os.path import isdir, join
    if isdir(top):
        directories, files = [], []
        for name in listdir(top):
            (directories if isdir(join(top, name)) else files).append(name)
        if topdown:
            yield top, directories, files
        for name in directories:
            yield from walk(join(top, name), topdown)
        if not topdown:
            yield top, directories, files


def __getattr__(name: str) -> object:
    """Load os.path on first use."""
    if name == "path":
        import os.path
        return os.path
    raise AttributeError(f"module 'os' has no attribute '{name}'")
