"""What the seeded property tests share.

Hypothesis draws expressions, and one run of the desktop command evaluates them all. The oracle is the Python
that runs these tests, so the strategies keep to what every version from 3.11 on agrees about.
"""

import math  # noqa: F401 - the expressions use it

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

EVALUATOR = """
import math
while line := input():
    try:
        print(ascii(eval(line)))
    except Exception as error:
        print(type(error).__name__)
"""


def draw(*strategies, count=300):
    examples = []

    @settings(max_examples=count, derandomize=True, database=None, deadline=None, phases=[Phase.generate],
              suppress_health_check=list(HealthCheck))
    @given(st.tuples(*strategies))
    def collect(example):
        examples.append(example)

    collect()
    return examples


def evaluate(expression):
    try:
        return ascii(eval(expression))
    except Exception as error:
        return type(error).__name__


def check(host, expressions, expected=None):
    result = host(EVALUATOR, stdin="\n".join([*expressions, "", ""]).encode())
    assert (result.err, result.status) == ("", 0)
    expected = expected or map(evaluate, expressions)
    for expression, got, wanted in zip(expressions, result.out.splitlines(), expected, strict=True):
        assert got == wanted, expression
