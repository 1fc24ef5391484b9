early: "str" = 1
later: Defined  # noqa: F821
Defined = int
