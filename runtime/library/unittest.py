"""Test cases with the common assertions. main() runs those of a module, and reports on standard error."""

from __future__ import annotations
import operator
import re
import sys


class SkipTest(Exception):
    pass


def skipIf(condition: object, reason: str) -> object:
    def mark(test: object) -> object:
        if condition:
            test._skipped = reason
        return test
    return mark


def skipUnless(condition: object, reason: str) -> object:
    return skipIf(not condition, reason)


def skip(reason: str) -> object:
    return skipIf(True, reason)


class _Expecting:
    """Lets every exception through, and requires none, if `kind` is the empty tuple."""

    def __init__(self, kind: type | tuple, pattern: str = "") -> None:
        self.kind, self.pattern = kind, pattern

    def __enter__(self) -> _Expecting:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: object) -> bool:
        self.exception = error
        if self.kind and not kind:
            raise AssertionError(f"{getattr(self.kind, '__name__', self.kind)} not raised")
        caught = isinstance(error, self.kind)
        if caught and not re.search(self.pattern, str(error)):
            raise AssertionError(f'"{self.pattern}" does not match "{error}"')
        return caught


def _relation(holds: object, otherwise: str) -> object:
    def check(self: TestCase, first: object, second: object, msg: object = None) -> None:
        if not holds(first, second):
            self.fail(f"{first!r} {otherwise} {second!r}" + (f" : {msg}" if msg else ""))
    return check


def _same_items(first: object, second: object) -> bool:
    first, second = list(first), list(second)
    return all(first.count(item) == second.count(item) for item in first + second)


class TestCase:
    def __init__(self, methodName: str = "runTest") -> None:
        self._testMethodName = methodName

    def setUp(self) -> None:
        """Runs before each test, as tearDown does after it."""

    tearDown = setUp
    setUpClass = tearDownClass = classmethod(setUp)

    def fail(self, msg: object = None) -> None:
        raise AssertionError(msg)

    def skipTest(self, reason: str) -> None:
        raise SkipTest(reason)

    def subTest(self, msg: object = None, **params: object) -> _Expecting:
        return _Expecting(())

    assertEqual = assertListEqual = assertTupleEqual = assertDictEqual = _relation(operator.eq, "!=")
    assertSetEqual = assertMultiLineEqual = assertEqual
    assertNotEqual = _relation(operator.ne, "==")
    assertIs = _relation(operator.is_, "is not")
    assertIsNot = _relation(operator.is_not, "is")
    assertLess = _relation(operator.lt, "not less than")
    assertLessEqual = _relation(operator.le, "not less than or equal to")
    assertGreater = _relation(operator.gt, "not greater than")
    assertGreaterEqual = _relation(operator.ge, "not greater than or equal to")
    assertIn = _relation(lambda item, items: item in items, "not found in")
    assertNotIn = _relation(lambda item, items: item not in items, "unexpectedly found in")
    assertIsInstance = _relation(isinstance, "is not an instance of")
    assertCountEqual = _relation(_same_items, "has other items than")

    def assertTrue(self, expr: object, msg: object = None) -> None:
        self.assertIs(bool(expr), True, msg)

    def assertFalse(self, expr: object, msg: object = None) -> None:
        self.assertIs(bool(expr), False, msg)

    def assertIsNone(self, obj: object, msg: object = None) -> None:
        self.assertIs(obj, None, msg)

    def assertIsNotNone(self, obj: object, msg: object = None) -> None:
        self.assertIsNot(obj, None, msg)

    def assertAlmostEqual(self, first: float, second: float, places: int = 7, msg: object = None,
                          delta: float | None = None) -> None:
        gap = abs(first - second)
        if not (round(gap, places) == 0 if delta is None else gap <= delta):
            self.assertEqual(first, second, msg)

    def assertRegex(self, text: str, pattern: str, msg: object = None) -> None:
        if not re.search(pattern, text):
            self.fail(msg or f"{pattern!r} not found in {text!r}")

    def assertRaisesRegex(self, kind: type, pattern: str, /, *call: object, **keywords: object) -> object:
        if not call:
            return _Expecting(kind, pattern)
        with _Expecting(kind, pattern):
            call[0](*call[1:], **keywords)

    def assertRaises(self, kind: type, /, *call: object, **keywords: object) -> object:
        return self.assertRaisesRegex(kind, "", *call, **keywords)


def _passes(case: TestCase, name: str) -> bool:
    test = getattr(case, name)
    try:
        if not hasattr(test, "_skipped"):
            case.setUp()
            try:
                test()
            finally:
                case.tearDown()
    except SkipTest:
        pass
    except Exception:
        print(f"FAIL: {type(case).__name__}.{name}", file=sys.stderr)
        import traceback
        traceback.print_exc()
        return False
    return True


def main(module: str = "__main__", *, exit: bool = True, verbosity: int = 1) -> None:
    outcomes = []
    for _, cls in sorted(vars(sys.modules[module]).items()):
        if isinstance(cls, type) and issubclass(cls, TestCase) and not hasattr(cls, "_skipped"):
            cls.setUpClass()
            outcomes += [_passes(cls(), name) for name in dir(cls) if name.startswith("test")]
            cls.tearDownClass()
    failures = outcomes.count(False)
    print(f"Ran {len(outcomes)} tests\n\n" + (f"FAILED (failures={failures})" if failures else "OK"),
          file=sys.stderr)
    if exit:
        sys.exit(1 if failures else 0)
