"""Share recurring runs of instructions in the assembly of a whole firmware, then assemble it.

Usage: python -m tools.outline [--low-data] [--spare=SOURCE]... ASSEMBLER ARGUMENT... FILE.s

GCC has no such pass, so the link calls this in place of the assembler. A run has no label and no branch
inside it, and mentions neither pc nor lr. It moves to a routine of its own, which uses no stack. If:

    it ends with a call      `bl routine`, which ends by jumping to the callee     1 more instruction is run
    it ends the function     `b routine`                                           1 more
    lr is free where it is   `bl routine`, which ends with `bx lr`                 2 more

A routine that ends with a call lies just before its callee, if that is in the same assembly. ARMv6-M has
no far jump, so it gets only these.

Code from a spared source or from hal/ is left as it is, but for the way to a call that raises or refills the
budget. So is a function with inline assembly.
With --low-data, tools/low_data.py goes first. On Thumb-2, tools/near_jumps.py goes last.
"""

import heapq
import os
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from tools.low_data import use_low_data
from tools.near_jumps import FUNCTION_TYPE, shorten_jumps

ROUTINE_PREFIX = "shared_run_"
LONGEST_RUN = 12
ROUNDS = 3
JUMP_SIZE, NEAR_JUMP_SIZE, RETURN_SIZE = 4, 2, 2
ARMV6M = "\t.arch armv6s-m"

PLAIN = re.compile(r"(mov|mvn|add|adc|sub|sbc|rsb|neg|mul|mla|and|orr|eor|bic|ls[lr]|asr|cm[pn]|tst|clz|"
                   r"[us]xt|[us]bfx|bf[ci]|ldr|str)\w*\t(?!.*(\bpc\b|\blr\b| \.L))")
CALL = re.compile(r"bl\t\w|blx\t(?!lr)")
COLD_CALL = re.compile(r"bl\tidem_(raise|give_up|budget_|carry_on)")
EXIT = re.compile(r"pop\t.*pc\}|ldr\tpc, \[sp\], #4|b\t\w")
LITERAL_LOAD = re.compile(r"ldr\t(\w+), \.L")
SETS_ARGUMENT = re.compile(r"(?:movs?|movw|mvn|adds?|ldr[bh]?)\t(r[0-3]), (?!.*(?:!|\],))")
BRANCH = re.compile(r"(b(?!ic|f)|cb|tb)\w*\t")
DEBUG_LINE = re.compile(r"\.L[A-Z]+\d+:|\t\.(loc|cfi_\w+|file)\b|\t?@")
INLINE_ASSEMBLY = re.compile(r'@ \d+ "')
INSTRUCTION = re.compile(r"\t[a-z]")
SOURCE_FILE = re.compile(r'\t\.file (\d+) "(.*)"')


@dataclass
class Instruction:
    line: int
    text: str
    is_lr_free: bool
    needs_literal: bool  # it mentions the register of a literal load earlier in its stretch
    is_spared: bool


Run = tuple[str, ...]
Place = list[Instruction]


def functions(lines: list[str]) -> Iterator[range]:
    start = None
    for number, line in enumerate(lines):
        if line == "\t.thumb_func":
            start = number
        elif INLINE_ASSEMBLY.match(line):
            start = None
        elif line.startswith("\t.size\t") and start is not None:
            yield range(start, number)
            start = None


def saves_lr_first(code: list[str]) -> bool:
    """Whether the function pushes lr before it can branch, and then only pops it for a tail call."""
    uses = [index for index, text in enumerate(code) if re.search(r"\blr\b", text)]
    if not uses or not code[uses[0]].startswith("push\t") or any(map(BRANCH.match, code[:uses[0]])):
        return False
    return all(re.match(r"pop\t.*\nbx?\t\w", "\n".join(code[index:index + 2])) for index in uses[1:])


def mentions(text: str, register: str) -> bool:
    """ldrd and strd may leave their second register unsaid."""
    return text.startswith(("ldrd", "strd")) or bool(re.search(rf"\b{register}\b", text))


