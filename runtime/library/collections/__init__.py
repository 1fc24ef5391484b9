"""Container types beyond the built-in ones. deque is in C; each of the others is loaded on first use."""
from _collections import deque  # noqa: F401

_MODULES = (
    ("defaultdict OrderedDict", "_dicts"),
    ("Counter", "_counter"),
    ("namedtuple", "_namedtuple"),
    ("ChainMap UserDict", "_user_mappings"),
    ("UserList UserString", "_user_sequences"),
)


def __getattr__(name: str) -> object:
    if name == "__all__":  # the rarer ones would load much of the library
        return ["deque", "defaultdict", "OrderedDict", "Counter", "namedtuple"]
    if name == "abc":
        return __import__("collections.abc").abc
    for names, module in _MODULES:
        if name in names.split():
            return globals().setdefault(name, getattr(__import__(module), name))
    raise AttributeError(f"module 'collections' has no attribute {name!r}")
