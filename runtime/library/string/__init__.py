"""Character sets, capwords, and Template for $-substitution."""

if False:  # for the annotations alone
    from collections.abc import Iterator, Mapping
    from re import Match, Pattern

ascii_lowercase = "abcdefghijklmnopqrstuvwxyz"
ascii_uppercase = ascii_lowercase.upper()
ascii_letters = ascii_lowercase + ascii_uppercase
digits = "0123456789"
hexdigits = digits + "abcdefABCDEF"
octdigits = digits[:8]
punctuation = r"""!"#$%&'()*+,-./:;<=>?@[\]^_`{|}~"""
whitespace = " \t\n\r\v\f"
printable = digits + ascii_letters + punctuation + whitespace


def capwords(s: str, sep: str | None = None) -> str:
    return (sep or " ").join(map(str.capitalize, s.split(sep)))


class Template:
    delimiter = "$"
    idpattern = "(?a:[_a-z][_a-z0-9]*)"

    def __init__(self, template: str) -> None:
        self.template = template

    @property
    def pattern(self) -> Pattern[str]:
        """Its groups are the doubled delimiter and the name; neither matches in an invalid placeholder."""
        import re
        delimiter = re.escape(self.delimiter)
        return re.compile(f"{delimiter}(?:({delimiter})|({{)?({self.idpattern})(?(2)}})|)", re.I)

    def _fill(self, mapping: Mapping[str, object], values: dict[str, object], safe: bool) -> str:
        def replace(match: Match[str]) -> str:
            if name := match[3]:
                try:
                    return str(values[name] if name in values else mapping[name])
                except KeyError:
                    if not safe:
                        raise
            elif not (safe or match[1]):
                lines = self.template[:match.end()].splitlines()
                raise ValueError(f"Invalid placeholder in string: line {len(lines)}, col {len(lines[-1])}")
            return match[1] or match[0]

        return self.pattern.sub(replace, self.template)

    def substitute(self, mapping: Mapping[str, object] = {}, /, **values: object) -> str:
        return self._fill(mapping, values, False)

    def safe_substitute(self, mapping: Mapping[str, object] = {}, /, **values: object) -> str:
        return self._fill(mapping, values, True)

    def _matches(self) -> Iterator[Match[str]]:
        return self.pattern.finditer(self.template)

    def is_valid(self) -> bool:
        return all(match.lastindex for match in self._matches())

    def get_identifiers(self) -> list[str]:
        return list({match[3]: None for match in self._matches() if match[3]})


def __getattr__(name: str) -> type:
    if name == "Formatter":
        import _formatter
        return _formatter.Formatter
    raise AttributeError(f"module 'string' has no attribute {name!r}")
