"""The tool that packs library modules. The tests of the modules themselves cover unpacking."""

import pytest

from tools.pack_library import FIRST_RULE, compress, minify


@pytest.mark.parametrize("source, expected", [
    ('"""Doc,\nlong."""\nx = 1  # é\n', "\n\nx=1\n"),
    ("def f(a: int = 1,\n      *b: str) -> None:\n    'Doc.'\n", "def f(a=1,\n *b):\n pass\n"),
    ("class A:\n    x: list[int] = []\n    y = 'a + b # c'\n", "class A:\n x:0=[]\n y='a + b # c'\n"),
    ("x = '''a\n    b + c'''\n", "x = '''a\n    b + c'''\n"),
])
def test_minifying_keeps_meaning_and_lines(tmp_path, source, expected):
    (tmp_path / "module.py").write_bytes(source.encode())
    assert minify(tmp_path / "module.py").decode() == expected


def test_rules_expand_to_the_sources():
    sources = [b"", b"a" * 1001, "self.é = self.b\n".encode() * 40, bytes(range(256))]
    rules, texts = compress(sources)

    def expand(text):
        return b"".join(bytes([number]) if number < FIRST_RULE else expand(rules[number - FIRST_RULE])
                        for number in map(ord, text))

    assert [expand(text) for text in texts] == sources and len(texts[1]) + len(texts[2]) < 30
