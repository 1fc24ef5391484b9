"""Container types beyond the built-in ones. deque is in C; each of the others is loaded on first use."""
from _collections import deque  # noqa: F401


def __getattr__(name: str) -> object:
    if name == "__all__":  # the rarer ones would load much of the library
        return ["deque", "defaultdict", "OrderedDict", "Counter", "namedtuple"]
    if name == "abc":
        import collections.abc
        return collections.abc
    if name in ("defaultdict", "OrderedDict"):
        import _dicts as part
    elif name == "Counter":
        import _counter as part
    elif name == "namedtuple":
        import _namedtuple as part
    elif name in "ChainMap UserDict".split():
        import _user_mappings as part
    elif name in "UserList UserString".split():
        import _user_sequences as part
    else:
        raise AttributeError(f"module 'collections' has no attribute {name!r}")
    return globals().setdefault(name, getattr(part, name))
