"""One harness holds every propagator against its rule's plain predicate.

It walks the whole search tree, so each node but the first few is reached after backtracking. At
every fixpoint no value of a solution may be missing (soundness), and no value may be left that
the propagator claims to remove (strength). It then does the same under learning, where each reason
must have held at the time and imply what it explains, and each clause must follow from the rule.
"""

import os
import random
import re
import subprocess
import sys
from collections.abc import Callable
from itertools import combinations, groupby, product
from pathlib import Path
from typing import NamedTuple

import pytest
from support.explanations import Audit
from support.models import ask, model_of, solver_for, variables

from framework.engine.loader import kernel
from framework.engine.post import posting
from framework.engine.solver import Backtrack
from framework.model import arithmetic as a
from framework.model import build as b
from framework.model.domain import Domain
from framework.model.globals.all_different import all_different, different_lists
from framework.model.globals.connected import connected
from framework.model.globals.cumulative import cumulative
from framework.model.globals.no_overlap import no_overlap
from framework.model.globals.regular import regular
from framework.model.globals.runs import runs
from framework.model.globals.spaced import spaced
from framework.model.globals.table import table
from framework.model.regions import Alike, Pieces
from framework.model.values import Cell

SEEDS = int(os.environ.get("CLEW_SEEDS", 60))
POOLS = {
    "small": range(-3, 5),
    "wide": [-70, -2, -1, 0, 1, 2, 3, 61, 62, 63, 64, 130],
    "huge": [-(10**5), -1, 0, 1, 2, 3, 10**5],
}
ROWS = [(0, 1, 2), (1, None, 3), (-1, 2, 2), (2, 0, None), (63, 64, 1), (3, 3, 3)]
EDGES = [(0, 1), (1, 2), (2, 3), (3, 0), (3, 4), (4, 5)]


class Rule(NamedTuple):
    arity: int
    post: Callable
    holds: Callable
    strength: str = ""  # on small domains: `domain`, `bounds`, `forward` or nothing
    boolean: bool = False
    amounts: int = 0  # how many of the last variables are lengths or heights, in 0..3


def one_piece(*present):
    reached = {present.index(1)} if 1 in present else set()
    for _ in present:
        reached |= {n for edge in EDGES if reached & set(edge) for n in edge if present[n]}
    return len(reached) == sum(present)


def piece(node, present, joins=(1,) * 6):
    reached = {node} if present[node] else set()
    live = [edge for edge, join in zip(EDGES, joins, strict=True) if join]
    for _ in present:
        reached |= {n for edge in live if reached & set(edge) for n in edge if present[n]}
    return reached


def pieces_of(present, joins=(True,) * 6):
    cells = [Cell(*at) for at in [(1, 1), (1, 2), (2, 2), (2, 1), (3, 1), (4, 1)]]
    return Pieces(cells, present, dict(zip(map(tuple, map(sorted, EDGES)), joins, strict=True)))


def sizes(present, joins):
    return [len(piece(node, present, joins)) for node in range(6)]


def region_rule(arity, graph, post, holds):
    """`graph` makes the nodes' and the edges' conditions of the variables."""

    def posted(*xs):
        return post(pieces_of(*([b.truth(x) for x in part] for part in graph(*xs))))

    return Rule(arity, posted, lambda *vs: holds(*graph(*vs)), boolean=True)


GRAPHS = {
    "nodes": (6, lambda *xs: (xs, (1,) * 6)),
    "edges": (6, lambda *xs: ((1,) * 6, xs)),
    "both": (7, lambda *xs: ((xs[0], 1, xs[1], xs[2], 1, 1), (xs[3], 1, xs[4], xs[5], xs[6], 1))),
}
QUESTIONS = {
    "sizes": (
        lambda p: b.all_of(b.member(p.sizes.at(v), Domain.of([0, 1, 3, 4])) for v in range(6)),
        lambda *graph: set(sizes(*graph)) <= {0, 1, 3, 4},
    ),
    "two sizes": (
        lambda p: b.all_of([b.equal(p.sizes.at(1), 3), b.at_most(p.sizes.at(4), 3)]),
        lambda *graph: sizes(*graph)[1] == 3 and sizes(*graph)[4] <= 3,
    ),
    "anchors": (
        lambda p: b.all_of(
            [b.equal(p.sizes.at(1), 2), b.at_most(p.sizes.at(5), 4)]
            + [b.at_most(p.tally([0, 1, 0, 0, 0, 1]).at(v), 1) for v in (0, 1, 3, 5)]
        ),
        lambda *g: sizes(*g)[1] == 2 and sizes(*g)[5] <= 4 and 5 not in piece(1, *g),
    ),
    "together": (
        lambda p: b.all_of([p.together(0, 4), b.negate(p.together(1, 5))]),
        lambda *graph: 4 in piece(0, *graph) and 5 not in piece(1, *graph),
    ),
    "alike": (
        lambda p: Alike(p, 1, p, 5),
        lambda *graph: (
            sizes(*graph)[1] == sizes(*graph)[5] > 0
            and (sizes(*graph)[1] != 3 or piece(1, *graph) == piece(5, *graph))
        ),
    ),
}


