"""The limits of docs/limits.md, each at its edge and just past it. The compiler's are in tests/idem."""

import re
import subprocess

import pytest

from conftest import BUILD, HOST_COMMAND, LEAK

PREAMBLE = """
import io, re, struct, sys, time
def names(template, n): return [template % i for i in range(n)]
def recurse(n): return n and recurse(n - 1)
def load(name): sys.modules[name] = sys; return __import__(name)
"""
# An expression in n, the largest n that it accepts, and the start of the error that the next one gives.
EDGES = [
    ("recurse(n)", 997, "RecursionError: maximum recursion depth exceeded"),
    ("compile('#' * n, '', 'exec')", 2 ** 24 - 1, "SyntaxError: "),
    ("eval('lambda %s: a0' % ','.join(names('a%d', n)))", 255, "SyntaxError: too complex: the limit is 255"),
    ("exec('[0,' + '\\n' * (n - 1) + '0]')", 65535, "SyntaxError: too complex: the limit is 65535 lines"),
    ("compile('try: a\\nexcept: b\\n' * n, '', 'exec')", 32767,
     "SyntaxError: too complex: the limit is 65535 handlers"),
    ("type('A', (), {'__slots__': names('a%d', n)})", 255, "NotImplementedError: more than 255"),
    ("type('A', tuple(type('B', (), {}) for _ in range(n - 1)), {})", 4000,
     "NotImplementedError: more than 4000 ancestors"),
    ("int('1' * n)", 4300, "ValueError: Exceeds the limit (4300 digits)"),
    ("str(10 ** n - 1)", 4300, "ValueError: Exceeds the limit (4300 digits)"),
    ("load('m' * n)", 255, "ModuleNotFoundError: "),
    ("len(range(n))", 2 ** 31 - 1, "OverflowError: "),
    ("format('', '.%d' % n)", 2 ** 31 - 1, "ValueError: "),
    ("struct.calcsize('%dx' % n)", 2 ** 29, "error: total struct size too long"),
    ("re.compile('()' * n)", 1000, "PatternError: pattern too large"),
    ("re.compile('(?<=a{%d})b' % n)", 2 ** 22 - 2, "PatternError: pattern too large"),
    ("io.BytesIO().seek(n)", 2 ** 31 - 1, "OverflowError: "),
    ("io.StringIO().seek(n)", 2 ** 31 - 1, "OverflowError: "),
    ("time.ticks_add(0, n)", 2 ** 29 - 1, "OverflowError: ticks interval overflow"),
    ("time.ticks_add(0, -n)", 2 ** 29 - 1, "OverflowError: ticks interval overflow"),
]
# These would be slow under the sanitizers.
LARGE_EDGES = [
    ("compile('[%s]' % ','.join(names('a(%d.5)', n)), '', 'eval')", 32767,
     "SyntaxError: too complex: the limit is 32767 constants"),
    ("re.compile('a' * n)", 2 ** 22 - 2, "PatternError: pattern too large"),
    ("bytearray(n)", 2 ** 29, "MemoryError"),
]


def check_edge(host, expression, edge, refusal, *options, **keywords):
    result = host(f"{PREAMBLE}\nfor n in {edge}, {edge + 1}:\n (lambda: {expression})()\n print(n)",
                  *options, **keywords)
    assert result.out == f"{edge}\n", result.err[-500:]
    assert result.err.splitlines()[-1].startswith(refusal)


@pytest.mark.parametrize("expression, edge, refusal", EDGES, ids=[row[0] for row in EDGES])
def test_edge(host, expression, edge, refusal):
    check_edge(host, expression, edge, refusal)


@pytest.mark.parametrize("expression, edge, refusal", LARGE_EDGES, ids=[row[0] for row in LARGE_EDGES])
def test_large_edge(host, expression, edge, refusal):
    """The heap has room for two of the largest blocks, so it is not what refuses."""
    check_edge(host, expression, edge, refusal, "--heap=1200M", program=BUILD / "host/idem")


@pytest.mark.parametrize("expression", ["format('', '{}')", "'%{}s' % ''"])
@pytest.mark.parametrize("width, error", [(2 ** 31 - 1, "MemoryError"), (2 ** 31, "ValueError")])
def test_width_in_a_format(host, expression, width, error):
    """The largest width is accepted, but no string can be that long."""
    assert host(expression.format(width)).err.splitlines()[-1].startswith(error)


