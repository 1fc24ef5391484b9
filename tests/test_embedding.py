"""The C API: its tests in tests/api, its header, its tutorial and its examples. See make/examples.mk."""

import re
import shutil
import subprocess

import pytest

from conftest import HOST_COMMAND
from tools.board import ROOT

BOARD = "mps2-an385"
HEADER_USE = """#include "idem.h"
static idem_value f(idem_vm *vm, const idem_value *a, size_t n) { return n ? a[0] : idem_make_dict(vm); }
static const idem_entry members[] = { IDEM_METHOD("m", f, 0, 1), IDEM_PROPERTY("p", f, NULL), IDEM_END };
static const idem_native_class c = { members, 4, NULL };
static const idem_entry entries[] = { IDEM_FUNCTION("f", f, 0, IDEM_ANY_COUNT), IDEM_INT("i", 1),
    IDEM_FLOAT("x", 1), IDEM_STR("s", "s"), IDEM_CLASS("C", &c), IDEM_END };
const idem_entry modules[] = { IDEM_MODULE("m", entries), IDEM_END };
idem_status offer(idem_vm *vm) { return idem_set_modules(vm, modules); }
"""


def run_program(name):
    done = subprocess.run([HOST_COMMAND.with_name(name)], capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_api_on_host():
    assert run_program("api").endswith("failed: 0\n")


@pytest.mark.parametrize("image", ["api.elf", "api_m0_small.elf"])
def test_api_on_board(boot, image):
    machine, output = boot(BOARD, image, timeout=240), b""
    for _ in range(4):
        output += machine.read_until(b"send Ctrl-C")
        machine.write(b"\x03")
    rest, status = machine.read_to_exit()
    assert status == 0 and rest.endswith("failed: 0\n"), output.decode() + rest


@pytest.mark.parametrize("language, standard", [("c", "c99"), ("c++", "c++11")])
def test_header_stands_alone(tmp_path, language, standard):
    shutil.copy(ROOT / "runtime/include/idem.h", tmp_path)
    subprocess.run(["arm-none-eabi-gcc", "-x", language, f"-std={standard}", "-pedantic", "-Wall", "-Wextra",
                    "-Werror", "-fsyntax-only", "-"], input=HEADER_USE, text=True, cwd=tmp_path, check=True)


def test_library_has_no_writable_globals_and_no_allocator():
    library = ROOT / "build/package/cortex-m3-soft-full/stage/lib/libidem.a"
    listing = subprocess.run(["arm-none-eabi-nm", library], capture_output=True, text=True, check=True).stdout
    assert " T idem_open\n" in listing
    forbidden = r" [bBdDC] \S+| U (?:_?(?:malloc|calloc|realloc|free)\w*|\w*jmp)$"
    assert re.findall(forbidden, listing, re.MULTILINE) == []


def test_tutorial_prints_what_it_says():
    promised = re.search(r"```text\n(.*?)```", (ROOT / "docs/embedding.md").read_text(), re.DOTALL)
    assert run_program("tutorial") == promised[1]


def test_minimal_example(boot):
    assert boot(BOARD, "minimal.elf").read_to_exit() == ("Hello from Python: 285\n", 0)


@pytest.mark.parametrize("name", [BOARD, "netduinoplus2"])  # the second has an FPU to switch
def test_two_instances_share_time(boot, name):
    lines = [f"{task} stage {stage}: {2000 * (stage + 1) * len(task)}\n"
             for stage in range(3) for task in ("ant", "beetle")]
    assert boot(name, "two_instances.elf").read_to_exit() == ("".join(lines), 0)


def settles_near(machine, degrees):
    for _ in range(12):
        machine.read_until(b"temperature ")
        if abs(int(machine.read_until(b"\n")) - degrees) <= 1:
            return True
    return False


def test_thermostat_keeps_its_period(boot):
    machine = boot(BOARD, "thermostat.elf")
    assert settles_near(machine, 20)
    for body, outcome, degrees in [
        ("return t < 30", b"policy loaded", 30),
        ("while True: pass", b"script too slow", 10),
        ("return t < 25", b"policy loaded", 25),
        ("return 1 / 0", b"ZeroDivisionError", 10),
        ("return min(range(1 << 40))", b"script too slow", 10),
        ("import time; time.sleep(60)", b"script too slow", 10),
        ("return policy(t)", b"Error", 10),
        ("import gc", b"ModuleNotFoundError", 10),
        ("return t <", b"SyntaxError", 10),
        ("return sorted([t, 15], key=float)[0] == t", b"policy loaded", 15),
    ]:
        machine.write(f"def policy(t):\n    {body}\n\x04".encode())
        machine.read_until(outcome)
        assert settles_near(machine, degrees), body
    machine.write(b"\x04")
    output, status = machine.read_to_exit()
    assert status == 0 and int(re.search(r"worst jitter (\d+) us", output)[1]) < 100, output
