"""The words for setters, on variables, against brute force."""

from itertools import groupby, permutations, product

import pytest
from support.language import every_way, refusal, solutions, where

from framework import loads


def lengths(line, is_ring):
    if is_ring and not all(line):
        line = line[line.index(False) :] + line[: line.index(False)]
    return [len(list(run)) for filled, run in groupby(line) if filled]


def fits(found, wanted):
    wanted = [length for length in wanted if length != 0]
    return len(found) == len(wanted) and any(
        all(b in (None, a) for a, b in zip(found, order, strict=True))
        for order in permutations(wanted)
    )


@pytest.mark.parametrize("size", [5, 9])
@pytest.mark.parametrize("is_ring", [False, True])
@pytest.mark.parametrize("wanted", [[0], [5], [1, 3], [2, 1, 2], [None, 2], [None], [1, 1, None]])
def test_runs_in_any_order(size, is_ring, wanted):
    word = "runs_in_ring" if is_ring else "runs_in_any_order"
    spec = f"variables:\n  x: {{over: 1..{size}, domain: bool}}\nconstraints:\n  - "
    puzzle = loads(spec + f"{word}(x, {str(wanted).lower()})")
    lines = product((False, True), repeat=size)
    assert sorted(tuple(s["x"]) for s in puzzle.solutions()) == [
        line for line in lines if fits(lengths(line, is_ring), wanted)
    ]


@pytest.mark.parametrize("word", ["run_lengths", "ring_lengths"])
def test_the_lengths_of_runs(word):
    names = dict.fromkeys("abcde", "0..1")
    for most in range(1, 6):
        assert solutions(f"max({word}([a, b, c, d, e])) == {most}", **names) == where(
            lambda *line, most=most: most == max(lengths(line, word[1] == "i"), default=0),
            *[(0, 1)] * 5,
        )


def test_a_position():
    names = dict.fromkeys("abc", "1..3")
    assert solutions("position([a, b, c], 2) == a", **names) == where(
        lambda *v: 2 in v and v.index(2) + 1 == v[0], *[range(1, 4)] * 3
    )
    assert len(solutions("position([a, b, c], 2) == none", **names)) == 8


@every_way
def test_cells_seen(way):
    puzzle = loads("""
board: {rows: 3, columns: 4}
variables:
  free: {over: cells, domain: bool}
constraints:
  - len(seen(r1c2, (c for c in cells if free[c]))) == 3
""")
    views = product(range(2), range(3), range(3))  # west, east and south
    ways = [
        2 ** sum(max(0, most - n - 1) for n, most in zip(v, (1, 2, 2), strict=True))
        for v in views
        if sum(v) == 3
    ]
    assert puzzle.count(**way).count == sum(ways) * 2**7


@pytest.mark.parametrize("through", ["cells", "corners"])
def test_inside_a_loop(through):
    side = 4 if through == "cells" else 3
    spec = f"""
board: {{rows: {side}, columns: {side}}}
variables:
  loop: {{path: {{through: {through}, closed: true}}}}
  in_it: {{over: cells, domain: bool}}
constraints:
  - all(in_it[c] iff inside(loop, c) for c in cells)
"""
    found = list(loads(spec).solutions())
    assert len(found) == 213
    for solution in found:  # by the shoelace formula, and by Pick's theorem
        loop = solution["loop"]
        moves = zip(loop, loop[1:] + loop[:1], strict=True)
        area = abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in moves)) // 2
        inner = area if through == "corners" else area - len(loop) // 2 + 1
        assert sum(map(sum, solution["in_it"])) == inner
    assert "takes a closed path" in refusal(spec.replace(", closed: true", ""))


def test_the_box_round_cells_that_are_chosen():
    head = "board: {rows: 2, columns: 3}\nvariables:\n  x: {over: 1..2, domain: cells}\n"
    assert loads(head + "constraints: ['height(x) == 2 and width(x) == 3']").count().count == 4
    assert loads(head + "constraints: ['width(group(x[1], rows[1])) == 3']").count().count == 18


def test_a_clue_without_a_direction_points_nowhere():
    spec = "parameters:\n  g: {type: grid, parts: {n: number, way: {east: e}}, default: 1e 1 1e}\n"
    spec += "board: g\nvariables:\n  x: {domain: cells}\nconstraints:\n  - "
    for rule in ("x + g[x].way != r1c1", "len(ray(x, g[x].way)) < 3"):
        assert loads(spec + rule).count().count == 2
    assert "rule it out first" in refusal(spec + "x == r1c2 + g[r1c2].way")


def test_steps_from_a_cell_that_is_not_there():
    head = "board: {rows: 2, columns: 1}\nvariables:\n  x: {domain: cells}\nconstraints:\n  - "
    assert loads(head + "within(x + north, -1) == []").count().count == 1
    assert loads(head + "not (cells + [])[x.row + 2] + north - east == x").count().count == 2


def test_a_part_that_a_clue_lacks():
    spec = "parameters:\n  g: {type: grid, parts: {size: number}, default: 1 2}\nboard: g\n"
    assert "did you mean `size`" in refusal(spec + "constraints:\n  - g[r1c1].sise == 1")
    assert "as in `.size`" in refusal(spec + "constraints:\n  - g[r1c1] + 1 == 2")


def test_a_filter_that_is_only_asked_about_costs_what_is_asked():
    def compiled(side):
        return loads(f"""
board: {{rows: {side}, columns: {side}}}
variables:
  x: {{over: cells, domain: 1..2}}
constraints:
  - all(len(attacks(king, c, (d for d in cells if x[d] == x[c]))) < 2 for c in cells)
""")

    assert compiled(20).instance.scope.steps < 5 * compiled(10).instance.scope.steps
    assert compiled(2).count().count == 6  # two of each value
