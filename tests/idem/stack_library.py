# needs: full, board
# The parts of the full profile that follow nested data raise RecursionError when it is too deep.
import gc
import itertools
import json
import re
import sys
import types
from collections import deque

sys.setrecursionlimit(1000000)
DEPTH = gc.mem_free() // 20


class Silent:
    write = len


sys.stderr = Silent()  # The generators are too deep to close as well, and say so.


def attempt(name, action, wrap, value=None):
    enough = gc.mem_free() // 2
    while wrap and gc.mem_free() > enough:
        for _ in range(50):
            value = wrap(value)
    try:
        action(value)
    except RecursionError:
        print("stopped:", name)


def delegate(inner):
    yield from inner


def throw_into(generator):
    for _ in generator:
        generator.throw(RecursionError)


attempt("json.dumps", json.dumps, lambda x: [x])
attempt("json.loads", lambda count: json.loads('{"":[' * count), None, DEPTH)
attempt("re", lambda count: re.compile("(?=" * count), None, DEPTH)
attempt("deque", repr, lambda x: deque([x]))
attempt("slice", hash, slice)
attempt("isinstance", lambda x: isinstance(0, x), lambda x: (x,), str)
attempt("alias", repr, lambda x: list[x], int)
attempt("method", hash, lambda x: types.MethodType(x, 0), max)
attempt("staticmethod", lambda x: x(), staticmethod, max)
# Where len() is compiled to tail calls it needs no stack, and succeeds.
attempt("mappingproxy", lambda x: (len(x), repr(x)), types.MappingProxyType, {})
attempt("chain", list, itertools.chain, [1])
attempt("islice", list, lambda x: itertools.islice(x, 5), [1])
attempt("filter", list, lambda x: filter(None, x), [1])
attempt("enumerate", list, enumerate, [1])
sys.setrecursionlimit(100)  # split() is Python and takes no C stack, so only this limit stops it.
attempt("group", lambda x: x.split(KeyError), lambda x: ExceptionGroup("", [x]), ValueError())
sys.setrecursionlimit(1000000)
attempt("yield from", throw_into, delegate, [1])
attempt("source", lambda count: eval("-" * count + "x"), None, DEPTH)
