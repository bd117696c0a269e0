"""The verifier: it evaluates a model as it was written, and shares no code with any solver."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from .errors import WrongAnswer
from .expressions import Expr, Linked, Term, Var
from .model import Assignment, Model, name_of
from .paths import Path, PathTerm
from .regions import Edge, Pieces, RegionTerm, Tally, components, shape_of


class Evaluation(dict[Term, int]):
    """The values of terms under one assignment, each worked out when it is first asked for."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self._steps: dict[Path, dict[int, int]] = {}
        self._pieces: dict[Pieces, dict[int, list[int]]] = {}
        self._shapes: dict[object, list[Edge]] = {}
        self._weights: dict[tuple[Tally, int], int] = {}

    def of(self, term: Term) -> int:
        return self[term]

    def __missing__(self, term: Term) -> int:
        if not isinstance(term, Expr):
            return term
        if type(term) is Var:
            value = self._assignment.values[term.index]
        elif not isinstance(term, Linked):
            value = term.meaning([*map(self.__getitem__, term.args)])
        elif isinstance(term, PathTerm):
            value = self._measure(term)
        else:
            assert isinstance(term, RegionTerm)
            value = term.measure(self)
        self[term] = value
        return value

    def piece(self, pieces: Pieces, node: int) -> Sequence[int]:
        if pieces not in self._pieces:
            there = [self[condition] for condition in pieces.nodes]
            joins = pieces.joins.items()
            edges = [(a, b) for (a, b), join in joins if there[a] and there[b] and self[join]]
            found = components(len(there), edges)
            self._pieces[pieces] = {v: piece for piece in found for v in piece if there[v]}
        return self._pieces[pieces].get(node, ())

    def weight(self, tally: Tally, node: int) -> int:
        piece = self.piece(tally.pieces, node)
        if piece and (tally, piece[0]) not in self._weights:
            self._weights[tally, piece[0]] = sum(self[tally.weights[v]] for v in piece)
        return self._weights[tally, piece[0]] if piece else 0

    def shape(self, pieces: Pieces, node: int) -> list[Edge]:
        piece = self.piece(pieces, node)
        if (key := (pieces, *piece[:1])) not in self._shapes:
            self._shapes[key] = shape_of(pieces.places[v] for v in piece)
        return self._shapes[key]

    def _measure(self, term: PathTerm) -> int:
        route = self._assignment.routes[term.path.index]
        if term.path not in self._steps:
            self._steps[term.path] = {node: step for step, node in enumerate(route, 1)}
        return term.measure(route, self._steps[term.path])


def route_fault(path: Path, route: Sequence[int]) -> str | None:
    """How a route breaks its path's declaration, if it does."""
    graph = path.graph
    if len(route) < (3 if path.closed else 1):
        return "is too short"
    if not all(0 <= node < graph.size and graph.present[node] for node in route):
        return "leaves the places that it may go through"
    if len(set(route)) < len(route):
        return "visits a place twice"
    moves = pairwise([*route, route[0]] if path.closed else route)
    if any(b not in graph.successors(a) for a, b in moves):
        return "makes a move that is not allowed"
    if path.starts is not None and route[0] not in path.starts:
        return "starts in the wrong place"
    if path.ends is not None and route[-1] not in path.ends:
        return "ends in the wrong place"
    if path.visits_all and len(route) < graph.present.count(1):
        return "misses a place"
    return None


def fault(model: Model, assignment: Assignment) -> str | None:
    """The first thing that keeps an assignment from being a solution, if there is one."""
    if (len(assignment.values), len(assignment.routes)) != (len(model.variables), len(model.paths)):
        return "it does not give each variable one value"
    for variable, value in zip(model.variables, assignment.values, strict=True):
        if value not in variable.values:
            return f"{name_of(variable)} is outside its domain"
    for path, route in zip(model.paths, assignment.routes, strict=True):
        if problem := route_fault(path, route):
            return f"{name_of(path)} {problem}"
    for given in model.givens:
        if assignment.values[given.variable.index] != given.value:
            return f'it ignores "{given.origin}"'
    evaluation = Evaluation(assignment)
    for partition in model.partitions:
        for (a, b), join in partition.joins.items():
            one, other = (evaluation.piece(partition.pieces, node) for node in (a, b))
            if one is other and not evaluation[join]:
                return f"{partition.name} has a border within a region"
    for rule in model.rules:
        if not evaluation[rule.condition]:
            return f'it breaks "{rule.origin}"'
    return None


def verify(model: Model, assignment: Assignment, solver: str) -> None:
    if problem := fault(model, assignment):
        raise WrongAnswer(f"a solution from {solver} failed verification: {problem}")
