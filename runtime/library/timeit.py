"""Times a statement or a function."""

from time import perf_counter as default_timer


def timeit(stmt: object = "pass", setup: object = "pass", timer: object = default_timer,
           number: int = 1000000, globals: dict | None = None) -> float:
    scope = dict(globals or ())
    setup() if callable(setup) else exec(setup, scope)
    code = None if callable(stmt) else compile(stmt, "<timeit-src>", "exec")
    start = timer()
    for _ in range(number):
        exec(code, scope) if code else stmt()
    return timer() - start


def repeat(stmt: object = "pass", setup: object = "pass", timer: object = default_timer, repeat: int = 5,
           number: int = 1000000, globals: dict | None = None) -> list[float]:
    return [timeit(stmt, setup, timer, number, globals) for _ in range(repeat)]
