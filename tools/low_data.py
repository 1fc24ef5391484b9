"""Load the addresses of constants with one `movw`, in the Thumb-2 assembly of a whole firmware.

That takes 4 bytes in place of a load and its literal, which take 6, but reaches only the first 64 KB. So it
needs flash at address 0, and the constants that gain most move to .low_data, which linker/sections.ld puts
first. GCC reckons every such load at 4 bytes, so no branch grows out of reach.
"""

import re
from collections import Counter, defaultdict

ROOM = 62 << 10  # the rest is for the vectors and padding
WORD_SIZE = 4
MOST_LOADS = 2  # of one literal; more are smaller as they are

SECTION = re.compile(r"\t\.(?:section\t([^,]+)|text|data|bss)")
POOL_USE = re.compile(r"\t(\w+)\t(?:(\w+), )?(?:\w+, )?(\.L\d+)(?:\+(\d+))?$")


def constant_sections(lines: list[str]) -> tuple[dict[str, str], Counter[str]]:
    """The section of each constant, and no less than the bytes of each section."""
    homes: dict[str, str] = {}
    sizes: Counter[str] = Counter()
    section = ""
    for line in lines:
        if directive := SECTION.match(line):
            section = directive[1] or ""
        elif not section.startswith(".rodata."):
            continue
        elif line.endswith(":"):
            homes[line[:-1]] = section
        elif line.startswith("\t.size\t"):
            sizes[section] += -(-int(line.split()[-1]) // WORD_SIZE) * WORD_SIZE
        elif line.startswith("\t.ascii\t") and ".str1." in section:
            sizes[section] += len(re.findall(r"\\[0-7]{3}|\\.|.", line.partition('"')[2][:-1]))
    return homes, sizes


def find_pools(lines: list[str]) -> dict[int, dict[int, list[int]]]:
    """For the label of each pool, its words, and for each word the loads of it. All are line numbers."""
    labels = {line[:-1]: number for number, line in enumerate(lines) if re.fullmatch(r"\.L\d+:", line)}
    pools: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    fixed = set()
    for number, line in enumerate(lines):
        if use := POOL_USE.match(line):
            label = labels[use[3]]
            pools[label][label + 1 + int(use[4] or 0) // WORD_SIZE].append(number)
            # Branches, jump tables and 64-bit literals rely on all that follows their label.
            if not re.fullmatch("ldr([a-z]{2})?", use[1]):
                fixed.add(label)
    return {label: words for label, words in pools.items() if label not in fixed}


def address_in(word: str) -> str:
    return word.removeprefix("\t.word\t")


def choose_sections(gains: Counter[str], sizes: Counter[str]) -> set[str]:
    chosen, room = set(), ROOM
    for section in sorted(gains, key=lambda section: sizes[section] / gains[section]):
        if sizes[section] <= room:
            chosen.add(section)
            room -= sizes[section]
    return chosen


def use_low_data(source: str) -> str:
    lines = source.split("\n")
    homes, sizes = constant_sections(lines)
    pools = find_pools(lines)
    targets = {word: section for words in pools.values() for word, loads in words.items()
               if len(loads) <= MOST_LOADS and (section := homes.get(address_in(lines[word]).split("+")[0]))}
    low = choose_sections(Counter(targets.values()), sizes)

    for label, words in pools.items():
        for word, loads in words.items():
            is_low = targets.get(word) in low
            for load in loads:
                _, opcode, operands = lines[load].split("\t")
                register = operands.split(",")[0]
                lines[load] = (f"\tmovw{opcode[3:]}\t{register}, #:lower16:{address_in(lines[word])}"
                               if is_low else f"\t{opcode}\t{register}, .Lword{word}")
            lines[word] = "" if is_low else f".Lword{word}:{lines[word]}"
        if not any(lines[word] for word in words) and lines[label - 1] == "\t.align\t2":
            lines[label - 1] = ""
    for number, directive in enumerate(map(SECTION.match, lines)):
        if directive and directive[1] in low:
            lines[number] = lines[number].replace(".rodata.", ".low_data.", 1)
    return "\n".join(lines)
