# needs: full
import re

CASES = [
    (r"a|ab|abc", "abc"), (r"(a|ab)(c|bcd)(d*)", "abcd"), (r"<.*>", "<a><b>"), (r"<.*?>", "<a><b>"),
    (r"a*+a", "aaa"), (r"(?:ab)++b|(ab)+", "ababab"), (r"(?>a|ab)c", "abc"), (r"(a|b){2,3}?c", "ababc"),
    (r"(a*)*b", "aab"), (r"(a*?)+?$", "aa"), (r"(?:(a)|b)*", "ab"), (r"x{2}y{,1}z{1,}{", "xxzz{"),
    (r"\w+(?=!)", "hi there!"), (r"\b(?!un)\w+", "undo it"), (r"(?<=\$)\d+", "5 $42"),
    (r"(?<!-)\b\d", "-1 2"), (r"(\w)\1", "abccd"), (r"(?i)(?P<c>\w)(?P=c)", "a\xc9\xe9"),
    (r"(<)?\w+(?(1)>|$)", "<a b"), (r"(?P<q>')?x(?(q)')", "'x'"), (r"(?m)^b$", "a\nb\nc"), (r"a$", "a\n"),
    (r"a\Z", "a\n"), (r"\Aa\B", "ab"), (r"(?s)a.b", "a\nb"), (r"a(?i:b)c", "aBC aBc"),
    (r"(?i)a(?-i:b)", "AB Ab"), (r"[]a-c\-\d]+", "x]b-7"), (r"[^\W\d]+", "12\u0416\xe9_3"),
    (r"(?a)\w+\s", "\xe9a\xa0b "), (r"(?i)[\u0430-\u044f]+", "\u0414\u0430!"),
    (r"\x41\101\0\t\.\U0001f600", "AA\0\t.\U0001f600"), (r"[\b\7]", "\b"),
    (r".{2}?\u20ac+", "a\xe9\u20ac\u20ac"), ("(?x) a + # note\n [ ]b (?#more)", "aa b"),
    (rb"\w+\xff", b"\xe9ab\xff"), (r"", ""), (r"\S+\D", "  \xe9\xe9"),
]
for pattern, text in CASES:
    match = re.search(pattern, text)
    print(ascii(pattern), match and ascii((match.span(), match.groups(), match.lastindex, match.lastgroup)),
          bool(re.match(pattern, text)), bool(re.fullmatch(pattern, text)))

for pattern in ("(", ")", "[a", "*", "a**", "^*", "a{2,1}", "[b-a]", r"[\d-z]", "\\", r"\q", r"\x4", r"\1",
                r"(\1)", "(?P<1>a)", "(?P<a", "(?P<a>)(?P<a>)", "(?P=a)", "(?Px)", "(?z)", "(?<a)", "(?<=a+)",
                "a(?i)", "(?#", "(?(1)a)", "(?(0)a)", "()(?(1)a|b|c)"):
    try:
        re.compile(pattern)
    except re.error as error:
        print(pattern, type(error).__name__)
print(re.match(r"(?:a|b)*c", "ab" * 300 + "c").end(), re.search(r"\d+$", "\xe9" * 3000 + "12").span())
