"""The types of t-strings."""

from _templates import Interpolation, Template  # noqa: F401


def convert(obj: object, /, conversion: str | None) -> object:
    if conversion is None:
        return obj
    if conversion not in ("r", "s", "a"):
        raise ValueError(f"invalid conversion specifier: {conversion}")
    return {"r": repr, "s": str, "a": ascii}[conversion](obj)
