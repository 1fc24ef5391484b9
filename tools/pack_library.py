"""Compress library modules into C, to be compiled on import; runtime/modules/import/packed.h has the format.

Usage: python -m tools.pack_library FOLDER OUTPUT.c [FILE]...

Without files the tables are empty, and the freezer must supply the library.
"""

import ast
import math
import struct
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from tools.minify import minify

PHRASE_BITS = 11
LEAF = (1 << PHRASE_BITS) - 1
MARKS = "\n .(),:=\""
CONTEXTS = len(MARKS) + 2
LEAST_COPY, COPY_GROUPS, COPY_LENGTHS = 4, 8, 4
MOST_WEIGHT = 255
PART_SIZE = 2000  # about; a function's first call expands one part
NEXT_PART = "+"
NOTHING_FROZEN = "const struct idem_frozen idem_library = { .modules = (const idem_code *const[]){ NULL } };"

# A pair that few modules have is better left to copies.
LEAST_USES, LEAST_MODULES = 6, 3
PAIRS_PER_ROUND = 48
COPY_BITS = 7  # about what a copy costs besides its source

Piece = str | tuple[int, int]  # a phrase, or the length and the source of a copy
Phrases = dict[str, tuple[str, ...]]  # each with the two that make it, or none if it is one byte


def best_pairs(texts: list[str]) -> list[str]:
    """The commonest pairs, such that replacing one does not break up another."""
    uses: Counter[str] = Counter()
    modules: Counter[str] = Counter()
    for text in texts:
        pairs = list(map(str.__add__, text, text[1:]))
        uses.update(pairs)
        modules.update(set(pairs))
    chosen: list[str] = []
    for pair, count in uses.most_common():
        if count < LEAST_USES or len(chosen) == PAIRS_PER_ROUND:
            break
        if modules[pair] >= LEAST_MODULES and not any(pair[0] == other[1] or pair[1] == other[0]
                                                      for other in chosen):
            chosen.append(pair)
    return chosen


def find_phrases(texts: list[str]) -> tuple[Phrases, Counter[str]]:
    """Join common pairs again and again. Meanwhile a phrase is held as the character with its number."""
    spellings = [chr(byte) for byte in range(256)]
    phrases: Phrases = dict.fromkeys(sorted(set("".join(texts))), ())
    while pairs := best_pairs(texts)[:LEAF - len(phrases)]:
        for pair in pairs:
            texts = [text.replace(pair, chr(len(spellings))) for text in texts]
            parts = tuple(spellings[ord(part)] for part in pair)
            spellings.append("".join(parts))
            phrases.setdefault(spellings[-1], parts)
    return phrases, Counter(spellings[ord(phrase)] for phrase in "".join(texts))


def longest_copies(text: str) -> list[tuple[int, int]]:
    """For each position, the length and the source of the longest earlier match."""
    copies, length, source = [], 0, 0
    for position in range(len(text)):
        length, source = max(length - 1, LEAST_COPY - 1), source + 1  # what is left of the last match
        while (length < min(LEAST_COPY + COPY_GROUPS * COPY_LENGTHS - 1, len(text) - position)
               and (found := text.find(text[position:position + length + 1], 0, position)) >= 0):
            length, source = length + 1, found
        copies.append((length, source))
    return copies


def cheapest_pieces(text: str, costs: dict[str, float], starts: set[str]) -> list[Piece]:
    """`starts` has every beginning of a phrase."""
    copies = longest_copies(text)
    # For each position: the cost of the rest, and the end of the next piece, and that piece.
    best: list[tuple[float, int, Piece]] = [(0, 0, "")] * (len(text) + 1)
    for position in reversed(range(len(text))):
        longest, source = copies[position]
        choices: list[tuple[float, int, Piece]] = [
            (best[end][0] + COPY_BITS + math.log2(position), end, (end - position, source))
            for end in range(position + LEAST_COPY, position + longest + 1)]
        end = position + 1
        while end <= len(text) and (phrase := text[position:end]) in starts:
            if phrase in costs:
                choices.append((best[end][0] + costs[phrase], end, phrase))
            end += 1
        best[position] = min(choices, key=lambda choice: choice[0])
    pieces, position = [], 0
    while position < len(text):
        _, position, piece = best[position]
        pieces.append(piece)
    return pieces


def split(texts: list[str], uses: Counter[str]) -> tuple[list[list[Piece]], Counter[str]]:
    """Each text in pieces, given how often each phrase was used before; and how often it is now."""
    total = uses.total() + 1
    costs = {phrase: math.log2(total / uses[phrase]) for phrase in uses if uses[phrase] >= LEAST_USES - 1}
    costs = dict.fromkeys("".join(texts), math.log2(total)) | costs
    starts = {phrase[:end + 1] for phrase in costs for end in range(len(phrase))}
    modules = [cheapest_pieces(text, costs, starts) for text in texts]
    return modules, Counter(piece for pieces in modules for piece in pieces if isinstance(piece, str))


def context_of(character: str) -> int:
    return MARKS.index(character) if character in MARKS else len(MARKS) + (character >= "@")


