"""The link step that shares runs of instructions must move only what is safe to move."""

import re

import pytest

from tools.low_data import use_low_data
from tools.near_jumps import section_sizes, shorten_jumps
from tools.outline import ARMV6M, ROUTINE_PREFIX, outline

CALL = "mov r0, r4; mov r1, r5; bl callee"
SUM = "add r0, r1, r2; add r0, r0, #300; eor r0, r0, r8; cbz r0, .L1"
FIRST_ROUND = ROUTINE_PREFIX + "0_"
SAVE = "push {r4, lr}; "


def outlined(*bodies, spared=()):
    """The instructions of four functions of each body after outlining, and those of the routines."""
    lines = ['\t.file 1 "runtime/a.c"']
    for body in bodies * 4:
        lines += ["\t.thumb_func", "\t.loc 1 1 1"]
        lines += [text if text[0] in ".@" else "\t" + text.replace(" ", "\t", 1) for text in body.split("; ")]
        lines.append("\t.size\tf, .-f")
    pieces = outline("\n".join(lines), "arm-none-eabi-as", list(spared)).split("\t.thumb_func")[1:]
    code = ["; ".join(" ".join(line.split()) for line in piece.split("\n") if line.strip()[:1].isalpha()
                      and not line.endswith(":")).replace(FIRST_ROUND, "run") for piece in pieces]
    return code[:len(bodies)], code[4 * len(bodies):]


def test_a_call_becomes_a_jump_whatever_the_order_of_its_arguments():
    assert outlined(CALL, "mov r1, r5; mov r0, r4; bl callee") == (
        ["bl run0"] * 2, ["mov r1, r5; mov r0, r4; b callee"])


def test_dependent_arguments_keep_their_order():
    assert outlined("mov r0, r1; mov r1, r5; bl callee")[1] == ["mov r0, r1; mov r1, r5; b callee"]


def test_a_run_passes_only_a_literal_that_it_does_not_touch():
    assert outlined("mov r0, r4; ldr r2, .L2; mov r1, r5; bl callee")[0] == ["ldr r2, .L2; bl run0"]
    assert outlined("mov r0, r2; ldr r2, .L2; mov r1, r5; mov r3, r6; bl callee")[0] == [
        "mov r0, r2; ldr r2, .L2; bl run0"]


@pytest.mark.parametrize("body", [
    "movs r0, #1; ldr r1, .L9; adds r2, r1, #4; bl callee",
    f"adds r0, r0, #1; adds r2, r2, r4; bl {FIRST_ROUND}0",
])
def test_what_must_keep_its_order(body):
    lines = ['\t.file 1 "runtime/a.c"', "\t.thumb_func", "\t.loc 1 1 1"]
    lines += ["\t" + text.replace(" ", "\t", 1) for text in body.split("; ")] + ["\t.size\tf, .-f", ""]
    assert outline("\n".join(lines), "arm-none-eabi-as", []).split("\n") == lines


def test_an_exit_is_jumped_to():
    body = "mov r0, r4; add sp, sp, #8; pop {r4, r8, pc}"
    assert outlined(body) == (["b run0"], [body])


def test_other_runs_return():
    assert outlined(SAVE + SUM) == ([SAVE + "bl run0; cbz r0, .L1"], [SUM.replace("cbz r0, .L1", "bx lr")])


@pytest.mark.parametrize("body", [
    SUM,
    "cbz r0, .L1; " + SAVE + SUM,
    SAVE + "mov lr, r3; " + SUM,
    SAVE + "pop {r4, lr}; " + SUM,
    "mov r0, r4; mov r1, r5; .L1:; bl callee",
    "itt eq; moveq r0, r4; moveq r1, r5; bl callee",
    '@ 1 "a.c" 1; ' + CALL,
])
def test_what_must_stay(body):
    assert outlined(body)[1] == []


