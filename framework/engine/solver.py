"""The engine as a `Solver`: it runs the kernel a slice at a time, and answers between slices."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from itertools import count

from ..model.build import member
from ..model.domain import FAR, Domain
from ..model.errors import OutOfTime
from ..model.globals.tabulated import tabulate
from ..model.lowering import lower
from ..model.model import Assignment, Model, Origin, Rule
from ..model.options import Options
from ..model.solver import FEW, Clock, Goal, Query, Run, Solver
from .budget import Budget
from .loader import SLICE, is_interval, kernel
from .posting import NATIVE, post
from .presolve import fold_bounds
from .strategy import Strategy

_CRAWL = 32  # improvements in one search, after which we halve the gap instead


class Backtrack(Solver):
    name = "backtrack"

    def __init__(self, model: Model, options: Options, clock: Clock) -> None:
        super().__init__(model, options, clock)
        level = options.propagation or "full"
        self.strategy = Strategy(model, options, clock)
        if level == "full":
            self.flat = fold_bounds(lower(tabulate(model, clock.check), NATIVE, clock.check))
            self.posted = post(self.flat, level, clock.check)
        else:
            from .textbook import textbook

            self.flat, tests = textbook(model, NATIVE, clock.check)
            self.posted = post(self.flat, level, clock.check, tests, self.strategy.counts_values)
        self.observers: list[kernel.Listener] = []

    def search(self, query: Query, run: Run) -> Generator[Assignment, None, None]:
        if any(self._cannot_assume(x, values) for x, values in query.assume):
            variables = self.model.variables
            rules = [
                Rule(member(variables[x], kept), Origin("assumed")) for x, kept in query.assume
            ]
            narrower = Backtrack(self.model.with_rules(*rules), self.options, run.clock)
            yield from narrower.search(query._replace(assume=()), run)
            return
        run.stats.update(nodes=0, failures=0)
        self.strategy.begin(run.clock)
        budget = self.budget_for(query)
        within = query.objective
        if within is None:
            within = Domain.span(-FAR, FAR)
        if not within:
            run.exhausted = True
        elif query.goal is Goal.OPTIMISE:
            yield from self._optimise(query, run, budget, within)
        elif query.limit == 1 and self.strategy.is_default and self._is_tour():
            yield from self._first_tour(query, run, budget, within)
        else:
            self._start(query, 0, within)
            yield from self._solutions(query, run, budget)
            run.exhausted = self.posted.search.exhausted

    def budget_for(self, query: Query) -> Budget | None:
        return Budget(self.flat, self.posted.cover is not None) if query.budgeted else None

    def run_slice(self, solutions: int) -> bool:
        """Go on with the started search for a moment. True if it stopped at that many solutions."""
        with self.strategy.watch():
            return self.posted.search.run(SLICE, solutions)

    def _cannot_assume(self, x: int, values: Domain) -> bool:
        """An interval can be kept only to bounds, and to the holes that its domain has anyway."""
        domain = self.flat.domains[x]
        return is_interval(domain) and bool(
            (domain & Domain.span(values.low, values.high)) - values
        )

    def _assumptions(self, query: Query) -> list[tuple[int, tuple[tuple[int, int], ...]]]:
        domains = self.flat.domains
        return [
            (x, ((kept.low, kept.high),) if kept and is_interval(domains[x]) else kept.intervals)
            for x, kept in query.assume
        ]

    def _is_tour(self) -> bool:
        restarts = self.options.restarts != "none"
        return restarts and any(path.visits_all for path in self.model.paths)

    def _start(self, query: Query, direction: int, within: Domain, attempt: int = 0) -> None:
        self.posted.search.start(self._assumptions(query), direction, (within.low, within.high))
        few = query.goal is Goal.OPTIMISE or (query.limit or FAR) <= FEW
        self.strategy.apply(self.posted, few)
        for route in self.posted.routes:
            if isinstance(route, kernel.PrunedRoute):
                route.attempt = attempt
        for observer in self.observers:
            self.posted.search.listen(observer)

    def _solutions(
        self, query: Query, run: Run, budget: Budget | None, nodes: int = FAR
    ) -> Iterator[Assignment]:
        """Run the started search until it ends, or reaches the query's limit, or `nodes`."""
        search = self.posted.search
        earlier, counted = dict(run.stats), run.count
        limit = FAR if query.limit is None else query.limit - counted
        spent, most = run.clock.nodes, self.options.node_limit
        allowed = FAR if most is None else min(most - spent, FAR)
        search.node_limit, wanted = min(nodes, allowed), 1
        while not search.exhausted and search.solutions < limit:
            try:
                found = self.run_slice(min(wanted, limit))
            finally:  # a plug-in may be stopped in mid-slice
                run.count, run.share = counted + search.solutions, search.share_done()
                run.clock.nodes = spent + search.nodes
                run.stats["nodes"] = earlier["nodes"] + search.nodes
                run.stats["failures"] = earlier["failures"] + search.failures
                if search.restarts:
                    run.stats["restarts"] = earlier.get("restarts", 0) + search.restarts
            if found:
                wanted += 1 + (wanted // 2 if query.goal is Goal.COUNT else 0)
                yield self._assignment()
            elif search.paused and search.nodes >= allowed:
                raise OutOfTime("the node limit was reached")
            elif search.exhausted or search.paused:
                break
            elif budget and budget.is_spent(search):
                run.gave_up = True
                break
            run.tick()
        if budget:
            budget.carry(search)

    def _assignment(self) -> Assignment:
        store, search, routes, _ = self.posted
        pairs = zip(self.model.paths, routes, strict=True)
        return Assignment(search.solution(), [p.canonical(walk.route(store)) for p, walk in pairs])

    def _first_tour(
        self, query: Query, run: Run, budget: Budget | None, within: Domain
    ) -> Iterator[Assignment]:
        """One early wrong turn can cost for ever, so begin again with ties broken another way."""
        nodes = 2 * sum(path.graph.size for path in self.model.paths) + 1000
        for attempt in count():
            self._start(query, 0, within, attempt)
            yield from self._solutions(query, run, budget, int(nodes * 1.2**attempt))
            run.exhausted = self.posted.search.exhausted
            if run.count or run.exhausted or run.gave_up:
                return

    def _optimise(
        self, query: Query, run: Run, budget: Budget | None, within: Domain
    ) -> Iterator[Assignment]:
        """Branch and bound. `sign` times the objective is minimised, over `low..high`."""
        assert self.model.objective and self.flat.objective is not None
        sign = -1 if self.model.objective.maximise else 1
        within &= self.flat.domains[self.flat.objective]
        low, high = sorted((sign * within.low, sign * within.high)) if within else (1, 0)
        aim = high
        while low <= high and not run.gave_up:
            run.bound = sign * low
            within = Domain.span(*sorted((sign * low, sign * aim)))
            self._start(query, sign, within)
            search = self.posted.search
            try:
                for assignment in self._solutions(query._replace(limit=None), run, budget):
                    aim = high = sign * self.posted.store.bounds(self.flat.objective)[0] - 1
                    yield assignment
                    proved = search.bounded and sign * search.bound > high
                    if proved or (search.solutions >= _CRAWL and high - low > 4 * _CRAWL):
                        break
            finally:
                if search.exhausted or search.bounded:
                    low = aim + 1 if search.exhausted else min(sign * search.bound, aim + 1)
                    run.bound = sign * low
            aim = (low + high) // 2
        run.exhausted = low > high
