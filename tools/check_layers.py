"""Check that includes run one way.

Firmware uses runtime and hal, and those two do not know each other. Within the runtime, a folder uses only
those before it in RUNTIME_ORDER.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from tools.board import ROOT

INCLUDE = re.compile(r'^\s*#\s*include\s*([<"])(.+?)[>"]', re.MULTILINE)
SEARCH_PATHS = {"runtime": ["runtime", "runtime/include"], "hal": ["hal"]}
# The runtime takes only these from the C library, so that it drops into any firmware.
RUNTIME_MAY_USE = {
    "float.h", "limits.h", "math.h", "stdalign.h", "stdarg.h", "stdbool.h", "stddef.h", "stdint.h",
    "string.h", "ucontext.h", "sanitizer/asan_interface.h",
}
RUNTIME_ORDER = ["core", "memory", "object", "vm", "compiler", "modules", "api"]
# The includes that go the other way: which sources may use which headers, both by how their paths start.
UPWARD = [
    ("memory/heap.c", "object/exceptions/exception.h"),  # a refused allocation raises
    ("memory/release.c", "object/"),  # freeing and collecting must know what objects hold
    ("memory/collector.c", "object/"),
    ("object/", "vm/vm.h"),  # special methods are Python
    ("object/functions/code.c", "vm/decode.h"),
]


def is_in_order(source: str, header: str) -> bool:
    user, used = source.partition("/")[0], header.partition("/")[0]
    return (not {user, used} <= set(RUNTIME_ORDER) or RUNTIME_ORDER.index(used) <= RUNTIME_ORDER.index(user)
            or any(source.startswith(sources) and header.startswith(headers) for sources, headers in UPWARD))


def is_inside(layer: str, source: Path, header: str) -> bool:
    folders = [source.parent, *(ROOT / folder for folder in SEARCH_PATHS[layer])]
    found = [(folder / header).resolve() for folder in folders if (folder / header).is_file()]
    return bool(found) and found[0].is_relative_to(ROOT / layer)


def is_allowed(layer: str, source: Path, bracket: str, header: str) -> bool:
    if layer == "runtime" and header.startswith("generated_"):
        return True
    if bracket == "<":
        return layer != "runtime" or header in RUNTIME_MAY_USE
    name = source.relative_to(ROOT / layer).as_posix()
    return is_inside(layer, source, header) and is_in_order(name, header)


def violations() -> Iterator[str]:
    for layer in SEARCH_PATHS:
        for source in sorted((ROOT / layer).rglob("*.[chS]")) + sorted((ROOT / layer).rglob("*.inc")):
            for bracket, header in INCLUDE.findall(source.read_text("utf-8")):
                if not is_allowed(layer, source, bracket, header):
                    yield f"{source.relative_to(ROOT)} may not include {header}"


if __name__ == "__main__":
    sys.exit("\n".join(violations()) or 0)
