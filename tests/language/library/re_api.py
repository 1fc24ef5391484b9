# needs: full
import re


def show(*cases):
    for case in cases:
        try:
            print(ascii(case()))
        except Exception as error:
            print(type(error).__name__, ascii(str(error)))


setting = re.compile(r"(?P<key>\w+)\s*=\s*(?P<value>\d+)?(;)?")
match = setting.search("\xe9: gain = 12, offset=", 2)
show(lambda: match, lambda: (match[0], match["key"], match.group(1, "value", 3), match.group()),
     lambda: (match.groups("-"), match.groupdict(), match.start("value"), match.end(), match.span(3)),
     lambda: (match.pos, match.endpos, match.re is setting, match.string,
              match.expand(r"\2\g<key>\g<0>\n\&\\")),
     lambda: (setting.pattern, setting.flags, setting.groups, dict(setting.groupindex)),
     lambda: re.compile("a", re.I | re.M), lambda: re.compile(b"a").flags,
     lambda: re.compile(setting) is setting, lambda: setting.findall("a=1;b="),
     lambda: re.findall(r"\d*", "a12"), lambda: re.findall(r"(\d)\d", "1234"),
     lambda: [found.span() for found in setting.finditer("a=1 b=2 c=3", pos=2, endpos=10)],
     lambda: re.split(r"\s*(,)|;", "a ,b;c"), lambda: re.split(r"\b", "a b"),
     lambda: re.split(",", "a,b,c", maxsplit=1), lambda: re.sub("x*", "-", "abxd"),
     lambda: re.subn("A", r"[\g<0>]", "aAa", count=2, flags=re.IGNORECASE),
     lambda: re.sub(r"\d", lambda digit: None if digit[0] == "1" else digit[0] * 2, "1a2"),
     lambda: re.sub(rb"(a)|b", rb"\1\377", bytearray(b"abc")), lambda: re.match(b"a.", memoryview(b"ab"))[0],
     lambda: re.escape("a.b_c \xe9-"), lambda: re.escape(b"[a]"), lambda: re.compile("^a").search("ba", 1),
     lambda: match.group(9), lambda: match["nope"], lambda: re.match("a", b"a"), lambda: re.match(b"a", "a"),
     lambda: re.match("a", None), lambda: re.compile(1), lambda: re.compile(setting, re.I),
     lambda: re.compile("a("))
for replacement in (r"\2", r"\g<x>", r"\g<1", r"\g", r"\q", "\\", b"a", lambda _: 1):
    try:
        re.sub("(a)", replacement, "a")
    except Exception as error:
        print(type(error).__name__)
first = re.compile("cached")
print(first is re.compile("cached"), all(re.match(str(n), str(n)) for n in range(40)))
re.purge()
print(first == re.compile("cached"), first != setting, hash(first) == hash(re.compile("cached")))
