"""Read the functions and data objects of a firmware image."""

import re
import subprocess
from pathlib import Path
from typing import NamedTuple

from elftools.elf.elffile import ELFFile

from tools.board import ROOT, board_setting

OUR_UNITS = "<artificial>", "runtime/", "hal/", "firmware/", "build/"
DEBUG_ENTRY = re.compile(r"><(\w+)>: .*\(DW_TAG_(compile_unit|subprogram|variable)\)\n((?:    .*\n)*)")
ORIGIN = re.compile(r"DW_AT_abstract_origin: <0x(\w+)>")
ADDRESS = re.compile(r"(?:DW_AT_low_pc +: 0x|DW_AT_location +: 5 byte block: .*DW_OP_addr: )(\w+)")


class Symbol(NamedTuple):
    address: int
    size: int
    name: str
    is_function: bool
    section: str


def read_symbols(image: Path) -> list[Symbol]:
    """In address order, with one name for each address."""
    found = {}
    with image.open("rb") as file:
        elf = ELFFile(file)
        sections = [section.name for section in elf.iter_sections()]
        for entry in elf.get_section_by_name(".symtab").iter_symbols():
            kind = entry["st_info"]["type"]
            if kind in ("STT_FUNC", "STT_OBJECT") and entry["st_size"] and isinstance(entry["st_shndx"], int):
                is_function = kind == "STT_FUNC"
                address = entry["st_value"] & ~is_function  # Bit 0 marks Thumb code.
                found[address] = Symbol(address, entry["st_size"], entry.name, is_function,
                                        sections[entry["st_shndx"]])
    return sorted(found.values())


def source_files(image: Path, symbols: list[Symbol]) -> dict[Symbol, str]:
    """Where each symbol was defined, relative to the project; "" for those of the toolchain's libraries.

    Link-time optimisation merges the object files, so this asks the debugging information instead: each
    function and variable there points back to its entry in the unit in which it was written. pyelftools
    would take five times as long as readelf to read that.
    """
    dump = subprocess.run(["arm-none-eabi-readelf", "--debug-dump=info", image], check=True,
                          capture_output=True, text=True, errors="replace").stdout
    unit, units, origins, entries = "", {}, {}, {}
    for offset, tag, attributes in DEBUG_ENTRY.findall(dump):
        if tag == "compile_unit":
            name = re.search(r"DW_AT_name .*: (.*)", attributes)
            unit = name[1] if name and name[1].startswith(OUR_UNITS) else ""
        elif unit:
            units[offset] = unit
            if origin := ORIGIN.search(attributes):
                origins[offset] = origin[1]
            if address := ADDRESS.search(attributes):
                entries[int(address[1], 16)] = offset

    def file_of(offset: str) -> str:
        return file_of(origins[offset]) if offset in origins else units.get(offset, "")

    return {symbol: file_of(entries.get(symbol.address, "")) for symbol in symbols}


def parse_size(text: str) -> int:
    """A number as the linker writes it, such as 0x400 or 16K."""
    return int(text.rstrip("KM"), 0) << {"K": 10, "M": 20}.get(text[-1], 0)


def memory_region(board: str, name: str) -> range:
    """The addresses of FLASH or RAM in the board's memory map."""
    board = board_setting(board, "SAME_CHIP_AS") or board
    match = re.search(rf"{name} .*ORIGIN = (\w+), LENGTH = (\w+)", (ROOT / f"linker/{board}.ld").read_text())
    assert match
    origin, length = map(parse_size, match.groups())
    return range(origin, origin + length)
