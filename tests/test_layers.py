"""The check of `make lint` that keeps the layers apart refuses what it should."""

from pathlib import Path

import pytest

from tools.board import ROOT
from tools.check_layers import is_allowed, misplaced_declarations


@pytest.mark.parametrize("source, include, allowed", [
    ("runtime/vm/call.c", '"memory/heap.h', True),
    ("runtime/memory/heap.c", '"object/exceptions/exception.h', True),
    ("runtime/memory/move.c", '"object/exceptions/exception.h', False),
    ("runtime/memory/move.c", '"api/job.h', False),
    ("runtime/memory/move.c", '"../api/job.h', False),
    ("runtime/memory/move.c", '"hal.h', False),
    ("runtime/memory/move.c", '"../../hal/hal.h', False),
    ("runtime/memory/move.c", "<stdio.h", False),
    ("hal/host/any.c", '"hal.h', True),
    ("hal/host/any.c", '"idem.h', False),
    ("hal/host/any.c", "<../runtime/include/idem.h", False),
])
def test_include(source, include, allowed):
    assert is_allowed(source.partition("/")[0], ROOT / source, include[0], include[1:]) == allowed


@pytest.mark.parametrize("header, refusals", [("object/a.h", 1), ("vm/a.h", 0), ("core/a.h", 0)])
@pytest.mark.parametrize("definition", ["void idem_a(void)\n{\n}\n", "const int idem_a[] = { 1 };\n"])
def test_declaration(header, definition, refusals):
    texts = {Path(header): "extern idem_a;", Path("vm/a.c"): definition}
    assert len(list(misplaced_declarations(texts))) == refusals
