"""Projects outside the checkout, built against Idem in each way that it is offered, and frozen code in them.

Each test compiles a runtime, so together they cover the cores, the float ABIs and the profiles.
"""

import os
import shlex
import shutil
import subprocess
import tarfile

import pytest

from conftest import BUILD
from tools.board import COUNTING, ROOT, SEMIHOSTING, decode

GREETING = "Hello from flash 42 2.5\n"
LANGUAGE_TESTS = ["statements/finally_exits", "statements/with_exits", "scopes/closures", "match/patterns",
                  "expressions/displays", "expressions/templates", "functions/docstrings"]
CONSTANTS = ("(None, True, ..., -5, 257, -2**31, 2**100, -2**64, 0.1, -0.0, 5e-324, 1e999, 1 - 2j, '',"
             " 'é', 'Ω',"
             r" '*/??/\"\\\n\0', 'word', b'', b'\xff', b'\0a', (), ((1, 2), ('é' * 99 + 'z',)))")
CHECKS = f"""
import gc, sys
import tools.text, bare.inner
from tools import *
table = tools  # The generated C has a symbol for each name.
print(table.__package__, tools.text.__package__, shout('a'), bare.inner.__name__)
print(ascii({CONSTANTS}))
print(('é' * 99 + 'z')[gc.isenabled() + 98], 'abc'[gc.isenabled():], [x in {{None, (1, None), 'ab', 2.5}}
      for x in (None, tuple([1, None]), ''.join('ab'), 3)])
print(sys.intern('shout'[:len(bare.__name__)] + 't') is shout.__name__,
      eval("'append'") is list.append.__name__, sys._is_immortal(tools.text.TABLE),
      tools.text.TABLE is tools.TABLE, eval('tools.text.größe'))
gc.collect()
before = gc.mem_alloc()
import large
gc.collect()
print(gc.mem_alloc() - before <= 3000, large.TABLE[1999], large.f39(1))
"""

# The example has no clock. This one is the MPS2's timer, which counts down at 25 MHz.
CLOCK = """
static uint64_t read_clock(void *context)
{
    enum { CONTROL, VALUE, RELOAD };
    volatile uint32_t *timer = (volatile uint32_t *)0x40000000;
    (void)context;
    if (!timer[CONTROL]) {
        timer[RELOAD] = timer[VALUE] = UINT32_MAX;
        timer[CONTROL] = 1;
    }
    return ~timer[VALUE] / 25;
}
"""
WORK = """
class Tally:
    def add(self, amount):
        self.total += amount
def work():
    tally, weights = Tally(), {'light': 1, 'heavy': 1000}
    tally.total = 0
    for number in range(5000):
        tally.add(weights['heavy'] * len('word') + (0.5, 1.5)[number & 1])
    return tally.total
"""
RACE = f"""
import time, work
def duration(function):
    start = time.ticks_us()
    assert function() == 20005000
    return time.ticks_diff(time.ticks_us(), start)
compiled = {{}}
exec({WORK!r}, compiled)
print(duration(work.work), duration(compiled['work']))
"""

# The language tests that need nothing which the tiny profile lacks, in groups that fit its board.
TINY_LANGUAGE_TESTS = [
    ["functions/definitions", "generators/delegation", "int/boundaries", "iteration/protocols"],
    ["list/plain_slices", "operators/recursion", "scopes/closures", "scopes/private_names", "scopes/unbound"],
    ["statements/assertions", "statements/finally_exits", "statements/loops", "statements/release_order",
     "statements/with_exits"],
]

# What the tiny board has in a form of its own: errors, 64-bit division, and moving and searching memory.
TINY_CHECKS = """
for kind, attempt in ((TypeError, lambda: len(1)), (ValueError, lambda: int('x')),
                      (IndexError, lambda: [][0]),
                      (OverflowError, lambda: (256).to_bytes(1)), (KeyError, lambda: {}[1])):
    try:
        attempt()
        assert False
    except kind:
        pass
for x in (2**32, 2**63 - 1, 2**64 - 1, 10**30 + 7):
    for y in (1, 3, 2**32 - 1, 2**32 + 1, 2**63 + 1, x):
        assert x // y * y + x % y == x and 0 <= x % y < y
items = [1, 2, 3]
items.insert(0, 0)
del items[1]
assert items == [0, 2, 3] and 'a.b'.find('b') == 2 and 'ab' < 'b' and f'{x:032}' == '01' + '0' * 29 + '7'
"""


