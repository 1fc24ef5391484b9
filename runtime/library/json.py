"""JSON. The reading and writing are done by the C module _json, which takes its options as a tuple."""

import sys
import _json

if False:  # for the annotations alone
    from collections.abc import Callable, Iterator
    from typing import IO, Any

    Hook = Callable[[Any], Any] | None


# CPython has the classes in these two submodules as well.
decoder = encoder = sys.modules["json.decoder"] = sys.modules["json.encoder"] = sys.modules[__name__]


class JSONDecodeError(ValueError):
    def __init__(self, msg: str, doc: str, pos: int) -> None:
        self.msg, self.doc, self.pos = msg, doc, pos
        self.lineno = doc.count("\n", 0, pos) + 1
        self.colno = pos - doc.rfind("\n", 0, pos)
        super().__init__(f"{msg}: line {self.lineno} column {self.colno} (char {pos})")


class JSONEncoder:
    def __init__(self, *, skipkeys: bool = False, ensure_ascii: bool = True, check_circular: bool = True,
                 allow_nan: bool = True, sort_keys: bool = False, indent: int | str | None = None,
                 separators: tuple[str, str] | None = None, default: Hook = None) -> None:
        self.skipkeys, self.ensure_ascii, self.allow_nan = skipkeys, ensure_ascii, allow_nan
        self.sort_keys, self.indent = sort_keys, indent
        if separators is None:
            separators = ", " if indent is None else ",", ": "
        self.item_separator, self.key_separator = separators
        if default is not None:
            self.default = default

    def default(self, o: Any) -> Any:
        raise TypeError(f"Object of type {type(o).__name__} is not JSON serializable")

    def encode(self, o: Any) -> str:
        indent = " " * self.indent if isinstance(self.indent, int) else self.indent
        switches = map(bool, (self.skipkeys, self.ensure_ascii, self.allow_nan, self.sort_keys))
        return _json.encode(o, (self.item_separator, self.key_separator, indent, self.default, *switches))

    def iterencode(self, o: Any) -> Iterator[str]:
        yield JSONEncoder.encode(self, o)


class JSONDecoder:
    def __init__(self, *, object_hook: Hook = None, parse_float: Hook = None, parse_int: Hook = None,
                 parse_constant: Hook = None, strict: bool = True, object_pairs_hook: Hook = None) -> None:
        self._options = (JSONDecodeError, object_hook, object_pairs_hook, parse_float, parse_int,
                         parse_constant, bool(strict))

    def decode(self, s: str) -> Any:
        return _json.decode(s, 0, self._options)

    def raw_decode(self, s: str, idx: int = 0) -> tuple[Any, int]:
        return _json.raw_decode(s, idx, self._options)


def dumps(obj: Any, *, cls: type[JSONEncoder] | None = None, **options: Any) -> str:
    return (cls or JSONEncoder)(**options).encode(obj)


def dump(obj: Any, fp: IO[str], **options: Any) -> None:
    fp.write(dumps(obj, **options))


def loads(s: str | bytes | bytearray, *, cls: type[JSONDecoder] | None = None, **options: Any) -> Any:
    if isinstance(s, (bytes, bytearray)):
        s = s.decode().removeprefix("\ufeff")
    elif not isinstance(s, str):
        raise TypeError(f"the JSON object must be str, bytes or bytearray, not {type(s).__name__}")
    elif s.startswith("\ufeff"):
        raise JSONDecodeError("Unexpected UTF-8 BOM (decode using utf-8-sig)", s, 0)
    return (cls or JSONDecoder)(**options).decode(s)


def load(fp: IO[str] | IO[bytes], **options: Any) -> Any:
    return loads(fp.read(), **options)
