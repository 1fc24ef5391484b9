"""The types of t-strings."""

Template = type(eval('t""'))
Interpolation = type(eval('t"{0}"').interpolations[0])


def convert(obj: object, /, conversion: str | None) -> object:
    if conversion is None:
        return obj
    if conversion not in ("r", "s", "a"):
        raise ValueError(f"invalid conversion specifier: {conversion}")
    return {"r": repr, "s": str, "a": ascii}[conversion](obj)
