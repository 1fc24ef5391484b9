"""Seeded properties of int arithmetic, float text, number formatting and the accuracy of `math`."""

import math
from decimal import Context, Decimal

from hypothesis import strategies as st
from properties import EVALUATOR, check, draw

HASH_MODULUS = 2**31 - 1

# Digits at the extremes reach the carries and the corrections of long division, which random ones do not.
digits = st.sampled_from([0, 1, 2**31 - 1, 2**31, 2**32 - 2, 2**32 - 1]) | st.integers(0, 2**32 - 1)
magnitudes = st.lists(digits, max_size=6).map(lambda row: sum(n << 32 * i for i, n in enumerate(row)))
ints = st.integers(-300, 300) | magnitudes | magnitudes.map(lambda n: -n)
finite_floats = (st.floats(allow_nan=False, allow_infinity=False)
                 | st.builds(math.ldexp, st.integers(1, 2**53), st.integers(-1074, 970))
                 | st.builds(lambda n, places: n / 10**places, st.integers(-10**7, 10**7), st.integers(0, 6)))


def specs(types, precisions):
    fields = [["", "<", "^", "=", "0=", "*>"], ["", "+", " "], ["", "#"], ["", "0"], ["", "7", "12", "25"],
              ["", ",", "_"], precisions, types]
    return st.tuples(*map(st.sampled_from, fields)).map("".join)


def test_int_operators(host):
    operators = ["+", "-", "*", "/", "//", "%", "&", "|", "^", "<", "=="]
    check(host, [f"({a}) {operator} ({b})" for a, b in draw(ints, ints) for operator in operators])


def test_int_shifts_powers_and_conversions(host):
    forms = ["a << n", "a >> n", "a ** (n % 9)", "pow(a, n, b)", "round(a, -n // 4)", "float(a)", "hex(a)",
             "int(oct(a), 0)", "a.to_bytes(n // 4 + 1, 'little', signed=True)", "a < float(a)"]
    check(host, [f"(lambda a, b, n: {form})({a}, {b}, {n})"
                 for a, b, n in draw(ints, ints, st.integers(0, 130), count=200) for form in forms])


def test_hash_is_the_value_modulo_a_prime(host):
    def expected_hash(number):
        numerator, denominator = number.as_integer_ratio()
        residue = abs(numerator) * pow(denominator, -1, HASH_MODULUS) % HASH_MODULUS
        return residue if number >= 0 else -2 if residue == 1 else -residue

    numbers = [number for pair in draw(ints, finite_floats, count=200) for number in pair]
    check(host, [f"hash({number!r})" for number in numbers], [str(expected_hash(n)) for n in numbers])


def test_float_text_and_rounding(host):
    forms = ["{x!r}", "float('{x:.25e}')", "({x!r}).hex()", "round({x!r}, {n})", "round({x!r})",
             "'%.30e' % {x!r}"]
    examples = draw(finite_floats, st.integers(-20, 20))
    check(host, [form.format(x=x, n=n) for x, n in examples for form in forms])


def test_parsing_at_and_beside_halfway_points(host):
    exact = Context(prec=2000)
    texts = []
    for x, in draw(finite_floats.filter(lambda x: abs(x) < 1e308), count=100):
        halfway = exact.divide(exact.add(Decimal(x), Decimal(math.nextafter(x, math.inf))), 2)
        texts += [halfway, exact.next_plus(halfway), exact.next_minus(halfway)]
    check(host, [f"float('{text}')" for text in texts])


def test_int_formatting(host):
    check(host, [f"format({n}, {spec!r})" for n, spec in draw(ints, specs(["", *"dxXobn"], [""]))])


def test_float_formatting(host):
    float_specs = specs(["", *"eEfFgG%"], ["", ".0", ".1", ".3", ".17", ".40"])
    check(host, [f"format({x!r}, {spec!r})" for x, spec in draw(finite_floats, float_specs, count=500)])


def test_exponentials_and_logarithms_are_within_about_half_a_unit(host):
    precise = Context(prec=50)
    functions = {"exp({})": precise.exp, "log({})": precise.ln, "log10({})": precise.log10,
                 "sqrt({})": precise.sqrt, "pow({}, 2.5)": lambda x: precise.power(x, Decimal("2.5"))}
    cases = [(f"math.{form.format(x)}", function(Decimal(x)))
             for x, in draw(st.floats(1e-9, 700), count=100) for form, function in functions.items()]
    result = host(EVALUATOR, stdin="".join(f"{expression}\n" for expression, _ in cases).encode() + b"\n")
    for (expression, exact), got in zip(cases, map(float, result.out.split()), strict=True):
        assert abs(Decimal(got) - exact) <= Decimal("0.51") * Decimal(math.ulp(got)), expression
