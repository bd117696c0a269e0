"""Directions and the moves of chess pieces, as (rows down, columns right)."""

from __future__ import annotations

from functools import lru_cache
from typing import TypeAlias

from ...model.errors import InputError, did_you_mean
from ...model.marks import DIRECTIONS
from ...model.values import Board, Cell, Corner, Value, every_cell
from .kinds import NoValue, describe

Offset: TypeAlias = tuple[int, int]

AROUND = tuple(DIRECTIONS.values())
STRAIGHT = tuple(offset for offset in AROUND if 0 in offset)
_SLANTING = tuple(offset for offset in AROUND if 0 not in offset)
_LEAPS = ((2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1))
# Each piece's steps, and whether it may repeat one.
MOVES: dict[str, tuple[tuple[Offset, ...], bool]] = {
    "king": (AROUND, False),
    "queen": (AROUND, True),
    "rook": (STRAIGHT, True),
    "bishop": (_SLANTING, True),
    "knight": (_LEAPS, False),
}


def offset_of(way: Value) -> Offset:
    if type(way) is str and way in DIRECTIONS:
        return DIRECTIONS[way]
    if type(way) is tuple and len(way) == 2 and type(way[0]) is type(way[1]) is int:
        return way
    if way is None:
        raise NoValue("this is `none`, not a direction", mend="rule it out first, with `!= none`")
    mend = "write north, east, southwest and so on, or [rows down, columns right]"
    raise InputError(f"a direction is wanted here, not {describe(way)}", mend=mend)


def moves_of(piece: Value) -> tuple[tuple[Offset, ...], bool]:
    if type(piece) is not str or piece not in MOVES:
        mend = did_you_mean(str(piece), MOVES) or f"choose from {', '.join(MOVES)}"
        raise InputError(f"a chess piece is wanted here, not {describe(piece)}", mend=mend)
    return MOVES[piece]


def cell_of(value: Value) -> Cell:
    if isinstance(value, Cell):
        return value
    if value is None:
        raise NoValue("this is `none`, not a cell", mend="rule it out first, with `!= none`")
    raise InputError(f"a cell is wanted here, not {describe(value)}")


def offcut(length: int) -> int:
    """What to cut off a stretch of a line, so that both parts serve other stretches from the same
    edge and cuts nest only a few deep: its lowest bit, or half, as in a Fenwick tree."""
    return length & -length if length & length - 1 else length // 2


def slide(board: Board, start: Cell, offset: Offset, mask: bytes | None) -> tuple[Cell, ...]:
    """Repeated steps from a cell, up to the edge or a 0 in `mask`. It slices, which is fast."""
    reach = min(
        (side - at if step > 0 else at - 1) // abs(step)
        for side, at, step in zip(board, (start.row, start.column), offset, strict=True)
        if step
    )
    if not reach:
        return ()
    stride = offset[0] * board.columns + offset[1]
    first = board.position(start) + stride
    stop = first + reach * stride
    line = slice(first, stop if stop >= 0 else None, stride)
    blocked = mask[line].find(0) if mask else -1
    return every_cell(board, False)[line][: blocked if blocked >= 0 else None]


@lru_cache(maxsize=1 << 15, typed=True)
def stepped(board: Board, cell: Cell, offset: Offset) -> Cell | None:
    """None off the board. Corners have one more row and column than cells."""
    row, column, extra = cell.row + offset[0], cell.column + offset[1], type(cell) is Corner
    inside = 1 <= row <= board.rows + extra and 1 <= column <= board.columns + extra
    return type(cell)(row, column) if inside else None
