"""Shallow and deep copies."""

from _types import FunctionType, GenericAlias, MethodType, Union

_ATOMS = (type(None), bool, int, float, complex, str, bytes, range, FunctionType, property, GenericAlias,
          Union, type(...), type(NotImplemented), type(len))


class Error(Exception):
    pass


def _same(value: object) -> object:
    return value


def _state(value: object) -> tuple:
    slots = {name: getattr(value, name) for cls in type(value).__mro__ if hasattr(cls, "__slots__")
             for name, member in cls.__dict__.items()
             if type(member).__name__ == "member_descriptor" and hasattr(value, name)}
    return getattr(value, "__dict__", None), slots


def _reduce(value: object) -> tuple | str:
    """What object.__reduce_ex__ gives in CPython, in outline. A str means that no copy is needed."""
    cls, args, items, pairs = type(value), (), None, None
    bases = [f"{base.__module__}.{base.__name__}" for base in cls.__mro__]  # by name, to import nothing
    state = value.__getstate__() if hasattr(cls, "__getstate__") else _state(value)
    if hasattr(cls, "__setstate__") and not hasattr(cls, "__getstate__"):
        state = state if state[1] else state[0] or None
    if hasattr(cls, "__getnewargs__"):
        args = value.__getnewargs__()
    elif isinstance(value, dict):
        pairs = value.items()
        if "collections.defaultdict" in bases:
            return cls, (value.default_factory,), state, None, pairs
    elif isinstance(value, list):
        items = value
    elif "collections.deque" in bases:
        return cls, ((), value.maxlen), state, value
    elif isinstance(value, BaseException):
        return cls, value.args, state
    elif isinstance(value, (set, frozenset, bytearray)):
        return cls, (list(value),), state
    elif "array.array" in bases:
        return cls, (value.typecode, list(value))
    else:
        for base in (tuple, int, float, complex, str, bytes):
            if isinstance(value, base):
                return base.__new__, (cls, str.__str__(value) if base is str else base(value)), state
        if bases[0] in ("re.Pattern", "weakref.ReferenceType"):
            return ""
        # A type written in C has state that cannot be seen from here.
        if cls is not object and cls.__module__ == "builtins" or isinstance(cls.__new__, type(int.__new__)):
            raise TypeError(f"cannot pickle {cls.__name__!r} object")
    return cls.__new__, (cls, *args), state, items, pairs


def _rebuild(value: object, convert: object, memo: dict) -> object:
    cls = type(value)
    if hasattr(cls, "__reduce_ex__"):
        recipe = value.__reduce_ex__(4)
    else:
        recipe = value.__reduce__() if hasattr(cls, "__reduce__") else _reduce(value)
    if isinstance(recipe, str):
        return value
    make, args, state, items, pairs = (*recipe, None, None, None)[:5]
    made = memo[id(value)] = make(*map(convert, args))
    state = convert(state)
    if state is not None and hasattr(type(made), "__setstate__"):
        made.__setstate__(state)
    else:
        state, slots = state if type(state) is tuple else (state, None)
        if state:
            made.__dict__.update(state)
        for name in slots or ():
            object.__setattr__(made, name, slots[name])
    for item in items or ():
        made.append(convert(item))
    for key, item in pairs or ():
        made[convert(key)] = convert(item)
    return made


def copy(value: object) -> object:
    cls = type(value)
    if cls in _ATOMS or cls in (tuple, frozenset, slice, MethodType) or isinstance(value, type):
        return value
    if cls in (list, dict, set, bytearray):
        return value.copy()
    return cls.__copy__(value) if hasattr(cls, "__copy__") else _rebuild(value, _same, {})


def deepcopy(value: object, memo: dict | None = None) -> object:
    cls = type(value)
    if cls in _ATOMS or isinstance(value, type):
        return value
    if memo is None:
        memo = {}
    if id(value) in memo:
        return memo[id(value)]
    memo.setdefault(id(memo), []).append(value)  # keeps its id from being used again
    if cls is list:
        made = memo[id(value)] = []
        for item in value:
            made.append(deepcopy(item, memo))
    elif cls is dict:
        made = memo[id(value)] = {}
        for key, item in value.items():
            made[deepcopy(key, memo)] = deepcopy(item, memo)
    elif cls is tuple:
        made = tuple([deepcopy(item, memo) for item in value])
        made = value if list(map(id, made)) == list(map(id, value)) else memo.get(id(value), made)
    elif cls is slice:
        made = slice(*deepcopy((value.start, value.stop, value.step), memo))
    elif cls is MethodType:
        made = getattr(deepcopy(value.__self__, memo), value.__name__)
    elif hasattr(cls, "__deepcopy__"):
        made = value.__deepcopy__(memo)
    else:
        made = _rebuild(value, lambda part: deepcopy(part, memo), memo)
    memo[id(value)] = made
    return made


def replace(value: object, /, **changes: object) -> object:
    method = getattr(type(value), "__replace__", None)
    if method is None:
        raise TypeError(f"replace() does not support {type(value).__name__} objects")
    return method(value, **changes)
