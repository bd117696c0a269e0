"""What a worker does: it cuts a search into subproblems, and solves the small ones.

A subproblem keeps some variables, or facts about paths, to some of their values. It is cut in two
where the engine's own search would first branch. The two halves share no solution and lose none,
whatever the engine chose, so counts add up exactly. No clock is read here, only the kernel's
measure of work, and each task starts from a new engine: its result is the same on any worker.
Only a plug-in, whose slices end by the clock, can change where a try is given up.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from contextlib import closing, suppress
from math import log2
from typing import Any, NamedTuple, TypeAlias

from ...engine.loader import is_interval, kernel
from ...engine.solver import Backtrack
from ...model.build import member
from ...model.domain import FAR, Domain
from ...model.expressions import Expr
from ...model.model import Assignment, Model, Origin, Rule
from ...model.options import Options
from ...model.paths import After, First, PathTerm, Uses, Visits
from ...model.solver import Clock, Goal, Query, Run
from .tally import Tally, Tries

# A variable's index; or a kind of path term, its path's index, and its nodes.
Subject: TypeAlias = int | tuple[type[PathTerm], int, tuple[int, ...]]

_PATIENCE = 12  # a subproblem that takes this many times the work aimed at is cut after all
_FEW_VALUES = 3  # a larger domain is halved; from a smaller, one value is taken
_KEPT = 500_000  # numbers, in the solutions that a task may hold for one subproblem


class Subproblem(NamedTuple):
    kept: dict[Subject, Domain]
    depth: float  # it is taken to hold 2**-depth of the tree
    halved: int | None = None  # the variable whose domain the last cut only halved
    tries: Tries = ()

    def tried(self) -> Subproblem:
        return self._replace(tries=(*self.tries, frozenset(self.kept.items())))


class Grain(NamedTuple):
    """Subproblems above `depth` are cut without being tried.

    Cutting too finely costs little, while a try that is given up is all waste. So the depth falls
    at once after a large subproblem, and comes back by degrees over small ones.
    """

    depth: float = 0
    jump: float = 4  # doubles while tries keep being given up
    small: int = 0  # subproblems in a row that were hardly worth a start

    def solved(self, depth: float, size: float) -> Grain:
        """`size` is the work taken, as a multiple of the work aimed at."""
        small = self.small + 1 if size < 1 / 8 else 0
        ideal = max(depth + log2(size), self.depth - 0.1 * (1 + small / 8))
        return Grain(ideal, self.jump if small else max(4, 0.9 * self.jump), small)

    def given_up(self, depth: float, size: float) -> Grain:
        return Grain(depth + max(self.jump, min(log2(size), 8)), min(2 * self.jump, 256))


class Task(NamedTuple):
    query: Query
    stack: list[Subproblem]  # the last is the next
    grain: Grain
    aim: int  # the work that a subproblem should take
    allowance: int  # the work after which the rest of the stack is handed back
    spread: int  # in at least this many pieces, where it is worth cutting
    patience: float = _PATIENCE
    lesson: float = 0  # the patience for a first try, from which an order learns where to cut


class Report:
    """What came of a task. `count` and `share` are of the subproblems that were finished."""

    def __init__(self, task: Task) -> None:
        self.stack, self.grain = list(task.stack), task.grain
        self.solutions: list[Assignment] = []  # FIND: all; COUNT: one
        self.count, self.share, self.work = 0, 0.0, 0
        self.stats: Counter[str] = Counter()
        self.tally = Tally()
        self.sample: Assignment | None = None  # of all that the tally counts


class Stop(Exception):
    """Ends a search from inside."""


class Explorer:
    """The `Work` of a pool. It holds all that a worker needs."""

    def __init__(self, model: Model, options: Options) -> None:
        self.model, self.options = model, options

    def __call__(self, task: Task, check: Callable[[], None]) -> Report:
        return Exploration(self, task, Checking(check)).run()

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle recurses, so it is shown each expression after those that the expression holds.
        return _rebuilt, (_inside_out(self.model), self.model, self.options)


def _rebuilt(_: list[Expr], model: Model, options: Options) -> Explorer:
    return Explorer(model, options)


def _inside_out(model: Model) -> list[Expr]:
    roots = [rule.condition for rule in model.rules]
    roots += [model.objective.term] if model.objective else []
    waiting, seen, order = [(root, False) for root in roots], set(), []
    while waiting:
        term, ready = waiting.pop()
        if isinstance(term, Expr) and ready:
            order.append(term)
        elif isinstance(term, Expr) and term not in seen:
            seen.add(term)
            waiting += [(term, True), *((arg, False) for arg in term.args)]
    return order


def carry_on(engine: Backtrack, run: Run, solutions: int) -> None:
    """Give a search that was left between slices one more, stopping at this many solutions."""
    store, search = engine.posted[:2]
    checks = store.checks
    engine.lane.run(solutions)
    if "checks" in run.stats:
        run.stats["checks"] += store.checks - checks
    run.count, run.share = search.solutions, search.share_done()
    run.stats.update(nodes=search.nodes, failures=search.failures)
    if search.restarts:
        run.stats["restarts"] = search.restarts


def spent(engine: Backtrack, start: int, run: Run) -> int:
    """The work of a search that began when the store's was `start`.

    Under a plug-in the kernel's measure leaps with the clock, so steps are priced instead.
    """
    options = engine.options
    if isinstance(options.var_order, str | None) and isinstance(options.value_order, str | None):
        return engine.posted.store.work - start
    steps = run.stats.get("nodes", 0) + run.stats.get("failures", 0)
    return steps * (200 + 20 * len(engine.model.variables))


def learns(engine: Backtrack) -> bool:
    """Whether the variable order of the engine's last search depends on what that search met."""
    order = type(engine.posted.search.variable_order)
    fixed = kernel.VariableOrder, kernel.SmallestDomain, kernel.MostRules, kernel.RandomVariable
    covers = engine.posted.cover is not None and engine.strategy.is_default
    return not (order in fixed or covers or engine.model.paths)