def run(*command, cwd=ROOT, **environment):
    done = subprocess.run(command, cwd=cwd, env=os.environ | environment, capture_output=True, text=True,
                          timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def emulate(machine, image):
    """Not through Board, since an outside project may use a machine that Idem has no description of."""
    done = subprocess.run(["qemu-system-arm", "-M", machine, "-kernel", image, "-display", "none",
                           "-monitor", "none", "-serial", "stdio", *COUNTING, *SEMIHOSTING],
                          stdin=subprocess.DEVNULL, capture_output=True, timeout=120)
    return decode(done.stdout), done.returncode


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


@pytest.fixture
def project(tmp_path):
    return shutil.copytree(ROOT / "package/example", tmp_path / "my project")


def build_with_cmake(project, flags, *options):
    run("cmake", "-B", "out", "-DCMAKE_TOOLCHAIN_FILE=toolchain.cmake", f"-DCMAKE_C_FLAGS={flags}", *options,
        cwd=project)
    run("cmake", "--build", "out", cwd=project)
    return project / "out/example.elf"


def build_with_pkg_config(project, prefix):
    def ask(*question):
        return run("pkg-config", *question, "idem", PKG_CONFIG_PATH=str(prefix / "lib/pkgconfig")).strip()

    profile, flags = ask("--variable=profile"), ask("--variable=cpu_flags").split()
    run(ask("--variable=freezer"), f"--profile={profile}", "scripts", "frozen.c", cwd=project)
    run("arm-none-eabi-gcc", *flags, "-Os", "-Wall", "-Wextra", "-Werror", "main.c", "frozen.c",
        "-nostartfiles", "--specs=nano.specs", "-Wl,--gc-sections", "-Tmps2.ld", "-o", "example.elf",
        *shlex.split(ask("--cflags", "--libs")), cwd=project)
    return project / "example.elf"


def large_module():
    bodies = ["".join(f"    x += {n * 20 + i}\n" for i in range(18)) for n in range(40)]
    functions = "".join(f"def f{n}(x):\n{body}    return x\n" for n, body in enumerate(bodies))
    return functions + "TABLE = (" + "".join(f"({n}, 'row {n}', {n}.5),\n" for n in range(2000)) + ")\n"


def check_frozen_application(project, prefix):
    language = {name.replace("/", "_"): ROOT / "tests/language" / name for name in LANGUAGE_TESTS}
    write_files(project / "scripts", {
        **{f"{module}.py": test.with_suffix(".py").read_text() for module, test in language.items()},
        "main.py": CHECKS + f"import {', '.join(language)}\n__import__('odd \"name\"??')",
        "tools/__init__.py": "from .text import shout\nTABLE = (1000, 'a b')",
        "tools/text.py": "\ufeffdef shout(text):\r\n\treturn text.upper()\r\nTABLE, größe = (1000, 'a b'), 3",
        "bare/inner.py": "",
        "large.py": large_module(),
        'odd "name"??.py': "\n\n1 / 0",
        "notes.txt": "(", ".hidden.py": "(",
    })
    printed, status = emulate("mps2-an386", build_with_pkg_config(project, prefix))
    output, _, traceback = printed.partition("Traceback")
    assert output == (
        f"tools tools A bare.inner\n{ascii(eval(CONSTANTS))}\nz bc [True, True, True, False]\n"
        "True True True True 3\nTrue (1999, 'row 1999', 1999.5) 14194\n"
        + "".join(test.with_suffix(".out").read_text() for test in language.values()))
    assert status != 0 and 'File "odd "name"??.py", line 3' in traceback and "ZeroDivisionError" in traceback


def check_frozen_speed(project, prefix):
    source = (project / "main.c").read_text().replace("<idem.h>\n", "<idem.h>\n" + CLOCK)
    (project / "main.c").write_text(source.replace(".write =", ".clock_us = read_clock, .write ="))
    shutil.rmtree(project / "scripts")
    write_files(project / "scripts", {"main.py": RACE, "work.py": WORK})
    printed, status = emulate("mps2-an386", build_with_pkg_config(project, prefix))
    assert status == 0, printed
    frozen, compiled = map(int, printed.split())
    assert 0 < frozen <= compiled * 1.02


def test_installed_files(tmp_path, project):
    installed, prefix = tmp_path / "it's $(here)", tmp_path / "moved"
    run("make", "install", "CPU=cortex-m4", "FLOAT=hard", f"PREFIX={installed}")
    installed.rename(prefix)
    image = build_with_cmake(project, "-mthumb -mcpu=cortex-m4 -mfloat-abi=hard -mfpu=fpv4-sp-d16",
                             f"-DCMAKE_PREFIX_PATH={prefix}")
    assert emulate("mps2-an386", image) == (GREETING, 0)
    check_frozen_application(project, prefix)
    check_frozen_speed(project, prefix)


@pytest.mark.parametrize("cpu, float_abi, machine, addresses", [
    ("cortex-m7", "hard", "mps2-an500", {}),
    ("cortex-m33", "soft", "mps2-an505",
     {"0x00000000": "0x10000000", "0x20000000": "0x38000000", "0x40004": "0x40200"})])
def test_installed_for_other_cores(tmp_path, project, cpu, float_abi, machine, addresses):
    run("make", "install", f"CPU={cpu}", f"FLOAT={float_abi}", "PROFILE=tiny", f"PREFIX={tmp_path}/prefix")
    for file in project / "mps2.ld", project / "main.c":
        for old, new in addresses.items():
            file.write_text(file.read_text().replace(old, new))
    assert emulate(machine, build_with_pkg_config(project, tmp_path / "prefix")) == (GREETING, 0)


def test_installed_for_the_host(tmp_path):
    run("make", "install", "PROFILE=tiny", f"PREFIX={tmp_path}")
    write_files(tmp_path, {"scripts/main.py": "raise SystemExit(6 * 7)", "main.c": """
#include <idem.h>
extern const idem_frozen frozen_application;
int main(void)
{
    static char memory[16 * 1024];
    idem_config config = { .struct_size = sizeof config, .frozen = &frozen_application };
    idem_vm *vm;
    idem_open(&vm, memory, sizeof memory, &config);
    return idem_run_frozen(vm, "main") != IDEM_EXIT || idem_exit_code(vm) != 42;
}
"""})
    run("bin/idem-freeze", "--profile=tiny", "scripts", "frozen.c", cwd=tmp_path)
    flags = run("pkg-config", "--cflags", "--libs", "idem", PKG_CONFIG_PATH=str(tmp_path / "lib/pkgconfig"))
    run("cc", "main.c", "frozen.c", *shlex.split(flags), cwd=tmp_path)
    assert subprocess.run([tmp_path / "a.out"], timeout=60).returncode == 0


def unpack_archive(folder):
    with tarfile.open(ROOT / run("make", "dist").strip()) as archive:
        archive.extractall(folder)
    return next(folder.glob("idem-*"))


def check_language_on_the_tiny_board(sources, folder):
    for index, names in enumerate(TINY_LANGUAGE_TESTS):
        tests = {name.replace("/", "_"): ROOT / "tests/language" / name for name in names}
        scripts = write_files(folder / f"group{index}", {
            **{f"{module}.py": test.with_suffix(".py").read_text() for module, test in tests.items()},
            "main.py": f"import {', '.join(tests)}",
        })
        run("make", "firmware", "BOARD=stm32vldiscovery", f"FROZEN={scripts}", cwd=sources)
        expected = "".join(test.with_suffix(".out").read_text() for test in tests.values())
        assert emulate("stm32vldiscovery", sources / "build/stm32vldiscovery/idem.elf") == (expected, 0)


def test_archive(tmp_path, project):
    sources = unpack_archive(tmp_path)
    with open(project / "scripts/main.py", "a") as script:
        script.write("assert len('ab') in {1, 2, 300}\n")
    run("make", "install", "CPU=cortex-m0", "PROFILE=tiny", f"PREFIX={tmp_path}/prefix", cwd=sources)
    assert emulate("mps2-an385", build_with_pkg_config(project, tmp_path / "prefix")) == (GREETING, 0)

    with open(project / "scripts/main.py", "a") as script:
        script.write(TINY_CHECKS)
    scripts = (project / "scripts").rename(tmp_path / "it's a \"$(folder)\" `x`;#%")
    run("make", "firmware", "BOARD=stm32vldiscovery", f"FROZEN={scripts}", cwd=sources)
    assert emulate("stm32vldiscovery", sources / "build/stm32vldiscovery/idem.elf") == (GREETING, 0)
    check_language_on_the_tiny_board(sources, tmp_path)


def test_fetch_content(tmp_path, project):
    sources = unpack_archive(tmp_path)
    git = "git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"
    for step in ("init", "--initial-branch=main"), ("add", "."), ("commit", "-m", "Import"):
        run(*git, *step, cwd=sources)
    image = build_with_cmake(project, "-mthumb -mcpu=cortex-m3", f"-DIDEM_REPOSITORY={sources.as_uri()}",
                             "-DIDEM_PROFILE=small")
    assert emulate("mps2-an385", image) == (GREETING, 0)

    write_files(project / "scripts", {"main.py": "print([x in {None, 'a b', 300} for x in (None, 'a b', 3)],"
                                                 " eval('6 * 7'))"})
    run("cmake", "--build", "out", cwd=project)
    assert emulate("mps2-an385", image) == ("[True, True, False] 42\n", 0)


def test_sample_application_of_the_tiny_board():
    printed, status = emulate("stm32vldiscovery", BUILD / "stm32vldiscovery/idem.elf")
    assert status == 0 and printed.startswith("minute 0: 18.0 C, heater on\n") and "4 switches" in printed


@pytest.mark.parametrize("settings", ["CPU=absent", "CPU=cortex-m4 FLOAT=absent", "CPU=cortex-m3 FLOAT=hard"])
def test_wrong_setting_is_named(tmp_path, settings):
    done = subprocess.run(["make", "install", *settings.split(), f"PREFIX={tmp_path}"], cwd=ROOT,
                          capture_output=True, text=True)
    assert done.returncode != 0 and ("absent" in done.stderr or "no FPU" in done.stderr)


def freeze(folder, *options):
    command = [BUILD / "freezer/idem-freeze", *options, folder, folder / "out.c"]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize("profile, source, complaint", [
    ("full", "x = (", "SyntaxError"),
    ("full", "return", "outside function"),
    ("full", "x in {..., 1}", "constant set"),
    ("small", "x = (1, 2j)", "complex"),
    ("small", "async def f(): pass", "async"),
    ("small", "x = t''", "t-strings"),
    ("small", "type A = int", "type parameters"),
    ("tiny", "from a import *", "no import *"),
    ("tiny", "x = {y}", "no sets"),
    ("tiny", "x = {1, 2, 3}", "no sets"),
])
def test_freezer_stops_with_file_and_line(tmp_path, profile, source, complaint):
    done = freeze(write_files(tmp_path, {"app/bad.py": "pass\n" + source}), f"--profile={profile}")
    assert done.returncode == 1 and complaint in done.stderr and not (tmp_path / "out.c").exists()
    assert 'app/bad.py", line 2' in done.stderr or "app/bad.py:2:" in done.stderr


@pytest.mark.parametrize("option", ["--profile=absent", "--name=1;", "--absent"])
def test_freezer_refuses_a_wrong_option(tmp_path, option):
    done = freeze(tmp_path, option)
    assert done.returncode == 1 and "idem-freeze" in done.stderr


def test_freezer_leaves_out_modules_and_keeps_an_unchanged_output(tmp_path):
    write_files(tmp_path, {"kept.py": "", "broken.py": "(", "unwanted/__init__.py": "("})
    dates = set()
    for _ in range(2):
        assert freeze(tmp_path, "--without=broken", "--without=unwanted").returncode == 0
        dates.add((tmp_path / "out.c").stat().st_mtime_ns)
    assert len(dates) == 1 and "kept.py" in (tmp_path / "out.c").read_text()
