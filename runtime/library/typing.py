"""What annotated code needs at run time. Nothing is checked, and most names are made on first use."""

from _types import GenericAlias, Union

TYPE_CHECKING = False


def get_origin(hint: object) -> object:
    from _typing_forms import _Form
    return hint.__origin__ if isinstance(hint, (GenericAlias, Union, _Form)) else None


def get_args(hint: object) -> tuple:
    return hint.__args__ if isinstance(hint, (GenericAlias, Union)) else ()


def cast(hint: object, value: object) -> object:
    return value


def assert_never(value: object) -> None:
    raise AssertionError(f"Expected code to be unreachable, but got: {value!r}")


def final(value: object, hint: object = None) -> object:
    return value


overload = override = no_type_check = assert_type = final


def dataclass_transform(**options: object) -> object:
    return final


def __getattr__(name: str) -> object:
    from _typing_forms import _all, _make
    return _all() if name == "__all__" else globals().setdefault(name, _make(name))
