"""The kernel's build, its domains, and its behaviour at sizes that small models never reach."""

import ast
import os
import random
import shutil
import subprocess
import sys
import tracemalloc
from collections import Counter
from itertools import combinations, groupby
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.models import ask, model_of, solver_for, variables

import framework
from framework import load, loads
from framework.engine.loader import kernel
from framework.engine.solver import Backtrack
from framework.model import build
from framework.model.domain import Domain
from framework.model.globals.runs import runs
from framework.model.globals.table import table
from framework.model.solver import Goal

ENGINE = Path(framework.__file__).parent / "engine"
MODULES = [path for path in ENGINE.glob("kernel/*/*.py") if path.name != "__init__.py"]


def test_every_module_is_compiled_and_their_names_do_not_collide():
    included = (ENGINE / "_kernel.pyx").read_text()
    names = Counter()
    for path in MODULES:
        line = f'include "kernel/{path.parent.name}/{path.name}"'
        by_hand = path.name != "machine.py" and path.parent.name != "propagators"
        assert (line in included) == by_hand
        for node in ast.parse(path.read_text()).body:
            targets = node.targets if isinstance(node, ast.Assign) else [node]
            names.update(filter(None, (getattr(t, "name", getattr(t, "id", "")) for t in targets)))
    assert set(kernel.PROPAGATES) >= {"Spaced", "Runs"} and hasattr(kernel, "UnitSum")
    assert len(names) > 30 and names.most_common(1)[0][1] == 1


@pytest.mark.parametrize("fault", ["missing", "stale"])
def test_without_a_usable_build_it_runs_and_says_that_it_is_slow(tmp_path, fault):
    package = tmp_path / "framework"
    skipped = ["__pycache__", *(["*.so", "*.pyd"] if fault == "missing" else [])]
    shutil.copytree(ENGINE.parent, package, ignore=shutil.ignore_patterns(*skipped))
    with open(package / "engine/kernel/core/store.py", "a") as file:
        file.write("# edited\n")
    script = (
        "import framework; print(framework.loads('variables: {x: {domain: 1..7}}').count().count)"
    )
    environment = {k: v for k, v in os.environ.items() if not k.startswith("CLEW_")}
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert done.stdout == "7\n" and "slow" in done.stderr


sets = st.sets(st.integers(-140, 140), min_size=1, max_size=200)


@given(sets, sets, st.integers(-130, 130), st.sampled_from(["least", "greatest", "middle"]))
def test_bitsets_of_any_width_and_alignment(xs, ys, shift, order):
    x, y = variables(xs, ys)
    model = model_of([x, y], build.equal(build.add(x, shift), y))
    found, _ = ask(solver_for(Backtrack, model, value_order=order))
    assert sorted(values for values, _ in found) == sorted(
        (v, v + shift) for v in xs if v + shift in ys
    )


def test_runs_and_tables_longer_than_a_word():
    lengths = [30, 1, 31, 2]
    xs = variables(*[[0, 1]] * 70)
    found, run = ask(solver_for(Backtrack, model_of(xs, runs(xs, lengths))))
    assert all([len(list(r)) for v, r in groupby(line) if v] == lengths for line, _ in found)
    assert (len(set(found)), run.stats["failures"]) == (35, 0)  # 3 spare cells in 5 gaps
    rows = list(combinations(range(0, 120, 10), 3))
    xs = variables(*[range(120)] * 3)
    found, run = ask(solver_for(Backtrack, model_of(xs, table(xs, rows))))
    assert (sorted(values for values, _ in found), run.stats["failures"]) == (rows, 0)


@pytest.mark.parametrize("level", ["none", "forward", "full"])
def test_a_search_100_000_variables_deep(level):
    xs = variables(*[Domain.span(1, 2)] * 100_000)
    found, run = ask(solver_for(Backtrack, model_of(xs), propagation=level), limit=1)
    assert (len(found), run.stats["nodes"]) == (1, 100_000)


def test_an_objective_over_a_huge_domain_is_not_improved_one_step_at_a_time():
    (x,) = variables(Domain.span(0, 10**14))
    model = model_of([x], build.different(x, 10**14), maximize=x)
    found, run = ask(solver_for(Backtrack, model), Goal.OPTIMISE)
    assert (found[-1][0], run.exhausted) == ((10**14 - 1,), True) and len(found) < 5000


@pytest.mark.parametrize("domain", ["{over: 1..6, domain: 1..10}", "{domain: 1..10**6}"])
def test_memory_does_not_grow_with_the_count(domain):
    puzzle = loads(f"variables:\n  x: {domain}")
    puzzle.count(limit=20)
    tracemalloc.start()
    count = puzzle.count().count
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 10**6 and peak < 100_000


def test_a_seed_repeats_its_run():
    def first(seed):
        return load("queens", n=12).solve(value_order="random", seed=seed).solution["queen"]

    assert first(1) == first(1) != first(2)


@pytest.mark.parametrize(("marks", "length", "rulers"), [(8, 34, 1), (9, 44, 1)])
def test_an_optimisation_leaves_the_solver_whole(marks, length, rulers):
    """The published optimal Golomb rulers, whose domains start wider than a word."""
    puzzle = load("golomb-ruler", n=marks)
    for _ in range(2):
        result = puzzle.count()
        assert (result.best, result.count, result.complete) == (length, rulers, True)


@pytest.mark.parametrize("options", [{}, {"var_order": "dom/wdeg", "restarts": "luby:1"}])
def test_exact_cover_against_brute_force(options):
    dice, covers = random.Random(3), 0
    for _ in range(25):
        domains = [dice.sample(range(-70, 140), 14) for _ in range(4)]
        takes = [{v: set(dice.sample(range(7), dice.randint(1, 2))) for v in d} for d in domains]
        needed, xs = [dice.random() < 0.7 for _ in range(7)], variables(*domains)
        rules = [
            (build.equal if needed[slot] else build.at_most)(
                build.total(
                    build.member(x, Domain.of(v for v in ways if slot in ways[v]))
                    for x, ways in zip(xs, takes, strict=True)
                ),
                1,
            )
            for slot in range(7)
        ]
        partial = [((), set())]
        for ways in takes:
            partial = [
                ((*vs, v), used | s)
                for vs, used in partial
                for v, s in ways.items()
                if not used & s
            ]
        wanted = [vs for vs, used in partial if all(i in used for i in range(7) if needed[i])]
        solver = solver_for(Backtrack, model_of(xs, *rules), **options)
        assert sorted(values for values, _ in ask(solver)[0]) == sorted(wanted)
        covers += solver.posted.cover is not None
    assert covers > 15


def test_the_published_tilings_of_three_by_twenty():
    assert load("pentominoes", height=3, width=20).count().count == 8
