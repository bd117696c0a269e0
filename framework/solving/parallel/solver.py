"""The engine on several workers: it deals out subproblems, and adds up what comes back.

Reports are taken in the order in which their tasks were dealt, and each new task follows from the
reports so far. Which worker is quickest therefore changes nothing, and runs repeat.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator, Iterator
from itertools import count
from typing import Any

from ...engine.loader import COMPILED
from ...engine.solver import Backtrack
from ...model.domain import FAR
from ...model.errors import OutOfTime
from ...model.flat import Flat, Function, Native
from ...model.model import Assignment, Model
from ...model.options import Options
from ...model.pool import Pool
from ...model.solver import Clock, Goal, Query, Run, Solver
from ..registry import open_pool
from .rival import Rival
from .subproblems import (
    Checking,
    Exploration,
    Explorer,
    Grain,
    Report,
    Subproblem,
    Task,
    learns,
)
from .tally import Tally

# In the kernel's units of work, of which a core does about 300 million a second.
AIM = 8_000_000 if COMPILED else 40_000  # for a subproblem
BUILDING = 2_000 if COMPILED else 10  # what making an engine costs, for each part of the model
_LONGEST = 12  # times `AIM`: the most that a task takes, unless its model is large
_AHEAD = 4  # tasks dealt for each worker, so that none waits for a slow one's report
_HEAD_START = 8  # times `AIM`: the rival's work before any is shared out
_RIVALRY = 8  # after which it does one part in this many


class Parallel(Solver):
    name = Backtrack.name

    def __init__(self, model: Model, options: Options, clock: Clock) -> None:
        super().__init__(model, options, clock)
        # Only a depth-first search has subtrees to share out.
        options = options._replace(look_back=options.look_back or "none")
        self.engine = Backtrack(model, options, clock)
        self._alone: Backtrack | None = None

    @property
    def projects(self) -> bool:
        return not any(path.name in self.model.helpers for path in self.model.paths)

    def search(self, query: Query, run: Run) -> Generator[Assignment, None, None]:
        if self.engine.strategy.learns or not self._is_shared(query):
            self._alone = self._alone or Backtrack(self.model, self.options, run.clock)
            yield from self._alone.search(query, run)
            return
        options = self.engine.options._replace(workers=1, scheduler=None, time_limit=None)
        work = Explorer(self.model, options)
        with open_pool(work, self.options.workers, self.options.scheduler) as pool:
            share = self._count_in if query.goal is Goal.COUNT else self._enumerate_in
            yield from share(_Tree(self.engine, pool, work, query, run), query, run)

    def _is_shared(self, query: Query) -> bool:
        """A search for a few solutions, or the best, lives on what it learns and on its restarts.
        A node limit is exact."""
        few = query.goal is Goal.OPTIMISE or query.wants_few
        gaps = any(len(values.intervals) > 1 for _, values in query.assume)  # may need a new engine
        return not (few or gaps or self.model.helpers or self.options.node_limit is not None)

    def _count_in(self, tree: _Tree, query: Query, run: Run) -> Iterator[Assignment]:
        limit = query.limit or FAR
        try:
            for report in tree.reports():
                run.count = min(limit, run.count + report.count)
                yield from report.solutions
                if run.count == limit:
                    return
            run.exhausted = True
        except (OutOfTime, KeyboardInterrupt):
            if tree.sample and not run.count:  # no count stands without a verified solution
                yield tree.sample
            raise
        finally:
            if not run.exhausted:
                run.count = min(limit, max(run.count, tree.tally.at_least()))

    def _enumerate_in(self, tree: _Tree, query: Query, run: Run) -> Iterator[Assignment]:
        for report in tree.reports():
            room = report.count if query.limit is None else query.limit - run.count
            for assignment in report.solutions[:room]:
                run.count += 1
                yield assignment
                run.tick()
            if run.count == query.limit:
                return
        run.exhausted = True


class _Tree:
    """One pass over the search tree."""

    def __init__(self, engine: Backtrack, pool: Pool, work: Explorer, query: Query, run: Run):
        self.engine, self.pool, self.work, self.query, self.run = engine, pool, work, query, run
        # Each task makes an engine, and so does each subproblem that is about a path.
        building = BUILDING * _parts(engine.flat)
        self.aim = max(AIM, 32 * building if engine.flat.paths else building // 2)
        self.shortest = max(self.aim, 8 * building)
        self.window = _AHEAD * pool.size
        self.solutions = self.spent = 0
        self.share = self.lesson = 0.0
        self.tally = Tally()  # of the reports as they arrive, for a count that is stopped
        self.sample: Assignment | None = None

    def reports(self) -> Iterator[Report]:
        """The first is made here, so that a small search never needs a worker."""
        run, root = self.run, [Subproblem({}, 0)]
        first = Task(self.query, root, Grain(), self.aim, 1, self.window, patience=1 / 16)
        clock = Checking(run.tick, run.clock.remaining)
        report = Exploration(self.work, first, clock, self.engine).run()
        self._note(report)
        rival = None
        if report.stack and learns(self.engine):
            self.lesson, self.shortest = 0.5, max(self.shortest, 4 * self.aim)
            rival = Rival(self.engine, self.query, clock)
        dealt: list[int] = []
        arrived: dict[int, Report] = {}
        while True:
            self._add(report)
            yield report
            allowed = _HEAD_START * AIM + self.spent // _RIVALRY
            racing = (dealt or report.stack) and not self.solutions
            if rival and racing and rival.refutes(allowed, run.tick):
                run.stats.update(Counter(run.stats) + Counter(rival.run.stats))
                return
            for task in self._tasks(report, self.window - len(dealt)):
                dealt.append(next(_tickets))
                self.pool.submit(dealt[-1], task)
            if not dealt:
                return
            run.tick()
            while dealt[0] not in arrived:
                for ticket, new in self.pool.collect(0.05).items():
                    arrived[ticket] = new
                    if ticket in dealt:
                        self._note(new)
                run.tick()
            report = arrived.pop(dealt.pop(0))

    def _note(self, report: Report) -> None:
        self.tally.add(report.tally)
        self.sample = self.sample or report.sample

    def _add(self, report: Report) -> None:
        self.share += report.share
        self.spent += report.work
        self.solutions += report.count
        stats = Counter({"nodes": 0, "failures": 0, **self.run.stats})
        stats.update(report.stats)
        self.run.stats.update(stats)
        self.run.share = min(self.share, 1)

    def _tasks(self, report: Report, room: int) -> Iterator[Task]:
        """The rest of a task, in as many parts as there is room for. Tasks grow as the search
        proves long, and shrink again near its end, so that all workers finish together."""
        left = self.spent * max(0, 1 - self.share) / max(self.share, 1e-9)
        allowance = int(max(self.shortest, min(self.spent, left / self.window, _LONGEST * AIM)))
        parts = min(room, len(report.stack))
        for part in range(parts):
            stack = report.stack[::-1][part::parts][::-1]
            spread = 2 + (room - parts) // parts
            task = Task(self.query, stack, report.grain, self.aim, allowance, spread)
            yield task._replace(lesson=self.lesson)


_tickets = count()  # a pool may still be answering for a tree that was left


def _parts(flat: Flat) -> int:
    """The size of a model, as a measure of the time that it takes to make an engine for it."""

    def size(constraint: Any) -> int:
        if isinstance(constraint, Native):
            rows = len(getattr(constraint.rule, "rows", ()))
            return len(constraint.operands) * (1 + rows // 16) + len(constraint.literals)
        return len(constraint.args if isinstance(constraint, Function) else constraint[0])

    places = sum(route.path.graph.size // 8 + len(route.links) for route in flat.paths)
    return len(flat.domains) + sum(map(size, flat.constraints)) + places
