"""The rules for operand formats in docs/extending.md, on which the VM's decoding relies."""

import re

import pytest

from tools.board import ROOT


def is_valid(operands):
    size = sum(2 if letter in "knj" else 1 for letter in operands)
    in_order = re.fullmatch("d*[srb]*[kn]*j?", operands)
    return bool(in_order) and len(operands) <= 4 and size <= 6 and "s" not in operands[3:]


def test_every_format_keeps_the_rules():
    source = re.sub(r"/\*.*?\*/", "", (ROOT / "runtime/vm/opcodes.h").read_text(), flags=re.DOTALL)
    formats = set(re.findall(r'"(\w*)"\)', source))
    assert "dss" in formats
    assert not [operands for operands in formats if not is_valid(operands)]


@pytest.mark.parametrize("operands", ["sd", "dks", "jk", "dbbs", "dbbbb", "dkkk"])
def test_a_broken_rule_is_noticed(operands):
    assert not is_valid(operands)
