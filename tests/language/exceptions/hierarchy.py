# needs: full
import builtins

for name in sorted(dir(builtins)):
    value = getattr(builtins, name)
    if isinstance(value, type) and issubclass(value, BaseException) and name[0] != "_":
        print(name, [base.__name__ for base in value.__mro__])
errors = [OSError(number, "") for number in range(120)]
print([error for error in errors if type(error) is not OSError])


class Wordy(Exception):
    def __str__(self):
        return "wordy"


class Mixed(ValueError, Wordy):
    pass


print(Mixed(1), repr(Mixed(1)))
