"""The library's functions are compiled one at a time, so each must be tried."""

import ast

import pytest

from tools.board import ROOT

LIBRARY = ROOT / "runtime/library"
DESCRIBE = """
import sys
__import__(module)
def walk(owner):
    for value in list(vars(owner).values()):
        if isinstance(value, type) and value not in seen:
            seen.append(value)
            walk(value)
        for part in ("__func__", "__wrapped__", "fget", "fset", "fdel", ""):
            function = getattr(value, part, None) if part else value
            if type(function) is type(walk) and function.__code__.co_filename == file:
                code = function.__code__
                print(code.co_name, code.co_argcount, code.co_kwonlyargcount, code.co_flags & 0x4000 != 0)
seen = []
walk(sys.modules[module])
"""


def outer_functions(parent):
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            yield node
        else:
            yield from outer_functions(node)


@pytest.mark.parametrize("file", sorted(str(path.relative_to(LIBRARY)) for path in LIBRARY.rglob("*.py")))
def test_every_function_gets_its_own_code(host, file):
    module = file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    result = host(f"module, file = {module!r}, {file!r}" + DESCRIBE)
    assert result.err == ""
    assert {line for line in result.out.splitlines() if not line.startswith("<")} >= {
        f"{node.name} {len(node.args.posonlyargs + node.args.args)} {len(node.args.kwonlyargs)} False"
        for node in outer_functions(ast.parse((LIBRARY / file).read_text()))}


@pytest.mark.parametrize("board_name", ["mps2-an385"])
def test_what_annotated_code_imports_takes_under_12_kb(board):
    out, err = board.run("import gc\ngc.collect()\nbefore = gc.mem_alloc()\n"
                         "import typing, collections.abc, dataclasses\n"
                         "gc.collect()\nprint(gc.mem_alloc() - before)")
    assert err == "" and int(out) < 12_000


SHEDDING = """
import contextlib, enum, gc, itertools

@contextlib.contextmanager
def collecting():
    yield gc.collect()

def use_the_library():
    with collecting():
        return repr(enum.Enum("Colour", "red green").green)

def used():
    gc.collect()
    return gc.mem_alloc()

suspended = itertools.cycle("ab")
print(use_the_library(), next(suspended))
before = used()
ballast = [bytes(1000) for _ in range((gc.mem_free() - 24_000) // 1000)]
print(use_the_library(), next(suspended), next(suspended))
used()
del ballast
print(before - used() > 2000, use_the_library())
"""
SHED = "<Colour.green: 2> a\n<Colour.green: 2> b a\nTrue <Colour.green: 2>\n"


def test_idle_code_goes_when_memory_is_short_and_comes_back(host):
    assert host(SHEDDING.replace("24_000", "100_000"), "--heap=2M").out == SHED


@pytest.mark.parametrize("board_name", ["mps2-an385"])
def test_the_same_on_a_board(board):
    assert board.run(SHEDDING) == (SHED, "")
