"""Show a firmware's flash and RAM by component, and fail if it is over its profile's budget.

Code that was inlined counts towards the function that it landed in. Messages and other string literals have
no symbol, so they share one row.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

from elftools.elf.elffile import ELFFile

from tools.outline import ROUTINE_PREFIX
from tools.symbols import memory_region, read_symbols, source_files

FLASH_BUDGETS = {"full": 384 << 10, "small": 232 << 10, "tiny": 112 << 10}
RAM_SECTIONS = {".stack": "C stack", ".handler_stack": "interrupt stack", ".heap": "heap and fixed tables"}


def component_of(file: str, by_file: bool) -> str:
    if not file:
        return "libc, libm and soft float"
    if file.startswith("build/"):
        return "generated: static strings"
    return file if by_file else "/".join(file.split("/")[:2 if file.startswith("runtime/") else 1])


def profile_of(firmware: Path) -> str:
    settings = firmware.with_name("compile.settings").read_text()
    return next((name for name in FLASH_BUDGETS if f"-DIDEM_PROFILE_{name.upper()}" in settings), "full")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board")
    parser.add_argument("firmware", type=Path)
    parser.add_argument("--files", action="store_true", help="a row for each source file")
    args = parser.parse_args()

    flash: Counter[str] = Counter()
    ram: Counter[str] = Counter()
    flash_addresses = memory_region(args.board, "FLASH")
    for symbol, file in source_files(args.firmware, read_symbols(args.firmware)).items():
        is_shared = symbol.name.startswith(ROUTINE_PREFIX)
        component = "shared runs of instructions" if is_shared else component_of(file, args.files)
        (flash if symbol.address in flash_addresses else ram)[component] += symbol.size

    flash_total = args.firmware.with_suffix(".bin").stat().st_size
    flash["string literals and padding"] = flash_total - flash.total()
    with args.firmware.open("rb") as image:
        sizes = {section.name: section["sh_size"] for section in ELFFile(image).iter_sections()}
    ram["string literals and padding"] = sizes.get(".data", 0) + sizes[".bss"] - ram.total()
    ram.update({label: sizes[section] for section, label in RAM_SECTIONS.items()})

    print(f"{'bytes':44}{'flash':>9}{'RAM':>9}")
    for name in sorted(flash | ram, key=lambda name: -flash[name]):
        print(f"{name:44}" + "".join(f"{size:9,}" if size else " " * 9 for size in (flash[name], ram[name])))
    print(f"{'total':44}{flash_total:9,}{ram.total():9,}")

    if f"{args.board}/library.c" in args.firmware.with_name("sources.settings").read_text():
        print("The library is frozen, which spends flash to save RAM. The budget is for LIBRARY=packed.")
        return 0
    profile = profile_of(args.firmware)
    spare = FLASH_BUDGETS[profile] - flash_total
    print(f"Flash is {abs(spare):,} bytes {'under' if spare >= 0 else 'OVER'} "
          f"the {FLASH_BUDGETS[profile] >> 10} KB budget of the {profile} profile.")
    return int(spare < 0)


if __name__ == "__main__":
    sys.exit(main())
