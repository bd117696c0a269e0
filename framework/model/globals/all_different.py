"""No two terms are equal."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations

from ..arithmetic import choose
from ..build import all_of, any_of, at_most, different, equal, negate, settle, total
from ..expressions import Expr, Term, domain_of
from .rule import Decomposition, Global


class AllDifferent(Global):
    __slots__ = ()

    def meaning(self, values: Sequence[int]) -> int:
        return len(set(values)) == len(values)

    def growth(self) -> int:
        return min(_sizes(self.numbers))

    def decompose(self) -> Decomposition:
        return Decomposition(_differ(self.numbers, [True] * len(self.numbers)))


class PresentDifferent(Global):
    """`numbers[i]` takes part only where `conditions[i]` holds."""

    __slots__ = ()

    def meaning(self, values: Sequence[int]) -> int:
        size = len(self.numbers)
        present = [v for v, here in zip(values[:size], values[size:], strict=True) if here]
        return len(set(present)) == len(present)

    def growth(self) -> int:
        return min(_sizes(self.numbers))

    def decompose(self) -> Decomposition:
        return Decomposition(_differ(self.numbers, self.conditions))


class DifferentLists(Global):
    """`numbers` are lists of `width` terms, end to end."""

    __slots__ = ("width",)

    def __init__(self, numbers: Sequence[Term], width: int) -> None:
        super().__init__(numbers)
        self.width = width

    def meaning(self, values: Sequence[int]) -> int:
        return len(set(self._lists(values))) * self.width == len(values)

    def growth(self) -> int:
        return len(self.numbers) ** 2 // self.width

    def decompose(self) -> Decomposition:
        pairs = combinations(self._lists(self.numbers), 2)
        return Decomposition(all_of(any_of(map(different, a, b)) for a, b in pairs))

    def _lists(self, terms: Sequence[Term]) -> list[tuple[Term, ...]]:
        return [tuple(terms[at : at + self.width]) for at in range(0, len(terms), self.width)]


def different_lists(terms: Iterable[Term], width: int) -> Term:
    values, defined = settle(terms)
    return all_of([defined, len(values) == width or DifferentLists(values, width).folded()])


def all_different(terms: Iterable[Term], present: Sequence[Term] | None = None) -> Term:
    if present is not None:
        terms = list(terms)
        defined = settle(choose(p, term, 0) for term, p in zip(terms, present, strict=True))[1]
        return all_of([defined, PresentDifferent(settle(terms)[0], present)])
    values, defined = settle(terms)
    if len(set(values)) < len(values):
        return False
    if len(values) < 2 or not any(isinstance(value, Expr) for value in values):
        return defined
    return all_of([defined, AllDifferent(values)])


def _sizes(terms: Sequence[Term]) -> tuple[int, int]:
    """About how many terms it takes value by value, and pair by pair."""
    return sum(domain_of(term).size for term in terms), 2 * len(terms) ** 2


def _differ(terms: Sequence[Term], present: Sequence[Term]) -> Term:
    """Value by value or pair by pair, whichever is smaller."""
    entries = list(zip(terms, present, strict=True))
    by_value, by_pair = _sizes(terms)
    if by_value > by_pair:
        return all_of(
            any_of([negate(p), negate(q), different(a, b)])
            for (a, p), (b, q) in combinations(entries, 2)
        )
    takers = defaultdict(list)
    for term, here in entries:
        for value in domain_of(term):
            takers[value].append((term, here))
    return all_of(
        at_most(total(all_of([here, equal(term, value)]) for term, here in rivals), 1)
        for value, rivals in takers.items()
        if len(rivals) > 1
    )
