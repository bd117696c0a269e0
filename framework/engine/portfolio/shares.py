"""Which lanes search for an answer, and what share of the work each gets."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from ...model.flat import Flat
from ...model.model import Model
from ...model.presolve.colouring import Colouring
from ...model.presolve.objective import terms
from ...model.presolve.shortcuts import may_cut_short
from ...model.solver import Goal, Query
from ..loader import kernel
from ..post.covering import find_covering, find_slots
from ..strategy import Strategy
from .lanes import POSTING, DepthFirst, Lane, Learning, Renamed, Shortcuts
from .schedule import Share

if TYPE_CHECKING:
    from ..textbook import Test

# In units of work, of which a core does about 300 million a second.
_MOMENT = 4_000_000
_TRIAL = 30_000_000
_LARGEST_GRAPH = 100_000  # nodes, whose edges the learning lane makes variables


class Shares:
    """The likelier lane begins. The other joins it once that has wasted what posting would cost."""

    def __init__(
        self,
        model: Model,
        flat: Flat,
        strategy: Strategy,
        observers: list[kernel.Listener],
        tests: Sequence[Test] = (),
    ) -> None:
        self.depth_first = DepthFirst(model, flat, strategy, tests)
        self.learning, self._flat = Learning(model, flat, strategy), flat
        self.depth_first.observers = self.learning.observers = observers
        self._nodes = sum(route.path.graph.size for route in flat.paths)

    @cached_property
    def _favours_learning(self) -> bool:
        """Whether most of what is chosen is 0 or 1, or nearly all of the variables are, with no
        structure that has its own search."""
        flat = self._flat
        large = [domain.size > 3 for domain in flat.domains]
        chosen = flat.declared + sum(len(route.links) for route in flat.paths)
        logical = 2 * sum(large[: flat.declared]) < chosen or 4 * sum(large) < len(large)
        return logical and bool(flat.constraints) and not (find_covering(flat) or find_slots(flat))

    @cached_property
    def _shortcuts(self) -> list[Shortcuts]:
        if not may_cut_short(self._flat):
            return []
        general = Shortcuts(self.learning, None)
        return [*(Shortcuts(self.learning, spare, general) for spare in (0, 4)), general]

    @cached_property
    def _colouring(self) -> Colouring | None:
        return Colouring.find(self._flat)

    @property
    def leaves_out_paths(self) -> bool:
        """Only learning can pass over the routes of a helper, since they are not laid first."""
        model, strategy = self.learning.model, self.learning.strategy
        hidden = any(path.name in model.helpers for path in model.paths)
        return hidden and strategy.may_learn and not self.depth_first.observers

    def of(self, query: Query) -> dict[Lane, Share]:
        depth_first, learning, strategy = self.depth_first, self.learning, self.learning.strategy
        learning.may_assume |= query.blames
        if strategy.learns or self.leaves_out_paths:
            return {learning: Share()}
        if not strategy.may_learn or depth_first.observers or self._nodes > _LARGEST_GRAPH:
            return {depth_first: Share()}
        delay = _MOMENT + POSTING * (len(self._flat.constraints) + self._nodes)
        few = query.goal is Goal.OPTIMISE or query.wants_few
        if few and self._shortcuts:
            self._shortcuts[-1].finds_all = True
            shares: dict[Lane, Share] = {
                lane: Share(1, at * delay) for at, lane in enumerate(self._shortcuts)
            }
            return shares | {learning: Share(0.1, 3 * delay), depth_first: Share(0.02, 8 * delay)}
        if not few:
            return {depth_first: Share(), learning: Share(1, delay)} | self._renamed(query, delay)
        if self._favours_learning:
            shares = {learning: Share(trial=_TRIAL), depth_first: Share(0.25, 10 * delay)}
        else:
            shares = {depth_first: Share(1 / 3), learning: Share(1, delay, _TRIAL)}
        if query.goal is Goal.OPTIMISE:
            from .afresh import Afresh
            from .cores import Cores
            from .improving import LONG, Improving

            shares[Improving(learning, query.budget)] = Share(1, 2 * delay, _TRIAL)
            # Not before the others have had long, or a whole turn, to finish.
            shares[Afresh(learning, query.budget)] = Share(2, LONG * (query.budget < 2) + 4 * delay)
            if self._nodes and self.learning.model.paths[0].visits_all:
                shares[depth_first] = shares[depth_first]._replace(weight=0.05)
            elif len(terms(self._flat, 1)[0]) > 1:
                shares[Cores(learning)] = Share(0.5, _TRIAL + 4 * delay)
        return shares | self._renamed(query, delay)

    def _renamed(self, query: Query, delay: int) -> dict[Lane, Share]:
        objective = self.learning.model.objective
        least = objective and not objective.maximise and query.goal is Goal.OPTIMISE
        if query.assume or query.objective is not None or (objective and not least):
            return {}
        if not (self._colouring and self._colouring.symmetric):
            return {}
        return {Renamed(self.learning, self._colouring): Share(2, delay, _TRIAL)}
