# needs: full
import string
from string import templatelib


def show(*cases):
    for case in cases:
        try:
            print(ascii(case()))
        except Exception as error:
            print(type(error).__name__, ascii(str(error)))


class Percent(string.Template):
    delimiter = "%"


print(repr(string.printable), string.hexdigits, string.octdigits, string.capwords(" a  bC"),
      string.capwords("a-b", "-"))
for source in ("$who owes $$${amount}s", "$missing ${who}", "a\n $ 1", "${who"):
    template = string.Template(source)
    show(lambda: template.substitute({"who": "A", "amount": 1}, amount=2),
         lambda: template.safe_substitute(who="B"), template.is_valid, template.get_identifiers)
print(Percent("%a $a %%").substitute(a=1))
parts = templatelib.Template("a", templatelib.Interpolation(1, "x"))
print(parts.strings, parts.values)
show(lambda: templatelib.convert("\xe9", "a"), lambda: templatelib.convert(1, None),
     lambda: templatelib.convert(1, "z"))