def test_size_of_a_file(host, tmp_path):
    path = tmp_path / "sparse"
    result = host(f"with open({str(path)!r}, 'wb') as file:\n file.seek(2 ** 31 - 2)\n"
                  " print(file.write(b'a'))\n file.write(b'b')")
    size = path.stat().st_size
    path.unlink()
    assert (result.out, size) == ("1\n", 2 ** 31 - 1), result.err
    assert result.err.splitlines()[-1].startswith("OSError: [Errno 27]")


@pytest.mark.parametrize("statements, is_refused", [(1_500_000, False), (3_000_000, True)])
def test_code_before_a_handler(host, statements, is_refused):
    source = f"compile('a\\n' * {statements} + 'try: a\\nexcept: b', '', 'exec')"
    result = host(source, "--heap=256M", program=BUILD / "host/idem")
    assert (result.status, "16 MB of code" in result.err) == (is_refused, is_refused)


@pytest.mark.parametrize("statement", [
    "1 / 0", "if 1: 1 / 0", "with 1 / 0: pass", "class A: 1 / 0", "def f(a=1 / 0): pass",
    "@1 / 0\ndef f(): pass", "for x in 1 / 0: pass\nelse: pass", "try: 1 / 0\nfinally: pass",
    "match 1 / 0:\n case _: pass"])
def test_line_numbers_in_a_long_file(host, statement):
    blank = "\n" * 70000
    error = host(blank + statement + blank + "pass").err
    assert set(re.findall(r"line (\d+)", error)) == {"70001"} and "ZeroDivisionError" in error


@pytest.mark.parametrize("source", [
    "f({})".format("x, " * 70000),
    "f({})".format("".join(f"a{i}=x, " for i in range(3000))),
    "f(*[{}])".format("x, " * 70000),
    "f(" + " + ".join(["x"] * 70000) + ")",
], ids=["arguments", "keywords", "display", "line"])
def test_what_has_no_limit(host, source):
    result = host(f"def f(*a, **k): print(sum(a) + sum(k.values()))\nx = 1\n{source}")
    assert result.out == f"{source.count('x')}\n", result.err[-500:]


@pytest.mark.parametrize("copies", ["[a] * n", "(a,) * n", "[a for _ in range(n)]"])
@pytest.mark.parametrize("count, is_immortal", [(2 ** 19 - 10, False), (2 ** 19, True), (2 ** 20, True)])
def test_an_object_with_too_many_references_becomes_immortal(copies, count, is_immortal):
    source = (f"import gc, sys\na, n = [[7]], {count}\nmany = {copies}\ngc.collect()\n"
              "del many\ngc.collect()\nprint(sys._is_immortal(a), a)")
    done = subprocess.run([HOST_COMMAND, "-c", source], capture_output=True, text=True, timeout=60)
    assert (done.stdout, done.returncode) == (f"{is_immortal} [[7]]\n", LEAK if is_immortal else 0)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("item", ["weakref.ref(A, id)", "type('B', (A,), {})", "memoryview(buffer)"])
def test_freeing_what_one_object_is_tied_to_is_linear(host, item, order):
    """Freeing cannot be aborted. Were it quadratic, it would take a thousand times as long as making."""
    result = host("import gc, time, weakref\nclass A: pass\nbuffer = bytearray(1)\n"
                  "start = time.perf_counter()\n"
                  f"items = [{item} for _ in range(200_000)][::{order}]\nmade = time.perf_counter()\n"
                  "del items\ngc.collect()\nprint((time.perf_counter() - made) / (made - start))",
                  "--heap=256M", program=BUILD / "host/idem")
    assert float(result.out) < 30, result.err[-500:]


def test_a_change_to_an_immortal_module_dict_is_seen():
    source = ("import types\nm = types.ModuleType('m')\n"
              "many = [object.__getattribute__(m, '__dict__')] * 2 ** 19\nmany[0]['x'] = [1]\n"
              "def get(): return m.x\n"
              "print(get())\nmany[0].clear()\ntry: get()\nexcept AttributeError: print('gone')")
    done = subprocess.run([HOST_COMMAND, "-c", source], capture_output=True, text=True, timeout=60)
    assert done.stdout == "[1]\ngone\n", done.stderr[-500:]


def test_an_immortal_exception_gets_its_context():
    source = ("error = KeyError()\nmany = [error] * 2 ** 19\ntry:\n try: 1 / 0\n finally: raise error\n"
              "except KeyError: print(type(error.__context__).__name__)")
    done = subprocess.run([HOST_COMMAND, "-c", source], capture_output=True, text=True, timeout=60)
    assert done.stdout == "ZeroDivisionError\n", done.stderr[-500:]
