"""Rules on long rays and lines of sight: their meaning, by brute force, and their size."""

import operator
from fractions import Fraction
from itertools import pairwise, product, takewhile
from random import Random

import pytest
from support.language import every_way, refusal

from framework import loads
from framework.model.flat import scope
from framework.model.lowering import lower
from framework.spec.compile.evaluator import Evaluator

LENGTH = 45  # so that the longest rays have stretches of 8, 16 and 32
TOTALS = {
    "count(x[ray(c, way)])": lambda xs, n: sum(xs),
    "len(d for d in ray(c, way) if not x[d])": lambda xs, n: xs.count(0),
    "sum(x[d] * 3 - 1 for d in ray(c, way)) + 50": lambda xs, n: 3 * sum(xs) - len(xs) + 50,
    "count(x[d] == n for d in ray(c, way))": lambda xs, n: xs.count(n),
    "count(x[a] < x[b] for a, b in consecutive(ray(c, way)))": lambda xs, n: sum(
        a < b for a, b in pairwise(xs)
    ),
    "sum(x[d] / 4 for d in ray(c, way)) * 8": lambda xs, n: Fraction(sum(xs), 4) * 8,
    "sum(1 // (x[d] + 1 - n) for d in ray(c, way))": lambda xs, n: (
        None if n and 0 in xs else sum(1 // (x + 1 - n) for x in xs)
    ),
}


def check_totals(total, seed, way):
    """A column of mostly given cells, and for each ray whether its total is a number near it."""
    random = Random(seed)
    given = [int(random.random() < 0.8) for _ in range(LENGTH)]
    free = random.sample(range(LENGTH), 3)
    rays = list(product(range(LENGTH), ("north", "south"), (0, 1)))

    def totals(xs):
        return [TOTALS[total](xs[:i][::-1] if w == "north" else xs[i + 1 :], n) for i, w, n in rays]

    aims = [int(found or 0) for found in totals(given)]
    puzzle = loads(f"""
board: {{rows: {LENGTH}, columns: 1}}
define:
  rays: ([c, way, n] for c in cells for way in [north, south] for n in 0..1)
variables:
  x: {{over: cells, domain: 0..1}}
  hit: {{over: 1..len(rays), domain: bool}}
constraints:
  given:
    for: c, value in zip(cells, {given})
    if: c.row - 1 not in {free}
    require: x[c] == value
  totals:
    for: i, aim in enumerate({aims}), c, way, n in [rays[i]]
    require: hit[i] iff {total} == aim
""")
    wanted = []
    for values in product((0, 1), repeat=len(free)):
        xs = [dict(zip(free, values, strict=True)).get(i, x) for i, x in enumerate(given)]
        wanted.append((xs, [a == b for a, b in zip(totals(xs), aims, strict=True)]))
    found = [([x for (x,) in s["x"]], s["hit"]) for s in puzzle.solve(None, **way).solutions]
    assert sorted(found) == sorted(wanted)


@pytest.mark.parametrize(("seed", "total"), list(enumerate(TOTALS)))
def test_totals_along_long_rays(seed, total):
    check_totals(total, seed, {})


@pytest.mark.parametrize("way", [{"propagation": "forward"}, {"solver": "cpsat"}], ids=str)
def test_other_solvers_take_shared_totals(way):
    check_totals(next(iter(TOTALS)), 0, way)


def test_a_whole_ray_may_be_a_key():
    puzzle = loads("""
board: {rows: 1, columns: 20}
variables:
  some: {over: "[ray(r1c1, east), ray(r1c2, east)]", domain: "[[1], [1, 2]]"}
constraints:
  - len(some[ray(r1c1, east)]) == 2
""")
    assert puzzle.count().count == 2


SIGNS = {"==": operator.eq, "!=": operator.ne, "<": operator.lt, ">=": operator.ge}
SIGHTS = {
    "1 + len(seen(r1c3, free))": lambda west, east, n: 1 + west + east,
    "sees(r1c3) - n": lambda west, east, n: west + east - n,
    "sum(len(ray(r1c3, w, free)) for w in [west, east] if w == east or n == 1)": (
        lambda west, east, n: east + west * (n == 1)
    ),
    "sees(r1c3) - len(ray(r1c3, west, free))": lambda west, east, n: east,
    "4 - sees(r1c3)": lambda west, east, n: 4 - west - east,
    "sees(r1c3) + 0.5": lambda west, east, n: west + east + 0.5,
}
ROW = """
board: {rows: 1, columns: 8}
define:
  free: c for c in cells if x[c]
  sees(c): len(seen(c, free))
variables:
  x: {over: cells, domain: bool}
  n: {domain: 0..2}
constraints:
  - """


def count_of(sight, sign, other):
    def run(xs):
        return len(list(takewhile(bool, xs)))

    rows = product(product((0, 1), repeat=8), range(3))
    return sum(SIGNS[sign](SIGHTS[sight](run(x[1::-1]), run(x[3:]), n), other(n)) for x, n in rows)


@pytest.mark.parametrize("sight", SIGHTS)
def test_a_line_of_sight_is_followed_far_enough(sight):
    for sign, (other, value) in product(
        SIGNS, {"1": lambda n: 1, "n + 1": lambda n: n + 1}.items()
    ):
        puzzle = loads(f"{ROW}{sight} {sign} {other}")
        assert puzzle.count().count == count_of(sight, sign, value), (sign, other)


@every_way
def test_a_line_of_sight_on_the_right(way):
    sight = next(iter(SIGHTS))
    assert loads(f"{ROW}3 > {sight}").count(**way).count == count_of(sight, "<", lambda n: 3)


def test_a_line_of_sight_longer_than_a_chain_may_be():
    spec = ROW.replace("columns: 8", "columns: 200") + "sees(r1c1) == 197"
    assert loads(spec).count().count == 2 * 2 * 3  # the first cell, the last, and n


def test_lines_of_sight_summed_over_each_region_are_shared():
    def steps(rows):
        rule = "all(sum(sees(d) for d in group(c, free)) <= 5 for c in cells)"
        board = f"rows: {rows}, columns: {rows}"
        return loads(ROW.replace("rows: 1, columns: 8", board) + rule).instance.scope.steps

    assert steps(12) < 10 * steps(6)  # cells times a side; cells times cells would be 16


def test_filters_within_filters_are_compiled_once(monkeypatch):
    compiled, compile = [], Evaluator.compile
    monkeypatch.setattr(Evaluator, "compile", lambda *args: compiled.append(1) or compile(*args))
    rule = "x[d0]"
    for i in range(10):
        rule = f"any(x[seen(d{i + 1}, (d{i} for d{i} in cells if d{i} != d{i + 1} and {rule}))])"
    loads(f"{ROW}all({rule} for d10 in [])")
    assert len(compiled) < 2**10


def test_mistakes_are_told_in_the_authors_words():
    circle = ROW.replace("free))", "free)) + (sees(c) == 1)")
    assert "cannot use itself: sees() -> sees()" in refusal(circle + "sees(r1c1) == 1")
    assert "`sees` does not take 2" in refusal(ROW + "sees(r1c1, 2) == 1")
    assert "`seen` does not take 1" in refusal(ROW + "len(seen(r1c1)) == 1")


@pytest.mark.parametrize(
    "rule",
    [
        "count(x[ray(c, east)]) >= 2 * x[c]",
        "count(x[a] and x[b] for a, b in consecutive(ray(c, west))) <= 3 + x[c]",
        "1 + sees(c) == 4",
        "sum(len(ray(c, way, free)) for way in [east, west]) <= n",
    ],
)
def test_a_rule_for_each_cell_grows_with_the_line(rule):
    def size(columns):
        spec = ROW.replace("columns: 8", f"columns: {columns}") + f"all({rule} for c in cells)"
        return sum(len(scope(one)) for one in lower(loads(spec).model, ()).constraints)

    assert size(400) < 4.6 * size(100)  # and not 16 times
