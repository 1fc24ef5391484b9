"""What the firmware images prove: static objects lie in flash, and the runtime has no RAM of its own."""

import re
import struct

import pytest
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile

from conftest import ALL_BOARDS, BUILD
from tools.board import board_setting
from tools.size import FLASH_BUDGETS
from tools.symbols import memory_region, read_symbols, source_files

LIBM_VARIABLE = "__fdlib_version"
IMMORTAL = 1 << 31
STATIC_OBJECTS = {
    "idem_small_ints", "idem_bools", "idem_none", "idem_ellipsis", "idem_not_implemented", "idem_empty_str",
    "idem_empty_bytes", "idem_empty_tuple", "idem_latin1_strs", "idem_single_bytes", "idem_int_type",
    "idem_type_error", "idem_builtins_module", "idem_name_append",
}

pytestmark = pytest.mark.parametrize("name", ALL_BOARDS)


def contents(image, symbol):
    with image.open("rb") as file:
        section = ELFFile(file).get_section_by_name(symbol.section)
        return section.data()[symbol.address - section["sh_addr"]:][:symbol.size]


def data_symbols(name):
    return [symbol for symbol in read_symbols(BUILD / name / "idem.elf") if not symbol.is_function]


def test_static_objects_lie_in_flash(name):
    flash = memory_region(name, "FLASH")
    symbols = data_symbols(name)
    assert STATIC_OBJECTS <= {symbol.name for symbol in symbols}
    for symbol in symbols:
        if symbol.address not in flash:
            # Every static object starts with the immortal bit, so none can be among the zeroed variables.
            assert symbol.section == ".bss" or symbol.name == LIBM_VARIABLE, symbol
            assert not symbol.name.startswith("idem_"), symbol


def test_start_up_copies_no_object_to_ram(name):
    with (BUILD / name / "idem.elf").open("rb") as file:
        copied = [section["sh_size"] for section in ELFFile(file).iter_sections()
                  if section["sh_flags"] & SH_FLAGS.SHF_WRITE and section["sh_type"] != "SHT_NOBITS"]
    assert sum(copied) <= 4  # LIBM_VARIABLE


def test_small_ints_are_one_immortal_array(name):
    array = next(symbol for symbol in data_symbols(name) if symbol.name == "idem_small_ints")
    headers, values = zip(*struct.iter_unpack("<Ii", contents(BUILD / name / "idem.elf", array)))
    assert values == tuple(range(-5, 257))
    assert all(header & IMMORTAL for header in headers)


def test_runtime_has_no_writable_data(name):
    variables = [symbol for symbol in data_symbols(name) if symbol.address in memory_region(name, "RAM")]
    files = source_files(BUILD / name / "idem.elf", variables)
    assert any(file.startswith("hal/") for file in files.values())
    assert not [symbol.name for symbol, file in files.items() if file.startswith("runtime/")]


def test_no_malloc_longjmp_or_stdio_is_linked(name):
    banned = re.compile(r"_*(malloc|sbrk|longjmp|\w*printf|strtod|dtoa|impure_data)(_r)?")
    assert not [symbol for symbol in read_symbols(BUILD / name / "idem.elf") if banned.fullmatch(symbol.name)]


def test_flash_budget(name):
    if board_setting(name, "LIBRARY") == "frozen":
        pytest.skip("the budget is for the packed library")
    assert (BUILD / name / "idem.bin").stat().st_size <= FLASH_BUDGETS[board_setting(name, "PROFILE")]