def peak(*tasks):
    return max(sum(h for o, n, h in tasks if o <= t < o + n) for t, _, _ in tasks)


def apart(*boxes):
    cells = [cell for box in boxes for cell in product(*(range(o, o + n) for o, n in box))]
    return len(set(cells)) == len(cells)


def resource(arity, tasks, capacity, amounts=0):
    return Rule(
        arity,
        lambda *xs: cumulative(tasks(*xs), capacity(*xs)),
        lambda *vs: peak(*tasks(*vs)) <= capacity(*vs),
        amounts=amounts,
    )


def packing(arity, boxes):
    return Rule(arity, lambda *xs: no_overlap(boxes(*xs)), lambda *vs: apart(*boxes(*vs)))


def function(post, holds, arity=3, strength=""):
    return Rule(
        arity,
        lambda *xs: b.equal(post(*xs[:-1]), xs[-1]),
        lambda *vs: holds(*vs[:-1]) == vs[-1],
        strength,
    )


RULES = {
    "clause": Rule(
        3,
        lambda x, y, z: b.any_of([b.equal(x, 1), b.at_most(y, 0), b.member(z, Domain.of([2, 64]))]),
        lambda x, y, z: x == 1 or y <= 0 or z in (2, 64),
        "domain",
    ),
    "count": Rule(
        4,
        lambda *xs: b.equal(b.total(b.at_most(x, 1) for x in xs), 2),
        lambda *vs: sum(v <= 1 for v in vs) == 2,
        "domain",
    ),
    "count to a variable": function(
        lambda *xs: b.total(b.at_most(x, 1) for x in xs), lambda *vs: sum(v <= 1 for v in vs), 4
    ),
    "at most": Rule(
        3,
        lambda *xs: b.at_most(b.total(xs, (2, -3, 1)), 1),
        lambda x, y, z: 2 * x - 3 * y + z <= 1,
        "domain",
    ),
    "sum": function(b.add, lambda x, y: x + y, strength="bounds"),
    "weighted sum": function(lambda x, y: b.total((x, y), (3, -2)), lambda x, y: 3 * x - 2 * y),
    "sum differs": Rule(
        3,
        lambda *xs: b.different(b.total(xs, (2, 1, -1)), 1),
        lambda x, y, z: 2 * x + y - z != 1,
        "domain",
    ),
    "equal": function(lambda x: b.add(x, 1), lambda x: x + 1, 2, "domain"),
    "unequal": Rule(2, lambda x, y: b.different(b.add(x, 1), y), lambda x, y: x + 1 != y, "domain"),
    "product": function(a.multiply, lambda x, y: x * y, strength="domain"),
    "quotient": function(a.floor_divide, lambda x, y: x // y if y else None),
    "remainder": function(a.modulo, lambda x, y: x % y if y else None),
    "absolute": function(a.absolute, abs, 2, "domain"),
    "maximum": function(lambda *xs: a.maximum(xs), max, 4, "bounds"),
    "minimum": function(lambda *xs: a.minimum(xs), min, 4, "bounds"),
    "element": function(
        lambda i, x, y: a.element(i, [x, 2, y]), lambda i, x, y: {0: x, 1: 2, 2: y}.get(i), 4
    ),
    "all different": Rule(
        4,
        lambda *xs: all_different(map(b.add, xs, (0, 0, 1, -1))),
        lambda w, x, y, z: len({w, x, y + 1, z - 1}) == 4,
        "forward",
    ),
    "permutation": Rule(
        3,
        lambda *xs: all_different([*xs[:2], b.add(xs[2], 1)]),
        lambda x, y, z: len({x, y, z + 1}) == 3,
        "domain",
        True,
    ),
    "different lists": Rule(
        4,
        lambda w, x, y, z: different_lists([w, x, b.add(y, 1), z, 1, x], 2),
        lambda w, x, y, z: len({(w, x), (y + 1, z), (1, x)}) == 3,
        "forward",
    ),
    "different rows": Rule(
        6,
        lambda *xs: different_lists([*xs, 1, 0, xs[0]], 3),
        lambda *vs: len({vs[:3], vs[3:], (1, 0, vs[0])}) == 3,
        boolean=True,
    ),
    "spaced": Rule(
        5,
        lambda *xs: spaced([b.at_most(x, 0) for x in xs], 2),
        lambda *vs: all(j - i > 2 for i, j in combinations(range(5), 2) if max(vs[i], vs[j]) <= 0),
        "domain",
    ),
    "table": Rule(
        3,
        lambda *xs: table(xs, ROWS),
        lambda *vs: any(all(c in (None, v) for c, v in zip(r, vs, strict=True)) for r in ROWS),
        "domain",
    ),
    "table of pairs": Rule(
        2,
        lambda x, y: table([b.add(x, 1), y], [row[:2] for row in ROWS]),
        lambda x, y: any(u == x + 1 and v in (None, y) for u, v, _ in ROWS),
        "domain",
    ),
    "regular": Rule(
        4,
        lambda *xs: regular(xs, 0, [(0, 0, 0), (0, 1, 0), (0, 1, 1), (1, 2, 2), (2, -1, 2)], [2]),
        lambda *vs: bool(re.fullmatch("[01]*12(-1)*", "".join(map(str, vs)))) and max(vs) < 3,
        "domain",
    ),
    "unit sum": function(
        lambda *xs: b.total(xs, (1, 1, -1)), lambda x, y, z: x + y - z, 4, "bounds"
    ),
    "sum of two": Rule(2, lambda x, y: b.equal(b.add(x, y), 1), lambda x, y: x + y == 1, "domain"),
    "boolean sum": Rule(
        5,
        lambda *xs: b.equal(b.total(xs, (5, -3, 2, 2, 4)), 4),
        lambda *vs: sum(w * v for w, v in zip((5, -3, 2, 2, 4), vs, strict=True)) == 4,
        "forward",
        True,
    ),
    "different differences": Rule(
        4,
        lambda *xs: b.all_of(
            [all_different(b.subtract(x, y) for x, y in combinations(xs, 2)), b.less(xs[0], xs[1])]
        ),
        lambda *vs: len({x - y for x, y in combinations(vs, 2)}) == 6 and vs[0] < vs[1],
    ),
    "runs": Rule(
        6,
        lambda *xs: runs(xs, [2, 1]),
        lambda *vs: [len(list(run)) for v, run in groupby(vs) if v] == [2, 1],
        "domain",
        True,
    ),
    "connected": Rule(
        6, lambda *xs: connected(xs, [(i, j, True) for i, j in EDGES]), one_piece, "forward", True
    ),
    **{
        f"pieces of {kind}: {question}": region_rule(*GRAPHS[kind], *QUESTIONS[question])
        for kind, question in product(GRAPHS, QUESTIONS)
    },
    "weights of pieces": Rule(
        6,
        lambda u, v, w, x, y, z: b.equal(
            pieces_of([True] * 6, [b.less(0, u), False, True, b.less(0, v), b.less(0, u), True])
            .tally([1, x, 0, y, 2, z])
            .at(0),
            b.add(w, 2),
        ),
        lambda u, v, w, x, y, z: (
            w + 2
            == sum((1, x, 0, y, 2, z)[n] for n in piece(0, [1] * 6, [u > 0, 0, 1, v > 0, u > 0, 1]))
        ),
        amounts=3,
    ),
    "cumulative": resource(
        4, lambda *xs: list(zip(xs, (2, 3, 1, 4), (1, 2, 2, 1), strict=True)), lambda *_: 3
    ),
    "cumulative of open sizes": resource(
        5, lambda x, y, n, h, _: [(x, n, 1), (y, 3, h), (1, 2, 1)], lambda *xs: xs[-1], 3
    ),
    "one machine": packing(4, lambda *xs: [[side] for side in zip(xs, (2, 1, 3, 1), strict=True)]),
    "rectangles": packing(
        5, lambda u, v, w, x, y: [[(u, 2), (v, 3)], [(w, 3), (x, 2)], [(y, 2), (0, 2)]]
    ),
    "cover": Rule(
        6,
        lambda *xs: b.all_of(
            [b.at_most(b.total(xs), 3), *(b.any_of([xs[i], xs[j]]) for i, j in EDGES)]
        ),
        lambda *vs: sum(vs) <= 3 and all(vs[i] or vs[j] for i, j in EDGES),
        "forward",
        True,
    ),
}


def check_strength(strength, domains, holds):
    for i, domain in enumerate(domains):
        others, values = list(domains), domain
        if strength == "bounds":
            others, values = [range(d[0], d[-1] + 1) for d in domains], (domain[0], domain[-1])
        if strength == "forward" and any(len(d) > 1 for j, d in enumerate(domains) if j != i):
            continue
        for value in values:
            others[i] = [value]
            assert any(holds(*vs) for vs in product(*others)), f"{value} is left in {domains}"


def check(rule, seed):
    dice = random.Random(seed)
    pool, form = dice.choice(["small", "small", "wide", "huge"]), dice.choice("ppprrn")
    sizes = range(rule.arity)
    domains = [
        [0, 1] if rule.boolean else sorted(dice.sample(POOLS[pool], dice.randint(1, 4)))
        for _ in range(rule.arity - rule.amounts)
    ]
    domains += [sorted(dice.sample(range(4), dice.randint(1, 3))) for _ in range(rule.amounts)]
    repeats = dice.random() < 0.2 and not rule.amounts
    picks = [dice.choice(sizes) for _ in sizes] if repeats else list(sizes)
    xs = variables(*domains, [0, 1])
    term = rule.post(*(xs[i] for i in picks))
    # The rule is posted plain, reified by the last variable, or negated.
    term = {"p": term, "r": b.iff(xs[-1], term), "n": b.negate(term)}[form]

    def holds(*values):
        return (
            bool(rule.holds(*(values[i] for i in picks))) == {"p": 1, "r": values[-1], "n": 0}[form]
        )

    solutions = [vs for vs in product(*domains, [0, 1]) if holds(*vs)]
    options = {"var_order": "input", "value_order": dice.choice(["least", "random"]), "seed": seed}
    solver = solver_for(Backtrack, model_of(xs, term), **options)
    decisions, depths = [], []
    strong = (
        rule.strength and form == "p" and picks == list(sizes) and (pool == "small" or rule.boolean)
    )

    def decided(x, relation, value, taken):
        depths.extend([len(decisions)] * taken)
        decisions.append((x, relation, value, taken))

    def undone(depth):
        del decisions[depths[depth] :], depths[depth:]

    def settled():
        now = [solver.posted.store.values(x.index) for x in xs]
        for vs in solutions:
            if all((vs[x] == v if r == "==" else vs[x] <= v) == t for x, r, v, t in decisions):
                assert all(v in domain for v, domain in zip(vs, now, strict=True)), f"{vs} is lost"
        if strong:
            check_strength(rule.strength, now, holds)

    handlers = {"decided": decided, "undone": undone, "settled": settled}
    solver.observers.append(kernel.PythonListener(handlers))
    assert sorted(values for values, _ in ask(solver)[0]) == solutions
    audit = Audit(solver.model, solutions, var_order="random", value_order="random", seed=seed)
    assert sorted(values for values, _ in audit.run()) == solutions


@pytest.mark.parametrize("name", RULES)
def test_propagator(name):
    for seed in range(SEEDS // 5 if name.startswith("pieces") else SEEDS):  # its domains never vary
        print("seed", seed)
        check(RULES[name], seed)


@pytest.mark.parametrize("name", ["weighted sum", "unit sum", "boolean sum"])
def test_a_sum_that_is_kept_up_to_date(name, monkeypatch):
    monkeypatch.setattr(posting, "_LONG", 1)
    for seed in range(SEEDS):
        check(RULES[name], seed)


BROKEN = """
from test_propagators import RULES, check, kernel
from framework.engine.kernel.core.memory import Memory
{fault}
try:
    for seed in range(60):
        check(RULES[{rule!r}], seed)
except AssertionError:
    print("caught")
"""
FAULTS = {
    "removes too much": (
        "weighted sum",
        "kernel.SumWithin.propagate = lambda self, s, old=kernel.SumWithin.propagate: "
        "old(self, s) and (s.size(self.xs[0]) < 3 or s.remove(self.xs[0], s.low(self.xs[0])))",
    ),
    "accepts anything": ("connected", "kernel.OnePiece.propagate = lambda self, s: True"),
    "is weaker than it claims": ("table", "kernel.CompactTable.filter = lambda *_: True"),
    "gives too few reasons": ("count", "kernel.Cardinality.explain = lambda *_: True"),
    "gives a reason that came later": (
        "runs",
        "kernel.RunLengths.explain = lambda self, r, *_: "
        "all([r.holds(x, r.s.state[x]) for x in self.xs])",
    ),
    "does not restore its state": (
        "count",
        "def add(s, cell, n): s.state[cell] = max(0, s.state[cell] + n); return s.state[cell]\n"
        "Memory.add = add",
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_harness_catches_a_propagator_that(fault, monkeypatch):
    here = Path(__file__).parent
    monkeypatch.setenv("CLEW_PURE", "1")
    monkeypatch.setenv("PYTHONPATH", f"{here}:{here.parent}")
    script = BROKEN.format(rule=FAULTS[fault][0], fault=FAULTS[fault][1])
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "caught\n"
