"""Routes that keep apart are first looked for among those that take every short cut."""

import random
from itertools import pairwise

import pytest

from framework import load, loads
from framework.engine.solver import Backtrack
from framework.model.options import Options
from framework.model.presolve.shortcuts import may_cut_short
from framework.model.solver import Clock


def links(marks, taken, rows, columns):
    """How many ways there are to join the pairs, by trying every walk."""
    if not marks:
        return 1
    ((row, column), end), *others = marks
    near = [(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)]
    free = [(r, c) for r, c in near if 0 <= r < rows and 0 <= c < columns and (r, c) not in taken]
    onward = sum(links([(to, end), *others], taken | {to}, rows, columns) for to in free)
    return onward + (end in near and links(others, taken, rows, columns))


def test_numberlinks_against_brute_force():
    seen = set()
    for seed in range(150):
        dice = random.Random(seed)
        rows, columns, pairs = dice.randint(2, 4), dice.randint(4, 5), dice.randint(2, 4)
        cells = dice.sample([(r, c) for r in range(rows) for c in range(columns)], 2 * pairs)
        mark = {cell: 1 + at // 2 for at, cell in enumerate(cells)}
        clues = [[mark.get((r, c)) for c in range(columns)] for r in range(rows)]
        total = links(list(zip(cells[::2], cells[1::2], strict=True)), set(cells), rows, columns)
        puzzle = load("numberlink", clues=clues)
        for limit in (1, 2, 10):
            assert puzzle.solve(limit, solver="backtrack").count == min(total, limit), seed
        seen.add(min(total, 2))
    assert seen == {0, 1, 2}


@pytest.mark.slow
def test_routes_that_nearly_fill_the_board_against_brute_force():
    """Cut from one snake, so that many have a solution that leaves out no cell, or only one."""
    unique = 0
    for seed in range(150):
        dice = random.Random(seed)
        rows, columns = dice.randint(3, 4), dice.randint(4, 5)
        snake = [(r, c if r % 2 else columns - 1 - c) for r in range(rows) for c in range(columns)]
        ends = [0, *sorted(dice.sample(range(2, len(snake) - 1, 2), 4)), len(snake) - seed % 2]
        pairs = [(snake[a], snake[b - 1]) for a, b in pairwise(ends) if b - a > 1]
        mark = {cell: number for number, pair in enumerate(pairs, 1) for cell in pair}
        clues = [[mark.get((r, c)) for c in range(columns)] for r in range(rows)]
        barred = [cell for cell in dice.sample(snake, seed % 3) if cell not in mark]
        rules = [f"all(r{r + 1}c{c + 1} not in link[m] for m in marks)" for r, c in barred]
        spec = {"extends": "numberlink", "constraints": {rule: rule for rule in rules}}
        total = links(pairs, {*mark, *barred}, rows, columns)
        for limit in (1, 2, 10):
            assert loads(spec, clues=clues).solve(limit, solver="backtrack").count == min(
                total, limit
            )
        unique += total == 1
    assert 30 < unique < 120


@pytest.mark.parametrize(
    ("more", "applies"),
    [
        ("", True),
        ("constraints:\n  kept off: r2c2 not in link[1]", True),
        ("constraints:\n  a detour: r2c2 in link[1]", False),
        ("constraints: {long: 'length(link[1]) > 4'}", False),
        ("constraints: {no cell is on two lines: true}", False),
        ("maximize: count(c in link[1] for c in cells)", False),
    ],
)
def test_only_where_no_rule_minds(more, applies):
    clues = [[1, None, 1], [None] * 3, [None] * 3, [2, None, 2]]
    model = loads("extends: numberlink\n" + more, clues=clues).model
    assert may_cut_short(Backtrack(model, Options(), Clock()).flat) == applies
