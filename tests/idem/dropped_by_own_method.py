# needs: full
# A special method that is not a Python function drops the last reference to its object.
import operator


class Drops:
    def __init__(self, action):
        self.action = action

    def __get__(self, *ignored):
        self.action()

    def __lt__(self, other):
        self.action()


def attempt(action):
    try:
        action()
    except (AttributeError, TypeError, LookupError) as error:
        print(type(error).__name__)


class Exporter(bytes):
    first = Drops(lambda: view.release())
    __hash__ = property(operator.attrgetter("first", "absent"))


view = memoryview(Exporter(b"abc"))
attempt(lambda: hash(view))


class Name(str):
    first = Drops(lambda: setattr(function, "__qualname__", "other"))
    __str__ = property(operator.attrgetter("first", "absent"))


def function():
    pass


function.__qualname__ = Name("abc")
attempt(lambda: repr(function))


class Sorts(list):
    __repr__ = list.sort


class Owner:
    field = property()


Owner.field.__set_name__(Owner, Sorts([Drops(lambda: Owner.field.__set_name__(Owner, "field"))] * 2))
attempt(lambda: Owner().field)


# Here it is the source that goes, while an error is worded.
class Handler(str):
    def __repr__(self):
        source.clear()
        return "handler"


source = bytearray(b"\xff" * 200)
attempt(lambda: source.decode("utf-8", Handler("unknown")))
print(len(source))


class Package(str):
    def __repr__(self):
        scope.clear()
        return "package"


scope = {"__package__": Package("p" * 300)}
try:
    __import__("module", scope, level=1)
except ImportError as error:
    print(len(error.name))
