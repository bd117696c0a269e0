"""Graphs that fall into pieces, and what rules ask of a node's piece.

A term here has no `args`, so that a rule on one piece is as small as it is written. The terms of
one `family` are lowered together, to one global rule.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import Protocol, TypeAlias

from . import build
from .expressions import Linked, Term, bounds
from .values import Cell, Value

Edge: TypeAlias = tuple[int, int]


class Pieces:
    """A node is there if its condition holds, and an edge joins two that are if its own does.

    Those of a partition, which has a `name`, are all there, and no edge within a piece is left out.
    """

    def __init__(
        self,
        places: Sequence[Value],
        nodes: Sequence[Term],
        joins: dict[Edge, Term],
        name: str = "",
    ) -> None:
        self.places, self.nodes, self.joins, self.name = places, nodes, joins, name
        self.number = {place: node for node, place in enumerate(places)}
        self._terms: dict[Hashable, Term] = {}
        self._tallies: dict[tuple[Term, ...], Tally] = {}

    def together(self, a: int, b: int) -> Term:
        """Whether both are there, in one piece."""
        pair = min(a, b), max(a, b)
        join = a == b or self.joins.get(pair)
        if join is True or (self.name and join is not None):
            return build.all_of([self.nodes[a], self.nodes[b], join])
        if pair not in self._terms:
            self._terms[pair] = Together(self, pair)
        return self._terms[pair]

    def tally(self, weights: Iterable[Term]) -> Tally:
        listed = tuple(weights)
        if listed not in self._tallies:
            self._tallies[listed] = Tally(self, listed)
        return self._tallies[listed]

    @cached_property
    def sizes(self) -> Tally:
        return self.tally([1] * len(self.nodes))


class Tally:
    """A weight for each node, none below 0."""

    def __init__(self, pieces: Pieces, weights: tuple[Term, ...]) -> None:
        self.pieces, self.weights = pieces, weights
        self.most = sum(bounds(weight)[1] for weight in weights)
        self._terms: dict[int, Term] = {}

    def at(self, node: int) -> Term:
        """The weight of a node's piece; 0 if it is not there."""
        if self.most and node not in self._terms:
            self._terms[node] = Total(self, node)
        return self._terms.get(node, 0)


class Reading(Protocol):
    """What the verifier knows of an assignment."""

    def piece(self, pieces: Pieces, node: int) -> Sequence[int]:
        """Its nodes, least first; one object for each piece."""

    def weight(self, tally: Tally, node: int) -> int: ...

    def shape(self, pieces: Pieces, node: int) -> list[Edge]: ...


class RegionTerm(Linked):
    __slots__ = ("family", "nodes", "pieces")

    def __init__(
        self, pieces: Pieces, family: Hashable, nodes: tuple[int, ...], low: int = 0, high: int = 1
    ) -> None:
        super().__init__((), low, high)
        self.pieces, self.family, self.nodes = pieces, family, nodes

    @property
    def key(self) -> object:
        return type(self), self.family, self.nodes

    def measure(self, reading: Reading) -> int:
        raise NotImplementedError


class Total(RegionTerm):
    __slots__ = ()
    family: Tally

    def __init__(self, tally: Tally, node: int) -> None:
        least = bounds(tally.weights[node])[0] if tally.pieces.nodes[node] is True else 0
        super().__init__(tally.pieces, tally, (node,), least, tally.most)

    def measure(self, reading: Reading) -> int:
        return reading.weight(self.family, self.nodes[0])


class Together(RegionTerm):
    __slots__ = ()
    family: Pieces

    def __init__(self, pieces: Pieces, pair: Edge) -> None:
        super().__init__(pieces, pieces, pair)

    def measure(self, reading: Reading) -> int:
        one, other = (reading.piece(self.family, node) for node in self.nodes)
        return bool(one) and one is other


class Leads(RegionTerm):
    """The node is the first of its piece."""

    __slots__ = ()
    family: Pieces

    def __init__(self, pieces: Pieces, node: int) -> None:
        super().__init__(pieces, pieces, (node,))

    def measure(self, reading: Reading) -> int:
        return tuple(reading.piece(self.family, self.nodes[0])[:1]) == self.nodes

    def spelled_out(self) -> Term:
        pieces, (node,) = self.family, self.nodes
        earlier = build.any_of(pieces.together(other, node) for other in range(node))
        return build.all_of([pieces.nodes[node], build.negate(earlier)])


class Alike(RegionTerm):
    """Both nodes are there, and the cells of their pieces have one shape."""

    __slots__ = ()
    family: tuple[Pieces, Pieces]

    def __init__(self, one: Pieces, a: int, other: Pieces, b: int) -> None:
        super().__init__(one, (one, other), (a, b))

    def measure(self, reading: Reading) -> int:
        one, other = zip(self.family, self.nodes, strict=True)
        are_there = bool(reading.piece(*one) and reading.piece(*other))
        return are_there and reading.shape(*one) == reading.shape(*other)


def components(size: int, edges: Iterable[Edge]) -> list[list[int]]:
    """Each in order, and by their first nodes."""
    around: dict[int, list[int]] = {node: [] for node in range(size)}
    for a, b in edges:
        around[a].append(b)
        around[b].append(a)
    found = []
    for start in range(size):
        piece, waiting = [], [start]
        while waiting:
            if (node := waiting.pop()) in around:
                piece.append(node)
                waiting += around.pop(node)
        found += [sorted(piece)] * bool(piece)
    return found


def shape_of(places: Iterable[Value]) -> list[Edge]:
    """The same for cells that a shift, a turn or a flip takes to each other."""
    points = {(cell.row, cell.column) for cell in places if isinstance(cell, Cell)}
    forms = []
    for turn in range(8 if points else 0):
        top, left = min(r for r, _ in points), min(c for _, c in points)
        forms.append(sorted((r - top, c - left) for r, c in points))
        points = {(c, r) if turn == 3 else (c, -r) for r, c in points}
    return min(forms, default=[])