class Checking(Clock):
    """A clock that leaves it to somebody else to say when to stop."""

    def __init__(self, check: Callable[[], None], seconds: float | None = None) -> None:
        super().__init__(seconds)
        self._check = check

    def check(self) -> None:
        self._check()


class Exploration:
    """One task. It may be lent the `engine`, made for the same model and options."""

    def __init__(
        self, work: Explorer, task: Task, clock: Clock, engine: Backtrack | None = None
    ) -> None:
        model = self.model = work.model
        self.options, self.task, self.clock = work.options, task, clock
        self.query, self.report = task.query, Report(task)
        self._engine = engine
        self._width = 20 + len(model.variables) + sum(path.graph.size for path in model.paths)

    def run(self) -> Report:
        report, stack = self.report, self.report.stack
        if self.task.lesson and stack[-1].depth < report.grain.depth:
            grain = report.grain
            if self._solve(stack[-1], self.task.lesson):
                stack.pop()
            else:
                report.grain, stack[-1] = grain, stack[-1].tried()
        allowance = report.work + self.task.allowance  # a lesson alone would be no progress
        while stack and report.work < allowance and not self._has_enough():
            problem = stack.pop()
            if problem.depth < report.grain.depth:
                self._cut_or_solve(problem)
            elif not self._solve(problem, self.task.patience):
                self._cut_or_solve(problem.tried())
        while 0 < len(stack) < self.task.spread and not self._has_enough():
            largest = min(range(len(stack)), key=lambda i: stack[i].depth)
            if stack[largest].depth >= report.grain.depth:
                break
            self._cut_or_solve(stack.pop(largest))
        return report

    def _has_enough(self) -> bool:
        full = len(self.report.solutions) * self._width > _KEPT and self.query.goal is Goal.FIND
        return full or self.report.count >= (self.query.limit or FAR)

    def _cut_or_solve(self, problem: Subproblem) -> None:
        if halves := self._cut(problem):
            self.report.stack += reversed(halves)
        else:
            self._solve(problem, None)

    def _prepare(self, problem: Subproblem) -> tuple[Backtrack, Query]:
        """Variables are assumed. Facts about paths are rules, which need a new engine."""
        assume = [(x, values) for x, values in problem.kept.items() if isinstance(x, int)]
        query = self.query._replace(assume=(*self.query.assume, *assume))
        facts = [
            Rule(member(self._term(subject), values), Origin("assumed"))
            for subject, values in problem.kept.items()
            if not isinstance(subject, int)
        ]
        self.report.work += self.task.aim // (16 if facts else 128)
        if facts:
            return Backtrack(self.model.with_rules(*facts), self.options, self.clock), query
        if not self._engine:
            self._engine = Backtrack(self.model, self.options, self.clock)
            # The subproblems are one query to the heuristics, which keep what they learn.
            self._engine.strategy.remembers = True
        return self._engine, query

    def _term(self, subject: Subject) -> Expr:
        if isinstance(subject, int):
            return self.model.variables[subject]
        kind, path, nodes = subject
        return kind(self.model.paths[path], *nodes)

    def _solve(self, problem: Subproblem, patience: float | None) -> bool:
        """False if it was given up. It then leaves only its tally."""
        engine, query = self._prepare(problem)
        report, store, aim = self.report, engine.posted.store, self.task.aim
        start, found = store.work, list[Assignment]()

        def size() -> float:
            return (1 + spent(engine, start, run) + len(found) * 100 * self._width) / aim

        def whole(run: Run) -> float:
            return size() / max(run.share or 0, 1e-9)

        def watch(run: Run) -> None:
            if patience is None or engine.posted.search.exhausted:
                return
            crowded = len(found) > 1 and len(found) * self._width > _KEPT
            if crowded or size() > patience or (size() > 2 and whole(run) > 4 * patience):
                raise Stop

        run, finished = Run(self.clock, watch), False
        with suppress(Stop), closing(engine.search(query, run)) as solutions:
            for assignment in solutions:
                if query.goal is not Goal.FIND:
                    found.clear()
                found.append(assignment)
                if query.goal is Goal.COUNT:  # one sample is enough, and each costs a pause
                    limit = query.limit or FAR
                    while not engine.posted.search.exhausted and run.count < limit:
                        run.tick()
                        carry_on(engine, run, limit)
                    break
            finished = True
        report.stats.update(run.stats)
        report.work += int(size() * aim)
        report.sample = found[0] if found else report.sample
        if finished:
            report.count += run.count
            report.solutions += found if query.goal is Goal.FIND or not report.solutions else []
            report.tally.finished[problem.tries] += run.count
            report.share += 2**-problem.depth
            report.grain = report.grain.solved(problem.depth, size())
        else:
            report.tally.given_up[problem.tried().tries] = run.count
            report.grain = report.grain.given_up(problem.depth, whole(run))
        return finished

    def _cut(self, problem: Subproblem) -> list[Subproblem]:
        """Its two halves, in the order of the search; none if the search has nothing to decide."""
        engine, query = self._prepare(problem)
        halves: list[Subproblem] = []

        def decided(x: int, kind: str, value: int, holds: bool) -> None:
            # Half a domain propagates little, so its variable is cut until it has one value.
            again = problem.halved
            if again is not None and again != x and len(store.values(again)) > 1:
                x, kind, value = again, "==", store.values(again)[0]
            choose = self._move if kind == "move" else self._values
            subject, first, share = choose(engine, x, value)
            known = problem.kept.get(subject, self._term(subject).domain)
            if known & first and known - first:
                halved = x if kind != "move" and first.size > 1 else None
                for values, part in ((known & first, share), (known - first, 1 - share)):
                    kept = {**problem.kept, subject: values}
                    depth = problem.depth - log2(part)
                    halves.append(Subproblem(kept, depth, halved, problem.tries))
                raise Stop

        store, run = engine.posted.store, Run(self.clock)
        start = store.work
        engine.observers.append(kernel.PythonListener({"decided": decided}))
        try:
            with suppress(Stop), closing(engine.search(query, run)) as solutions:
                for _ in solutions:
                    pass
        finally:
            engine.observers.pop()
        self.report.work += spent(engine, start, run)
        self.report.stats["nodes"] += bool(halves)
        return halves

    def _values(self, engine: Backtrack, x: int, value: int) -> tuple[Subject, Domain, float]:
        """A decision's subject, the values of its first half, and the share of the tree in that."""
        values, domain = engine.posted.store.values(x), self.model.variables[x].values
        if len(values) < 2:  # naive backtracking tries even a last value
            return x, Domain(), 0
        # The engine can assume only an interval of a very wide domain.
        if len(values) > _FEW_VALUES or is_interval(domain):
            middle = values[(len(values) - 1) // 2]
            half = (domain.low, middle) if value <= middle else (middle + 1, domain.high)
            return x, Domain.span(*half), 1 / 2
        # A covering has several candidates for each clause, and this is only one.
        covers = engine.posted.cover is not None and len(values) == 2 and value == 1
        return x, Domain.span(value, value), 1 / 8 if covers else 1 / len(values)

    def _move(self, engine: Backtrack, index: int, slot: int) -> tuple[Subject, Domain, float]:
        path, walk = self.model.paths[index], engine.posted.routes[index]
        route, to = walk.route(engine.posted.store), walk.target(slot)
        subject: Subject
        if not route:
            assert to is not None
            subject = (First, index, ()) if path.has_start else (Visits, index, (to,))
            value, share = to if path.has_start else 1, 1 / 8
        elif path.has_start:
            subject, share = (After, index, (route[-1],)), 1 / 3
            value = [*path.graph.successors(route[-1]), None].index(to)
        else:
            assert to is not None
            subject, value, share = (Uses, index, tuple(sorted((route[-1], to)))), 1, 1 / 2
        return subject, Domain.span(value, value), share
