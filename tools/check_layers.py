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
# The includes that go the other way: for the start of a header's path, those of the sources that may use it.
UPWARD = {
    # Freeing and collecting must know what objects hold. A spent budget or stack raises.
    "object/": ("memory/release.c", "memory/collector.c", "core/budget.c", "core/stack.c"),
    "object/exceptions/exception.h": ("memory/heap.c",),  # a refused allocation raises
    "memory/collector.h": ("core/budget.c",),  # a wanted collection waits for a safe point
    # Special methods, and the calls of functions, are Python.
    "vm/vm.h": ("object/classes/class_new.c", "object/classes/instance.c", "object/classes/slot.c",
                "object/classes/super.c", "object/functions/bound_method.c", "object/functions/function.c",
                "object/operations/call.c"),
    # The language names `builtins` and `sys`, imports, and prints errors.
    "modules/table.h": ("object/classes/cache.c", "object/exceptions/traceback_print.c",
                        "object/functions/module.c", "vm/intrinsics.c", "vm/step.c"),
    "modules/import/import.h": ("object/functions/library.c", "vm/intrinsics.c"),
    "modules/stream.h": ("object/exceptions/traceback_print.c", "vm/intrinsics.c", "compiler/syntax_error.c"),
    # Library code is compiled when it is called, and shed when memory is short.
    "modules/import/deferred.h": ("memory/collector.c", "object/functions/function.c", "vm/call.c"),
    "modules/import/frozen.h": ("object/text/intern.c",),  # a frozen image has interned strings
}
DEFINITION = re.compile(r"^(?!static|extern|typedef)\w[\w *(]*?\b(idem_\w+)(?:[(\[]|\)$| =)", re.MULTILINE)
COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)


def is_in_order(user: Path, used: Path) -> bool:
    """Both are relative to runtime/."""
    folders = user.parts[0], used.parts[0]
    return "include" in folders or RUNTIME_ORDER.index(folders[1]) <= RUNTIME_ORDER.index(folders[0])


def is_excepted(source: Path, header: Path) -> bool:
    return any(header.as_posix().startswith(start) and source.as_posix() in sources
               for start, sources in UPWARD.items())


def is_allowed(layer: str, source: Path, bracket: str, header: str) -> bool:
    if layer == "runtime" and header.startswith("generated_"):
        return True
    if bracket == "<":
        return header in RUNTIME_MAY_USE if layer == "runtime" else ".." not in header
    folders = [source.parent, *(ROOT / folder for folder in SEARCH_PATHS[layer])]
    found = [(folder / header).resolve() for folder in folders if (folder / header).is_file()]
    if not found or not found[0].is_relative_to(ROOT / layer):
        return False
    user, used = source.relative_to(ROOT / layer), found[0].relative_to(ROOT / layer)
    return layer == "hal" or is_in_order(user, used) or is_excepted(user, used)


def misplaced_declarations(texts: dict[Path, str]) -> Iterator[str]:
    """A header could hide a call upwards by declaring what a later folder defines. Only core/ may."""
    homes = {name: path for path, text in texts.items() if path.suffix == ".c"
             for name in DEFINITION.findall(text)}
    for path, text in texts.items():
        if path.suffix == ".h" and path.parts[0] != "core":
            for name in sorted(set(re.findall(r"idem_\w+", COMMENT.sub("", text))) & set(homes)):
                if not is_in_order(path, homes[name]):
                    yield f"runtime/{path} may not name {name}, which runtime/{homes[name]} defines"


def violations() -> Iterator[str]:
    for layer in SEARCH_PATHS:
        for source in sorted((ROOT / layer).rglob("*.[chS]")) + sorted((ROOT / layer).rglob("*.inc")):
            for bracket, header in INCLUDE.findall(source.read_text("utf-8")):
                if not is_allowed(layer, source, bracket, header):
                    yield f"{source.relative_to(ROOT)} may not include {header}"
    runtime = ROOT / "runtime"
    yield from misplaced_declarations({path.relative_to(runtime): path.read_text("utf-8")
                                       for path in sorted(runtime.rglob("*.[ch]"))})


if __name__ == "__main__":
    sys.exit("\n".join(violations()) or 0)
