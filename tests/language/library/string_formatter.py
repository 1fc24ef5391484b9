# needs: full
import string


class Lenient(string.Formatter):
    def get_value(self, key, args, kwargs):
        return kwargs.get(key, "?") if isinstance(key, str) else super().get_value(key, args, kwargs)

    def check_unused_args(self, used, args, kwargs):
        print(sorted(map(str, used)))


print(Lenient().format("{{{0.real!r:>{width}}}} {1[a:b][0]} {absent}\n.", 5, {"a:b": "xy"}, width=3))
print(string.Formatter().format("{} {!a} {.imag:{}}", 1, "é", 2j, "5"))
print(list(string.Formatter().parse("a{{b}}{}{x!r:>{w}}{y:} z")), hasattr(string, "absent"))
for template in "{", "a}", "{0!x}", "{1}", "{name}":
    try:
        string.Formatter().format(template, 1)
    except (ValueError, LookupError) as error:
        print(type(error).__name__)
