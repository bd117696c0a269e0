"""The things that a solver of a puzzle finds out: a variable's value, values that it cannot
have, or whether a path takes an edge."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, TypeAlias

from ..model import build, limits
from ..model.domain import FALSE, TRUE, Domain
from ..model.errors import LimitError, Place
from ..model.expressions import And, Member, Not, Term, Var
from ..model.model import Model, Rule
from ..model.paths import First, Last, Path, PathTerm, Uses
from ..model.values import Cell

Unknown: TypeAlias = Var | PathTerm


class Fact(NamedTuple):
    """That a term has its `value`. Or a pencil mark: that it has one of the values `left`, since
    those `gone` were struck out."""

    term: Unknown
    value: int
    kind: Literal["clue", "answer", "deduced"] = "deduced"
    place: Place | None = None
    left: Domain | None = None
    gone: Domain | None = None

    @staticmethod
    def within(term: Unknown, left: Domain, before: Domain) -> Fact:
        if left.size == 1:
            return Fact(term, left.low)
        return Fact(term, left.low, left=left, gone=before - left)

    @property
    def values(self) -> Domain:
        return self.left or Domain.span(self.value, self.value)

    @property
    def condition(self) -> Term:
        return build.member(self.term, self.values)


def clues_of(model: Model) -> list[Fact]:
    return [Fact(given.variable, given.value, "clue", given.origin.place) for given in model.givens]


def stated_by(rules: Iterable[Rule]) -> list[Fact]:
    """The values that rules give outright, as for a piece that is put down first."""
    facts = []
    parts = (
        (part, origin)
        for whole, origin in rules
        for part in (whole.args if isinstance(whole, And) else [whole])
    )
    for term, origin in parts:
        values = TRUE
        if isinstance(term, Member | Not):
            term, values = term.args[0], term.values if isinstance(term, Member) else FALSE
        if isinstance(term, Var) and values.size == 1:
            facts.append(Fact(term, values.low, "clue", origin.place))
    return facts


def cell_of(variable: Var | Path) -> Cell | None:
    """Its key, if that is one cell."""
    return variable.key[0] if [*map(type, variable.key)] == [Cell] else None


def known_values(facts: Iterable[Fact]) -> dict[Var, int]:
    return {f.term: f.value for f in facts if isinstance(f.term, Var) and not f.left}


def unknowns_of(model: Model) -> list[Unknown]:
    if sum(len(path.graph.targets) for path in model.paths) > 2 * limits.VARIABLES:
        message = f"the paths have more edges than the limit of {limits.VARIABLES:,} for this"
        raise LimitError(message)
    paths = (path for path in model.paths if path.name not in model.helpers)
    return [*model.variables[: model.shown], *(term for p in paths for term in path_unknowns(p))]


def path_unknowns(path: Path) -> Iterator[PathTerm]:
    """Its edges, and the ends that say where it is read from and which way."""
    graph = path.graph
    edges = {(min(a, b), max(a, b)) for a in graph.nodes() for b in graph.successors(a)}
    yield from (Uses(path, a, b) for a, b in sorted(edges))
    for end in (First(path), Last(path)) if path.has_start else ():
        if end.domain.size > 1:
            yield end
