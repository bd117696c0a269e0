"""Turns a lowered model into the kernel's store and propagators."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from ...model import expressions
from ...model.domain import BOOLEAN, TRUE, Domain
from ...model.flat import Clause, Count, Flat, Function, LinkedPath, Literal, Native, Operand, Sum
from ...model.globals.connected import Connected
from ...model.globals.regular import Regular
from ...model.globals.table import Table, pieces
from ...model.memo import Memo
from ...model.presolve.edges import Cycle
from ...model.presolve.resources import Machine
from ...model.regions import Total
from ...model.values import Cells
from ..loader import is_interval, kernel
from .covering import Covering, counted, find_covering, find_slots

if TYPE_CHECKING:
    from ..textbook import Test

_OPERATIONS = {
    expressions.Product: kernel.Times,
    expressions.Quotient: kernel.FloorDivision,
    expressions.Remainder: kernel.Modulo,
    expressions.Absolute: kernel.Magnitude,
}
_MOST_IN_WINDOWS = 100  # tasks, as each run tries every pair of them
_LONG = 64  # terms, from which a sum is kept up to date and not added afresh

Mask: TypeAlias = tuple[int, int]  # the kernel's literal: a small variable, and bits of its domain


class Posted(NamedTuple):
    store: kernel.Store
    search: kernel.Searcher
    routes: list[kernel.Route]
    cover: kernel.Guide | None


def post(
    flat: Flat,
    level: str,
    check_time: Callable[[], None],
    tests: Sequence[Test] = (),
    counts: bool = False,
) -> Posted:
    """The `level` is one of propagation, or `learning`. `counts` says that an order wants to know,
    under `none`, how many values are consistent."""
    posting = _Posting(flat, level, check_time)
    for test in tests:
        posting.test(test)
    covering = find_covering(flat) if level == "full" else None
    slots = find_slots(flat) if level == "full" else []
    covered = {*(covering.clauses if covering else ()), *slots}
    for position, constraint in enumerate(flat.constraints):
        posting.cause = flat.causes[position]
        if not position % 1024:
            check_time()
        if position in covered:
            continue
        kind = type(constraint.rule if type(constraint) is Native else constraint)
        _POSTERS[kind.__name__](posting, constraint)
    if covering:
        posting.cover(covering)
    if slots:
        posting.exact_cover(slots)
    return posting.finish(counts)


@lru_cache(maxsize=4096)
def _bits(values: Domain, domain: Domain) -> int:
    spans, base = (values & domain).intervals, domain.low  # presolve may have narrowed it
    return sum((2 << high - base) - (1 << low - base) for low, high in spans)


class _Posting:
    """Posting may add variables, so propagators are made last, once the store exists."""

    def __init__(self, flat: Flat, level: str, check_time: Callable[[], None]) -> None:
        self.flat, self.level, self.check_time = flat, level, check_time
        self.columns: dict[tuple[int, int], list[tuple[int, array[int], array[int]]]] = {}
        self.full = level in ("full", "learning")
        self.partners: dict[object, list[int]] = {}
        self.domains = list(flat.domains)
        self.always: Mask = self.variable(TRUE), 1
        self.cycles = sum(type(c) is Native and type(c.rule) is Cycle for c in flat.constraints)
        self.cause = -1
        self.makers: list[tuple[int, Callable[[kernel.Store], kernel.Propagator]]] = []
        self.clauses: list[tuple[int, list[Mask]]] = []
        self.differences: list[tuple[int, Sequence[Operand]]] = []
        self.summed = {x for c in flat.constraints if isinstance(c, Sum) for x in c.vars}
        self.flags: dict[Literal, Mask] = {}
        self.mask = Memo(self._mask).__getitem__

    def variable(self, domain: Domain) -> int:
        self.domains.append(domain)
        return len(self.domains) - 1

    def add(self, make: Callable[[kernel.Store], kernel.Propagator]) -> None:
        self.makers.append((self.cause, make))

    def _mask(self, literal: Literal | None) -> Mask:
        if literal is None:
            return self.always
        x, domain = literal.var, self.domains[literal.var]
        if domain.width <= 64:
            return x, _bits(literal.values, domain)
        literal = Literal(x, values := literal.values & domain)
        if literal not in self.flags:
            flag, rest = self.variable(BOOLEAN), self.flat.negation(literal)
            self.flags[literal], self.flags[rest] = (flag, 2), (flag, 1)
            if not is_interval(domain):
                bits = _bits(values, domain)
                words = [bits >> shift & 2**64 - 1 for shift in range(0, domain.width, 64)]
                self.add(lambda _: kernel.InBits(x, words, flag))
            else:
                self.add(lambda _: kernel.InRanges(x, values.intervals, (flag, 2)))
                self.add(lambda _: kernel.InRanges(x, rest.values.intervals, (flag, 1)))
        return self.flags[literal]

    def test(self, test: Test) -> None:
        self.cause = test.cause
        self.add(lambda s: kernel.Check(s, test.program()))

    def clause(self, clause: Clause) -> None:
        self.clauses.append((self.cause, list(map(self.mask, clause.literals))))

    def count(self, count: Count) -> None:
        masks, when = list(map(self.mask, count.literals)), self.mask(count.when)
        total = self.variable(Domain.span(count.low, count.high))
        self.add(lambda s: kernel.Cardinality(s, masks, total, False, when))

    def sum(self, linear: Sum) -> None:
        weights, xs, relation, bound, _ = linear
        when, plain = self.mask(linear.when), self.full and not linear.when
        offset = weights[0] * bound if weights in ((1, -1), (-1, 1)) else None  # of xs[0] - xs[1]
        if offset is not None and relation == "==":
            self.add(lambda _: kernel.Equal(xs[1], xs[0], offset, when))
        elif offset is not None and relation == "!=" and not linear.when and self.mergeable(xs):
            self.differences.append((self.cause, [Operand(xs[0], 0), Operand(xs[1], offset)]))
        elif relation == "!=":
            self.add(lambda _: kernel.SumOther(weights, xs, bound, when))
        elif parts := counted(linear, self.flat):
            masks, total = [(x, 2) for x in parts[0]], parts[1]
            self.add(lambda s: kernel.Cardinality(s, masks, total, True, when))
        elif plain and len(xs) > _LONG:
            self.add(lambda s: kernel.LongSum(s, weights, xs, bound, relation == "=="))
        elif plain and len(xs) > 3 and all(self.domains[x] == BOOLEAN for x in xs):
            terms = [(abs(w), x, 2 if w > 0 else 1) for w, x in zip(weights, xs, strict=True)]
            most = bound - sum(w for w in weights if w < 0)
            self.add(lambda s: kernel.BooleanSum(s, terms, most if relation == "==" else 0, most))
        elif plain and relation == "==" and set(weights) <= {1, -1} and self.are_small(xs):
            sides = [[x for w, x in zip(weights, xs, strict=True) if w == k] for k in (1, -1)]
            self.add(lambda s: kernel.UnitSum(s, sides[0], sides[1], bound))
        else:
            self.add(lambda _: kernel.SumWithin(weights, xs, bound, when, relation == "=="))

    def mergeable(self, xs: Sequence[int]) -> bool:
        """Whether the kernel's `Differences` can keep these variables apart."""
        distinct = len(set(xs)) == len(xs) <= 64
        return self.full and distinct and self.are_small(xs)

    def are_small(self, xs: Sequence[int]) -> bool:
        return all(self.domains[x].width <= 64 for x in xs)

    def function(self, function: Function) -> None:
        kind, args, result = function
        if kind is expressions.Element and self.are_small([*args, result]):
            self.add(lambda _: kernel.SmallLookup(args, result))
        elif kind is expressions.Element:
            self.add(lambda s: kernel.Lookup(s, args, result))
        elif kind in _OPERATIONS:
            self.add(lambda _: _OPERATIONS[kind](args, result))
        else:
            self.add(
                lambda _: kernel.Extreme(args, result, 1 if kind is expressions.Maximum else -1)
            )

    def table(self, native: Native) -> None:
        rule, operands, xs = native.rule, native.operands, [x for x, _ in native.operands]
        assert isinstance(rule, Table)
        if len(set(xs)) == len(xs) == 2 and self.are_small(xs):
            self.pair_table(rule, *operands)
        else:
            self.add(lambda s: kernel.CompactTable(s, operands, len(rule.rows), self.entries(rule)))

    def regular(self, native: Native) -> None:
        assert isinstance(native.rule, Regular)
        layers = [
            sorted((value - operand.offset, *arc) for arc, on in layer.items() for value in on)
            for operand, layer in zip(native.operands, native.rule.layers(), strict=True)
        ]
        self.add(lambda _: kernel.Automaton([x for x, _ in native.operands], layers))

    def cycle(self, native: Native) -> None:
        rule, masks = native.rule, list(map(self.mask, native.literals))
        assert isinstance(rule, Cycle)
        self.add(lambda s: kernel.OneCycle(s, masks, rule.size, rule.edges))
        # Chains see a stray loop only as it closes. A cut shows it sooner, with a shorter reason.
        # Among many paths it costs more than it saves.
        if self.cycles == 1:
            self.add(lambda _: kernel.OnePiece(masks, rule.size, rule.edges, repeats=True))

    def connected(self, native: Native) -> None:
        rule, masks = native.rule, list(map(self.mask, native.literals))
        assert isinstance(rule, Connected)
        lazy = self.level == "learning"
        self.add(lambda _: kernel.OnePiece(masks, rule.size, rule.edges, lazy=lazy))

    def machine(self, native: Native) -> None:
        tasks = [[self.domains[x].shifted(k) for x, k in t] for t in Machine.tasks(native.operands)]
        horizon = max(a.high + b.high for a, b, _ in tasks) - min(a.low for a, _, _ in tasks)
        if self.full and horizon < kernel.LONGEST_WINDOW and len(tasks) <= _MOST_IN_WINDOWS:
            self.add(lambda s: kernel.Energy(s, native.operands))

    def plain(self, native: Native) -> None:
        make, masks = (
            kernel.PROPAGATES[type(native.rule).__name__],
            [*map(self.mask, native.literals)],
        )
        self.add(lambda s: make(s, native.rule, native.operands, masks))

    def entries(self, table: Table) -> Iterator[list[tuple[int, array[int], array[int]]]]:
        """Each column as the kernel takes it. A group of tables often has one list of rows."""
        for column in range(len(table.numbers)):
            self.check_time()
            if (key := (id(table.rows), column)) not in self.columns:
                self.columns[key] = kernel.CompactTable.entries(table.rows, column, self.check_time)
            yield self.columns[key]

    def pair_table(self, table: Table, x: Operand, y: Operand) -> None:
        xs, ys = (self.domains[operand.var].shifted(operand.offset) for operand in (x, y))
        if (key := (id(table.rows), xs, ys)) not in self.partners:
            partners = self.partners[key] = [0] * xs.width
            for rows in pieces(table.rows, 2, self.check_time):
                for a, b in rows:
                    bits = _bits(ys, ys) if b is None else (b in ys) << max(0, b - ys.low)
                    for first in xs if a is None else [a] * (a in xs):
                        partners[first - xs.low] |= bits
        self.add(lambda _: kernel.PairTable(x.var, y.var, self.partners[key]))

    def all_different(self, native: Native) -> None:
        operands = native.operands
        if self.mergeable([x for x, _ in operands]):
            self.differences.append((self.cause, operands))
        else:
            self.add(lambda s: kernel.Distinct(s, operands))
        shapes = {(self.domains[x], offset) for x, offset in operands}
        values = Domain.covering(
            (low + offset, high + offset)
            for domain, offset in shapes
            for low, high in domain.intervals
        )
        # Counting values pays only where there are hardly more of them than operands, and not many.
        tight = (
            values.size <= len(operands) + len(operands) // 8
            if len(operands) <= 128
            else values.size < len(operands)
        )
        if self.full and tight and values.width <= 64 * len(operands):
            self.add(lambda s: kernel.Pigeonhole(s, operands, values.low, values.high))
        elif self.level == "full" and values.width <= 128 and len(operands) > 4:
            # Bounds on the operands pay where sums carry them on to other variables.
            if all(x in self.summed for x, _ in operands):
                self.add(lambda _: kernel.HallSets(operands, values.low))

    def cover(self, covering: Covering) -> None:
        bound, self.cause = self.flat.constraints[covering.bound], self.flat.causes[covering.bound]
        parts = counted(bound, self.flat)
        limit = parts[1] if parts else self.variable(Domain.span(0, getattr(bound, "high", 0)))
        position = {x: i for i, x in enumerate(covering.chosen)}
        clauses = [
            (self.flat.causes[i], [position[x] for x, _ in clause.literals])
            for i in covering.clauses
            if isinstance(clause := self.flat.constraints[i], Clause)
        ]
        self.add(lambda _: kernel.Cover(covering.chosen, limit, clauses))

    def exact_cover(self, positions: Sequence[int]) -> None:
        index: dict[int, int] = {}
        slots = [
            (
                self.flat.causes[i],
                count.low > 0,
                [
                    (index.setdefault(x, len(index)), [*kept & self.domains[x]])
                    for x, kept in count.literals
                ],
            )
            for i in positions
            if isinstance(count := self.flat.constraints[i], Count)
        ]
        self.add(lambda s: kernel.ExactCover(s, list(index), slots))

    def finish(self, counts: bool) -> Posted:
        declared = self.flat.declared
        spans = [domain.intervals for domain in self.domains]
        passive = 0 if self.full else declared
        store = kernel.Store(spans, passive, self.level == "forward", counts)
        routes = [self.route(store, route) for route in self.flat.paths]
        propagators: list[kernel.Propagator] = list(routes)
        for cause, make in self.makers:
            propagators.append(make(store))
            propagators[-1].cause = cause
        for x in range(declared):
            if len(spans[x]) > 1 and is_interval(self.domains[x]):
                propagators.append(kernel.InRanges(x + store.shadow, spans[x], self.always))
        propagation = kernel.Propagation(
            store,
            kernel.Clauses(store, self.clauses, self.always[0]),
            kernel.Differences(store, self.differences),
            propagators,
        )
        objective = -1 if self.flat.objective is None else self.flat.objective
        cover = next((p for p in propagators if isinstance(p, kernel.Guide)), None)
        if self.level == "learning":
            # To refute a region's size, value by value, takes far longer than its cells do.
            links = (link for one in self.flat.definitions for link in one.links)
            totals = {x for term, x in links if type(term) is Total}
            chosen = [x for x in range(len(self.flat.domains)) if x not in totals]
            learner = kernel.Learner(store, propagation, declared, objective, chosen)
            return Posted(store, learner, routes, None)
        search = kernel.Search(store, propagation, declared, objective, routes)
        return Posted(store, search, routes, cover)

    def route(self, store: kernel.Store, route: LinkedPath) -> kernel.Route:
        path, graph = route.path, route.path.graph
        anywhere = array("i", graph.nodes() if None in (path.starts, path.ends) else ())
        network = kernel.PathGraph(
            graph.present,
            graph.first,
            graph.targets,
            graph.reversible,
            anywhere if path.starts is None else path.starts,
            None if path.closed else anywhere if path.ends is None else path.ends,
        )
        links = [(type(term).__name__, term.nodes, x) for term, x in route.links]
        shape = path.visits_all, path.has_start, path.has_direction
        if self.level != "full":
            return kernel.Route(store, network, *shape, links)
        columns = graph.labels.board.columns if isinstance(graph.labels, Cells) else 0
        return kernel.PrunedRoute(store, network, *shape, links, columns)


_POSTERS: dict[str, Callable[[_Posting, Any], None]] = {
    **dict.fromkeys(kernel.PROPAGATES, _Posting.plain),
    "Clause": _Posting.clause,
    "Count": _Posting.count,
    "Sum": _Posting.sum,
    "Function": _Posting.function,
    "AllDifferent": _Posting.all_different,
    "Connected": _Posting.connected,
    "Cycle": _Posting.cycle,
    "Machine": _Posting.machine,
    "DeterministicRegular": _Posting.regular,
    "Regular": _Posting.regular,
    "Table": _Posting.table,
}


class _Kinds:
    def __contains__(self, kind: object) -> bool:
        return getattr(kind, "__name__", "") in _POSTERS


NATIVE = _Kinds()  # the global rules that the engine takes whole
