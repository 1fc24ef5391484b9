"""Faults, the C stack and the soak. These are samples; `make stress` goes all the way."""

import os
import re

import pytest

from conftest import ALL_BOARDS, BUILD
from tools import stack
from tools.board import ICOUNT_SHIFT
from tools.scripts import TESTS, expected_output, language_scripts
from tools.stress import KINDS, Plan, inject

SEED = int(os.environ.get("SEED", 1))
SOAK_ROUNDS = int(os.environ.get("SOAK_ROUNDS", 200))
SCRIPTS_IN_SAMPLE = 24
STACK_SCRIPTS = sorted(TESTS.glob("idem/stack_*.py"))


@pytest.mark.parametrize("kind", KINDS)
def test_sample_of_faults(kind):
    scripts = language_scripts()
    step = len(scripts) // SCRIPTS_IN_SAMPLE
    outcomes = [inject(kind, script, Plan(visits=1, one_in=4, seed=SEED))
                for script in scripts[(SEED + KINDS.index(kind)) % step::step]]
    assert not "".join(outcome.failure for outcome in outcomes)
    assert sum(outcome.cases for outcome in outcomes) > 100


@pytest.mark.parametrize("kind, script", [
    ("fail-once", "identity/constant_merging.py"),  # an allocation after the compiler has failed
    ("interrupt", "imports/packages.py"),  # Ctrl-C while a failed module is being forgotten
    ("abort", "exceptions/fields.py"),  # an abort in the search for a file's base name
])
def test_every_place(kind, script):
    outcome = inject(kind, TESTS / "language" / script, Plan(visits=8))
    assert not outcome.failure and outcome.cases > 0


@pytest.mark.parametrize("source", ["if x:\n    a\n  b", "x = '''\n\\d''' 1", "# coding: absent\né"])
def test_no_syntax_error_replaces_an_interrupt(tmp_path, source):
    # The lexer looks for interrupts at certain addresses, so the source is tried at every offset.
    script = tmp_path / "script.py"
    script.write_text(f"for width in range(128):\n"
                      f"    try: compile('#' * width + '\\n' + {source!r}, '', 'exec')\n"
                      f"    except SyntaxError: print('refused')\n")
    script.with_suffix(".out").write_text("refused\n" * 128)
    outcome = inject("interrupt", script, Plan(visits=1))
    assert not outcome.failure and outcome.cases > 0


def test_the_injector_notices_wrong_output(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("print([1000] * 9)")
    script.with_suffix(".out").write_text("")
    assert "The output is wrong" in inject("fail-once", script, Plan()).failure


@pytest.mark.parametrize("script", STACK_SCRIPTS, ids=lambda script: script.stem)
def test_stack_on_host(command, script):
    result = command("--stack=256K", "--heap=4M", script)
    assert (result.status, result.out) == (0, expected_output(script)), result.err


@pytest.mark.parametrize("board_name", ALL_BOARDS)
def test_the_margin_of_the_stack_suffices(board_name):
    scripts = [script for script in stack.scripts_for(board_name) if script in STACK_SCRIPTS]
    figures = stack.measure(board_name, BUILD / board_name / "idem.elf", scripts)
    assert 0 < figures["below-check"].size < figures["high-water"].size < stack.stack_size(board_name)
    assert stack.margin_needed(board_name, figures) <= stack.margin(board_name), figures


@pytest.mark.parametrize("board_name", ["microbit", "mps2-an385"])
def test_soak(board_name, boot):
    # Unless it is told not to sleep, QEMU lets idle time follow the host's clock, and ticks then come late.
    options = "-icount", f"shift={ICOUNT_SHIFT},sleep=off"
    board = boot(board_name, options=options, timeout=60 + SOAK_ROUNDS / 10)
    board.enter_raw_mode()
    assert board.run((TESTS / "stress/soak.py").read_bytes()) == ("", "")
    out, err = board.run(f"soak({SOAK_ROUNDS})")
    assert not err
    due, delivered = (sum(map(int, pair)) for pair in zip(*re.findall(r"events (\d+) (\d+)", out)))
    lost = sum(map(int, re.findall(r"The event queue was full: (\d+) lost", out)))
    before, after = re.findall(r"largest.*", out)
    print(f"{board_name}: {due} events due, {delivered} delivered, {lost} lost; {before}; then {after}")
    assert lost > 0 and delivered + lost == due
    assert after == before
    board.soft_reset()
