"""`values` against the expression worked out on every solution."""

from fractions import Fraction
from itertools import product

import pytest

from framework import loads

SPEC = """
variables:
  x: {over: 1..3, domain: 0..4}
  hue: {domain: [red, green, none]}
  far: {domain: "[0, 7, 100000]"}
constraints:
  - x[1] + x[2] != x[3]
  - hue == red implies far > x[1]
"""
SOLUTIONS = [
    (x, hue, far)
    for x, hue, far in product(product(range(5), repeat=3), ["red", "green", None], [0, 7, 100000])
    if x[0] + x[1] != x[2] and (hue != "red" or far > x[0])
]
EXPRESSIONS = {
    "x": lambda x, hue, far: x,
    "far * x[1] - x[2]": lambda x, hue, far: far * x[0] - x[1],
    "[hue, far, 3]": lambda x, hue, far: (hue, far, 3),
    "x[1] / (x[2] + 1)": lambda x, hue, far: Fraction(x[0], x[1] + 1),
    "[v for v in x if v > 2]": lambda x, hue, far: tuple(v for v in x if v > 2),
    "[[x[1] > 1, x[1]], [max(x)]]": lambda x, hue, far: ((x[0] > 1, x[0]), (max(x),)),
    "x[x[1]]": lambda x, hue, far: x[x[0] - 1] if 1 <= x[0] <= 3 else ...,
    "7": lambda x, hue, far: 7,
}


def plain(value):
    return tuple(map(plain, value)) if isinstance(value, list | tuple) else value


@pytest.mark.parametrize("options", [{}, {"look_back": "learn"}, {"propagation": "forward"}])
@pytest.mark.parametrize("expression", EXPRESSIONS)
def test_values(expression, options):
    wanted = {EXPRESSIONS[expression](*solution) for solution in SOLUTIONS} - {...}
    found = [*map(plain, loads(SPEC).values(expression, **options).values)]
    assert set(found) == wanted and len(found) == len(wanted)
