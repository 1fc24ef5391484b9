"""Printing and formatting exceptions. A traceback has files, lines and functions, but no source text."""

import sys


class _Text(list):
    write = list.append


class FrameSummary:
    line = ""

    def __init__(self, filename: str, lineno: int, name: str) -> None:
        self.filename, self.lineno, self.name = filename, lineno, name

    def __getitem__(self, index: int) -> object:
        return (self.filename, self.lineno, self.name, self.line)[index]


def walk_tb(tb: object) -> object:
    while tb:
        yield tb.tb_frame, tb.tb_lineno
        tb = tb.tb_next


def extract_tb(tb: object, limit: int | None = None) -> list:
    frames = [FrameSummary(frame.f_code.co_filename, line, frame.f_code.co_name)
              for frame, line in walk_tb(tb)]
    return frames[limit:] if limit and limit < 0 else frames[:limit]


def format_tb(tb: object, limit: int | None = None) -> list:
    return ['  File "%s", line %d, in %s\n' % frame[:3] for frame in extract_tb(tb, limit)]


def _format(error: BaseException, chain: bool, traced: bool) -> list:
    """Has the runtime print the exception, with the unwanted parts set aside meanwhile."""
    text = _Text()
    saved = error.__traceback__, error.__cause__, error.__suppress_context__
    if not chain:
        error.__cause__ = None
    if not traced:
        error.__traceback__ = None
    try:
        sys.print_exception(error, text)
    finally:
        error.__traceback__, error.__cause__, error.__suppress_context__ = saved
    return "".join(text).splitlines(True)


def format_exception_only(error: object, /, value: BaseException | None = None) -> list:
    error = value or error
    if isinstance(error, BaseExceptionGroup):
        return [f"{type(error).__name__}: {error}\n"]
    return ["NoneType: None\n"] if error is None else _format(error, False, False)


def format_exception(error: object, /, value: BaseException | None = None, tb: object = None,
                     limit: int | None = None, chain: bool = True) -> list:
    error = value or error
    if limit is None and hasattr(sys, "tracebacklimit"):
        limit = max(sys.tracebacklimit, 0)
    if error is not None and limit is None:
        return _format(error, chain, True)
    frames = format_tb(error and error.__traceback__, limit)
    return (frames and ["Traceback (most recent call last):\n", *frames]) + format_exception_only(error)


def format_exc(limit: int | None = None, chain: bool = True) -> str:
    return "".join(format_exception(sys.exception(), None, None, limit, chain))


def print_tb(tb: object, limit: int | None = None, file: object = None) -> None:
    print(*format_tb(tb, limit), sep="", end="", file=file or sys.stderr)


def print_exception(error: object, /, value: BaseException | None = None, tb: object = None,
                    limit: int | None = None, file: object = None, chain: bool = True) -> None:
    print(*format_exception(error, value, tb, limit, chain), sep="", end="", file=file or sys.stderr)


def print_exc(limit: int | None = None, file: object = None, chain: bool = True) -> None:
    print_exception(sys.exception(), None, None, limit, file, chain)
