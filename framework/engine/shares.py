"""Which lanes search for an answer, and what share of the work each gets."""

from __future__ import annotations

from ..model.flat import Flat
from ..model.solver import FEW, Goal, Query
from .lanes import DepthFirst, Lane, Learning
from .turns import Share

_MOMENT = 4_000_000  # of work, which is about a hundredth of a second
_LARGEST_GRAPH = 100_000  # nodes, whose edges the learning lane makes variables


def is_logical(flat: Flat) -> bool:
    """Whether most of what is chosen is 0 or 1."""
    declared = flat.domains[: flat.declared]
    edges = sum(len(route.links) for route in flat.routes)
    return 2 * sum(domain.size > 3 for domain in declared) < len(declared) + edges


def shares_for(depth_first: DepthFirst, learning: Learning, query: Query) -> dict[Lane, Share]:
    strategy, flat = learning.strategy, learning.flat
    if strategy.learns:
        return {learning: Share()}
    nodes = sum(route.path.graph.size for route in flat.routes)
    if not strategy.may_learn or depth_first.observers or nodes > _LARGEST_GRAPH:
        return {depth_first: Share()}
    few = query.goal is Goal.OPTIMISE or (query.limit or FEW + 1) <= FEW
    if few and is_logical(flat) and flat.constraints:
        return {learning: Share(), depth_first: Share(0.25, 10 * _MOMENT)}
    return {depth_first: Share(), learning: Share(1, _MOMENT)}
