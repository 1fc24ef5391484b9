"""What an uncaught exception prints and exits with. The texts are CPython's, without its source lines."""

import re

import pytest

HEADING = "Traceback (most recent call last):\n"


def place(line, function="<module>"):
    return f'  File "script.py", line {line}, in {function}\n'


REPORTS = {
    "plain": ("def f():\n    raise KeyError('k')\nf()",
              HEADING + place(3) + place(2, "f") + "KeyError: 'k'\n"),
    "no message": ("raise ValueError", HEADING + place(1) + "ValueError\n"),
    "qualified name": ("class A:\n    class E(Exception):\n        __module__ = 'm'\nraise A.E(1)",
                       HEADING + place(4) + "m.A.E: 1\n"),
    "interrupted str": ("class E(Exception):\n    def __str__(self): raise KeyboardInterrupt\nraise E",
                        HEADING + place(3) + "E: <exception str() failed>\n"),
    "broken str": ("class E(Exception):\n    __str__ = None\nraise E",
                   HEADING + place(3) + "E: <exception str() failed>\n"),
    "notes": ("e = OSError()\ne.add_note('a\\nb')\nraise e", HEADING + place(3) + "OSError\na\nb\n"),
    "repeats": ("def f(n):\n    f(n - 1) if n else [][0]\nf(9)",
                HEADING + place(3) + place(2, "f") * 3 + "  [Previous line repeated 7 more times]\n"
                "IndexError: list index out of range\n"),
    "context": ("try:\n    raise KeyError\nfinally:\n    raise OSError",
                HEADING + place(2) + "KeyError\n\nDuring handling of the above exception, another exception "
                "occurred:\n\n" + HEADING + place(4) + "OSError\n"),
    "circular causes": ("a, b = KeyError(), OSError()\nb.__cause__ = a\nraise a from b",
                        "OSError\n\nThe above exception was the direct cause of the following exception:\n\n"
                        + HEADING + place(3) + "KeyError\n"),
    "syntax": ("if 1:\n    \u00e9 = = 2\n",
               '  File "script.py", line 2\n    \u00e9 = = 2\n        ^\nSyntaxError: invalid syntax\n'),
    "group": ("raise ExceptionGroup('a', [KeyError(1), ExceptionGroup('b', [OSError('x\\ny')])])", """\
  + Exception Group Traceback (most recent call last):
  |   File "script.py", line 1, in <module>
  | ExceptionGroup: a (2 sub-exceptions)
  +-+---------------- 1 ----------------
    | KeyError: 1
    +---------------- 2 ----------------
    | ExceptionGroup: b (1 sub-exception)
    +-+---------------- 1 ----------------
      | OSError: x
      | y
      +------------------------------------
"""),
}


@pytest.mark.parametrize("source, report", REPORTS.values(), ids=REPORTS)
def test_report(host, source, report):
    assert host(source) == ("", report, 1)


def test_wide_group_is_cut_short(host):
    report = host("raise ExceptionGroup('a', [KeyError(n) for n in range(17)])").err
    assert "KeyError: 14\n    +---------------- ... ----------------\n    | and 2 more exceptions\n" in report


def test_deep_group_is_cut_short(host):
    report = host("e = KeyError()\nfor _ in range(20):\n    e = ExceptionGroup('a', [e])\nraise e").err
    assert report.count("ExceptionGroup: a") == 10 and "| ... (max_group_depth is 10)\n" in report


@pytest.mark.parametrize("code, message, status", [("", "", 0), ("7", "", 7), ("'why'", "why\n", 1)])
def test_system_exit(host, code, message, status):
    assert host(f"raise SystemExit({code})") == ("", message, status)


def test_error_in_finaliser_is_reported_and_ignored(host):
    result = host("class A:\n    def __del__(self):\n        raise KeyError\nA()\nprint('on')")
    assert result.out == "on\n" and result.err.startswith("Exception ignored ")
    assert result.err.endswith(HEADING + place(3, "__del__") + "KeyError\n")


def test_report_goes_to_a_replaced_stderr(host):
    result = host("import sys\nsys.stderr = sys.stdout\nraise KeyError")
    assert result == (HEADING + place(3) + "KeyError\n", "", 1)


def test_standard_input(host):
    source = "import sys\nprint(ascii([input(), sys.stdin.read(2), len(input()), list(sys.stdin)]))"
    result = host(source, stdin=("a\n\u00e9\u20ac" + "x" * 300 + "\nb\nc").encode())
    assert result.out == "['a', '\\xe9\\u20ac', 300, ['b\\n', 'c']]\n"


def test_prompt_survives_a_full_heap(board):
    board.run("kept = 5\nchain = None")
    assert "MemoryError" in board.run("while True:\n    chain = (chain, 0)")[1]
    assert board.run("del chain") == ("", "")
    assert board.run("print(kept)") == ("5\n", "")


@pytest.mark.parametrize("limit, functions", [
    (9, ["<module>", "down", "down", "down"]), (2, ["down", "down"]), (1, ["down"]), (0, []), (-1, []),
    ("'no int'", ["<module>", "down", "down", "down"]),
])
def test_tracebacklimit_keeps_the_last_calls(host, limit, functions):
    err = host(f"import sys\nsys.tracebacklimit = {limit}\ndef down(n): down(n - n // n)\ndown(2)\n").err
    assert re.findall(r", in (.*)", err) == functions and ("Traceback" in err) == bool(functions)
