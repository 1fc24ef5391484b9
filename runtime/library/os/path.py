"""Operations on paths, whose separator is the slash."""

from os import fspath, getcwd, sep, stat  # noqa: F401


def join(path: str, *parts: str) -> str:
    path = fspath(path)
    for part in map(fspath, parts):
        path = part if isabs(part) else path + part if path[-1:] in "/" else path + "/" + part
    return path


def split(path: str) -> tuple[str, str]:
    head, slash, tail = fspath(path).rpartition("/")
    return head.rstrip("/") or head + slash, tail


def splitext(path: str) -> tuple[str, str]:
    path = fspath(path)
    dot = path.rfind(".") if "." in basename(path).lstrip(".") else len(path)
    return path[:dot], path[dot:]


def dirname(path: str) -> str:
    return split(path)[0]


def basename(path: str) -> str:
    return split(path)[1]


def isabs(path: str) -> bool:
    return fspath(path)[:1] == "/"


def normpath(path: str) -> str:
    root, parts = "/" * isabs(path), []
    for part in fspath(path).split("/"):
        if part == ".." and parts[-1:] not in ([], [".."]):
            parts.pop()
        elif part not in ("", ".") and not (root and part == ".."):
            parts.append(part)
    return root + "/".join(parts) or "."


def abspath(path: str) -> str:
    return normpath(join(getcwd(), path))


realpath = abspath  # links are not followed


def _mode(path: str) -> int:
    try:
        return stat(path)[0] if path else 0
    except (OSError, ValueError):
        return 0


def exists(path: str) -> bool:
    return _mode(path) != 0


def isdir(path: str) -> bool:
    return _mode(path) == 0x4000


def isfile(path: str) -> bool:
    return _mode(path) == 0x8000


def getsize(path: str) -> int:
    return stat(path)[6]
