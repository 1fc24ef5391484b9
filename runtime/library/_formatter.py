"""string.Formatter: str.format in steps that a subclass can override."""

import re

__name__ = "string"

# Literal text up to a doubled brace, a field (its name, conversion and specification), or the end.
_PIECE = r"(?s)([^{}]*)(?:({{|}})|{((?:\[.*?]|[^{}!:])*)(?:!(.))?(?::((?:{[^{}]*}|[^{}])*))?}|\Z)"


def _key(text: str) -> int | str:
    return int(text) if text.isdecimal() else text


class Formatter:
    def format(self, format_string: str, /, *args: object, **kwargs: object) -> str:
        return self.vformat(format_string, args, kwargs)

    def vformat(self, format_string: str, args: tuple, kwargs: dict) -> str:
        def expand(template: str) -> str:
            text = ""
            for literal, name, spec, conversion in self.parse(template):
                text += literal
                if name is not None:
                    if name[:1] in ("", ".", "["):
                        name = f"{next(automatic)}{name}"
                    value, key = self.get_field(name, args, kwargs)
                    used.add(key)
                    text += self.format_field(self.convert_field(value, conversion), expand(spec))
            return text

        used, automatic = set(), iter(range(len(format_string)))
        result = expand(format_string)
        self.check_unused_args(used, args, kwargs)
        return result

    def parse(self, format_string: str) -> object:
        while format_string:
            piece = re.match(_PIECE, format_string)
            if not piece:
                raise ValueError("unmatched brace in format string")
            literal, brace, name, conversion, spec = piece.groups()
            yield literal + (brace or "")[:1], name, None if name is None else spec or "", conversion
            format_string = format_string[piece.end():]

    def get_field(self, field_name: str, args: tuple, kwargs: dict) -> tuple:
        key = _key(re.match(r"[^.[]*", field_name)[0])
        value = self.get_value(key, args, kwargs)
        for attribute, index in re.findall(r"\.([^.[]+)|\[(.+?)]", field_name):
            value = getattr(value, attribute) if attribute else value[_key(index)]
        return value, key

    def get_value(self, key: int | str, args: tuple, kwargs: dict) -> object:
        return args[key] if isinstance(key, int) else kwargs[key]

    def convert_field(self, value: object, conversion: str | None) -> object:
        if conversion not in (None, "s", "r", "a"):
            raise ValueError(f"Unknown conversion specifier {conversion}")
        return {"s": str, "r": repr, "a": ascii}[conversion](value) if conversion else value

    def format_field(self, value: object, format_spec: str) -> str:
        return format(value, format_spec)

    def check_unused_args(self, used_args: set, args: tuple, kwargs: dict) -> None:
        """A subclass may object to them."""
