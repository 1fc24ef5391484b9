"""What a t-string gives. A template has one more string than interpolations; some may be empty."""

from _types import GenericAlias

__name__ = "string.templatelib"


def _refuse(self: object, name: str, *value: object) -> None:
    raise AttributeError(f"attribute {name!r} of {type(self).__name__!r} objects is not writable")


class Interpolation:
    __match_args__ = ("value", "expression", "conversion", "format_spec")
    __setattr__ = __delattr__ = _refuse
    __class_getitem__ = classmethod(GenericAlias)

    def __init__(self, value: object, expression: str = "", conversion: str | None = None,
                 format_spec: str = "") -> None:
        vars(self).update(zip(self.__match_args__, (value, expression, conversion, format_spec)))
        for name in self.__match_args__[1:]:
            text = getattr(self, name)
            if not isinstance(text, str) and (name, text) != ("conversion", None):
                raise TypeError(f"Interpolation() argument {name!r} must be str, not {type(text).__name__}")
        if conversion not in (None, "s", "a", "r"):
            raise ValueError("Interpolation() argument 'conversion' must be one of 's', 'a' or 'r'")

    def __repr__(self) -> str:
        return f"Interpolation{self.value, self.expression, self.conversion, self.format_spec}"


class Template:
    __setattr__ = __delattr__ = _refuse
    __class_getitem__ = classmethod(GenericAlias)

    def __init__(self, *parts: object, **keywords: object) -> None:
        if keywords:
            raise TypeError("Template.__new__ only accepts *args arguments")
        strings, fields = [""], []
        for part in parts:
            if isinstance(part, str):
                strings[-1] += part
            elif isinstance(part, Interpolation):
                strings.append("")
                fields.append(part)
            else:
                raise TypeError("Template.__new__ *args need to be of type 'str' or 'Interpolation', "
                                f"got {type(part).__name__}")
        vars(self).update(strings=tuple(strings), interpolations=tuple(fields),
                          values=tuple([field.value for field in fields]))

    def __iter__(self) -> object:
        return (part for pair in zip(self.strings, (*self.interpolations, "")) for part in pair if part)

    def __add__(self, other: object) -> object:
        return Template(*self, *other) if isinstance(other, Template) else NotImplemented

    def __repr__(self) -> str:
        return f"Template(strings={self.strings}, interpolations={self.interpolations})"


def join(parts: list) -> Template:
    return Template(*parts)
