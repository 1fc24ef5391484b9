import json

from fields import attempt, text


def check(data):
    attempt(json.loads, data)
    attempt(lambda: json.loads(text(data), object_pairs_hook=tuple, parse_float=str, strict=False))
    assert json.loads(json.dumps(text(data))) == text(data)
    value = attempt(json.loads, text(data))
    assert repr(json.loads(json.dumps(value))) == repr(value)
    assert repr(json.loads(json.dumps(value, indent=1, ensure_ascii=False))) == repr(value)
    json.dumps(value, sort_keys=True, separators=(",", ":"))
