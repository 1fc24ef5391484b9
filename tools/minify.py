"""Shorten the source of a library module.

Each statement keeps its first line, so that tracebacks stay true, and takes no other, so that
runtime/modules/import/deferred.c can find a function by its indentation alone.
"""

import ast
import io
import re
import string
import symtable
import sys
import tokenize
from collections.abc import Iterator
from pathlib import Path

Position = tuple[int, int]  # a line from 1, and a column in bytes
Edit = tuple[Position, Position, bytes]
Function = ast.FunctionDef | ast.AsyncFunctionDef
FUNCTIONS = ast.FunctionDef, ast.AsyncFunctionDef

STRING = rb"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')"""


def start_of(node: ast.expr | ast.stmt | ast.arg) -> Position:
    return node.lineno, node.col_offset


def end_of(node: ast.expr | ast.stmt | ast.arg) -> Position:
    assert node.end_lineno and node.end_col_offset
    return node.end_lineno, node.end_col_offset


def drop_descriptions(tree: ast.Module, lines: list[bytes]) -> Iterator[Edit]:
    """Take docstrings and annotations out of the tree, and give the edits that do the same to the text."""
    for statement in list(tree.body):
        if isinstance(statement, ast.If) and ast.unparse(statement.test) == "False" and not statement.orelse:
            yield start_of(statement), end_of(statement), b""
            tree.body.remove(statement)
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.arg) and node.annotation:
            yield (node.lineno, node.col_offset + len(node.arg.encode())), end_of(node), b""
            node.annotation = None
        if isinstance(node, FUNCTIONS) and node.returns:
            line, column = start_of(node.returns)
            yield (line, lines[line - 1].rindex(b")", 0, column) + 1), end_of(node.returns), b""
            node.returns = None
        if isinstance(node, ast.AnnAssign) and end_of(node.annotation)[0] == node.lineno:
            yield start_of(node.annotation), end_of(node.annotation), b"0"
            node.annotation = ast.Constant(0)
        if isinstance(node, (ast.Module, ast.ClassDef, FUNCTIONS)) and ast.get_docstring(node) is not None:
            yield start_of(node.body[0]), end_of(node.body[0]), b"" if node.body[1:] else b"pass"
            node.body = node.body[1:] or [ast.Pass()]


def drop_comments(source: bytes) -> Iterator[Edit]:
    for token in tokenize.tokenize(io.BytesIO(source).readline):
        if token.type == tokenize.COMMENT:
            line, column = token.start
            yield (line, len(token.line[:column].encode())), (line, len(token.line.rstrip().encode())), b""


def outermost_functions(parent: ast.AST) -> Iterator[Function]:
    for node in ast.iter_child_nodes(parent):
        yield from [node] if isinstance(node, FUNCTIONS) else outermost_functions(node)


def name_of(node: ast.Name | ast.arg) -> str:
    return node.id if isinstance(node, ast.Name) else node.arg


def helpers_in(tree: ast.Module) -> set[ast.AST]:
    """The private functions that the module calls, and only ever with positional arguments."""
    nodes = list(ast.walk(tree))
    called = {node.func for node in nodes if isinstance(node, ast.Call) and not node.keywords}
    names = [node for node in nodes if isinstance(node, ast.Name) and node.id.startswith("_")]
    helpers = {name.id for name in names} - {name.id for name in names if name not in called}
    return {node for node in tree.body if isinstance(node, FUNCTIONS) and node.name in helpers}


def fixed_names(node: ast.AST, helpers: set[ast.AST]) -> Iterator[str | None]:
    """The names that a node spells outside a Name, or shows to callers."""
    if isinstance(node, ast.Global | ast.Nonlocal):
        yield from node.names
    elif isinstance(node, ast.alias):
        yield node.asname or node.name.partition(".")[0]
    elif isinstance(node, ast.ClassDef):
        yield from (inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name))
    elif isinstance(node, (FUNCTIONS, ast.Lambda)):
        if node not in helpers:
            yield from {parameter.arg for parameter in node.args.args} - {"self", "cls"}
        yield from (parameter.arg for parameter in node.args.kwonlyargs)
    yield getattr(node, "name", None)


