"""The true conditions of a line keep their distance."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from ..build import all_of, at_most, total, truth
from ..errors import InputError
from ..expressions import Term
from .rule import Decomposition, Global


class Spaced(Global):
    """At least `gap` conditions lie between any two that hold."""

    __slots__ = ("gap",)

    def __init__(self, conditions: Sequence[Term], gap: int) -> None:
        super().__init__(conditions=conditions)
        self.gap = gap

    def meaning(self, values: Sequence[int]) -> int:
        places = [place for place, holds in enumerate(values) if holds]
        return all(b - a > self.gap for a, b in pairwise(places))

    def growth(self) -> int:
        return (len(self.conditions) - self.gap) * self.gap

    def decompose(self) -> Decomposition:
        line, gap = self.conditions, self.gap
        windows = (line[start : start + gap + 1] for start in range(len(line) - gap))
        return Decomposition(all_of(at_most(total(window), 1) for window in windows))


def spaced(conditions: Sequence[Term], gap: int) -> Term:
    if gap < 0:
        raise InputError("a gap cannot be negative")
    gap = min(gap, len(conditions) - 1)
    return gap < 1 or Spaced([*map(truth, conditions)], gap).folded()
