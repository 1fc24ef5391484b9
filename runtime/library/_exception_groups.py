"""The methods of exception groups, and the work of the except* clause."""

if False:  # for the annotations alone
    from typing import Any, Callable


def derive(self: BaseExceptionGroup, exceptions: Any, /) -> BaseExceptionGroup:
    return BaseExceptionGroup(self.message, exceptions)


def _like(original: BaseExceptionGroup, exceptions: list) -> BaseExceptionGroup | None:
    if exceptions:
        part = original.derive(exceptions)
        if not isinstance(part, BaseExceptionGroup):
            raise TypeError("derive must return an instance of BaseExceptionGroup")
        part.__traceback__, part.__context__, part.__cause__ = _history(original)
        if isinstance(getattr(original, "__notes__", None), (list, tuple)):
            part.__notes__ = list(original.__notes__)
        return part


def _history(error: BaseException) -> tuple:
    return error.__traceback__, error.__context__, error.__cause__


def _split(error: BaseException, matches: Callable, sides: int) -> list:
    """What matches and, if there are two sides, the rest. Each is None if it is empty."""
    if matches(error):
        return [error, None]
    if not isinstance(error, BaseExceptionGroup):
        return [None, error]
    pairs = [_split(item, matches, sides) for item in error.exceptions]
    return [_like(error, [pair[side] for pair in pairs if pair[side] is not None]) for side in range(sides)]


def _as_classes(condition: Any, complaint: str) -> tuple:
    classes = condition if isinstance(condition, tuple) else (condition,)
    for cls in classes:
        if not (isinstance(cls, type) and issubclass(cls, BaseException)):
            raise TypeError(complaint)
    return classes


def _as_predicate(condition: Any) -> Callable:
    if callable(condition) and not isinstance(condition, type):
        return condition
    classes = _as_classes(condition, "expected an exception type, a tuple of exception types, "
                                     "or a callable (other than a class)")
    return lambda error: any(cls in classes for cls in type(error).__mro__)


def split(self: BaseExceptionGroup, condition: Any, /) -> tuple:
    return tuple(_split(self, _as_predicate(condition), 2))


def subgroup(self: BaseExceptionGroup, condition: Any, /) -> BaseExceptionGroup | None:
    return _split(self, _as_predicate(condition), 1)[0]


def match(error: BaseException, classes: Any) -> Any:
    """What an except* clause catches, and what it leaves."""
    for cls in _as_classes(classes, "catching classes that do not inherit from BaseException is not allowed"):
        if issubclass(cls, BaseExceptionGroup):
            raise TypeError("catching ExceptionGroup with except* is not allowed. Use except instead.")
    is_group = isinstance(error, BaseExceptionGroup)
    if _as_predicate(classes)(error):
        return error if is_group else BaseExceptionGroup("", (error,)), None
    return error.split(classes) if is_group else (None, error)


def _leaves(error: BaseException) -> list:
    if not isinstance(error, BaseExceptionGroup):
        return [error]
    return [leaf for item in error.exceptions for leaf in _leaves(item)]


def join(original: BaseException, raised: list) -> BaseException | None:
    """What a try statement raises after its except* clauses: new exceptions, then what is left of the old."""
    results, kept = [], set()
    for error in raised:
        if error is None:
            continue
        # A part that was left over, or raised again by a bare `raise`, still has the original's history.
        if isinstance(original, BaseExceptionGroup) and all(
                ours is theirs for ours, theirs in zip(_history(error), _history(original))):
            kept.update(map(id, _leaves(error)))
        else:
            results.append(error)
    if kept:
        results.append(_split(original, lambda leaf: id(leaf) in kept, 1)[0])
    return BaseExceptionGroup("", results) if results[1:] else results[0] if results else None
