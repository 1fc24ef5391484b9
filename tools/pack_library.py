"""Compress library modules into C, to be compiled on import; runtime/modules/import_packed.h has the format.

Usage: pack_library.py FOLDER OUTPUT.c [FILE]...
"""

import ast
import io
import re
import sys
import tokenize
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

SYMBOL_BITS = 11
FIRST_RULE = 256
# A rule takes two symbols, so it must stand for at least three pairs to pay.
LEAST_USES = 3
RULES_PER_ROUND = 24

Position = tuple[int, int]  # a line from 1, and a column in bytes
Edit = tuple[Position, Position, bytes]


def start_of(node: ast.expr | ast.stmt | ast.arg) -> Position:
    return node.lineno, node.col_offset


def end_of(node: ast.expr | ast.stmt | ast.arg) -> Position:
    assert node.end_lineno and node.end_col_offset
    return node.end_lineno, node.end_col_offset


def drop_descriptions(tree: ast.Module, lines: list[bytes]) -> Iterator[Edit]:
    """Take docstrings and annotations out of the tree, and give the edits that do the same to the text."""
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.arg) and node.annotation:
            yield (node.lineno, node.col_offset + len(node.arg.encode())), end_of(node), b""
            node.annotation = None
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)) and node.returns:
            line, column = start_of(node.returns)
            yield (line, lines[line - 1].rindex(b")", 0, column) + 1), end_of(node.returns), b""
            node.returns = None
        if isinstance(node, ast.AnnAssign) and end_of(node.annotation)[0] == node.lineno:
            yield start_of(node.annotation), end_of(node.annotation), b"0"
            node.annotation = ast.Constant(0)
        if isinstance(node, (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)):
            if ast.get_docstring(node) is not None:
                yield start_of(node.body[0]), end_of(node.body[0]), b"" if node.body[1:] else b"pass"
                node.body = node.body[1:] or [ast.Pass()]


def drop_comments(source: bytes) -> Iterator[Edit]:
    for token in tokenize.tokenize(io.BytesIO(source).readline):
        if token.type == tokenize.COMMENT:
            line, column = token.start
            yield (line, len(token.line[:column].encode())), (line, len(token.line.rstrip().encode())), b""


def squeeze(line: bytes) -> bytes:
    """Indent by one space a level, and drop the spaces beside punctuation up to the first quote."""
    text = line.strip()
    code = re.split(rb"['\"]", text)[0]
    depth = (len(line) - len(line.lstrip())) // 4 if text else 0
    return b" " * depth + re.sub(rb" *([-+*/%=<>,:|&]+) *", rb"\1", code) + text[len(code):]


def minify(path: Path) -> bytes:
    """The same program, with each statement on its own line as before, so that tracebacks stay true."""
    source = path.read_bytes()
    tree = ast.parse(source, path)
    lines = source.split(b"\n")
    edits = [*drop_descriptions(tree, lines), *drop_comments(source)]
    for (first, start), (last, end), replacement in sorted(edits, reverse=True):
        kept = lines[first - 1][:start] + replacement + b"\n" * (last - first) + lines[last - 1][end:]
        lines[first - 1:last] = kept.split(b"\n")

    # Squeezing would alter a string that spans lines, so such a module keeps its spaces.
    for candidate in b"\n".join(map(squeeze, lines)), b"\n".join(lines):
        if ast.dump(ast.parse(candidate, path)) == ast.dump(tree):
            return candidate
    sys.exit(f"{path}: cannot be packed without changing its meaning")


def best_pairs(texts: list[str], most: int) -> list[str]:
    """The commonest pairs, such that replacing one does not break up another."""
    counts = Counter(first + second for text in texts for first, second in zip(text, text[1:]))
    chosen: list[str] = []
    for pair, uses in counts.most_common(most):
        if uses >= LEAST_USES and not any(pair[0] == other[1] or pair[1] == other[0] for other in chosen):
            chosen.append(pair)
    return chosen


def compress(sources: list[bytes]) -> tuple[list[str], list[str]]:
    """The rules, and each source in terms of them. A symbol is held as the character with its number."""
    texts = [source.decode("latin-1") for source in sources]
    rules: list[str] = []
    while pairs := best_pairs(texts, min(RULES_PER_ROUND, (1 << SYMBOL_BITS) - FIRST_RULE - len(rules))):
        for pair in pairs:
            texts = [text.replace(pair, chr(FIRST_RULE + len(rules))) for text in texts]
            rules.append(pair)
    return rules, texts


def to_bytes(symbols: str) -> bytes:
    bits = "".join(f"{ord(symbol):0{SYMBOL_BITS}b}" for symbol in reversed(symbols))
    return int("0" + bits, 2).to_bytes(len(bits) // 8 + 3, "little")


def main() -> None:
    folder, output, *files = sys.argv[1:]
    sources = [minify(Path(folder, file)) for file in files]
    rules, texts = compress(sources)
    data = to_bytes("".join(rules + texts))

    rows = []
    first = 2 * len(rules)
    for file, source, text in zip(files, sources, texts):
        rows.append(f'    {{ "{file}", {first}, {len(source)} }},')
        first += len(text)
    Path(output).write_text("\n".join([
        "/* Generated by tools/pack_library.py. */",
        '#include "modules/import_packed.h"',
        f'_Static_assert(SYMBOL_BITS == {SYMBOL_BITS} && FIRST_RULE == {FIRST_RULE}, "another format");',
        "const idem_packed_module idem_packed_modules[] = {", *rows, "    { NULL, 0, 0 },", "};",
        "const uint8_t idem_packed_symbols[] = {",
        *("    " + "".join(f"{byte}," for byte in data[i:i + 24]) for i in range(0, len(data), 24)),
        "};", "",
    ]))


if __name__ == "__main__":
    main()
