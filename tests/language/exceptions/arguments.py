# args, str and repr, and the attributes that follow from the arguments.
for error in (Exception(), ValueError("a"), KeyError("a"), KeyError(1, 2), TypeError(1, "b"), OSError((1,))):
    print(error.args, str(error), repr(error))
print(StopIteration().value, StopIteration(1, 2).value)
print(SystemExit().code, SystemExit(3).code, SystemExit(3, 4).code)
error = StopIteration(1)
error.value = 5
print(error.value, error.args, error.__dict__)
error.args = [7, 8]
error.extra = 9
print(error, error.value, error.__dict__)


class Custom(ValueError):
    def __init__(self, code, text):
        super().__init__(text)
        self.code = code


class Lazy(KeyError, AttributeError):
    def __init__(self, key):
        self.key = key


print(repr(Custom(1, "t")), Custom(1, "t").code, repr(Lazy("k")), Lazy("k"))
for make in (lambda: ValueError(x=1), lambda: delattr(error, "args")):
    try:
        make()
    except TypeError as problem:
        print(problem)
