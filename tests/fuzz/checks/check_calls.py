# Calls built-ins with awkward arguments. An input is a list of steps, each of which uses the values that
# earlier ones made. Whenever C calls back into Python, the callback may empty those values or take further
# steps. Any exception will do; only the sanitizers and the leak check judge.
import gc
import sys

STEP_SIZE = 8
FIRST_RESULT = 160  # A byte from here on stands for a recent result.
steps, made, results = [], {}, []


def empty_everything():
    for value in list(made.values()) + results:
        for name in "clear", "release", "close", "__init__":
            try:
                getattr(value, name)()
                break
            except Exception:
                pass


def meddle(usual):
    action, answer = steps.pop()[:2] if steps else (0, 0)
    if action & 1:
        empty_everything()
    if action & 2 and steps:
        take_step(steps.pop())
    if action & 12 == 12:
        gc.collect()
    if action >= 240:
        raise (StopIteration, AttributeError, IndexError, TypeError)[answer % 4]
    return value_of(answer) if action >= 160 else usual


USUAL_ANSWERS = {"eq": False, "lt": True, "gt": False, "hash": 1, "bool": True, "len": 2, "index": 1,
                 "int": 1, "float": 1.5, "repr": "r", "str": "s", "format": "f", "bytes": b"b", "call": 1,
                 "del": None, "add": 1, "radd": 1, "mul": 1, "getitem": 1, "setitem": None, "contains": True,
                 "get": 1, "set_name": None, "missing": 1, "fspath": "f"}


def meddler(base):
    methods = {"__%s__" % name: lambda *_, usual=usual: meddle(usual)
               for name, usual in USUAL_ANSWERS.items()}
    methods["__iter__"] = lambda self: (meddle(item) for item in (1, 2))
    methods["keys"] = methods["items"] = lambda self: meddle(["a"])
    methods["write"] = lambda *_: meddle(1)
    return type("Meddler" + base.__name__, (base,), methods)


def odd(base=object, *arguments):
    if base not in made:
        made[base] = meddler(base)
    return made[base](*arguments)


def module(name):
    return __import__(name)


def generator():
    try:
        meddle((yield meddle(1)))
        yield from value_of(meddle(FIRST_RESULT))
    finally:
        meddle(0)


async def coroutine():
    await value_of(meddle(FIRST_RESULT))


async def async_generator():
    try:
        yield meddle(1)
    finally:
        meddle(0)


def definitions():
    def function[T](a: T, b=1, *rest, c: int = 2, **others):
        class Inner[U](Plain):
            field: U

            def method(self):
                return super().method, a
        return Inner, (item for item in b)

    class Plain:
        __slots__ = "a", "__dict__", "__weakref__"
        b = property(odd(), odd())

    return function, Plain


def caught():
    try:
        raise KeyError(odd(), 2)
    except KeyError as error:
        return error


MAKERS = [lambda value=value: value for value in (
    None, True, 0, 1, 2, -1, 3, 255, 1000, 2 ** 31 - 1, -2 ** 31, 2 ** 32, 2 ** 63 - 1, -2 ** 63, 10 ** 30,
    0.5, 1e308, float("nan"), float("-inf"), 1j, "", "a", "b", "i", "B", "a b\né€", "%s %(a)r %*d", "utf-8",
    "{0!r:{1}}{a}", "(a)|(?P<b>b*)", "2i3sd", '{"a": [1, 2.5]}', "__class__", "__dict__", "w+", b"", b"a",
    b"%s %d\xff", b"12345678", (), (1, 2), ..., NotImplemented, range(5), slice(1, None),
    slice(None, None, -2),
    object, type, int, float, str, bytes, bytearray, memoryview, list, tuple, dict, set, frozenset, range,
    slice, complex, super, property, classmethod, map, zip, OSError, SyntaxError, UnicodeDecodeError,
    ExceptionGroup, list[int], int | None, sys)]
MAKERS += [lambda name=name: module(name) for name in (
    "builtins", "math", "struct", "re", "_json", "json", "_heapq", "_operator", "binascii", "_hashlib", "_os",
    "weakref", "_types", "dis", "idem", "gc", "_exception_groups", "_type_parameters")]
MAKERS += [lambda base=base, arguments=arguments: odd(base, *arguments) for base, *arguments in (
    (object,), (object,), (str, "a"), (int, 1), (float, 1), (bytes, b"a"), (bytearray, b"abc"), (list, "ab"),
    (tuple, "ab"), (dict, {1: 2}), (set, "ab"), (Exception, 1), (type, "Odd", (), {}))]
