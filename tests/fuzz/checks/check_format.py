from fields import attempt, split, text

VALUES = (7, -2 ** 70, 1234.5678, "h\xe9llo", -1e-300, float("inf"), 1.5 - 2j, True, [1, {"a": 2}], b"ab")
NAMED = {"a": 255, "b": "text", "x": 0.1, "name": VALUES}


def check(data):
    template, spec = split(data, 2)
    for value in VALUES:
        attempt(format, value, text(template))
        attempt(text(template).__mod__, value)
        attempt(template.__mod__, value)
    for values in VALUES[:2], VALUES[:3], (5, 3, 2.5), NAMED, {b"a": 1}:
        attempt(text(template).__mod__, values)
        attempt(template.__mod__, values)
    attempt(lambda: text(template).format(*VALUES, text(spec), **NAMED))
    attempt(text(template).format_map, NAMED)
