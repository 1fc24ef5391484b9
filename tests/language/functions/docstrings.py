# needs: full
"""The module.
  Indented."""


def plain():
    """  First.

        Deeper.
    Margin.
    """


def none():
    b"bytes"
    "late"


class Documented:
    "One\n\ttab"


print(repr(__doc__), repr(plain.__doc__), none.__doc__, repr(Documented.__doc__), (lambda: "x").__doc__)
