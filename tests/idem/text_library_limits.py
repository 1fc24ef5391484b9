# needs: full, board
# Deep nesting and absurd sizes end in an exception.
import io
import json
import re

far = io.BytesIO()
far.seek(2 ** 31 - 1)
for case in (lambda: json.loads("[" * 20000), lambda: json.dumps(1j, default=lambda number: number + 1),
             lambda: re.compile("(?:" * 10000), lambda: re.compile("()" * 1001), lambda: far.write(b"a"),
             lambda: far.seek(1, 1), lambda: re.compile("a", re.LOCALE)):
    try:
        case()
    except Exception as error:
        print(type(error).__name__)
print(re.compile("()" * 1000).groups)
