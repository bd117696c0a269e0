"""Small random models, each with its exact solutions.

Every term is made twice: by the model's constructors, and as a plain Python function of
`(values, routes)` that returns None where the term has no value. Solutions come from trying every
assignment on the plain functions, so they owe nothing to `framework`'s semantics.
"""

import operator
import random
from functools import cache
from itertools import combinations, groupby, pairwise, product
from math import prod
from typing import NamedTuple

from framework.model import arithmetic, build, paths
from framework.model.domain import Domain
from framework.model.errors import LimitError
from framework.model.expressions import Var
from framework.model.globals.all_different import all_different
from framework.model.globals.circuit import circuit
from framework.model.globals.connected import connected
from framework.model.globals.cumulative import cumulative
from framework.model.globals.lexicographic import precedes
from framework.model.globals.no_overlap import no_overlap
from framework.model.globals.precedence import precedence
from framework.model.globals.regular import regular
from framework.model.globals.runs import runs
from framework.model.globals.table import table
from framework.model.lowering import lower
from framework.model.model import Model, Objective, Origin, Rule
from framework.model.options import Options
from framework.model.solver import Clock, Goal, Query, Run
from framework.model.values import Board, Cells


class Case(NamedTuple):
    model: Model
    solutions: frozenset  # of (values, routes): all of them, whatever the objective
    optimum: int | None  # None without an objective or without solutions
    best: frozenset  # the solutions that reach the optimum; all of them without an objective
    candidates: tuple  # every (values, routes) that keeps to the declarations
    costs: dict  # the objective's value for each solution


def variables(*domains):
    """Variables x0, x1... from iterables of values, or `Domain`s."""
    return [
        Var(i, values if isinstance(values, Domain) else Domain.of(values), f"x{i}")
        for i, values in enumerate(domains)
    ]


def model_of(xs, *conditions, routes=(), minimize=None, maximize=None):
    rules = [Rule(build.truth(c), Origin(f"rule {i}")) for i, c in enumerate(conditions, 1)]
    objective = None
    if minimize is not None or maximize is not None:
        (term,), defined = build.settle([maximize if minimize is None else minimize])
        rules.append(Rule(defined, Origin("the objective has a value")))
        objective = Objective(term, minimize is None, Origin("objective"))
    declared = {entry.name: entry for entry in (*xs, *routes)}
    return Model(tuple(xs), tuple(rules), declared, tuple(routes), objective=objective)


def ask(solver, goal=Goal.FIND, **query):
    """The solutions that a solver yields, as (values, routes), and its report."""
    run = Run(Clock())
    found = solver.search(Query(goal, **query), run)
    return [(tuple(a.values), tuple(map(tuple, a.routes))) for a in found], run


def solver_for(kind, model, **options):
    return kind(model, Options(**options), Clock())


@cache
def random_case(seed):
    """Two to five variables under one to three rules, and at times an objective."""
    return _case(f"plain {seed}", with_paths=False)


@cache
def random_path_case(seed):
    """One or two paths, with up to two variables and rules over all of them."""
    return _case(f"paths {seed}", with_paths=True)


@cache
def random_large_case(seed):
    """As `random_case`, over a few values that lie far apart, up to the limit on integers."""
    return _case(f"large {seed}", with_paths=False, large=True)


def _case(seed, with_paths, large=False):
    rng = random.Random(seed)
    while True:
        try:
            case = (_LargeMaker if large else _Maker)(rng, with_paths).case()
            if large:
                lower(case.model, ())  # a decomposition may pass the limit on integers
        except LimitError:  # powers of wide domains
            continue
        if case.solutions or rng.random() < 0.15:
            return case


def strict(function, *plains):
    """`function` of the plain terms' values; None if any of them has none."""

    def plain(a):
        values = [p(a) for p in plains]
        return None if None in values else function(*values)

    return plain


def holds(function, *plains):
    inner = strict(function, *plains)
    return lambda a: bool(inner(a))


def whole_quotient(a, b):
    return build.partial(arithmetic.floor_divide(a, b), build.equal(arithmetic.modulo(a, b), 0))