def shorten_variables(tree: ast.Module, lines: list[bytes]) -> Iterator[Edit]:
    """Give one letter to each variable that no caller can name. Such names take no heap, either."""
    helpers = helpers_in(tree)
    for function in outermost_functions(tree):
        parameters = [node for node in ast.iter_child_nodes(function.args) if isinstance(node, ast.arg)]
        inside = [node for statement in function.body for node in ast.walk(statement)]
        uses = [node for node in parameters + inside if isinstance(node, ast.Name | ast.arg)]
        uses.sort(key=start_of)
        fixed = {name for node in [function, *inside] for name in fixed_names(node, helpers)}
        # Before Python 3.12, a name in an f-string may be given a wrong position.
        fixed |= {name_of(use) for use in uses
                  if not lines[use.lineno - 1].startswith(name_of(use).encode(), use.col_offset)}
        bound = {name_of(use) for use in uses if isinstance(use, ast.arg) or isinstance(use.ctx, ast.Store)}
        bound -= fixed | free_names(function)
        taken = fixed | set(map(name_of, uses)) - bound
        letters = (letter for letter in string.ascii_letters if letter not in taken)
        short = dict(zip(dict.fromkeys(name_of(use) for use in uses if name_of(use) in bound), letters))
        for use in uses:
            if letter := short.get(name_of(use)):
                yield start_of(use), (use.lineno, use.col_offset + len(name_of(use))), letter.encode()
                setattr(use, "id" if isinstance(use, ast.Name) else "arg", letter)


def free_names(function: Function) -> set[str]:
    """The names that are global somewhere in the function."""
    tables, names = symtable.symtable(ast.unparse(function), "", "exec").get_children(), set()
    for table in tables:
        tables += table.get_children()
        names |= {symbol.get_name() for symbol in table.get_symbols() if symbol.is_global()}
    return names


def squeeze(line: bytes) -> bytes:
    """Indent by one space a level, and drop the spaces beside punctuation outside strings."""
    parts = re.split(STRING, line.strip())
    parts[::2] = [re.sub(rb" +(?!\w)|(?<!\w) +", b"", code) for code in parts[::2]]
    return b" " * ((len(line) - len(line.lstrip())) // 4 if parts != [b""] else 0) + b"".join(parts)


def join_continuations(source: bytes, path: Path) -> bytes:
    """Put each statement on its first line, and leave its other lines blank."""
    lines = source.split(b"\n")
    first = None
    for token in tokenize.tokenize(io.BytesIO(source).readline):
        if token.start[0] != token.end[0]:
            sys.exit(f"{path}:{token.start[0]}: a string that spans lines cannot be packed")
        if token.type == tokenize.NEWLINE and first:
            head, *rest = [line.rstrip(b"\\ ") for line in lines[first - 1:token.start[0]]]
            whole = b" ".join([head, *filter(None, map(bytes.strip, rest))])
            lines[first - 1:token.start[0]] = [whole] + [b""] * len(rest)
            first = None
        elif token.string.strip() and not first:
            first = token.start[0]
    return b"\n".join(lines)


def refuse_private_names(tree: ast.Module, path: Path) -> None:
    """A method is compiled apart from its class, where such a name would not be mangled."""
    for owner in ast.walk(tree):
        if not isinstance(owner, ast.ClassDef):
            continue
        for node in (node for statement in owner.body for node in ast.walk(statement)):
            for _, value in ast.iter_fields(node) if not isinstance(node, ast.Constant) else ():
                for name in value if isinstance(value, list) else [value]:
                    if isinstance(name, str) and name.startswith("__") and not name.endswith("__"):
                        line = getattr(node, "lineno")
                        sys.exit(f"{path}:{line}: the private name {name} cannot be packed")


def apply(edits: list[Edit], lines: list[bytes]) -> None:
    for (first, start), (last, end), replacement in sorted(edits, reverse=True):
        kept = lines[first - 1][:start] + replacement + b"\n" * (last - first) + lines[last - 1][end:]
        lines[first - 1:last] = kept.split(b"\n")


def minify(path: Path) -> bytes:
    source = path.read_bytes()
    lines = source.split(b"\n")
    apply(list(drop_comments(source)), lines)
    tree = ast.parse(b"\n".join(lines), path)
    refuse_private_names(tree, path)
    apply([*drop_descriptions(tree, lines), *shorten_variables(tree, lines)], lines)

    lines = join_continuations(b"\n".join(lines), path).split(b"\n")
    short = b"\n".join(map(squeeze, lines)).rstrip() + b"\n"
    if ast.dump(ast.parse(short, path)) != ast.dump(tree):
        sys.exit(f"{path}: cannot be packed without changing its meaning")
    return short
