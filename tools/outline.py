"""Share recurring runs of instructions in the Thumb-2 assembly of a whole firmware, then assemble it.

Usage: python -m tools.outline [--low-data] [--spare=SOURCE]... ASSEMBLER ARGUMENT... FILE.s

GCC has no such pass, so the link calls this in place of the assembler. A run has no label and no branch
inside it, and mentions neither pc nor lr. It moves to a routine of its own, which uses no stack. If:

    it ends with a call      `bl routine`, which ends by jumping to the callee     1 more instruction is run
    it ends the function     `b routine`                                           1 more
    lr is free where it is   `bl routine`, which ends with `bx lr`                 2 more

Code from a spared source, from hal/, or in a function with inline assembly is left as it is.
With --low-data, tools/low_data.py goes first.
"""

import heapq
import os
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from tools.low_data import use_low_data

ROUTINE_PREFIX = "shared_run_"
LONGEST_RUN = 12
JUMP_SIZE, RETURN_SIZE = 4, 2

PLAIN = re.compile(r"(mov|mvn|add|adc|sub|sbc|rsb|neg|mul|mla|and|orr|eor|bic|ls[lr]|asr|cm[pn]|tst|clz|"
                   r"[us]xt|[us]bfx|bf[ci]|ldr|str)\w*\t(?!.*(\bpc\b|\blr\b| \.L))")
CALL = re.compile(r"bl\t\w|blx\t(?!lr)")
EXIT = re.compile(r"pop\t.*pc\}|ldr\tpc, \[sp\], #4|b\t\w")
LITERAL_LOAD = re.compile(r"ldr\t(\w+), \.L")
SETS_ARGUMENT = re.compile(r"(?:movs?|movw|mvn|adds?|ldr[bh]?)\t(r[0-3]), (?!.*(?:!|\],))")
BRANCH = re.compile(r"(b(?!ic|f)|cb|tb)\w*\t")
DEBUG_LINE = re.compile(r"\.L[A-Z]+\d+:|\t\.(loc|cfi_\w+|file)\b|\t?@")
SOURCE_FILE = re.compile(r'\t\.file (\d+) "(.*)"')


@dataclass
class Instruction:
    line: int
    text: str
    is_lr_free: bool


Run = tuple[str, ...]
Place = list[Instruction]


def functions(lines: list[str]) -> Iterator[range]:
    start = None
    for number, line in enumerate(lines):
        if line == "\t.thumb_func":
            start = number
        elif re.match(r'@ \d+ "', line):  # inline assembly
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
        if not target or any(mentions(text, target[1]) or mentions(instruction.text, register)
                             for register, text in setters.items()):
            break
        setters[target[1]] = instruction.text
    for instruction, register in zip(reversed(stretch[:-1]), sorted(setters)):
        instruction.text = setters[register]
        lines[instruction.line] = "\t" + instruction.text


def stretches(lines: list[str], function: range, spared: set[str]) -> Iterator[list[Instruction]]:
    """The longest pieces of a function from which runs may be cut."""
    code = {number: lines[number].partition("\t@")[0].strip() for number in function
            if re.match(r"\t[a-z]", lines[number])}
    sources = [lines[number].split()[1] for number in function if lines[number].startswith("\t.loc ")]
    if not sources or sources[0] in spared:
        return
    saves_lr = saves_lr_first(list(code.values()))
    stretch: list[Instruction] = []
    is_lr_free, is_spared, conditional = False, False, 0
    for number in function:
        line, text = lines[number], code.get(number, "")
        if line.startswith("\t.loc "):
            is_spared = line.split()[1] in spared
        if DEBUG_LINE.match(line):
            continue
        is_movable = not conditional and not is_spared
        literal = LITERAL_LOAD.match(text)
        if is_movable and literal and not any(mentions(earlier.text, literal[1]) for earlier in stretch):
            continue  # It stays, and a run around it moves to after it.
        if is_movable and (PLAIN.match(text) or CALL.match(text) or EXIT.match(text)):
            stretch.append(Instruction(number, text, is_lr_free))
        if stretch and not (is_movable and PLAIN.match(text)):
            yield stretch
            stretch = []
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
            if CALL.match(stretch[-1].text):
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


def choose(runs: dict[Run, list[Place]], sizes: dict[str, int]) -> Iterator[tuple[Run, list[Place]]]:
    """Take the run that saves most, again and again."""
    taken: set[int] = set()

    def saving(run: Run) -> tuple[int, list[Place]]:
        free: list[Place] = []
        for place in runs[run]:
            if not (free and free[-1][-1].line >= place[0].line) and not any(i.line in taken for i in place):
                free.append(place)
        size = sum(sizes[text] for text in run)
        return len(free) * (size - JUMP_SIZE) - size - (RETURN_SIZE if PLAIN.match(run[-1]) else 0), free

    queue = sorted((-saving(run)[0], run) for run in runs)
    while queue and queue[0][0] < 0:
        expected, run = heapq.heappop(queue)
        saved, places = saving(run)
        if saved < -expected:
            heapq.heappush(queue, (-saved, run))
            continue
        taken.update(instruction.line for place in places for instruction in place)
        yield run, places


def routine(name: str, run: Run) -> list[str]:
    *body, last = run
    if CALL.match(last):
        body.append(last.replace("bl", "b", 1))
    else:
        body += [last] if EXIT.match(last) else [last, "bx\tlr"]
    return [f'\t.section\t.text.{name},"ax",%progbits', "\t.align\t1", "\t.thumb_func",
            f"\t.type\t{name}, %function", f"{name}:",
            *("\t" + text for text in body), f"\t.size\t{name}, .-{name}"]


def outline(source: str, assembler: str, spared_sources: list[str]) -> str:
    lines = source.split("\n")
    runs = find_runs(lines, spared_sources)
    sizes = measure(assembler, {text for run in runs for text in run})
    for index, (run, places) in enumerate(choose(runs, sizes)):
        name = f"{ROUTINE_PREFIX}{index}"
        for place in places:
            for instruction in place:
                lines[instruction.line] = ""
            lines[place[-1].line] = f"\t{'b' if EXIT.match(run[-1]) else 'bl'}\t{name}"
        lines += routine(name, run)
    return "\n".join([*lines, ""])


def main() -> int:
    spared = [word.removeprefix("--spare=") for word in sys.argv[1:] if word.startswith("--spare=")]
    has_low_data = sys.argv[1] == "--low-data"
    command = sys.argv[1 + has_low_data + len(spared):]
    with open(command[-1], encoding="latin-1") as file:
        source = file.read()
    source = outline(use_low_data(source) if has_low_data else source, command[0], spared)
    return subprocess.run(command[:-1], input=source.encode("latin-1")).returncode


if __name__ == "__main__":
    sys.exit(main())
