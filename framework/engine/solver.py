"""The engine as a `Solver`: it picks the lanes for a question, and answers between their slices."""

from __future__ import annotations

from collections.abc import Generator, Iterator

from ..model.build import member
from ..model.domain import FAR, Domain
from ..model.expressions import Maximum, Minimum
from ..model.flat import Flat, Function
from ..model.lowering import lower
from ..model.model import Assignment, Model, Origin, Rule
from ..model.options import Options
from ..model.presolve.anchors import with_anchors
from ..model.presolve.bounds import fold_bounds
from ..model.presolve.resources import with_resources
from ..model.presolve.tables import tabulate
from ..model.solver import Clock, Goal, Query, Run, Solver
from .loader import is_interval, kernel
from .portfolio.budget import Budget
from .portfolio.lanes import DepthFirst, Givens, Lane
from .portfolio.schedule import Schedule
from .portfolio.shares import Shares
from .post.posting import NATIVE, Posted
from .strategy import Strategy

_MANY = 100  # solutions, after which the lane that has found them goes on alone


class Backtrack(Solver):
    name = "backtrack"

    def __init__(self, model: Model, options: Options, clock: Clock) -> None:
        super().__init__(model, options, clock)
        self.strategy = Strategy(model, options, clock)
        if self.strategy.textbook:
            from .textbook import textbook

            self.flat, tests = textbook(model, NATIVE, clock.check)
        else:
            tests = []
            presolved = with_resources(tabulate(model, clock.check))
            self.flat = with_anchors(
                fold_bounds(lower(presolved, NATIVE, clock.check)), clock.check
            )
        self.observers: list[kernel.Listener] = []  # with any, the search is depth first
        self._shares = Shares(model, self.flat, self.strategy, self.observers, tests)
        self._shares.depth_first.check_time = clock.check

    @property
    def lane(self) -> Lane:
        """The one that a named strategy runs on."""
        return self._shares.learning if self.strategy.learns else self._shares.depth_first

    @property
    def projects(self) -> bool:
        hidden = any(path.name in self.model.helpers for path in self.model.paths)
        return not hidden or self.strategy.learns or self._shares.leaves_out_paths

    @property
    def posted(self) -> Posted:
        return self.lane.posted

    def search(self, query: Query, run: Run) -> Generator[Assignment, None, None]:
        if any(self._cannot_assume(x, values) for x, values in query.assume):
            variables = self.model.variables
            rules = [
                Rule(member(variables[x], kept), Origin("assumed")) for x, kept in query.assume
            ]
            narrower = Backtrack(self.model.with_rules(*rules), self.options, run.clock)
            yield from narrower.search(query._replace(assume=()), run)
            return
        run.stats.update(nodes=0, failures=0, **({"checks": 0} if self.strategy.textbook else {}))
        self.strategy.begin(run.clock)
        budget = Budget(self.flat, query) if query.budget else None
        schedule = Schedule(self._shares.of(query), run, budget, self.options.node_limit)
        within = Domain.span(-FAR, FAR) if query.objective is None else query.objective
        if not within:
            run.exhausted = True
        elif query.goal is Goal.OPTIMISE:
            whole = self._shares
            try:
                yield from self._optimise(query, schedule, within)
            finally:
                self._shares = whole
        else:
            yield from self._enumerate(query, schedule, within)

    def _cannot_assume(self, x: int, values: Domain) -> bool:
        """An interval can be kept only to bounds, and to the holes that its domain has anyway."""
        domain = self.flat.domains[x]
        return is_interval(domain) and bool(
            (domain & Domain.span(values.low, values.high)) - values
        )

    def _givens(self, query: Query) -> Givens:
        domains = self.flat.domains
        return [
            (x, ((kept.low, kept.high),) if kept and is_interval(domains[x]) else kept.intervals)
            for x, kept in query.assume
        ]

    def _enumerate(self, query: Query, schedule: Schedule, within: Domain) -> Iterator[Assignment]:
        """Each lane counts for itself. A solution that one has yielded, another passes over."""
        run, limit, counting = schedule.run, query.limit or FAR, query.goal is Goal.COUNT
        givens = self._givens(query)
        seen: set[object] = set()
        schedule.start(givens, 0, within, query.wants_few)
        patience = self._patience_with_a_tour(query)
        attempt = 0
        try:
            for lane, found in schedule.slices():
                solutions = lane.posted.search.solutions
                run.count = max(run.count, solutions) if counting else run.count
                if solutions >= _MANY:
                    schedule.leave_to(lane)
                if found:
                    schedule.wanted[lane] = min(solutions + 1 + counting * (solutions // 2), limit)
                    if self._is_new(assignment := lane.assignment(), seen, len(schedule.shares)):
                        run.count += not counting
                        yield assignment
                    if run.count >= limit:
                        return
                elif isinstance(lane, DepthFirst) and lane.posted.search.nodes > patience:
                    attempt, patience = attempt + 1, 1.2 * patience
                    lane.start(givens, 0, within, True)
                    lane.vary(attempt)
        finally:
            if counting:
                run.count = max([0, *(lane.posted.search.solutions for lane in schedule.started)])
        run.exhausted = schedule.finisher is not None
        run.core = schedule.finisher.core() if schedule.finisher and not run.count else None

    def _is_new(self, assignment: Assignment, seen: set[object], lanes: int) -> bool:
        if lanes == 1 and not seen:
            return True
        key = self.model.key(assignment)
        is_new = key not in seen
        seen.update([key] * (lanes > 1))
        return is_new

    def _patience_with_a_tour(self, query: Query) -> float:
        """One early wrong turn can cost for ever, so after this many nodes a search for one tour
        begins again, with its ties broken another way."""
        is_tour = any(path.visits_all for path in self.model.paths)
        if not (is_tour and query.limit == 1 and self.strategy.is_default):
            return FAR
        nodes = 2 * sum(path.graph.size for path in self.model.paths) + 1000
        return FAR if self.options.restarts == "none" else nodes

    def _optimise(self, query: Query, schedule: Schedule, within: Domain) -> Iterator[Assignment]:
        """Branch and bound, on `sign` times the objective."""
        from .portfolio.aims import Aims
        from .portfolio.improving import Improving
        from .portfolio.reposting import Reposting

        assert self.model.objective and self.flat.objective is not None
        sign, run = -1 if self.model.objective.maximise else 1, schedule.run
        within &= self.flat.domains[self.flat.objective]
        aims = Aims(sign, within, self.strategy.is_default and _is_bottleneck(self.flat, sign))
        givens = self._givens(query)
        reposting = Reposting(self.flat, self.strategy, givens, run.clock)
        if query.incumbent:
            schedule.settle(None, *query.incumbent)
        while aims.low <= aims.high and not run.gave_up:
            run.bound = sign * aims.low
            schedule.start(givens, sign, aims.next(), True)
            for lane, found in schedule.slices():
                schedule.wanted[lane] = lane.posted.search.solutions + 1
                if lane.is_exhausted or lane.bound is not None:
                    aims.proved(FAR if lane.is_exhausted else sign * (lane.bound or 0))
                    run.bound = sign * aims.low
                if found and aims.reached(sign * lane.level, not isinstance(lane, Improving)):
                    run.count += 1
                    yield (best := lane.assignment())
                    if aims.low <= aims.high:
                        schedule.tighten(aims.within)
                        schedule.settle(lane, best, lane.level)
                        if aims.aim == aims.high and (flat := reposting.within(aims.within)):
                            self._shares = Shares(self.model, flat, self.strategy, self.observers)
                            self.strategy.forget()
                            schedule.renew(self._shares.of(query))
                            break
                if aims.is_stale(schedule.failures):
                    break
        run.exhausted = aims.low > aims.high


def _is_bottleneck(flat: Flat, sign: int) -> bool:
    """Whether the objective is the worst of some variables, so that a bound on it narrows each."""
    kind = Maximum if sign > 0 else Minimum
    functions = (c for c in flat.constraints if type(c) is Function)
    return any((c.kind, c.result) == (kind, flat.objective) for c in functions)
