"""Which lanes search for an answer, and what share of the work each gets."""

from __future__ import annotations

from functools import cached_property

from ..model.presolve.shortcuts import may_cut_short
from ..model.solver import Goal, Query
from .covering import find_covering, find_slots
from .lanes import DepthFirst, Lane, Learning, Shortcuts
from .turns import Share

# In units of work, of which a core does about 300 million a second.
_MOMENT = 4_000_000
_TRIAL = 30_000_000
_POSTING = 1_000  # for each constraint or node
_LARGEST_GRAPH = 100_000  # nodes, whose edges the learning lane makes variables


class Shares:
    """The likelier lane begins. The other joins it once that has wasted what posting would cost."""

    def __init__(self, depth_first: DepthFirst, learning: Learning) -> None:
        self._depth_first, self._learning, self._flat = depth_first, learning, learning.flat
        self._nodes = sum(route.path.graph.size for route in self._flat.routes)

    @cached_property
    def _favours_learning(self) -> bool:
        """Whether most of what is chosen is 0 or 1, with no structure that has its own search."""
        flat = self._flat
        declared = flat.domains[: flat.declared]
        edges = sum(len(route.links) for route in flat.routes)
        logical = 2 * sum(domain.size > 3 for domain in declared) < len(declared) + edges
        return logical and bool(flat.constraints) and not (find_covering(flat) or find_slots(flat))

    @cached_property
    def _shortcuts(self) -> list[Shortcuts]:
        spares = (0, 4, None) if may_cut_short(self._flat) else ()
        return [Shortcuts(self._learning, spare) for spare in spares]

    def of(self, query: Query) -> dict[Lane, Share]:
        depth_first, learning, strategy = self._depth_first, self._learning, self._learning.strategy
        if strategy.learns:
            return {learning: Share()}
        if not strategy.may_learn or depth_first.observers or self._nodes > _LARGEST_GRAPH:
            return {depth_first: Share()}
        delay = _MOMENT + _POSTING * (len(self._flat.constraints) + self._nodes)
        few = query.goal is Goal.OPTIMISE or query.wants_few
        if few and self._shortcuts:
            shares: dict[Lane, Share] = {
                lane: Share(1, at * delay) for at, lane in enumerate(self._shortcuts)
            }
            return shares | {learning: Share(0.1, 3 * delay), depth_first: Share(0.02, 8 * delay)}
        if few and self._favours_learning:
            return {learning: Share(trial=_TRIAL), depth_first: Share(0.25, 10 * delay)}
        if few:
            return {depth_first: Share(1 / 3), learning: Share(1, delay, _TRIAL)}
        return {depth_first: Share(), learning: Share(1, delay)}
