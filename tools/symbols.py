"""Read the functions and data objects of a firmware image."""

from pathlib import Path
from typing import NamedTuple

from elftools.elf.elffile import ELFFile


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