ARITHMETIC = [
    (build.add, operator.add),
    (build.subtract, operator.sub),
    (arithmetic.multiply, operator.mul),
    (arithmetic.floor_divide, lambda a, b: a // b if b else None),
    (arithmetic.modulo, lambda a, b: a % b if b else None),
    (whole_quotient, lambda a, b: a // b if b and a % b == 0 else None),
]
COMPARISONS = [
    (build.equal, operator.eq),
    (build.different, operator.ne),
    (build.at_most, operator.le),
    (build.less, operator.lt),
]


class _Maker:
    """Each of `number` and `condition` returns a term and its plain twin."""

    def __init__(self, rng, with_paths):
        self.rng = rng
        self.paths, self.routes = [], []
        for index in range(rng.choice([1, 1, 2]) if with_paths else 0):
            self.add_path(index)
        domains = [self.domain() for _ in range(rng.randint(*(0, 2) if with_paths else (2, 5)))]
        while domains and prod(map(len, domains + self.routes)) > 600:
            domains.pop()
        self.domains, self.xs = domains, variables(*domains)

    def domain(self):
        rng, low = self.rng, self.rng.randint(-4, 2)
        return rng.choice(
            [
                [0, 1],
                [0, 1],
                range(rng.randint(2, 4)),
                range(low, low + rng.randint(1, 5)),
                range(low, low + rng.randint(3, 5)),
                sorted(rng.sample(range(-6, 8), rng.randint(2, 4))),
                sorted({low, 1, *rng.sample([-700, -65, 63, 64, 130, 5000], 2)}),
                range(low, low + 70) if rng.random() < 0.3 else [1, 2, 3],
            ]
        )

    def case(self):
        rng = self.rng
        rules = [self.rule() for _ in range(rng.randint(0 if self.paths else 1, 3))]
        goal, cost, sense = {}, lambda a: 0, rng.choice([min, max])
        if rng.random() < 0.3:
            goal["minimize" if sense is min else "maximize"], cost = self.number(2)
        model = model_of(self.xs, *(term for term, _ in rules), routes=self.paths, **goal)
        candidates = tuple(product(product(*self.domains), product(*self.routes)))
        costs = {a: cost(a) for a in candidates if all(plain(a) for _, plain in rules)}
        costs = {a: int(value) for a, value in costs.items() if value is not None}
        optimum = sense(costs.values(), default=None)
        best = frozenset(a for a in costs if costs[a] == optimum)
        return Case(model, frozenset(costs), optimum if goal else None, best, candidates, costs)

    def rule(self):
        if self.rng.random() < 0.35:
            return self.global_rule(1)
        return self.condition(self.rng.randint(1, 3))

    def several(self, make, depth, low, high):
        pairs = [make(depth) for _ in range(self.rng.randint(low, high))]
        return [term for term, _ in pairs], [plain for _, plain in pairs]

    def leaf(self):
        rng = self.rng
        if self.paths and rng.random() < 0.65:
            return self.path_term()
        if not self.xs or rng.random() < 0.15:
            value = rng.randint(-3, 4)
            return value, lambda a: value
        x = rng.choice(self.xs)
        return x, lambda a: a[0][x.index]

    def number(self, depth):
        rng = self.rng
        if depth <= 0 or rng.random() < 0.3:
            return self.leaf()
        kind = rng.choice(
            ["binary"] * 5 + ["sum", "sum", "count", "abs", "min", "max", "element", "if", "power"]
        )
        if kind == "count":
            terms, plains = self.several(self.condition, depth - 1, 1, 4)
            return build.total(terms), strict(lambda *v: sum(v), *plains)
        (x, y), (p, q) = self.several(self.number, depth - 1, 2, 2)
        if kind == "binary":
            make, function = rng.choice(ARITHMETIC)
            return make(x, y), strict(function, p, q)
        if kind == "abs":
            return arithmetic.absolute(x), strict(abs, p)
        if kind == "if":
            c, test = self.condition(depth - 1)
            return arithmetic.choose(c, x, y), lambda a: p(a) if test(a) else q(a)
        if kind == "power":
            exponent = build.subtract(arithmetic.modulo(y, 4), 1)
            plain = strict(lambda b, e: b ** (e % 4 - 1) if e % 4 else None, p, q)
            return arithmetic.power(x, exponent), plain
        terms, plains = self.several(self.number, depth - 1, 1, 4)
        if kind == "sum":
            weights = [rng.choice([-3, -1, -1, 0, 1, 1, 2, 5]) for _ in terms]
            plain = strict(lambda *v: sum(map(operator.mul, v, weights)), *plains)
            return build.total(terms, weights), plain
        if kind == "element":
            pick = lambda a: plains[p(a)](a) if p(a) in range(len(plains)) else None  # noqa: E731
            return arithmetic.element(x, terms), pick
        make, function = (arithmetic.minimum, min) if kind == "min" else (arithmetic.maximum, max)
        return make([x, *terms]), strict(function, p, *plains)

    def condition(self, depth):
        rng = self.rng
        kind = rng.choice(
            ["compare"] * 4 + ["member", "not", "and", "or", "or", "implies", "iff", "global"]
        )
        if depth <= 0:
            kind = rng.choice(["compare", "member", "member"])
        if kind == "global":
            return self.global_rule(depth - 1)
        if kind == "compare":
            (x, y), plains = self.several(self.number, depth, 2, 2)
            make, function = rng.choice(COMPARISONS)
            return make(x, y), holds(function, *plains)
        if kind == "member":
            x, p = self.number(depth)
            values = rng.choice([{0}, {1}, set(rng.sample(range(-3, 6), 4))])
            return build.member(x, Domain.of(values)), lambda a: p(a) in values
        if kind in ("and", "or"):
            terms, plains = self.several(self.condition, depth - 1, 2, 3)
            make, function = (build.all_of, all) if kind == "and" else (build.any_of, any)
            return make(terms), lambda a: function(p(a) for p in plains)
        x, p = self.global_rule(depth - 1) if rng.random() < 0.3 else self.condition(depth - 1)
        if kind == "not":
            return build.negate(x), lambda a: not p(a)
        y, q = self.condition(depth - 1)
        if kind == "implies":
            return build.implies(y, x), lambda a: p(a) or not q(a)
        return build.iff(x, y), lambda a: p(a) == q(a)

    def global_rule(self, depth):
        return self.rng.choice(GLOBALS)(self, depth)

    def all_different(self, depth):
        terms, plains = self.several(self.number, depth, 0, 4)
        return all_different(terms), holds(lambda *v: len(set(v)) == len(v), *plains)

    def present_different(self, depth):
        terms, plains = self.several(self.number, depth, 2, 4)
        present, tests = self.several(self.condition, 0, len(terms), len(terms))

        def plain(a):
            values = [p(a) for p, test in zip(plains, tests, strict=True) if test(a)]
            return None not in values and len(set(values)) == len(values)

        return all_different(terms, present), plain

    def table(self, depth):
        terms, plains = self.several(self.number, depth, 1, 3)
        cells = [-2, -1, 0, 0, 1, 1, 2, 3] + [None] * self.rng.choice([0, 3])
        rows = [
            tuple(self.rng.choices(cells, k=len(terms))) for _ in range(self.rng.randint(0, 12))
        ]

        def fits(*values):
            return any(all(c in (None, v) for c, v in zip(r, values, strict=True)) for r in rows)

        return table(terms, rows), holds(fits, *plains)

    def precedes(self, depth):
        (xs, ps), (ys, qs) = (self.several(self.number, depth, 1, 3) for _ in range(2))
        order, cut = self.rng.choice([operator.lt, operator.le]), len(xs)
        plain = holds(lambda *v: order(v[:cut], v[cut:]), *ps, *qs)
        return precedes(xs, ys, order is operator.le), plain

    def runs(self, depth):
        terms, plains = self.several(self.condition, 0, 0, 6)
        lengths = [self.rng.choice([1, 1, 2]) for _ in range(self.rng.choice([0, 1, 1, 2]))]
        plain = holds(lambda *v: [len(list(g)) for on, g in groupby(v) if on] == lengths, *plains)
        return runs(terms, lengths), plain

    def connected(self, depth):
        rng = self.rng
        nodes, plains = self.several(self.condition, 0, 0, 6)
        edges = [
            (a, b, *(self.condition(0) if rng.random() < 0.3 else (True, lambda a: True)))
            for a, b in product(range(len(nodes)), repeat=2)
            if rng.random() < 0.3
        ]

        def plain(assignment):
            pieces = [{i} for i, p in enumerate(plains) if p(assignment)]
            for a, b, _, joined in edges:
                touched = [piece for piece in pieces if {a, b} & piece]
                if len(touched) == 2 and joined(assignment):
                    pieces.remove(touched[1])
                    touched[0] |= touched[1]
            return len(pieces) < 2

        return connected(nodes, [edge[:3] for edge in edges]), plain

    def small(self, size):
        """A term in 0..size-1, or at times any number."""
        x, p = self.number(0)
        if self.rng.random() < 0.4:
            return x, p
        shift = self.rng.randrange(size)
        return arithmetic.modulo(build.add(x, shift), size), lambda a: (p(a) + shift) % size

    def amount(self, least):
        """A constant or a term, never below `least`."""
        x, p = self.number(0)
        if self.rng.random() < 0.5:
            value = self.rng.randint(least, 3)
            return value, lambda a: value
        return build.add(arithmetic.modulo(x, 3), least), lambda a: p(a) % 3 + least

    def regular(self, depth):
        rng = self.rng
        terms, plains = self.several(self.small, 3, 0, 5)
        moves = [move for move in product(range(3), range(-1, 3), range(3)) if rng.random() < 0.4]
        if rng.random() < 0.6:
            moves = list({move[:2]: move for move in rng.sample(moves, len(moves))}.values())
        finals = rng.sample(range(3), rng.randint(0, 2))

        def accepts(state, *word):
            if not word:
                return state in finals
            return any(accepts(b, *word[1:]) for a, on, b in moves if (a, on) == (state, word[0]))

        return regular(terms, 0, moves, finals), holds(lambda *word: accepts(0, *word), *plains)

    def circuit(self, depth):
        size = self.rng.randint(1, 4)
        terms, plains = self.several(self.small, size, size, size)
        cycles = all_routes({a: range(size) for a in range(size)}, False, closed=True)
        cycles += combinations(range(size), 2)
        arcs = [dict(pairwise(cycle + cycle[:1])) for cycle in cycles]
        allowed = {tuple(after.get(node, node) for node in range(size)) for after in arcs}
        return circuit(terms), holds(lambda *values: values in allowed, *plains)

    def cumulative(self, depth):
        tasks = [
            (self.number(0), self.amount(0), self.amount(0)) for _ in range(self.rng.randint(1, 3))
        ]
        capacity, most = self.rng.choice([self.number, self.amount])(0)

        def plain(a):
            values = [[p(a) for _, p in task] for task in tasks]
            uses = [
                t for origin, n, height in values for t in [*range(origin, origin + n)] * height
            ]
            return max(map(uses.count, uses), default=0) <= most(a)

        return cumulative([tuple(term for term, _ in task) for task in tasks], capacity), plain

    def no_overlap(self, depth):
        rng = self.rng
        least, axes = rng.choice([0, 1, 1]), range(rng.choice([1, 1, 2, 2, 3]))
        boxes = [[(self.number(0), self.amount(least)) for _ in axes] for _ in range(3)]

        def plain(a):
            sides = [[range(o(a), o(a) + n(a)) for (_, o), (_, n) in box] for box in boxes]
            cells = [cell for box in sides for cell in product(*box)]
            return len(set(cells)) == len(cells)

        return no_overlap([[(o, n) for (o, _), (n, _) in box] for box in boxes]), plain

    def precedence(self, depth):
        terms, plains = self.several(self.small, 3, 1, 5)
        order = self.rng.sample(range(3), self.rng.randint(1, 3))

        def ordered(*values):
            return all(s in values[: values.index(t)] for s, t in pairwise(order) if t in values)

        return precedence(terms, order), holds(ordered, *plains)

    def add_path(self, index):
        rng = self.rng
        while True:
            graph, moves = self.board() if rng.random() < 0.5 else self.graph()
            closed = rng.random() < 0.4
            starts, ends = (
                tuple(rng.sample(sorted(moves), min(len(moves), rng.choice([1, 1, 2, 3]))))
                if rng.random() < 0.55
                else None
                for _ in range(2)
            )
            shape = {"starts": starts, "ends": None if closed else ends, "closed": closed}
            shape["visits_all"] = rng.random() < 0.3
            routes = all_routes(moves, graph.reversible, **shape)
            room = 300 // max(1, prod(map(len, self.routes)))
            if len(routes) <= room and (len(routes) > 1 or rng.random() < 0.1):
                self.paths.append(paths.Path(index, graph, f"p{index}", **shape))
                self.routes.append(routes)
                return

    def board(self):
        rng = self.rng
        rows, columns = rng.choice([(1, 1), (1, 4), (2, 2), (2, 3), (2, 4), (3, 3), (3, 3), (3, 4)])
        mask = bytes(rng.random() < 0.9 for _ in range(rows * columns))
        four = [(0, 1), (1, 0), (0, -1), (-1, 0)]
        knight = [(r, c) for r, c in product([-2, -1, 1, 2], repeat=2) if abs(r) != abs(c)]
        steps = rng.choice([four, four, four[:2], knight, [*four[:2], (-1, -1)], [*four, (1, 1)]])
        cells = {divmod(node, columns): node for node in range(len(mask)) if mask[node]}
        moves = {
            node: [
                cells[r + down, c + right]
                for down, right in steps
                if (r + down, c + right) in cells
            ]
            for (r, c), node in cells.items()
        }
        return paths.Adjacency.of_moves(Cells(Board(rows, columns), mask), steps), moves

    def graph(self):
        rng, size = self.rng, self.rng.randint(1, 6)
        arcs = {(a, b) for a, b in product(range(size), repeat=2) if a != b and rng.random() < 0.4}
        if rng.random() < 0.7:
            arcs |= {(b, a) for a, b in arcs}
        moves = {
            a: [b for b in rng.sample(range(size), size) if (a, b) in arcs] for a in range(size)
        }
        return paths.Adjacency.of_lists([f"n{a}" for a in moves], list(moves.values())), moves

    def path_term(self):
        rng, path = self.rng, self.rng.choice(self.paths)
        node = rng.choice(list(path.graph.nodes()) or [None])
        onward = [] if node is None else path.graph.successors(node)
        other = rng.choice(onward or [None])

        def moves(route):
            return list(pairwise(route + route[:1] if path.closed else route))

        def after(route):
            return next((onward.index(b) for a, b in moves(route) if a == node), len(onward))

        options = [(paths.Length, (), lambda route: len(moves(route)))]
        if node is not None:
            options.append((paths.Visits, (node,), lambda route: node in route))
        if other is not None:
            uses = lambda route: {node, other} in map(set, moves(route))  # noqa: E731
            options.append((paths.Uses, sorted((node, other)), uses))
        if node is not None and path.has_start:
            options += [
                (paths.First, (), lambda route: route[0]),
                (paths.Last, (), lambda route: route[-1]),
                (paths.Step, (node,), lambda route: route.index(node) + 1 if node in route else 0),
            ]
        if node is not None and path.has_direction:
            options.append((paths.After, (node,), after))
        kind, nodes, plain = rng.choice(options)
        return kind(path, *nodes), lambda a: int(plain(a[1][path.index]))


GLOBALS = [
    _Maker.all_different,
    _Maker.present_different,
    _Maker.table,
    _Maker.precedes,
    _Maker.runs,
    _Maker.connected,
    _Maker.regular,
    _Maker.circuit,
    _Maker.cumulative,
    _Maker.no_overlap,
    _Maker.precedence,
]


class _LargeMaker(_Maker):
    def __init__(self, rng, with_paths):
        self.scale = rng.choice([2**14, 2**20, 2**29, 2**32, 2**40, 2**53, 2**58, 2**60 - 300])
        super().__init__(rng, with_paths)

    def domain(self):
        scale = self.scale
        far = self.rng.choice([scale, -scale, scale // 2, -scale // 3])
        near = [[0, 1], range(-1, 3), range(far - 1, far + 2), [far - 200, far, far + 70]]
        spread = [{far, far + 1, 0, 1}, {-scale, -1, scale, far + 1}]
        return sorted(self.rng.choice(near + spread))

    def global_rule(self, depth):
        """Not `cumulative`, whose plain twin lists every moment."""
        return self.rng.choice([g for g in GLOBALS if g is not _Maker.cumulative])(self, depth)


def all_routes(moves, reversible, starts=None, ends=None, visits_all=False, closed=False):
    """Every route on the graph `moves` (node: successors), each in its canonical reading."""
    routes = set()
    stack = [(node,) for node in (moves if starts is None else starts)]
    while stack:
        route = stack.pop()
        stack += [(*route, node) for node in moves[route[-1]] if node not in route]
        if visits_all and len(route) < len(moves):
            continue
        if not closed:
            if ends is None or route[-1] in ends:
                routes.add(route)
        elif len(route) > 2 and route[0] in moves[route[-1]]:
            ways = [route, route[::-1]] if reversible else [route]
            readings = [way[i:] + way[:i] for way in ways for i in range(len(way))]
            routes.add(min(readings) if starts is None else route)
    return sorted(routes)
