"""A list of terms equals one of some constant rows."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeAlias

from ..build import all_of, any_of, equal, settle
from ..domain import Domain
from ..expressions import Expr, Term, domain_of
from .rule import Decomposition, Global

Row: TypeAlias = tuple[int | None, ...]  # None stands for any value

_PIECE = 20_000  # cells, which any pass over a table deals with in a moment


class Table(Global):
    """`rows` are distinct, not empty, and within the terms' domains."""

    __slots__ = ("rows",)

    def __init__(self, numbers: Sequence[Term], rows: Sequence[Row]) -> None:
        super().__init__(numbers)
        self.rows = rows

    def meaning(self, values: Sequence[int]) -> int:
        rows = self.rows  # a column at a time, which is quick: the verifier has no clock
        for column, value in enumerate(values):
            rows = [row for row in rows if row[column] == value or row[column] is None]
        return bool(rows)

    def decompose(self) -> Decomposition:
        parts = list(pieces(self.rows, len(self.numbers)))
        if len(parts) > 1:  # lowering spells them out in turn, and looks at its clock between them
            return Decomposition(any_of(Table(self.numbers, rows) for rows in parts))
        return Decomposition(
            any_of(
                all_of(equal(t, c) for t, c in zip(self.numbers, row, strict=True) if c is not None)
                for row in self.rows
            )
        )


def pieces(
    rows: Sequence[Row], width: int, check_time: Callable[[], None] = lambda: None
) -> Iterator[Sequence[Row]]:
    """The rows, a few at a time, so that a time limit holds during a pass over many."""
    step = 1 + _PIECE // max(width, 1)
    for at in range(0, len(rows), step):
        check_time()
        yield rows[at : at + step]


def table(
    terms: Iterable[Term], rows: Iterable[Row], check_time: Callable[[], None] = lambda: None
) -> Term:
    values, defined = settle(terms)
    possible = within(list(dict.fromkeys(rows)), map(domain_of, values), check_time)
    return all_of([defined, of_rows_within(values, possible)])


def of_rows_within(values: Sequence[Term], rows: Sequence[Row]) -> Term:
    """For rows that are distinct, and `within` the values' domains."""
    if rows and any(isinstance(value, Expr) for value in values):
        return Table(values, rows)
    return bool(rows)


def within(rows: list[Row], domains: Iterable[Domain], check_time: Callable[[], None]) -> list[Row]:
    """The rows whose cells all lie in their columns' domains."""
    for column, domain in enumerate(domains):
        check_time()
        outside = {c for c in {row[column] for row in rows} if not (c is None or c in domain)}
        if outside:
            rows = [row for row in rows if row[column] not in outside]
    return rows
