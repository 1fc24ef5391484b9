"""The build step that shortens message formats must change formats only, and only reversibly."""

import re

from tools.board import ROOT
from tools.shorten_messages import FIRST_CODE, read_phrases, shorten_source

DECLARATION = "void fail(int *vm, const char *format, ...);\n"


def test_only_formats_change():
    source = 'fail(f("no way", 1), ok ? "no way" : "no" " way", "no way", \'"\'); other(vm, "no way");'
    expected = source.replace('? "no way" : "no"', r'? "\200 way" : "\200"')
    assert shorten_source(DECLARATION + source, ["no"]) == DECLARATION + expected


def test_marked_and_parenthesised_formats_change():
    source = 'void at(const char *format, int); at((a ? "no" : f("no")), ("no")); p = ((idem_format)("no"));'
    expected = source.replace('? "no"', '? "\\200"').replace(')("no")', ')("\\200")')
    assert shorten_source(source, ["no"]) == expected


def test_directives_and_escapes_stay_whole():
    shortened = shorten_source(DECLARATION + r'fail(vm, "%so \no %.*so so");', ["so", "no"])
    assert shortened == DECLARATION + r'fail(vm, "%so \no %.*so \200");'


def test_the_real_phrases_expand_to_the_message():
    phrases = read_phrases(ROOT / "runtime/core/phrases.c")
    call = "fail(vm, \"'%T' object takes no keyword arguments, expected %z\");"
    shortened = shorten_source(DECLARATION + call, phrases).removeprefix(DECLARATION)
    assert len(phrases) == 256 - FIRST_CODE
    assert len(re.sub(r"\\\d{3}", ".", shortened)) < len(call) - 20
    assert re.sub(r"\\(\d{3})", lambda code: phrases[int(code[1], 8) - FIRST_CODE], shortened) == call
