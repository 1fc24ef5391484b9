"""The tool that packs library modules. The tests of the modules themselves cover unpacking."""

import pytest

from tools.minify import minify
from tools.pack_library import compress, find_phrases, split


@pytest.mark.parametrize("source, expected", [
    ('"""Doc,\nlong."""\nx = 1  # é\n', "\n\nx=1\n"),
    ("def f(a: int = 1,\n      *b: str) -> None:\n    'Doc.'\n", "def f(a=1,*b):\n\n pass\n"),
    ("class A:\n    x: list[int] = []\n    y = 'a + b # c'\n", "class A:\n x:0=[]\n y='a + b # c'\n"),
    ("x = a if b \\\n    else [c\n\nfor c in d]\ny\n", "x=a if b else[c for c in d]\n\n\n\ny\n"),
])
def test_minifying_keeps_meaning_and_lines(tmp_path, source, expected):
    (tmp_path / "module.py").write_bytes(source.encode())
    assert minify(tmp_path / "module.py").decode() == expected


def test_a_string_that_spans_lines_is_refused(tmp_path):
    (tmp_path / "module.py").write_text("\nx = '''a\nb'''\n")
    with pytest.raises(SystemExit, match="module.py:2: a string that spans lines"):
        minify(tmp_path / "module.py")


@pytest.mark.parametrize("statement", [
    "self.__x = 1", "return __x", "def __x(): pass", "return lambda __x: 0", "import a as __x", "global __x",
])
def test_a_private_name_in_a_class_is_refused(tmp_path, statement):
    (tmp_path / "module.py").write_text(f"class A:\n    def f(self):\n        {statement}\n")
    with pytest.raises(SystemExit, match="module.py:3: the private name __x "):
        minify(tmp_path / "module.py")


def test_names_that_are_never_mangled_are_kept(tmp_path):
    (tmp_path / "module.py").write_text("__x=1\nclass __A:\n    __slots__='__x',\n")
    assert minify(tmp_path / "module.py") == b"__x=1\nclass __A:\n __slots__='__x',\n"


TEXTS = ["", "a" * 1001, "self.é = self.b\n" * 40, "".join(map(chr, range(256)))]


def test_pieces_expand_to_the_texts():
    def expand(pieces):
        text = ""
        for piece in pieces:
            if isinstance(piece, str):
                text += piece
                continue
            length, source = piece
            for position in range(source, source + length):
                text += text[position]
        return text

    modules, _ = split(TEXTS, find_phrases(TEXTS)[1])
    assert [expand(pieces) for pieces in modules] == TEXTS


def test_repetition_takes_a_tenth_of_the_room():
    codes = compress(TEXTS)[-1]
    assert codes[0] == b"" and all(0 < len(codes[index]) < len(TEXTS[index]) / 10 for index in (1, 2))
