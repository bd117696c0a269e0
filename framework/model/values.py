"""The constant values of puzzles: cells, sets of cells, grids and graphs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import compress, product, starmap
from typing import Any, NamedTuple, Self, TypeAlias, overload

from .numbers import Exact, Number

# None, a bool, an int, an Exact, a word (str or Record), a Cell, a list (tuple, range or Cells),
# a map (dict), a Grid or a Graph. Specs are dynamically typed, so code goes by their classes.
Value: TypeAlias = Any

_BITS = 26
_MASK = (1 << _BITS) - 1


class Cell(int):
    """A square of the board. Row 1 is the top row.

    It is an integer so that it hashes, compares and sorts (in reading order) at C speed. The tag
    puts it beyond every number that a spec may use; test for numbers with `is_number`.
    """

    __slots__ = ()
    _TAG = 1 << 70

    def __new__(cls, row: int, column: int) -> Self:
        return int.__new__(cls, cls._TAG | row << _BITS | column)

    def __getnewargs__(self) -> tuple[int, int]:  # type: ignore[override]
        return self.row, self.column

    @property
    def row(self) -> int:
        return self >> _BITS & _MASK

    @property
    def column(self) -> int:
        return self & _MASK

    def __repr__(self) -> str:
        return f"r{self.row}c{self.column}"


class Corner(Cell):
    """A point where grid lines meet: `Corner(r, c)` is the top left of `Cell(r, c)`."""

    __slots__ = ()
    _TAG = 1 << 71

    def __repr__(self) -> str:
        return f"corner r{self.row}c{self.column}"


class Board(NamedTuple):
    rows: int
    columns: int

    def holds(self, row: int, column: int) -> bool:
        return 1 <= row <= self.rows and 1 <= column <= self.columns

    def position(self, cell: Cell) -> int:
        """Where the cell comes in reading order, from 0."""
        return (cell.row - 1) * self.columns + cell.column - 1


class Cells(Sequence[Cell]):
    """A set of cells (or corners) in reading order: one byte for each place on `board`."""

    def __init__(self, board: Board, mask: bytes | None = None, kind: type[Cell] = Cell) -> None:
        self.board, self.kind = board, kind
        self.mask = b"\1" * (board.rows * board.columns) if mask is None else mask
        self._length = self.mask.count(1)

    def at(self, position: int) -> Cell:
        row, column = divmod(position, self.board.columns)
        return self.kind(row + 1, column + 1)

    def positions(self) -> Iterator[int]:
        return compress(range(len(self.mask)), self.mask)

    @cached_property
    def members(self) -> tuple[Cell, ...]:
        if self._length == len(self.mask):
            return every_cell(self.board, self.kind is Corner)
        return tuple(map(self.at, self.positions()))

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.members)

    def __contains__(self, cell: Value) -> bool:
        if type(cell) is not self.kind:
            return False
        row, column, (rows, columns) = (cell >> _BITS & _MASK) - 1, (cell & _MASK) - 1, self.board
        return 0 <= row < rows and 0 <= column < columns and self.mask[row * columns + column] == 1

    @overload
    def __getitem__(self, index: int) -> Cell: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Cell]: ...
    def __getitem__(self, index: int | slice) -> Cell | Sequence[Cell]:
        if isinstance(index, int) and self._length == len(self.mask):
            return self.at(range(self._length)[index])
        return self.members[index]


@lru_cache(maxsize=2)
def every_cell(board: Board, of_corners: bool) -> tuple[Cell, ...]:
    rows, columns = (range(1, side + 1) for side in board)
    return tuple(starmap(Corner if of_corners else Cell, product(rows, columns)))


class Grid(NamedTuple):
    """A value for each cell, in reading order; None where the cell is blank."""

    board: Board
    values: Sequence[Value]
    walls: tuple[tuple[Corner, Corner], ...] = ()  # the sides of cells on which a wall is drawn

    def at(self, cell: Cell) -> Value:
        return self.values[self.board.position(cell)]


class Record(str):
    """A word that is made of named parts, as the clue `2w` is of a number and a direction."""

    fields: dict[str, Value]

    def __new__(cls, text: str, fields: dict[str, Value]) -> Self:
        record = super().__new__(cls, text)
        record.fields = fields
        return record

    def __getnewargs__(self) -> tuple[str, dict[str, Value]]:  # type: ignore[override]
        return str(self), self.fields


class Graph:
    """An undirected graph. `weights[a][b]` is the weight of the edge from a: 1 unless given."""

    def __init__(self) -> None:
        self.weights: dict[Value, dict[Value, Number]] = {}
        self.edges: list[tuple[Value, Value]] = []
        self.positions: dict[Value, tuple[float, float]] = {}  # east and north; of all or of none

    @property
    def is_complete(self) -> bool:
        others = len(self.weights) - 1
        return all(len(near) - (node in near) == others for node, near in self.weights.items())

    def add_node(self, node: Value) -> None:
        self.weights.setdefault(node, {})

    def add_edge(self, a: Value, b: Value, weight: Number = 1) -> None:
        self.add_node(a)
        self.add_node(b)
        if b not in self.weights[a]:
            self.edges.append((a, b))
        self.weights[a][b] = self.weights[b][a] = weight


def is_integer(value: Value) -> bool:
    """True counts as 1 and false as 0, but a cell is no number."""
    return type(value) is int or type(value) is bool


def is_number(value: Value) -> bool:
    return type(value) in (int, bool, Exact)


def spell(value: Value) -> str:
    """A value as a spec would write it."""
    if value is None or isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Grid):
        return f"a grid of {value.board.rows} x {value.board.columns}"
    if isinstance(value, Graph):
        return f"a graph of {len(value.weights)} nodes"
    if isinstance(value, range) and len(value) > 2:
        return f"{value[0]}..{value[-1]}"
    if isinstance(value, tuple | list | range | Cells):
        return "[" + ", ".join(map(spell, value)) + "]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{spell(k)}: {spell(v)}" for k, v in value.items()) + "}"
    return value if isinstance(value, str) else repr(value)


def to_json(value: Value) -> Value:
    """A value in the shape that `--json` gives it."""
    if isinstance(value, Cell):
        return [value.row, value.column]
    if isinstance(value, tuple | list | range | Cells):
        return [to_json(member) for member in value]
    if isinstance(value, dict):
        return {key: to_json(member) for key, member in value.items()}
    return float(value) if type(value) is Exact else value
