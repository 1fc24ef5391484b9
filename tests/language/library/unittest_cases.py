# needs: full
import contextlib
import io
import unittest


class Checks(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        print("class")

    def setUp(self):
        print("set up")

    def tearDown(self):
        print("torn down")

    def test_fails(self):
        self.assertEqual(1, 2)

    def test_passes(self):
        with self.subTest(n=1), self.assertRaises(KeyError) as caught:
            {}["key"]
        print(repr(caught.exception))

    @unittest.skipUnless(False, "no sensor")
    def test_skipped(self):
        print("not reached")

    def test_skips_itself(self):
        self.skipTest("no sensor")


with contextlib.redirect_stderr(io.StringIO()) as report:
    try:
        unittest.main()
    except SystemExit as stop:
        print(int(stop.code))
print("AssertionError: 1 != 2" in report.getvalue(), "FAILED (failures=1" in report.getvalue())

for name, good, bad in [
    ("NotEqual", (1, 2), (1, 1)), ("Is", (None, None), ([], [])), ("IsNot", ([], []), (None, None)),
    ("Less", (1, 2), (2, 2)), ("LessEqual", (2, 2), (3, 2)), ("Greater", (3, 2), (2, 2)),
    ("GreaterEqual", (2, 2), (1, 2)), ("In", (1, [1]), (1, [])), ("NotIn", (1, []), (1, [1])),
    ("IsInstance", (1, int), (1, str)), ("CountEqual", ("aab", "aba"), ("aab", "abb")),
    ("True", ([0],), ([],)), ("False", (0,), (1,)), ("IsNone", (None,), (0,)), ("IsNotNone", (0,), (None,)),
    ("AlmostEqual", (0.1 + 0.2, 0.3), (1, 1.01)), ("Raises", (ValueError, int, "x"), (ValueError, int, "1")),
    ("RaisesRegex", (ValueError, "literal", int, "x"), (ValueError, "other", int, "x")),
]:
    check = getattr(Checks(), "assert" + name)
    check(*good)
    try:
        check(*bad)
    except AssertionError:
        print(name, "fails")
