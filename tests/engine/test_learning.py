"""Looking back changes no answer. CLEW_MODELS asks for a longer run."""

import random
from itertools import product
from operator import mul

import pytest
from support.explanations import Audit
from support.larger_models import FIRST_SEED, MODELS, best_of, costs, larger_model
from support.models import (
    ask,
    model_of,
    random_case,
    random_path_case,
    solver_for,
    variables,
)
from support.solvers import check_case

from framework import load, loads
from framework.engine.portfolio.cores import Cores
from framework.engine.portfolio.schedule import Share
from framework.engine.portfolio.shares import Shares
from framework.engine.solver import Backtrack
from framework.model import build as b
from framework.model.domain import Domain
from framework.model.model import Assignment
from framework.model.presolve import capacities
from framework.model.solver import Goal
from framework.model.verify import fault

WAYS = [
    {"look_back": "learn"},
    {"look_back": "learn", "var_order": "dom/wdeg", "value_order": "middle", "restarts": "luby:1"},
    {"look_back": "learn", "value_order": "least-constraining", "last_conflict": 2},
    {"look_back": "learn", "branching": "d-way"},
    {"look_back": "learn", "propagation": "forward"},
    {"look_back": "learn", "propagation": "none", "branching": "two-way", "restarts": "luby:1"},
    {"look_back": "backjump"},
    {"look_back": "backjump", "propagation": "forward", "var_order": "dom"},
]


@pytest.mark.parametrize("way", WAYS, ids=lambda way: " ".join(map(str, way.values())))
def test_small_models_against_brute_force(way):
    for seed in range(60):
        check_case(Backtrack, random_case(seed), **way)
        check_case(Backtrack, random_path_case(seed), **way)


def test_reasons_in_small_models():
    checked = 0
    for seed in range(80):
        for case in (random_case(seed), random_path_case(seed)):
            if len(case.solutions) > 60:  # each is completed by a search of its own
                continue
            audit = Audit(case.model, {values for values, _ in case.solutions}, var_order="random")
            assert sorted(audit.run()) == sorted(case.solutions)
            checked += audit.checked
    assert checked > 2000


def test_larger_models_against_depth_first_search(monkeypatch):
    monkeypatch.setattr(capacities, "FEW_PIGEONS", 2)
    totals = {"failures": 0, "restarts": 0, "deleted": 0, "compared": 0}
    for seed in range(FIRST_SEED, FIRST_SEED + MODELS):
        print("CLEW_SEED", seed)
        model = larger_model(seed)
        wanted = ask(solver_for(Backtrack, model, look_back="none"), limit=400)[0]
        if len(wanted) == 400:
            continue
        learner = solver_for(Backtrack, model, look_back="learn", restarts="luby:2")
        learner.posted.search.most_clauses = 2
        for solver in (learner, solver_for(Backtrack, model, **WAYS[[1, 2, 3, 6][seed % 4]])):
            found, run = ask(solver)
            assert sorted(found) == sorted(wanted) and run.exhausted
            better, _ = ask(solver, Goal.OPTIMISE)
            assert costs(model, better[-1:]) == best_of(model, wanted)
            half = ask(solver, assume=((0, Domain.span(0, 0)),))[0]
            assert sorted(half) == sorted(one for one in wanted if one[0][0] == 0)
            assert sorted(ask(solver)[0]) == sorted(wanted)  # no clause has outlived its givens
            for name in ("failures", "restarts"):
                totals[name] += run.stats.get(name, 0) * (solver is learner)
        totals["compared"] += 1
        totals["deleted"] += learner.posted.search.most_clauses > 2
        assert all(fault(model, Assignment(*one)) is None for one in wanted[:3])
    print(totals)
    assert totals["failures"] > 3 * MODELS and min(totals.values()) > MODELS / 5


