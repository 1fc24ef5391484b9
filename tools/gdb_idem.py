"""Teaches gdb about Idem: `print` shows an idem_value as Python would, and `py-bt` lists the Python calls.

It only reads memory, so it works after a fault too. Load it with `gdb -x tools/gdb_idem.py`.
"""

from collections.abc import Callable

import gdb

MOST_ITEMS, DEEPEST = 20, 3
KIND_MASK, BIG_INT_NEGATIVE = 0x3F, 1 << 10
SINGLETONS = {"NONE": "None", "ELLIPSIS": "...", "NOT_IMPLEMENTED": "NotImplemented", "UNBOUND": "<unbound>"}


def view(pointer: gdb.Value, structure: str) -> gdb.Value:
    return pointer.cast(gdb.lookup_type(structure).pointer())


def kind_of(value: gdb.Value) -> str:
    number = int(view(value, "idem_object")["header"]) & KIND_MASK
    kinds = [field for field in gdb.lookup_type("idem_kind").fields() if field.enumval == number]
    return str(kinds[0].name).removeprefix("KIND_") if kinds else "DAMAGED"


def read_bytes(address: gdb.Value, size: gdb.Value | int) -> bytes:
    return bytes(gdb.selected_inferior().read_memory(int(address), min(int(size), 1 << 16)) if size else b"")


def bytes_of(value: gdb.Value) -> bytes:
    text = view(value, "idem_str")
    return read_bytes(text["data"].address, text["size"])


def text_of(value: gdb.Value) -> str:
    return bytes_of(value).decode(errors="replace")


def big_int_of(value: gdb.Value) -> int:
    number = view(value, "idem_big_int")
    magnitude = int.from_bytes(read_bytes(number["digits"].address, 4 * number["count"]), "little")
    return -magnitude if int(number["head"]["header"]) & BIG_INT_NEGATIVE else magnitude


def join(count: gdb.Value, depth: int, item: Callable[[int], str]) -> str:
    shown = min(int(count), MOST_ITEMS if depth < DEEPEST else 0)
    return ", ".join(filter(None, [*map(item, range(shown)), "..." if shown < count else ""]))


def describe_items(value: gdb.Value, structure: str, depth: int) -> str:
    sequence = view(value, structure)
    return join(sequence["count"], depth, lambda index: describe(sequence["items"][index], depth + 1))


def describe_entry(entry: gdb.Value, depth: int) -> str:
    return f"{describe(entry['key'], depth)}: {describe(entry['value'], depth)}" if entry["key"] else ""


def describe(value: gdb.Value, depth: int = 0) -> str:
    if not value:
        return "NULL"
    match kind := kind_of(value):
        case "BOOL":
            return str(bool(view(value, "idem_int")["value"]))
        case "INT":
            return str(int(view(value, "idem_int")["value"]))
        case "BIG_INT":
            return str(big_int_of(value))
        case "FLOAT":
            return str(float(view(value, "idem_float")["value"]))
        case "STR":
            return repr(text_of(value))
        case "BYTES":
            return repr(bytes_of(value))
        case "TUPLE":
            comma = "," * int(view(value, "idem_tuple")["count"] == 1)
            return f"({describe_items(value, 'idem_tuple', depth)}{comma})"
        case "LIST":
            return f"[{describe_items(value, 'idem_list', depth)}]"
        case "DICT":
            table = view(value, "idem_dict")
            entries = table["entries"]
            return "{%s}" % join(table["used"], depth, lambda i: describe_entry(entries[i], depth + 1))
        case "TYPE":
            return f"<class {text_of(view(value, 'struct idem_type')['name'])}>"
        case "FUNCTION":
            return f"<function {text_of(view(value, 'idem_function')['code']['qualified_name'])}>"
        case "INSTANCE" | "EXCEPTION" | "GENERATOR" | "OTHER":
            return f"<{text_of(view(value, 'idem_typed')['type']['name'])} at {int(value):#x}>"
    return SINGLETONS.get(kind, f"<{kind.lower()} at {int(value):#x}>")


class ValuePrinter:
    def __init__(self, value: gdb.Value) -> None:
        self.value = value

    def to_string(self) -> str:
        try:
            return describe(self.value)
        except (gdb.error, ValueError):
            return f"<unreadable at {int(self.value):#x}>"


def find_printer(value: gdb.Value) -> ValuePrinter | None:
    bare = value.type.strip_typedefs()
    is_object = bare.code == gdb.TYPE_CODE_PTR and bare.target().strip_typedefs().tag == "idem_object"
    return ValuePrinter(value) if is_object and not value.is_optimized_out else None


def current_line(frame: gdb.Value) -> int:
    """As idem_code_line, at the frame_offset of runtime/vm/frame.h."""
    code = frame["function"]["code"]
    offset = max(int(frame["pc"] - code["bytecode"]) - 1, 0)
    table = read_bytes(code["bytecode"] + code["bytecode_size"] + 2 * code["free_count"], code["lines_size"])
    line = int(code["first_line"])
    for span, change in zip(table[::2], table[1::2]):
        if span > offset:
            break
        offset -= span
        line += change - 256 * (change > 127)
    return line


def find_instance(expression: str) -> gdb.Value:
    """The firmware's instance lies at the start of the heap; elsewhere, the user names it."""
    return view(gdb.parse_and_eval(expression or "&link_heap_start"), "struct idem_vm")


class Backtrace(gdb.Command):  # type: ignore[misc]
    """List the Python calls, innermost first, with their variables. Usage: py-bt [idem_vm pointer]

    The innermost line can lag behind while the dispatch loop is running."""

    def invoke(self, argument: str, from_tty: bool) -> None:
        frame = find_instance(argument)["frame"]
        if not frame:
            print("No Python code is running.")
        while frame:
            code = frame["function"]["code"]
            file, function = text_of(code["filename"]), text_of(code["name"])
            print(f'File "{file}", line {current_line(frame)}, in {function}')
            for index in range(int(code["local_count"]) if frame["caller"] else 0):
                name = code["constants"][int(code["constant_count"]) + index]
                print(f"    {text_of(name)} = {describe(frame['registers'][index], 1)}")
            frame = frame["caller"]


gdb.pretty_printers.append(find_printer)
Backtrace("py-bt", gdb.COMMAND_STACK)
