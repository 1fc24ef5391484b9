# needs: full
import io
import json


def show(*cases):
    for case in cases:
        try:
            print(ascii(case()))
        except Exception as error:
            print(type(error).__name__, ascii(str(error)))


class Level(int):
    def __repr__(self):
        return "Level"


class SetEncoder(json.JSONEncoder):
    def default(self, o):
        return sorted(o) if isinstance(o, set) else super().default(o)


config = {"name": "p\xe9\"\\\n\x01\U0001f600", "pins": (1, Level(2)), "gain": -1.5e-7, "on": True,
          "none": None, "nested": {"empty": [], "map": {}}, 1: 10 ** 20, None: float("-inf"),
          2.5: float("nan")}
loop = []
loop.append([loop])
show(lambda: json.dumps(config), lambda: json.loads(json.dumps(config, ensure_ascii=False)),
     lambda: json.dumps({"b": [1, {}], "a": {"c": 2}}, indent=2, sort_keys=True),
     lambda: json.dumps([1, {"a": 2}], indent="\t", separators=(";", "=")),
     lambda: json.dumps({(1,): 2, "a": 3}, skipkeys=True), lambda: json.dumps({(1,): 2}),
     lambda: json.dumps([{2, 1}], cls=SetEncoder), lambda: json.dumps(b"a", cls=SetEncoder),
     lambda: json.dumps(1j, default=str), lambda: json.dumps(1j, default=lambda same: same),
     lambda: json.dumps(loop), lambda: json.dumps(float("inf"), allow_nan=False),
     lambda: "".join(json.JSONEncoder().iterencode([1])),
     lambda: json.loads(b' [1, -0.5e+2, "\\u00e9\\/\\ud800", false] '), lambda: json.loads(1),
     lambda: json.loads('{"a": {"b": 1}}', object_hook=len), lambda: json.loads('"\t"', strict=False),
     lambda: json.loads('{"a": 1, "a": 2}', object_pairs_hook=tuple),
     lambda: json.loads("[1, 2.0, NaN]", parse_int=float, parse_float=str, parse_constant=len),
     lambda: json.JSONDecoder().raw_decode("\xe9[1] x", 1))
for text in ("", "[1,]", '{"a":1,}', "{1:2}", '{"a" 1}', "[1 2]", '"a', '"\n"', '"\\x"', '"\\u12"', "01",
             "nul", "-"):
    show(lambda: json.loads(text))
try:
    json.loads('["\xe9",\n  ?]')
except ValueError as error:
    print(error.msg, error.pos, error.lineno, error.colno)
file = io.StringIO()
json.dump({"a": [1]}, file)
file.seek(0)
print(json.load(file))