def with_callee(*bodies, first_line=""):
    """The whole text, on one line, of callers and then their callee."""
    lines = [first_line, '\t.file 1 "runtime/a.c"']
    for body in bodies:
        lines += ["\t.thumb_func", "\t.loc 1 1 1"]
        lines += ["\t" + text.replace(" ", "\t", 1) for text in body.split("; ")] + ["\t.size\tf, .-f"]
    lines += ["\t.thumb_func", "\t.type\tcallee, %function", "callee:"]
    result = outline("\n".join(lines), "arm-none-eabi-as", []).replace(FIRST_ROUND, "run")
    return " ".join(re.sub(r"\t\.(size|type|thumb_func|loc).*", "", result).split())


@pytest.mark.parametrize("first_line", ["", ARMV6M])
def test_routines_lie_before_their_callee(first_line):
    assert with_callee(*[CALL] * 3, *[CALL.replace("r4", "r6")] * 2, first_line=first_line).endswith(
        "run1: mov r1, r5 mov r0, r6 b .Lstart_of_callee "
        "run0: mov r1, r5 mov r0, r4 .Lstart_of_callee: callee:")


def test_a_second_round_extends_a_routine():
    assert with_callee(*["mov r0, r4; bl callee"] * 20, *[CALL] * 3).endswith(
        f"{ROUTINE_PREFIX}1_0: mov r1, r5 .Lstart_of_run0: run0: mov r0, r4 .Lstart_of_callee: callee:")


def test_a_weak_callee_may_be_replaced_so_it_is_jumped_to():
    assert with_callee(*[CALL] * 3, first_line="\t.weak\tcallee").endswith("mov r0, r4 b callee")


@pytest.mark.parametrize("body", [
    CALL.replace("callee", "elsewhere"), "mov r0, r4; add sp, sp, #8; pop {r4, r8, pc}"])
def test_armv6m_gets_no_far_jump(body):
    assert "run0" in with_callee(*[body] * 4) and "run0" not in with_callee(*[body] * 4, first_line=ARMV6M)


def test_spared_sources_stay():
    assert outlined(CALL, spared=["runtime/a.c"]) == ([CALL], [])
    assert outlined(CALL.replace("callee", "idem_raise"), spared=["runtime/a.c"])[0] == ["bl run0"]


@pytest.mark.parametrize("padding, declaration, saved", [
    (8, "global", 2), (2040, "global", 0), (8, "weak", 0)])
def test_a_jump_gets_short_only_if_its_target_is_near_for_good(padding, declaration, saved):
    assembler = ["arm-none-eabi-as", "-mcpu=cortex-m3"]
    source = "\n".join([
        "\t.syntax unified", "\t.thumb", '\t.section\t.text.caller,"ax",%progbits', "\tb\tcallee",
        '\t.section\t.text.callee,"ax",%progbits', f"\t.{declaration}\tcallee", "\t.thumb_func",
        "\t.type\tcallee, %function", "callee:", f"\t.space {padding}", ""])
    sizes = section_sizes(shorten_jumps(source, assembler), assembler)
    assert sum(sizes.values()) == padding + 4 - saved


def with_low_data(code, size=4):
    """A function whose pool has the addresses of a constant and of a variable."""
    source = "\n".join([
        *("\t" + text.replace(" ", "\t", 1) for text in code), "\t.align\t2", ".L1:", "\t.word\tconstant+8",
        "\t.word\tvariable", '\t.section\t.rodata.constant,"a"', f"\t.size\tconstant, {size}", "constant:",
        "\t.section\t.bss.variable", "variable:"])
    return " ".join(use_low_data(source).split())


def test_a_low_constant_needs_no_literal():
    assert with_low_data(["ldreq r0, .L1", "ldr r1, .L1+4"]).startswith(
        "movweq r0, #:lower16:constant+8 ldr r1, .Lword5 .align 2 .L1: .Lword5: .word variable "
        ".section .low_data.constant,")


@pytest.mark.parametrize("code, size", [
    (["ldr r0, .L1"], 64 << 10),
    (["ldr r0, .L1"] * 3, 4),
    (["ldr r0, .L1", "adr r1, .L1"], 4),
])
def test_literals_that_must_stay(code, size):
    result = with_low_data(code, size)
    assert ".word constant+8" in result and "movw" not in result and "low_data" not in result
