"""Seeded properties of string methods, slicing and string formatting."""

from hypothesis import strategies as st
from properties import check, draw

# Few distinct characters make matches likely; repetition reaches the strings that carry an index.
ALPHABETS = ["ab", "aB1 ,\t\r\n", "a \xe9\xdf\u03a3\u0416\u20ac\U0001f600\xa0'\"\\"]
short_texts = st.sampled_from(ALPHABETS).flatmap(lambda alphabet: st.text(alphabet, max_size=10))
texts = st.builds(lambda text, times: text * times, short_texts, st.sampled_from([1, 1, 1, 9]))
positions = st.integers(-12, 12) | st.integers(-100, 100)
bounds = st.none() | positions | st.sampled_from([-2**31, 2**31, 10**30])
cuts = st.tuples(st.integers(0, 8), st.sampled_from([0, 1, 1, 2, 3, 20]))


def literals(text, *others):
    """The texts as str, as bytes, and as a bytearray with bytes."""
    encoded = [ascii(other.encode()) for other in others]
    return [map(ascii, (text, *others)), (ascii(text.encode()), *encoded),
            (ascii(bytearray(text.encode())), *encoded)]


def test_searching(host):
    methods = ["find", "rfind", "index", "rindex", "count", "startswith", "endswith"]
    check(host, [f"{subject}.{method}({part}, {start}, {end})"
                 for text, (at, size), start, end in draw(texts, cuts, bounds, bounds, count=100)
                 for subject, part in literals(text, text[at:at + size]) for method in methods])


def test_splitting_and_replacing(host):
    calls = ["split({0}, {1})", "rsplit({0}, {1})", "split(None, {1})", "rsplit(None, {1})",
             "splitlines({1})", "strip({0})", "lstrip()", "rstrip()", "partition({0})", "rpartition({0})",
             "removeprefix({0})", "removesuffix({0})", "replace({0}, {0} * 2, {1})", "join([{0}] * {1})"]
    check(host, [f"{subject}.{call.format(part, limit)}"
                 for text, (at, size), limit in draw(texts, cuts, st.integers(-1, 3), count=80)
                 for subject, part in literals(text, text[at:at + size]) for call in calls])


def test_case_classes_and_layout(host):
    calls = ["upper()", "lower()", "title()", "capitalize()", "swapcase()", "isalpha()", "isalnum()",
             "isspace()", "isupper()", "islower()", "istitle()", "center({})", "zfill({})", "expandtabs({})"]
    check(host, [f"{subject}.{call.format(width)}"
                 for text, width in draw(short_texts, st.integers(-1, 14), count=60)
                 for subject, in literals(text) for call in calls])


def test_slicing(host):
    check(host, [f"{subject!a}[{key}]"
                 for text, index, start, stop,
                 step in draw(texts, positions, bounds, bounds, bounds, count=120)
                 for subject in (text, text.encode(), list(text[:20].encode()))
                 for key in (index, f"{start}:{stop}", f"{start}:{stop}:{step}")])


def joined(*fields):
    return st.tuples(*map(st.sampled_from, fields)).map("".join)


def test_formatting(host):
    specs = joined(["", "<", ">", "^", "*^", "\u20ac>", "="], ["", "0"], ["", "3", "14"], ["", ".0", ".4"],
                   ["", "s"])
    conversions = joined(["", "-", "0", "+", " #", "#0"], ["", "3", "9"], ["", ".", ".3"], "sradxXocefg")
    values = short_texts | st.integers(-300, 70000) | st.sampled_from([10**20, -2.5, 1e-7, True, None])
    check(host, [expression
                 for text, spec, conversion, value in draw(short_texts, specs, conversions, values, count=200)
                 for expression in (f"format({text!a}, {spec!a})",
                                    f"'[{{0!r:{{spec}}}}]'.format({text!a}, spec={spec!a})",
                                    f"'[%{conversion}]' % ({value!a},)",
                                    f"b'[%{conversion}]' % ({value!a},)")])
