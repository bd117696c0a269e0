"""A lane is one search loop on a store of its own. The lanes of one question take turns."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from ...model.domain import FAR, Domain
from ...model.flat import Flat
from ...model.model import Assignment, Model
from ...model.presolve.capacities import with_capacities
from ...model.presolve.colouring import Colouring
from ...model.presolve.disjoint import with_disjoint_clauses
from ...model.presolve.edges import Track, with_edges
from ...model.presolve.objective import gains
from ...model.presolve.relaxations import Relaxed, relaxed
from ...model.presolve.shortcuts import SharedEdges, with_shared_edges
from ..loader import SLICE, kernel
from ..post.posting import Posted, post
from ..strategy import Strategy

if TYPE_CHECKING:
    from ..textbook import Test

POSTING = 1_000  # the work that it takes, for each constraint

Givens: TypeAlias = Sequence[tuple[int, Sequence[tuple[int, int]]]]


class Counts(NamedTuple):
    nodes: int
    failures: int
    restarts: int
    wasted: int


class Lane(ABC):
    """Its model is posted when it is first started."""

    finds_all = True  # or else it stops at its first solution
    finds_any = True  # so that there is no solution if it finds none

    def __init__(self, model: Model, flat: Flat, strategy: Strategy) -> None:
        self.model, self.flat, self.strategy = model, flat, strategy
        self.check_time: Callable[[], None] = lambda: None
        self.observers: list[kernel.Listener] = []
        self.spent = 0  # work that its store has not counted

    @property
    @abstractmethod
    def posted(self) -> Posted: ...

    @abstractmethod
    def assignment(self) -> Assignment: ...

    def start(self, givens: Givens, direction: int, within: Domain, few: bool) -> None:
        self.posted.search.start(givens, direction, (within.low, within.high))
        self.strategy.apply(self.posted, few)
        for observer in self.observers:
            self.posted.search.listen(observer)

    def tighten(self, within: Domain) -> None:
        self.posted.search.tighten(within.low, within.high)

    def settle(self, best: Assignment, level: int) -> None:
        """Hear of the best solution so far, and the objective's value there."""
        return

    @property
    def is_exhausted(self) -> bool:
        return self.posted.search.exhausted

    @property
    def is_paused(self) -> bool:
        """Whether it needs a node past those that `run` allowed."""
        return self.posted.search.paused

    @property
    def bound(self) -> int | None:
        """On the objective, over what it has left to search."""
        search = self.posted.search
        return search.bound if search.bounded else None

    @property
    def level(self) -> int:
        """The objective's value in the solution that it stands at."""
        assert self.flat.objective is not None
        return self.posted.store.bounds(self.flat.objective)[0]

    @property
    def counts(self) -> Counts:
        it = self.posted.search
        return Counts(it.nodes, it.failures, it.restarts, it.wasted if it.failures else 0)

    @property
    def merit(self) -> float:
        """What its share of the work is multiplied by, for now."""
        return 1.0

    @property
    def work(self) -> int:
        return self.spent + self.posted.store.work

    def core(self) -> list[int] | None:
        """After a search that met no solution, the positions of the givens that are to blame."""
        return None

    def run(self, solutions: int, nodes: int = FAR) -> bool:
        """Go on for a moment, or so many more nodes. True if it stopped at that many solutions."""
        search = self.posted.search
        search.node_limit = search.nodes + nodes
        with self.strategy.watch():
            return search.run(SLICE, solutions)


class DepthFirst(Lane):
    def __init__(self, model: Model, flat: Flat, strategy: Strategy, tests: Sequence[Test]) -> None:
        super().__init__(model, flat, strategy)
        self._tests = tests

    @cached_property
    def posted(self) -> Posted:
        level, counts = self.strategy.options.propagation or "full", self.strategy.counts_values
        posted = post(self.flat, level, self.check_time, self._tests, counts)
        assert isinstance(posted.search, kernel.Search)
        posted.search.shown = self.model.shown
        return posted

    def start(self, givens: Givens, direction: int, within: Domain, few: bool) -> None:
        super().start(givens, direction, within, few)
        self.vary(0)

    def vary(self, attempt: int) -> None:
        """Break a tour's ties in another way."""
        for route in self.posted.routes:
            if isinstance(route, kernel.PrunedRoute):
                route.attempt = attempt

    def assignment(self) -> Assignment:
        store, search, routes, _ = self.posted
        pairs = zip(self.model.paths, routes, strict=True)
        return Assignment(search.solution(), [p.canonical(walk.route(store)) for p, walk in pairs])


