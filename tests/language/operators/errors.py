# The wording when an operation is not supported.
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


for source in (
    "1 + ''", "[] + 1", "() + []", "'' + 1", "b'' + ''", "[] * 1.5", "None * ''", "None ** 2", "1 @ 1",
    "divmod('', 1)", "1.0 << 1", "-''", "~1.5", "abs(None)", "1 < ''", "None >= None", "1[0]",
    "len(1)", "1 in 1", "iter(1)", "next([])", "hash([])", "None()", "dict(**{1: 2})",
):
    attempt(lambda: eval(source.replace("1[", "one[").replace("None(", "one("), {"one": 1}))
for source in ("x[0] = 1", "del x[0]", "x -= 1", "x **= 1"):
    for value in ((), None):
        attempt(lambda: exec(source, {"x": value}))
