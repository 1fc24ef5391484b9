"""Replace recurring phrases by one byte each in the message formats of preprocessed C; see core/phrases.h.

Usage: shorten_messages.py PHRASES.c FILE.i...

Writes FILE.short.i. A format is a string literal that is given for a parameter declared as
`const char *format`, or is marked with FORMAT(). Any other literal stays as it is.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

FIRST_CODE = 0x80
STRING = r'"(?:[^"\\\n]|\\.)*"'
MARK = "(idem_format)("
TOKEN = re.compile(rf"^#.*|{STRING}|'(?:[^'\\\n]|\\.)+'|{re.escape(MARK)}|\b\w+\s*\(|[(),]", re.MULTILINE)
FORMAT_PARAMETER = re.compile(r"const char \*format[,)]")
# What a phrase may not cut in two: an escape or a directive.
UNIT = re.compile(r"\\x[0-9A-Fa-f]+|\\[0-7]{1,3}|\\.|%\.\*s|%.|.")


def read_phrases(path: str) -> list[str]:
    with open(path, encoding="utf-8") as source:
        table = source.read().partition("phrases[")[2].partition("};")[0]
    return [literal[1:-1] for literal in re.findall(STRING, table)]


def shorten(text: str, codes: dict[str, int]) -> str:
    """Return the shortest spelling of a literal's contents."""
    units = UNIT.findall(text)
    longest = max(map(len, codes))
    best = [(0, "")] * (len(units) + 1)  # the bytes and spelling of each tail
    for start in reversed(range(len(units))):
        size, tail = best[start + 1]
        best[start] = size + (1 if units[start][0] == "\\" else len(units[start])), units[start] + tail
        phrase = ""
        for end in range(start, min(len(units), start + longest)):
            phrase += units[end]
            size, tail = best[end + 1]
            if phrase in codes and size + 1 < best[start][0]:
                best[start] = size + 1, f"\\{codes[phrase]:o}{tail}"
    return best[0][1]


def format_positions(source: str) -> dict[str, int]:
    """For each function that takes a format, how many parameters come before it."""
    positions = {}
    for parameter in FORMAT_PARAMETER.finditer(source):
        opening = source.rfind("(", 0, parameter.start())
        name = re.findall(r"\w+", source[source.rfind(";", 0, opening) + 1:opening])[-1]
        positions[name] = source.count(",", opening, parameter.start())
    return positions


def find_formats(source: str) -> Iterator[re.Match[str]]:
    positions = format_positions(source)
    # For each open parenthesis: how many commas are left before the format, or None if it has none.
    commas_left: list[int | None] = [None]
    for token in TOKEN.finditer(source):
        text = token[0]
        if text[0] == '"':
            if commas_left[-1] == 0:
                yield token
        elif text[0] in "#'":
            continue
        elif text == ")":
            commas_left.pop()
        elif text == MARK:
            commas_left.append(0)
        elif text == "(":
            commas_left.append(0 if commas_left[-1] == 0 else None)
        elif text != ",":
            commas_left.append(positions.get(text[:-1].strip()))
        elif commas_left[-1] is not None:
            commas_left[-1] -= 1


def shorten_source(source: str, phrases: list[str]) -> str:
    codes = {phrase: code for code, phrase in enumerate(phrases, FIRST_CODE)}
    pieces: list[str] = []
    copied = 0
    for literal in find_formats(source):
        if not literal[0].isascii():
            raise SystemExit(f"a format must be ASCII: {literal[0]}")
        pieces += source[copied:literal.start()], f'"{shorten(literal[0][1:-1], codes)}"'
        copied = literal.end()
    return "".join(pieces) + source[copied:]


def main() -> None:
    phrases = read_phrases(sys.argv[1])
    for path in map(Path, sys.argv[2:]):
        path.with_suffix(".short.i").write_text(shorten_source(path.read_text("utf-8"), phrases), "utf-8")


if __name__ == "__main__":
    main()