class Learning(Lane):
    """One that is made `like` another shares its work on the model."""

    may_assume = _assumes = _aimed = False

    def __init__(
        self, model: Model, flat: Flat, strategy: Strategy, like: Learning | None = None
    ) -> None:
        super().__init__(model, flat, strategy)
        self._like = like or self

    def _lay(self) -> tuple[Flat, list[Track]]:
        return with_edges(self.flat)

    @cached_property
    def _prepared(self) -> tuple[Relaxed, list[Track]]:
        (flat, tracks), objective = self._lay(), self.model.objective
        flat = with_disjoint_clauses(with_capacities(flat, self.check_time))
        if objective is None:
            return Relaxed(flat, {}, False), tracks
        return relaxed(flat, tracks, -1 if objective.maximise else 1, self.check_time), tracks

    @property
    def relaxed(self) -> Relaxed:
        return self._like._prepared[0]

    @property
    def tracks(self) -> list[Track]:
        return self._like._prepared[1]

    @property
    def laid(self) -> Flat:
        return self.relaxed.flat

    def pinned(self, solution: Assignment) -> Givens:
        """Givens that leave only this solution."""
        pairs = zip(self.tracks, solution.routes, strict=True)
        taken = [(x, ((1, 1),)) for track, route in pairs for x in track.taken(route)]
        unused = {x for track in self.tracks for x in track.edges.values()} - {x for x, _ in taken}
        values = [(x, ((value, value),)) for x, value in enumerate(solution.values)]
        return [*values, *taken, *((x, ((0, 0),)) for x in sorted(unused))]

    @cached_property
    def posted(self) -> Posted:
        posted, helpers = post(self.laid, "learning", self.check_time), self.model.helpers
        if helpers and isinstance(posted.search, kernel.Learner):
            tracks = (track for track in self.tracks if track.path.name not in helpers)
            routes = (x for one in tracks for x in (*one.starts.values(), *one.arcs.values()))
            posted.search.show_only([*range(self.model.shown), *routes])
        return posted

    @property
    def learner(self) -> kernel.Learner:
        assert isinstance(self.posted.search, kernel.Learner)
        return self.posted.search

    def start(self, givens: Givens, direction: int, within: Domain, few: bool) -> None:
        """Givens make the shortest clauses, but those die with the question. So once a second one
        has come, they are assumptions."""
        domains = self.flat.domains
        plain = all(len(spans) < 2 or domains[x].width <= 64 for x, spans in givens)
        self._assumes, self.may_assume = self.may_assume and plain and not direction, True
        super().start(() if self._assumes else givens, direction, within, few)
        if self._assumes:
            self.learner.assume(givens)
        if direction and not self._aimed:
            self._aimed = True
            for x, is_high in gains(self.flat, direction).items():
                self.learner.activity.prefer(x, domains[x].high if is_high else domains[x].low)
            if self.relaxed.informed:
                self.learner.activity.lead(self.relaxed.leanings)

    def settle(self, best: Assignment, level: int) -> None:
        pairs = zip(self.tracks, best.routes, strict=True)
        taken = {x: 1 for track, route in pairs for x in track.taken(route)}
        self.learner.activity.settle(best.values, taken)

    def core(self) -> list[int] | None:
        return self.learner.core if self._assumes else None

    def assignment(self) -> Assignment:
        bounds = self.posted.store.bounds
        routes = [track.route(lambda x: bounds(x)[0] == 1) for track in self.tracks]
        return Assignment(self.posted.search.solution(), routes)


class Shortcuts(Learning):
    """For routes that keep apart. With few nodes `spare` it is a guess, but one that settles much,
    and that is mostly right where the routes are hard to lay (Gomes and Sellmann, CP 2004).

    To cut a solution short, or to turn a corner of it over, leaves a node out. So the `general`
    lane, which has no such limit, finds all solutions for as long as none does.
    """

    finds_all = False

    def __init__(self, other: Lane, spare: int | None, general: Shortcuts | None = None) -> None:
        super().__init__(other.model, other.flat, other.strategy)
        self._spare, self.finds_any, self._general = spare, spare is None, general or self

    @cached_property
    def _shared(self) -> SharedEdges:
        return with_shared_edges(self.flat)

    def _lay(self) -> tuple[Flat, list[Track]]:
        shared = self._general._shared
        return shared.flat if self._spare is None else shared.sparing(self._spare), shared.tracks

    def run(self, solutions: int, nodes: int = FAR) -> bool:
        """It stops at every solution."""
        found = super().run(self.posted.search.solutions + 1, nodes)
        if found:
            used = {node for route in self.assignment().routes for node in route}
            self._general.finds_all &= all(
                used.issuperset(p.graph.nodes()) for p in self.model.paths
            )
        return found


class Renamed(Learning):
    """For a colouring whose values can be renamed. It keeps some solution, or the best."""

    def __init__(self, other: Lane, colouring: Colouring) -> None:
        super().__init__(other.model, other.flat, other.strategy)
        self._colouring, self.finds_all = colouring, other.flat.objective is not None

    def _lay(self) -> tuple[Flat, list[Track]]:
        self._clique = self._colouring.clique(self.check_time)
        return with_edges(self._colouring.begun(self._clique))

    def start(self, givens: Givens, direction: int, within: Domain, few: bool) -> None:
        super().start(givens, direction, within, few)
        for x, value in self._colouring.greedy(self._clique).items():
            self.learner.activity.prefer(x, min(value, self.flat.domains[x].high))
