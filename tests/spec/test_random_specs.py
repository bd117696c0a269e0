"""Random specs against a naive interpreter. CLEW_SPECS=100000 asks for a long run.

The solvers share the compiler, so their agreement says nothing about it.
"""

import json
import os
from functools import lru_cache

import pytest
from support.specs import RandomSpec

from framework import loads
from framework.formats.grids import parts
from framework.model.errors import LimitError
from framework.model.model import Model
from framework.spec.compile import evaluator, variables
from framework.spec.library import FUNCTIONS
from framework.spec.symbolic import comparing, operators, ratios
from framework.spec.symbolic.kinds import NoValue

SPECS = int(os.environ.get("CLEW_SPECS", 300))
FIRST_SEED = int(os.environ.get("CLEW_SEED", 0))
made = lru_cache(maxsize=32)(RandomSpec)
OTHERS = [
    {"propagation": "none"},
    {"propagation": "forward"},
    {"solver": "cpsat"},
    {"solver": "python-constraint"},
]


def compiled(yaml):
    """None for a spec past a limit, or with an operation on constants that has no value."""
    try:
        return loads(yaml)
    except Exception as error:
        if all(
            isinstance(each, NoValue | LimitError) for each in getattr(error, "errors", [error])
        ):
            return None
        raise


def canonical(solutions):
    return sorted(json.dumps(dict(solution), sort_keys=True) for solution in solutions)


def check(seed, about=None):
    """Returns how many solutions the spec has, or None if it was refused."""
    spec = made(seed, about)
    puzzle = compiled(spec.yaml())
    if puzzle is None:
        return None
    wanted, best = spec.solutions()
    others = OTHERS[:-1] if about else OTHERS  # the last can take seconds on a few regions
    for settings in [{"solver": "backtrack"}, *others[seed % 20 : seed % 20 + 1]]:
        result = puzzle.solve(None, **settings)
        assert (result.count, result.best, result.complete) == (len(wanted), best, True), settings
        assert canonical(map(spec.shown, result.solutions)) == canonical(wanted), settings
    if seed % 20 == 4:
        assert loads(spec.yaml(disguised=True)).count().count == len(wanted)
    if seed % 20 == 5 and not (spec.objective or spec.helpers):
        split = spec.make("bool", 3, {})
        halves = [compiled(spec.yaml(rule)) for rule in (split, ("not", split))]
        if all(halves):
            assert sum(half.count().count for half in halves) == len(wanted), spec.yaml(split)
    return len(wanted)


def sample(size, about=None):
    """Checks so many specs. Returns the seeds of those, and how many of them are solvable."""
    seed, counts = FIRST_SEED, {}
    while len(counts) < size:
        try:
            count = check(seed, about)
        except Exception as error:
            error.add_note(f"CLEW_SEED={seed}\n{RandomSpec(seed, about).yaml()}")
            raise
        counts |= {} if count is None else {seed: count}
        seed += 1
    refused, solvable = seed - FIRST_SEED - size, sum(map(bool, counts.values()))
    print(f"{size} specs agree, {solvable} of them solvable; {refused} more were refused")
    return list(counts), solvable


def test_random_specs_mean_what_the_interpreter_says():
    seeds, solvable = sample(SPECS)
    if SPECS >= 300:
        assert seeds[-1] - FIRST_SEED < SPECS * 5 / 4 and solvable > SPECS / 2


def altered(word, fault):
    """`fault` gets the word's true meaning, and its arguments."""

    def plant(patch):
        right = FUNCTIONS[word].function

        def wrong(scope, *args):
            return fault(lambda *others: right(scope, *others), *args)

        patch.setitem(FUNCTIONS, word, FUNCTIONS[word]._replace(function=wrong))

    return {word: plant}


def mistaken(word, other):
    def plant(patch):
        patch.setitem(FUNCTIONS, word, FUNCTIONS[word]._replace(function=FUNCTIONS[other].function))

    return {word: plant}


def wrapped(word, owner, attribute, fault):
    right = getattr(owner, attribute)
    return {word: lambda patch: patch.setattr(owner, attribute, lambda *a: fault(right, *a))}


def on_first_line(cell):
    return cell and type(cell)(1, cell.column)


FAULTS = {
    **wrapped("partition", variables, "side_by_side", lambda f, cells: f(cells)[1:]),
    "helper": lambda patch: patch.setattr(Model, "shown", property(lambda m: len(m.variables))),
    **wrapped("parts", parts, "_value", lambda f, part, mark: f(part, mark) or None),
    **altered("group", lambda f, c, cells: f(on_first_line(c), cells)),
    **altered("region", lambda f, grid, c: f(grid, on_first_line(c))),
    **altered("regions", lambda f, grid: f(grid)[:-1]),
    **mistaken("rectangle", "connected"),
    **altered("same_shape", lambda f, a, b: f(a, a)),
    **mistaken("height", "width"),
    **mistaken("width", "len"),
    **altered("inside", lambda f, loop, c: f(loop, on_first_line(c))),
    **altered("sides", lambda f, c: f(c)[::-1]),
    **altered("seen", lambda f, c, through, *steps: f(c, None, *steps)),
    **wrapped("sight", evaluator, "enough_steps", lambda f, *sides: max(0, f(*sides) - 1)),
    **altered("within", lambda f, c, steps, *through: f(c, steps)),
    **mistaken("ring", "around"),
    **altered("windows", lambda f, height, width, *c: f(height, width)),
    **altered("placements", lambda f, shape: f(shape)[1:]),
    **altered("partners", lambda f, pairs, x: f(pairs, x)[:1]),
    **altered("position", lambda f, xs, x: f(FUNCTIONS["reversed"].function(None, xs), x)),
    **altered("run_lengths", lambda f, xs: f(xs)[1:]),
    **mistaken("ring_lengths", "run_lengths"),
    **altered("runs_in_any_order", lambda f, xs, lengths: f(xs, (None,) * len(lengths))),
    **mistaken("runs_in_ring", "runs_in_any_order"),
    **altered("spaced", lambda f, xs, gap: f(xs, 0)),
    **altered("regular", lambda f, xs, moves, start, ends: f(xs, moves, start, start)),
}


@pytest.mark.parametrize("word", FAULTS)
def test_specs_about_a_word_agree_until_it_is_broken(monkeypatch, word):
    sample(max(SPECS // 25, 12), word)
    FAULTS[word](monkeypatch)
    with pytest.raises(AssertionError):
        for seed in range(FIRST_SEED, FIRST_SEED + 100):
            check(seed, word)
    monkeypatch.undo()
    check(seed, word)  # so it was the fault that was caught


@pytest.mark.parametrize(
    ("table", "sign", "broken"),
    [
        (operators._NUMERIC, "/", ratios.floor_divide),
        (operators._NUMERIC, "%", ratios.floor_divide),
        (comparing._UNORDERED, "!=", lambda a, b: comparing.build.negate(comparing.same(a, b))),
    ],
)
def test_a_broken_compiler_is_caught(monkeypatch, table, sign, broken):
    monkeypatch.setitem(table, sign, broken)
    with pytest.raises(AssertionError):
        for seed in range(3000):
            if f" {sign} " in RandomSpec(seed).yaml():
                check(seed)
