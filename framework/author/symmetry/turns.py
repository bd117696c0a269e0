"""The turns and flips of a board, and what they do to the values that lie on it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from itertools import count
from typing import NamedTuple

from ...model.marks import DIRECTIONS, WAYS
from ...model.values import Board, Cell, Corner, Value
from .coordinates import leaves


class Turn(NamedTuple):
    """Swap rows with columns, or not, and then reverse either."""

    name: str
    swap: bool
    flip_rows: bool
    flip_columns: bool

    def of(self, value: Value, board: Board) -> Value:
        """Places and directions move, also within tuples and sets. All else stays."""
        if isinstance(value, Cell):
            row, column = (value.column, value.row) if self.swap else (value.row, value.column)
            past = 2 if type(value) is Corner else 1
            row = board.rows + past - row if self.flip_rows else row
            return type(value)(row, board.columns + past - column if self.flip_columns else column)
        if type(value) in (tuple, frozenset):
            return type(value)(self.of(member, board) for member in value)
        if value in DIRECTIONS:
            down, across = DIRECTIONS[value][::-1] if self.swap else DIRECTIONS[value]
            return WAYS[-down if self.flip_rows else down, -across if self.flip_columns else across]
        return value


TURNS = (
    Turn("a quarter turn right", True, False, True),
    Turn("a half turn", False, True, True),
    Turn("a quarter turn left", True, True, False),
    Turn("a flip left to right", False, False, True),
    Turn("a flip top to bottom", False, True, False),
    Turn("a flip about the falling diagonal", True, False, False),
    Turn("a flip about the rising diagonal", True, True, True),
)


def turns(value: Value) -> bool:
    """Whether a turn can change it."""
    return any(isinstance(leaf, Cell) or leaf in DIRECTIONS for leaf in leaves(value))


def unordered(value: Value, kept: int) -> Value:
    """With the places in each list as a set, but for the `kept` outer levels of lists.

    A flip reads a row backwards, and it is still that row.
    """
    if type(value) is not tuple:
        return value
    members = [unordered(member, kept - 1) for member in value]
    if kept > 0:
        return tuple(members)
    moving = list(map(turns, value))
    places = Counter(member for member, moves in zip(members, moving, strict=True) if moves)
    rest = (member for member, moves in zip(members, moving, strict=True) if not moves)
    return frozenset(places.items()), *rest


def levels_in_order(values: Collection[Value]) -> int:
    """How many levels of their lists must keep their order, for distinct values to stay so."""
    return next(k for k in count() if len({unordered(v, k) for v in values}) == len(values))