def test_reasons_in_larger_models():
    checked = 0
    for seed in range(FIRST_SEED, FIRST_SEED + MODELS // 16):
        print("CLEW_SEED", seed)
        model = larger_model(seed)._replace(objective=None)
        wanted = ask(solver_for(Backtrack, model, look_back="none"), limit=40)[0]
        if len(wanted) < 40:
            audit = Audit(model, {values for values, _ in wanted}, var_order="random")
            assert sorted(audit.run()) == sorted(wanted)
            checked += audit.checked
    assert checked > MODELS


@pytest.mark.parametrize("way", ["learn", "backjump"])
def test_published_counts(way):
    assert load("queens", n=9).count(look_back=way).count == 352
    assert load("knights-tour", n=5).count(look_back=way).count == 1728
    assert load("latin-square", n=4).count(look_back=way).count == 576
    assert load("golomb-ruler", n=8).solve(look_back=way).best == 34


@pytest.mark.parametrize(("level", "nodes"), [("none", 13762), ("forward", 1713)])
def test_backjumping_is_prossers(level, nodes):
    """The counts are from plain implementations of CBJ and FC-CBJ."""
    spec = """
    variables:
      q: {over: 1..8, domain: 1..8}
    constraints:
      no two attack each other:
        for: i, j in pairs(1..8)
        require: q[i] != q[j] and abs(q[i] - q[j]) != j - i
    """
    result = loads(spec).count(propagation=level, look_back="backjump")
    assert (result.count, result.stats["nodes"]) == (92, nodes)


def test_a_bound_that_crawls_does_not_fill_the_log():
    spec = """
    variables:
      on: {domain: "[1, 0]"}
      x: {domain: 0..6000000}
      y: {domain: 0..6000000}
    constraints:
      - on == 1 implies x < y and y < x
      - x + y < 2 or on == 1
    """
    assert loads(spec).count(look_back="learn", var_order="input", value_order="input").count == 3


def test_a_core_has_no_solution_and_clauses_outlast_it():
    cores = smaller = 0
    for seed in range(FIRST_SEED, FIRST_SEED + MODELS // 4):
        model, dice = larger_model(seed)._replace(objective=None), random.Random(seed)
        wanted = ask(solver_for(Backtrack, model, look_back="none"), limit=400)[0]
        learner = solver_for(Backtrack, model, look_back="learn", restarts="luby:2")
        for _ in range(6 * (len(wanted) < 400)):
            some = dice.choices(model.variables, k=dice.randint(1, 7))
            assume = tuple((x.index, Domain.of(dice.choices([*x.values], k=2))) for x in some)

            def allowed(assumed, wanted=wanted):
                return [one for one in wanted if all(one[0][x] in kept for x, kept in assumed)]

            found, run = ask(learner, assume=assume)
            assert sorted(found) == sorted(allowed(assume)), seed
            if run.core is not None:
                assert not allowed([assume[place] for place in run.core]), seed
                cores, smaller = cores + 1, smaller + (len(run.core) < len(assume))
    assert cores >= smaller > MODELS / 8


def test_a_long_chain_is_coloured_without_a_node_for_each_link():
    chain = [[node, node + 1] for node in range(1, 1500)]
    for graph, colours in ((chain, 2), ([*chain, [1500, 2]], 3)):
        result = load("graph-colouring", graph=graph).solve(solver="backtrack")
        assert (result.status, result.best) == ("optimal", colours)
        assert colours > 2 or result.stats["nodes"] < 750


def test_cores_alone_reach_and_prove_the_optimum(monkeypatch):
    lanes = []

    def cores_alone(shares, query):
        lanes.append(Cores(shares.learning))
        return {lanes[-1]: Share()}

    monkeypatch.setattr(Shares, "of", cores_alone)
    for seed in range(FIRST_SEED, FIRST_SEED + MODELS // 4):
        r = random.Random(seed)
        domains = [r.choice([[0, 1], [0, 1], [-1, 0, 2], [0, 70, 10**5]]) for _ in range(8)]
        weights, xs = r.choices([-9, -1, 1, 1, 1, 2, 5, 40], k=8), variables(*domains)
        best = [(min if w > 0 else max)(d) for w, d in zip(weights, domains, strict=True)]
        groups = [(r.sample(range(8), r.randint(2, 5)), r.randint(1, 2)) for _ in range(7)]
        rules = (b.at_most(b.total(b.equal(xs[i], best[i]) for i in g), k) for g, k in groups)
        sign = r.choice([1, -1])
        goal = {"minimize" if sign > 0 else "maximize": b.total(xs, [sign * w for w in weights])}
        found, run = ask(solver_for(Backtrack, model_of(xs, *rules, **goal)), Goal.OPTIMISE)
        cost = {
            vs: sum(map(mul, vs, weights))
            for vs in product(*domains)
            if all(sum(vs[i] == best[i] for i in group) <= most for group, most in groups)
        }
        assert run.exhausted and cost[found[-1][0]] == min(cost.values()), seed
    assert sum(lane._rewritten is not lane.laid for lane in lanes) > len(lanes) / 4


@pytest.mark.parametrize(
    ("side", "variable", "rule", "published"),
    [
        (4, "cells", "connected(c for c in cells if on[c])", 1 + 11_506),  # OEIS A059525
        (3, "links", "connected(cells, (e for e in links if on[e]))", 431),  # OEIS A359993
    ],
)
def test_connectivity_that_rests_is_checked_in_the_end(side, variable, rule, published):
    puzzle = loads(f"""
        board: {{rows: {side}, columns: {side}}}
        define: {{links: "windows(1, 2) + windows(2, 1)"}}
        variables: {{on: {{over: {variable}, domain: bool}}}}
        constraints: ["{rule}"]
    """)
    assert puzzle.count(solver="backtrack", look_back="learn").count == published
