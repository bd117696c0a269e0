"""The board's lists, and functions on cells and grids."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, count
from typing import TYPE_CHECKING

from ...model import build, limits
from ...model.errors import InputError
from ...model.expressions import Term
from ...model.globals.rule import both
from ...model.model import Array
from ...model.values import Board, Cell, Cells, Corner, Grid, Value
from ..symbolic import regions
from ..symbolic.choices import frozen, members
from ..symbolic.comparing import contains, differ
from ..symbolic.geometry import (
    AROUND,
    STRAIGHT,
    Offset,
    cell_of,
    moves_of,
    offset_of,
    slide,
    stepped,
)
from ..symbolic.kinds import (
    Choice,
    NoValue,
    by_identity,
    check_length,
    describe,
    is_constant,
    is_list,
    keep,
)
from ..symbolic.wanted import whole
from .registry import board_list, builtin

if TYPE_CHECKING:
    from ..symbolic.scope import Scope


_ANY = object()  # for an argument that is left out, where `none` would be a mistake
_CLOCKWISE = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))


@lru_cache(maxsize=4096)
def _run(row: int, left: int, width: int) -> tuple[Cell, ...]:
    return tuple([Cell(row, column) for column in range(left, left + width)])


def _block(top: int, left: int, height: int, width: int) -> tuple[Cell, ...]:
    return tuple(chain.from_iterable(_run(row, left, width) for row in range(top, top + height)))


@board_list
def cells(board: Board) -> Value:
    return Cells(board)


@board_list
def rows(board: Board) -> Value:
    check_length(board.rows * board.columns)
    return tuple(_block(row, 1, 1, board.columns) for row in range(1, board.rows + 1))


@board_list
def columns(board: Board) -> Value:
    check_length(board.rows * board.columns)
    return tuple(_block(1, column, board.rows, 1) for column in range(1, board.columns + 1))


@board_list
def diagonals(board: Board) -> Value:
    if board.rows != board.columns:
        raise InputError(f"a board of {board.rows} x {board.columns} has no long diagonals")
    line = range(1, board.rows + 1)
    return tuple(Cell(i, i) for i in line), tuple(Cell(i, board.rows + 1 - i) for i in line)


@board_list
def corners(board: Board) -> Value:
    return Cells(Board(board.rows + 1, board.columns + 1), kind=Corner)


@builtin("cell(row, column)", lifted=2)
def _cell(scope: Scope, row: Value, column: Value) -> Value:
    row, column = whole(row, "a row"), whole(column, "a column")
    return Cell(row, column) if scope.need_board().holds(row, column) else None


def _blocks(
    scope: Scope, height: Value, width: Value, tiled: bool, holding: Iterable[Cell] = ()
) -> Value:
    board, height, width = scope.need_board(), whole(height, "a height"), whole(width, "a width")
    if min(height, width) < 1 or (tiled and (board.rows % height or board.columns % width)):
        size = f"{board.rows} x {board.columns}"
        raise InputError(f"blocks of {height} x {width} do not fit a board of {size}")
    tops = range(1, board.rows - height + 2, height if tiled else 1)
    lefts = range(1, board.columns - width + 2, width if tiled else 1)
    for cell in holding:
        tops = range(max(tops.start, cell.row - height + 1), min(tops.stop, cell.row + 1))
        lefts = range(max(lefts.start, cell.column - width + 1), min(lefts.stop, cell.column + 1))
    check_length(len(tops) * len(lefts) * height * width)
    return tuple(_block(top, left, height, width) for top in tops for left in lefts)


@builtin("boxes(height, width)")
def _boxes(scope: Scope, height: Value, width: Value) -> Value:
    return _blocks(scope, height, width, True)


@builtin("windows(height, width) or windows(height, width, c)")
def _windows(scope: Scope, height: Value, width: Value, *holding: Value) -> Value:
    return _blocks(scope, height, width, False, map(cell_of, holding))


def marks_of(grid: Value) -> Iterable[tuple[Value, Value]]:
    """The cells and values of a grid, or the keys and values of a map or an array."""
    if type(grid) in (Array, dict):
        return (grid.entries if type(grid) is Array else grid).items()
    return zip(members(Cells(_size(grid))), grid.values, strict=True)


def _size(grid: Value) -> Board:
    if type(grid) is Grid:
        return grid.board
    if grid is None:
        raise NoValue("this is `none`, not a grid", mend="is a parameter missing?")
    raise InputError(f"a grid is wanted here, not {describe(grid)}", mend="is it `type: grid`?")


def _extent(value: Value, axis: str) -> Value:
    if is_list(value) or type(value) is Choice:
        return regions.extent(value, axis)
    return getattr(_size(value), axis + "s")


@builtin("height(grid) or height(cells)")
def _height(scope: Scope, grid: Value) -> Value:
    return _extent(grid, "row")


@builtin("width(grid) or width(cells)")
def _width(scope: Scope, grid: Value) -> Value:
    return _extent(grid, "column")


def _code(grid: Grid) -> tuple[list[Value], bytes | None]:
    """The kinds of mark; and if they are few, a byte for each cell, which is quick to search."""
    codes = {mark: code for code, mark in enumerate(dict.fromkeys(grid.values))}
    return list(codes), bytes(map(codes.__getitem__, grid.values)) if len(codes) <= 256 else None


_coded = by_identity(_code, most=4)  # a grid may be large


@builtin("find(grid) or find(grid, values...)")
def _find(scope: Scope, grid: Value, *values: Value) -> Value:
    wanted = tuple(m for value in values for m in (members(value) if is_list(value) else [value]))
    if type(grid) is Grid and is_constant(wanted):
        scope.spend(len(grid.values) // 64)
        kinds, coded = _coded(grid)
        marks = set(map(frozen, wanted)) if values else set(kinds) - {None}
        if coded is None:
            return Cells(grid.board, bytes(map(marks.__contains__, grid.values)))
        table = bytes(map(marks.__contains__, kinds)).ljust(256, b"\0")
        return Cells(grid.board, coded.translate(table))
    return keep(
        (place, contains(wanted, mark) if values else differ(mark, None))
        for place, mark in marks_of(grid)
    )


def _near(scope: Scope, cell: Value, offsets: Iterable[Offset]) -> Value:
    board, cell = scope.need_board(), cell_of(cell)
    return tuple([near for offset in offsets if (near := stepped(board, cell, offset))])


@builtin("neighbours(c)", lifted=1)
def _neighbours(scope: Scope, cell: Value) -> Value:
    return _near(scope, cell, STRAIGHT)


@builtin("around(c)", lifted=1)
def _around(scope: Scope, cell: Value) -> Value:
    return _near(scope, cell, AROUND)


@builtin("ring(c)", lifted=1)
def _ring(scope: Scope, cell: Value) -> Value:
    """Clockwise from the north, with `none` for each place off the board."""
    return tuple(stepped(scope.need_board(), cell_of(cell), offset) for offset in _CLOCKWISE)


@builtin("within(c, steps) or within(c, steps, through)", lifted=2, only_tests=2)
def _within(scope: Scope, cell: Value, steps: Value, through: Value = None) -> Value:
    """`c`, and the cells that so many steps between neighbours can reach, in reading order."""
    board, steps = scope.need_board(), whole(steps, "the number of steps")
    start = cell_of(cell)
    found = {start} if steps >= 0 else set()
    frontier = set(found)
    while frontier and steps:
        scope.spend(len(frontier))
        near = {d for c in frontier for way in STRAIGHT if (d := stepped(board, c, way))} - found
        passable = {d: through is None or contains(through, d) for d in near}
        if not is_constant(tuple(passable.values())):
            raise InputError("the cells that `within` goes through cannot depend on a variable")
        frontier, steps = {d for d in near if passable[d]}, steps - 1
        found |= frontier
    return tuple(sorted(found))


def _outwards(
    scope: Scope, start: Value, offsets: Sequence[Offset], steps: int | None, through: Value
) -> Value:
    """At most so many `steps` each way; None for any number."""
    board, start = scope.need_board(), cell_of(start)
    if (0, 0) in offsets:
        raise InputError("a step of [0, 0] goes nowhere")
    plain = type(through) is Cells and (through.board, through.kind) == (board, Cell)
    inside = type(start) is Cell and board.holds(start.row, start.column)
    is_small = board.rows * board.columns <= 250_000
    if steps is None and inside and is_small and (plain or through is None):
        mask = through.mask if plain else None
        return tuple(chain.from_iterable(slide(board, start, way, mask) for way in offsets))
    found: list[tuple[Value, Term]] = []
    for offset in offsets:
        cell: Cell | None = start
        clear: Term = True
        passed: list[Term] = []
        for _ in count() if steps is None else range(steps):
            if clear is False or not (cell := cell and stepped(board, cell, offset)):
                break
            if through is not None:
                passed.append(contains(through, cell))
                # Each condition builds on the last, until the chain would be too deep to lower.
                chained = len(passed) % (limits.DEPTH // 2)
                clear = both(clear, passed[-1]) if chained else build.all_of(passed)
            found.append((cell, clear))
    return keep(found)


def _most(steps: Value) -> int | None:
    return None if steps is _ANY else whole(steps, "the number of steps")


@builtin(
    "ray(c, way) or ray(c, way, through) or ray(c, way, through, steps)", lifted=2, only_tests=2
)
def _ray(
    scope: Scope, cell: Value, way: Value, through: Value = None, steps: Value = _ANY
) -> Value:
    return _outwards(scope, cell, [offset_of(way)], _most(steps), through)


@builtin("seen(c, through) or seen(c, through, steps)", lifted=1, only_tests=1)
def _seen(scope: Scope, cell: Value, through: Value, steps: Value = _ANY) -> Value:
    return _outwards(scope, cell, STRAIGHT, _most(steps), through)


@builtin("attacks(piece, c) or attacks(piece, c, through)", lifted=2, only_tests=2)
def _attacks(scope: Scope, piece: Value, cell: Value, through: Value = None) -> Value:
    offsets, slides = moves_of(piece)
    return _outwards(scope, cell, offsets, None if slides else 1, through)


@builtin("placements(cells)")
def _placements(scope: Scope, shape: Value) -> Value:
    board = scope.need_board()
    points = [(cell.row, cell.column) for cell in map(cell_of, members(shape))]
    if not points:
        raise InputError("this shape has no cells")
    forms: dict[tuple[Offset, ...], None] = {}
    for turn in range(8):
        top, left = min(r for r, _ in points), min(c for _, c in points)
        forms[tuple(sorted({(r - top, c - left) for r, c in points}))] = None
        points = [(c, r) if turn == 3 else (c, -r) for r, c in points]
    scope.spend(len(forms) * len(points) * board.rows * board.columns // 4)
    return tuple(
        sorted(
            tuple(Cell(top + r, left + c) for r, c in form)
            for form in forms
            for top in range(1, board.rows - max(r for r, _ in form) + 1)
            for left in range(1, board.columns - max(c for _, c in form) + 1)
        )
    )


@builtin("walls(grid)")
def _walls(scope: Scope, grid: Value) -> Value:
    _size(grid)
    return grid.walls


@builtin("sides(c)", lifted=1)
def _sides(scope: Scope, cell: Value) -> Value:
    """Top, left, right and bottom."""
    row, column = cell_of(cell).row, cell.column
    a, b, c, d = (Corner(row + down, column + right) for down in (0, 1) for right in (0, 1))
    return (a, b), (a, c), (b, d), (c, d)