def sort_arguments(stretch: list[Instruction], lines: list[str]) -> None:
    """Put the independent instructions just before a call in one order, so that more runs are alike."""
    setters: dict[str, str] = {}
    for instruction in reversed(stretch[:-1]):
        target = SETS_ARGUMENT.match(instruction.text)
        if not target or instruction.needs_literal or any(
                mentions(text, target[1]) or mentions(instruction.text, register)
                for register, text in setters.items()):
            break
        setters[target[1]] = instruction.text
    for instruction, register in zip(reversed(stretch[:-1]), sorted(setters)):
        instruction.text = setters[register]
        lines[instruction.line] = "\t" + instruction.text


def unspared(stretch: list[Instruction]) -> Iterator[list[Instruction]]:
    if COLD_CALL.match(stretch[-1].text):
        yield stretch
    else:
        parts = groupby(stretch, lambda instruction: instruction.is_spared)
        yield from (list(part) for is_spared, part in parts if not is_spared)


def stretches(lines: list[str], function: range, spared: set[str]) -> Iterator[list[Instruction]]:
    """The longest pieces of a function from which runs may be cut."""
    code = {number: lines[number].partition("\t@")[0].strip() for number in function
            if INSTRUCTION.match(lines[number])}
    sources = [lines[number].split()[1] for number in function if lines[number].startswith("\t.loc ")]
    if not sources:
        return
    saves_lr = saves_lr_first(list(code.values()))
    stretch: list[Instruction] = []
    loaded: list[str] = []
    is_lr_free, is_spared, conditional = False, False, 0
    for number in function:
        line, text = lines[number], code.get(number, "")
        if line.startswith("\t.loc "):
            is_spared = line.split()[1] in spared or sources[0] in spared
        if DEBUG_LINE.match(line):
            continue
        is_movable = not conditional
        literal = LITERAL_LOAD.match(text)
        if is_movable and literal and not any(mentions(earlier.text, literal[1]) for earlier in stretch):
            loaded += [literal[1]] if stretch else []
            continue  # It stays, and a run around it moves to after it.
        if is_movable and (PLAIN.match(text) or CALL.match(text) or EXIT.match(text)):
            needs_literal = any(mentions(text, register) for register in loaded)
            stretch.append(Instruction(number, text, is_lr_free, needs_literal, is_spared))
        if stretch and not (is_movable and PLAIN.match(text)):
            yield from unspared(stretch)
            stretch, loaded = [], []
        if re.match(r"it[te]*\t", text):
            conditional = text.index("\t") - 1
        elif text and conditional:
            conditional -= 1
        is_lr_free = is_lr_free or (saves_lr and text.startswith("push\t") and "lr" in text)


def find_runs(lines: list[str], spared_sources: list[str]) -> dict[Run, list[Place]]:
    spared = {file[1] for file in map(SOURCE_FILE.match, lines)
              if file and (file[2] in spared_sources or file[2].startswith("hal/"))}
    places = defaultdict(list)
    for function in functions(lines):
        for stretch in stretches(lines, function, spared):
            # The flags are dead at a real call, but not at a routine's.
            if CALL.match(stretch[-1].text) and ROUTINE_PREFIX not in stretch[-1].text:
                sort_arguments(stretch, lines)
            for end in range(2, len(stretch) + 1):
                for start in range(max(0, end - LONGEST_RUN), end - 1):
                    if stretch[start].is_lr_free or not PLAIN.match(stretch[end - 1].text):
                        place = stretch[start:end]
                        places[tuple(instruction.text for instruction in place)].append(place)
    return {run: found for run, found in places.items() if len(found) > 1}