MAKERS += [
    lambda: [3, 1000, 2] * 4, lambda: [odd(), odd(), [], odd()], lambda: ["b" * 40, "a", odd(str, "c")],
    lambda: (odd(), odd()), lambda: [(odd(), 1), [2, 3]], lambda: {"a": odd(), "b": [1000]},
    lambda: {odd(): [], odd(): odd(), odd(str, "a"): 1}, lambda: dict.fromkeys(range(20)),
    lambda: {odd(), odd(), 1}, lambda: set(range(20)), lambda: slice(odd(), odd(), odd()),
    lambda: bytearray(b"a b,c" * 8), lambda: bytearray(b"a"), lambda: memoryview(bytearray(16)),
    lambda: module("array").array("i", range(12)), lambda: module("array").array("d", [1, 2]),
    lambda: module("_collections").deque([odd(), 1, odd()]), lambda: module("_collections").deque("abcd", 5),
    lambda: module("re").compile("(a)|(?P<b>b*)"), lambda: module("re").match(b"(a)(.*)", bytearray(b"abc")),
    lambda: module("struct").Struct("2i3sd"), lambda: module("io").StringIO("ab"),
    lambda: module("weakref").ref(value_of(meddle(FIRST_RESULT)) or odd(), odd()),
    lambda: module("_random").Random(1), lambda: module("hashlib").sha256(),
    lambda: open("/text", "w+"), lambda: open("/binary", "w+b"), lambda: sys.stdout,
    generator, coroutine, async_generator, caught, lambda: ExceptionGroup("", [caught(), odd(Exception)]),
    lambda: definitions()[0], lambda: definitions()[0].__code__, lambda: definitions()[1],
    lambda: definitions()[1](), lambda: definitions()[0](1, "ab")[0], lambda: definitions()[0](1, "ab")[1],
    lambda: type(definitions), lambda: type(sys)("new"), lambda: lambda *_, **__: meddle(1),
]


def value_of(byte):
    if byte >= FIRST_RESULT:
        return results[-1 - byte % min(len(results), 6)] if results else None
    if byte not in made:
        made[byte] = MAKERS[byte % len(MAKERS)]()
    return made[byte]


def match(a, b, c, *_):
    match a:
        case [_, *rest] | {"a": _, 1: _, **rest}:
            return rest
        case b(first, a=_) | c(first):
            return first


def handle(a, b, c, *_):
    try:
        try:
            raise a from c
        except* b:
            raise
    except b as error:
        return error


def define(a, b, c, *_):
    class New(a, metaclass=b):
        __slots__ = c
    return New


def report(a, *_):
    class Failing:
        def __del__(self):
            raise a
    Failing()


def use(a, b, *_):
    with a as b.a:
        first, *b[:] = a


OPERATIONS = [
    match, handle, define, use, lambda a, b, c, *_: a(*b, **c), lambda a, b, *_: ({**a, **b}, {*a, *b}),
    lambda a, b, *_: f"{a!r:{b}}{a:{b}}", lambda a, *_: [item for item in a], lambda a, *_: type(a),
    lambda *values: values, lambda *values: list(values), lambda a, b, c, d: {a: b, c: d},
    lambda a, *_: repr(a), lambda a, *_: iter(a), lambda a, *_: next(a), lambda a, b, *_: a[b],
    lambda a, b, *_: a == b, lambda a, b, *_: a % b, lambda a, *_: type("Derived", (a,), {}),
    lambda a, *_: a.__new__(a), report, lambda *_: (made.clear(), results.clear()),
]
KEYWORDS = ("key", "default", "start", "reverse", "sep", "file", "a", "base", "indent", "object_hook",
            "maxlen", "encoding", "errors", "signed", "name", "closure")


def take_step(step):
    action, target, which, count, *arguments = step
    try:
        target, action = value_of(target), action % 16
        if action < 3:
            result = OPERATIONS[which % len(OPERATIONS)](target, *map(value_of, arguments[:3]))
        else:
            arguments = [value_of(byte) for byte in arguments[:count % 5]]
            keywords = {KEYWORDS[count % 16]: arguments.pop()} if count >= 224 else {}
            if action < 5:
                result = target(*arguments, **keywords)
            else:
                names = dir(target)
                name = names[which % len(names)]
                if action == 5:
                    result = setattr(target, name, *arguments[:1]) if arguments else delattr(target, name)
                elif action == 6:
                    result = getattr(target, name)
                else:
                    result = getattr(target, name)(*arguments, **keywords)
        if result is not None:
            results.append(result)
    except BaseException:
        pass


def check(data):
    for start in reversed(range(0, len(data) - STEP_SIZE + 1, STEP_SIZE)):
        steps.append(data[start:start + STEP_SIZE])
    while steps:
        take_step(steps.pop())