def group_phrases(phrases: Phrases, uses: Counter[str]) -> list[list[str]]:
    """By how they start and how common they are. The last group has those that are only parts of others."""
    groups = defaultdict(list)
    for phrase, count in sorted(uses.items()):
        groups[context_of(phrase[0]), round(math.log(max(count, LEAST_USES), 3))].append(phrase)
    needed = list(uses)
    for phrase in needed:
        needed += phrases[phrase]
    return [*groups.values(), sorted(set(needed) - set(uses))]


def choices_in(text: str, pieces: list[Piece], places: dict[str, tuple[int, int, int]]
               ) -> Iterator[tuple[int, int, list[tuple[int, int]]]]:
    """For each piece its context, its group, and its even choices: which one, and among how many."""
    position = 0
    for piece in pieces:
        context = context_of(text[position - 1]) if position else 0
        if isinstance(piece, str):
            group, index, count = places[piece]
            yield context, group, [(index, count)]
        else:
            group, index = divmod(piece[0] - LEAST_COPY, COPY_LENGTHS)
            yield context, group, [(index, COPY_LENGTHS), (piece[1], position)]
        position += len(piece) if isinstance(piece, str) else piece[0]


def range_code(intervals: Iterable[tuple[int, int, int]]) -> bytes:
    """Each interval is a start, a size and a total. """
    low, width, size = 0, 1, 0
    for start, extent, total in intervals:
        while width < 1 << 24:
            low, width, size = low << 8, width << 8, size + 1
        width //= total
        low += start * width
        width *= extent
    return low.to_bytes(size, "big")


def compress(texts: list[str]) -> tuple[bytes, list[int], list[list[int]], list[bytes]]:
    """The table of phrases, the sizes of the groups, their weights in each context, and each text's code."""
    phrases, uses = find_phrases(texts)
    modules, uses = split(texts, split(texts, uses)[1])
    *groups, parts = group_phrases(phrases, uses)
    places = {phrase: (number, index, len(group))
              for number, group in enumerate(groups, COPY_GROUPS) for index, phrase in enumerate(group)}
    choices = [list(choices_in(text, pieces, places)) for text, pieces in zip(texts, modules)]
    counts = Counter((context, group) for module in choices for context, group, _ in module)
    rows = [[counts[context, group] for group in range(COPY_GROUPS + len(groups))]
            for context in range(CONTEXTS)]
    weights = [[-(-count * MOST_WEIGHT // max(*row, 1)) for count in row] for row in rows]

    def intervals(module: list[tuple[int, int, list[tuple[int, int]]]]) -> Iterator[tuple[int, int, int]]:
        for context, group, even in module:
            yield sum(weights[context][:group]), weights[context][group], sum(weights[context])
            yield from ((index, 1, count) for index, count in even)

    numbers = {phrase: number for number, phrase in enumerate([*places, *parts])}
    fields = [field for phrase in numbers
              for field in [numbers[part] for part in phrases[phrase]] or (ord(phrase), LEAF)]
    table = sum(field << PHRASE_BITS * place for place, field in enumerate(fields))
    return (table.to_bytes(len(fields) * PHRASE_BITS // 8 + 3, "little"),
            [COPY_LENGTHS] * COPY_GROUPS + [len(group) for group in groups], weights,
            [range_code(intervals(module)) for module in choices])


def parts_of(text: str) -> list[str]:
    """Cut a module into parts of like size, only between statements of the module or of its classes."""
    statements = ast.parse(text.encode("latin-1")).body
    statements += [inner for outer in statements if isinstance(outer, ast.ClassDef) for inner in outer.body]
    offsets = [0, *(index + 1 for index, character in enumerate(text) if character == "\n")]
    starts = [offsets[min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])]) - 1]
              for statement in statements]
    count = math.ceil(len(text) / PART_SIZE)
    nearest = [min((abs(start - index * len(text) / count), start) for start in starts)[1]
               for index in range(1, count)]
    cuts = sorted({0, *nearest, len(text)})
    return [text[start:end] for start, end in zip(cuts, cuts[1:])]


def array(declaration: str, values: list[int] | bytes) -> str:
    rows = ("".join(f"{value}," for value in values[i:i + 24]) for i in range(0, len(values), 24))
    return "\n    ".join([f"const {declaration}[] = {{", *rows]) + "\n};"


def main() -> None:
    folder, output, *files = sys.argv[1:]
    parts = [(NEXT_PART if index else file, text) for file in files
             for index, text in enumerate(parts_of(minify(Path(folder, file)).decode("latin-1")))]
    table, sizes, weights, codes = compress([text for _, text in parts])
    entries = b"".join(name.encode() + struct.pack("<xHHB", len(text), len(code), text.count("\n")) + code
                       for (name, text), code in zip(parts, codes))
    Path(output).write_text("\n".join([
        "/* Generated by tools/pack_library.py. */",
        '#include "modules/import/frozen.h"',
        '#include "modules/import/packed.h"',
        NOTHING_FROZEN if files else "",
        f"_Static_assert(PHRASE_BITS == {PHRASE_BITS} && LEAST_COPY == {LEAST_COPY} && "
        f'COPY_GROUPS == {COPY_GROUPS}, "another format");',
        array("uint8_t idem_packed_modules", entries + b"\0"),
        array("uint8_t idem_packed_phrases", table),
        array("uint16_t idem_packed_group_sizes", sizes),
        array("uint8_t idem_packed_weights", sum(weights, [])),
        f"const size_t idem_packed_group_count = {len(sizes)};", "",
    ]))


if __name__ == "__main__":
    main()
