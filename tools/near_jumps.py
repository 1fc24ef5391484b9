"""Put functions that jump to each other side by side, in the Thumb-2 assembly of a whole firmware.

A jump to another section takes 4 bytes. One to a label within 2 KB in the same section takes 2.
"""

import re
import subprocess
import tempfile
from collections import Counter

from tools.low_data import SECTION

REACH = 2040
FUNCTION_TYPE = re.compile(r"\t\.type\t(.+), %function")
JUMP = re.compile(r"\tb\t(\w[\w.]*)")


def section_sizes(source: str, assembler: list[str]) -> dict[str, int]:
    with tempfile.NamedTemporaryFile() as output:
        subprocess.run([*assembler, "-o", output.name], input=source.encode("latin-1"), check=True)
        listing = subprocess.check_output([assembler[0].removesuffix("as") + "size", "-A", output.name])
    return {name: int(size) for name, size in re.findall(r"(?m)^(\.text\.\S+) +(\d+)", listing.decode())}


def join_sections(jumps: Counter[tuple[str, str]], sizes: dict[str, int]) -> dict[str, str]:
    """The section that each becomes part of. Pairs with the most jumps for their size are joined first."""
    leaders = {section: section for section in sizes}
    totals = dict(sizes)

    def leader(section: str) -> str:
        return section if leaders[section] == section else leader(leaders[section])

    for pair in sorted(jumps, key=lambda pair: (sizes[pair[0]] + sizes[pair[1]]) / jumps[pair]):
        caller, callee = map(leader, pair)
        if caller != callee and totals[caller] + totals[callee] <= REACH:
            leaders[caller] = callee
            totals[callee] += totals[caller]
    return {section: leader(section) for section in sizes}


def shorten_jumps(source: str, assembler: list[str]) -> str:
    lines, sizes = source.split("\n"), section_sizes(source, assembler)
    weak = {line.split()[1] for line in lines if line.startswith("\t.weak\t")}
    homes: dict[str, str] = {}
    jumps: dict[int, tuple[str, str]] = {}  # by line: the section and the target
    section = ""
    for number, line in enumerate(lines):
        if directive := SECTION.match(line):
            section = directive[1] or ""
        elif section not in sizes:
            continue
        elif (function := FUNCTION_TYPE.match(line)) and function[1] not in weak:
            homes[function[1]] = section
        elif line[:-1] in homes:
            lines[number] += f"\n.Lnear_{line}"  # the assembler leaves jumps to global names to the linker
        elif jump := JUMP.match(line):
            jumps[number] = section, jump[1]

    jumps = {number: jump for number, jump in jumps.items() if jump[1] in homes}
    joined = join_sections(Counter((section, homes[target]) for section, target in jumps.values()), sizes)
    for number, (section, target) in jumps.items():
        if joined[section] == joined[homes[target]]:
            lines[number] = f"\tb\t.Lnear_{target}"
    for number, directive in enumerate(map(SECTION.match, lines)):
        if directive and directive[1] in joined:
            lines[number] = f'\t.section\t{joined[directive[1]]},"ax",%progbits'
    return "\n".join(lines)