def measure(assembler: str, texts: set[str]) -> dict[str, int]:
    """The bytes of each instruction, from the assembler's listing."""
    source = re.sub(":lower16:.*", "0", "\n".join([".syntax unified", ".thumb", *texts, ""]))
    command = [assembler, "-march=armv7e-m", "-aln", "-o", os.devnull]
    listing = subprocess.run(command, input=source, text=True, capture_output=True, check=True).stdout
    digits = {int(number): len(code) for number, code in re.findall(r"(?m)^ *(\d+) \w+ (\w+)", listing)}
    return {text: digits[number] // 2 for number, text in enumerate(texts, 3)}


def choose(runs: dict[Run, list[Place]], sizes: dict[str, int],
           callees: dict[str, int]) -> Iterator[tuple[Run, list[Place]]]:
    """Take the run that saves most, again and again."""
    taken: set[int] = set()

    def saving(run: Run) -> tuple[int, list[Place]]:
        free: list[Place] = []
        for place in runs[run]:
            if not (free and free[-1][-1].line >= place[0].line) and not any(i.line in taken for i in place):
                free.append(place)
        size = sum(sizes[text] for text in run)
        routine_size = size + (RETURN_SIZE if PLAIN.match(run[-1]) else 0)
        if run[-1] in callees:
            routine_size -= JUMP_SIZE - NEAR_JUMP_SIZE
        return len(free) * (size - JUMP_SIZE) - routine_size, free

    queue = sorted((-saving(run)[0], run) for run in runs)
    while queue and queue[0][0] < 0:
        expected, run = heapq.heappop(queue)
        saved, places = saving(run)
        if saved < -expected:
            heapq.heappush(queue, (-saved, run))
            continue
        taken.update(instruction.line for place in places for instruction in place)
        yield run, places


def find_callees(lines: list[str]) -> dict[str, int]:
    """For the call of each function that is defined here for good, the line on which the function starts."""
    weak = {line.split()[1] for line in lines if line.startswith("\t.weak\t")}
    return {f"bl\t{name[1]}": number - 1 for number, name in enumerate(map(FUNCTION_TYPE.match, lines))
            if name and name[1] not in weak and lines[number - 1] == "\t.thumb_func"}


def routine(name: str, body: Sequence[str]) -> list[str]:
    return ["\t.thumb_func", f"\t.type\t{name}, %function", f"{name}:",
            *("\t" + text for text in body), f"\t.size\t{name}, .-{name}"]


def routine_apart(name: str, run: Run) -> list[str]:
    *body, last = run
    if CALL.match(last):
        body.append(last.replace("bl", "b", 1))
    else:
        body += [last] if EXIT.match(last) else [last, "bx\tlr"]
    return [f'\t.section\t.text.{name},"ax",%progbits', "\t.align\t1", *routine(name, body)]


def put_before_callee(lines: list[str], start: int, name: str, run: Run) -> None:
    """The first routine of a callee runs into it, and later ones jump over the earlier."""
    label = ".Lstart_of_" + run[-1].split()[1]
    if label in lines[start]:
        added = routine(name, [*run[:-1], f"b\t{label}"])
    else:
        added = [*routine(name, run[:-1]), f"{label}:"]
    lines[start] = "\n".join([*added, lines[start]])


def share_runs(source: str, assembler: str, spared_sources: list[str], round_number: int) -> str:
    lines = source.split("\n")
    runs, callees = find_runs(lines, spared_sources), find_callees(lines)
    if round_number:
        # Other callees may have a routine that runs into them already.
        latest = f"{ROUTINE_PREFIX}{round_number - 1}_"
        callees = {call: start for call, start in callees.items() if latest in call}
    if round_number or ARMV6M in lines:
        runs = {run: places for run, places in runs.items() if run[-1] in callees}
    sizes = measure(assembler, {text for run in runs for text in run})
    for index, (run, places) in enumerate(choose(runs, sizes, callees)):
        name = f"{ROUTINE_PREFIX}{round_number}_{index}"
        for place in places:
            for instruction in place:
                lines[instruction.line] = ""
            lines[place[-1].line] = f"\t{'b' if EXIT.match(run[-1]) else 'bl'}\t{name}"
        if run[-1] in callees:
            put_before_callee(lines, callees[run[-1]], name, run)
        else:
            lines += routine_apart(name, run)
    return "\n".join([*filter(None, lines), ""])


def outline(source: str, assembler: str, spared_sources: list[str]) -> str:
    """A later round finds the runs that end by calling a routine of the round before."""
    for round_number in range(ROUNDS):
        source = share_runs(source, assembler, spared_sources, round_number)
    return source


def main() -> int:
    spared = [word.removeprefix("--spare=") for word in sys.argv[1:] if word.startswith("--spare=")]
    has_low_data = sys.argv[1] == "--low-data"
    command = sys.argv[1 + has_low_data + len(spared):]
    with open(command[-1], encoding="latin-1") as file:
        # The debugging data comes last, and is most of the lines.
        source, *debugging = file.read().partition("\t.section\t.debug_info")
    source = outline(use_low_data(source) if has_low_data else source, command[0], spared)
    if ARMV6M not in source:
        source = shorten_jumps(source, command[:command.index("-o")])
    return subprocess.run(command[:-1], input="".join([source, *debugging]).encode("latin-1")).returncode


if __name__ == "__main__":
    sys.exit(main())
