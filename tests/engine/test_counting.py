"""Counting arguments: limits on each value, and cliques of `!=`."""

import random
from itertools import combinations, product

import pytest
from support.explanations import Audit
from support.models import model_of, variables

from framework import loads
from framework.model import build as b
from framework.model.globals.all_different import all_different
from framework.model.presolve import capacities, disjoint

GUESTS = "variables:\n  at: {over: 1..%d, domain: 1..%d}\nconstraints:\n"
AT_MOST = "  - all(count(at[g] == t for g in 1..%d) <= 4 for t in 1..%d)\n"
HOPELESS = {
    "too few seats": GUESTS % (41, 10) + AT_MOST % (41, 10),
    "too few guests": GUESTS % (39, 10) + (AT_MOST % (39, 10)).replace("<=", ">="),
    "too few near the stage": GUESTS % (60, 20) + AT_MOST % (60, 20) + "  - max(at[1..33]) <= 8",
    "a clique": GUESTS % (30, 29) + "  - all(at[a] != at[b] for a, b in pairs(1..30))",
    "too many in a row": GUESTS % (120, 2)
    + "  - all(1 in at[i..i + 3] for i in 1..117)\n  - count(x == 1 for x in at) < 30",
    "a Hall set": GUESTS % (40, 60)
    + "  - all_different(at)\n  - all(at[g] % 3 == 0 for g in 1..21)",
}


@pytest.mark.parametrize("ask", ["solve", "count"])
@pytest.mark.parametrize("name", HOPELESS)
def test_a_clash_of_counts_ends_the_search(name, ask):
    result = getattr(loads(HOPELESS[name]), ask)(solver="backtrack", node_limit=10**6)
    assert result.status == "unsolvable"


def test_reasons_and_solutions_against_brute_force(monkeypatch):
    monkeypatch.setattr(capacities, "FEW_PIGEONS", 2)
    argued = 0
    for seed in range(300):
        dice = random.Random(seed)
        pool = dice.choice([[0, 1, 2, 3], [1, 2, 3, 4, 5], [-3, 0, 63, 64, 130]])
        domains = [sorted(dice.sample(pool, dice.randint(2, 4))) for _ in range(dice.randint(4, 6))]
        xs, size = variables(*domains), len(domains)
        if seed % 3:
            limits = [
                (value, dice.sample(range(size), size - (dice.random() < 0.1)), low, low + more)
                for value in pool
                for low, more in [dice.choice([(0, 1), (0, 2), (1, 0), (2, 1), (2, 4), (1, 1)])]
            ]
        else:
            limits = [(value, range(size), 0, 1) for value in pool]
        rules = [
            side
            for value, some, low, high in limits
            for count in [b.total(b.equal(xs[i], value) for i in some)]
            for side in (b.at_most(low, count), b.at_most(count, high))
        ]
        if not seed % 3:
            pairs = [b.different(x, y) for x, y in combinations(xs, 2)]
            rules = pairs if seed % 2 else [all_different(xs)]
        solutions = [
            values
            for values in product(*domains)
            if all(a <= sum(values[i] == v for i in some) <= z for v, some, a, z in limits)
        ]
        audit = Audit(model_of(xs, *rules), solutions, var_order="random", seed=seed)
        assert sorted(values for values, _ in audit.run()) == solutions, seed
        flat = capacities.with_capacities(audit.solver.flat, lambda: None)
        argued += len(flat.constraints) > len(audit.solver.flat.constraints)
    assert argued > 150


def test_disjoint_clauses_change_no_solution(monkeypatch):
    monkeypatch.setattr(disjoint, "FEW_PIGEONS", 1)
    argued = 0
    for seed in range(150):
        dice = random.Random(seed)
        xs, wanted = variables(*[[0, 1]] * 9), dice.randrange(2)
        clauses = [dice.sample(range(9), dice.randint(2, 3)) for _ in range(dice.randint(3, 7))]
        counted, most = dice.choices(range(9), k=1) + dice.sample(range(9), 8), dice.randint(2, 4)
        counted, barred = counted[seed % 2 :], dice.sample(range(9), seed % 3)
        count = b.total(xs[i] for i in counted)
        rules = [b.any_of(b.equal(xs[i], wanted) for i in clause) for clause in clauses]
        rules += [b.at_most(count, most) if wanted else b.at_most(len(counted) - most, count)]
        rules += [b.equal(b.total(b.equal(xs[i], wanted) for i in barred), 0)]
        solutions = [
            values
            for values in product([0, 1], repeat=9)
            if all(any(values[i] == wanted for i in clause) for clause in clauses)
            and sum(values[i] == wanted for i in counted) <= most
            and all(values[i] != wanted for i in barred)
        ]
        audit = Audit(model_of(xs, *rules), solutions, var_order="random", seed=seed)
        assert sorted(values for values, _ in audit.run()) == solutions, seed
        flat = audit.solver.flat
        argued += len(disjoint.with_disjoint_clauses(flat).constraints) > len(flat.constraints)
    assert argued > 25
