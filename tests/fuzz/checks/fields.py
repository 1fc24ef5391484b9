# An input is a few fields with a NUL between them.
REFUSALS = (ValueError, TypeError, LookupError, ArithmeticError, AttributeError, NotImplementedError)


def split(data, count):
    return (data.split(b"\0", count - 1) + [b""] * count)[:count]


def text(data):
    return data.decode("utf-8", "replace")


def attempt(function, *arguments, refusals=REFUSALS):
    try:
        return function(*arguments)
    except refusals:
        return None
