"""Binary search in a sorted sequence."""

if False:  # for the annotations alone
    from typing import Any, Callable


def _search(after_equals: bool, inserts: bool) -> Callable:
    def bisect(a: Any, x: Any, lo: int = 0, hi: int | None = None, *, key: Callable | None = None) -> Any:
        if lo < 0:
            raise ValueError("lo must be non-negative")
        if hi is None or hi == -1:
            hi = len(a)
        wanted = key(x) if inserts and key is not None else x
        while lo < hi:
            middle = lo + hi >> 1
            item = a[middle] if key is None else key(a[middle])
            if wanted < item if after_equals else not item < wanted:
                hi = middle
            else:
                lo = middle + 1
        if not inserts:
            return lo
        a.insert(lo, x)

    return bisect


bisect_left = _search(False, False)
insort_left = _search(False, True)
bisect = bisect_right = _search(True, False)
insort = insort_right = _search(True, True)
