"""Read the functions and data objects of a firmware image."""

import re
from pathlib import Path
from typing import NamedTuple

from elftools.dwarf.compileunit import CompileUnit
from elftools.dwarf.die import DIE
from elftools.elf.elffile import ELFFile

from tools.board import ROOT, board_setting

DW_OP_ADDR = 3
MERGED_UNIT = "<artificial>"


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
    function and variable there points back to its entry in the unit in which it was written.
    """
    files: dict[int, str] = {}
    with image.open("rb") as file:
        units = [unit for unit in ELFFile(file).get_dwarf_info().iter_CUs() if is_ours(unit)]
        is_merged = any(unit_name(unit) == MERGED_UNIT for unit in units)
        for unit in units:
            # Once merged, the original units hold no addresses, and reading them would take seconds.
            has_code = "DW_AT_low_pc" in unit.get_top_DIE().attributes
            if not is_merged or has_code or unit_name(unit) == MERGED_UNIT:
                files.update((address, defining_file(entry)) for entry in unit.iter_DIEs()
                             if (address := address_of(entry)))
    return {symbol: files.get(symbol.address, "") for symbol in symbols}


def unit_name(unit: CompileUnit) -> str:
    name = unit.get_top_DIE().attributes.get("DW_AT_name")
    return str(name.value.decode()) if name else ""


def is_ours(unit: CompileUnit) -> bool:
    return unit_name(unit).startswith((MERGED_UNIT, "runtime/", "hal/", "firmware/", "build/"))


def address_of(entry: DIE) -> int | None:
    if entry.tag == "DW_TAG_subprogram" and "DW_AT_low_pc" in entry.attributes:
        return int(entry.attributes["DW_AT_low_pc"].value)
    if entry.tag == "DW_TAG_variable" and "DW_AT_location" in entry.attributes:
        expression = entry.attributes["DW_AT_location"].value
        if isinstance(expression, list) and len(expression) == 5 and expression[0] == DW_OP_ADDR:
            return int.from_bytes(bytes(expression[1:]), "little")
    return None


def defining_file(entry: DIE) -> str:
    while "DW_AT_abstract_origin" in entry.attributes:
        entry = entry.get_DIE_from_attribute("DW_AT_abstract_origin")
    return unit_name(entry.cu)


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
