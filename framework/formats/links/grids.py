"""Where an encoding's codes stand on a grid. Each reads and writes them in reading order."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import product

from ...model.errors import InputError
from ...model.regions import components
from ...model.values import Board, Cell, Value
from . import codecs
from .address import Body
from .codecs import Gapped, Packed, Unspellable
from .form import Step


def cell_at(position: int, board: Board) -> Cell:
    return Cell(position // board.columns + 1, position % board.columns + 1)


def neighbours(board: Board) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """The pairs of positions that are side by side, and those that are one above the other."""
    size, width = board.rows * board.columns, board.columns
    beside = [(at, at + 1) for at in range(size) if (at + 1) % width]
    return beside, [(at, at + width) for at in range(size - width)]


def _write(codec: Gapped | Packed, codes: Sequence[Value], positions: Sequence[int]) -> str:
    try:
        return codec.write([codes[at] for at in positions])
    except Unspellable as error:
        raise Unspellable(positions[error.position]) from None


class Layout:
    """`board` is the address's. The grid has `extra` more rows, and as many more columns."""

    extra = 0

    def __init__(self, board: Board) -> None:
        self.board = board
        self.grid = Board(board.rows + self.extra, board.columns + self.extra)
        self.size = self.grid.rows * self.grid.columns

    def read(self, body: Body) -> list[Value]:
        raise NotImplementedError

    def write(self, codes: Sequence[Value]) -> str:
        raise NotImplementedError

    def spread(self, positions: Sequence[int], codes: Sequence[Value]) -> list[Value]:
        placed = dict(zip(positions, codes, strict=True))
        return [placed.get(at) for at in range(self.size)]

    def block(self, rows: Sequence[int], columns: Sequence[int]) -> list[int]:
        return [row * self.grid.columns + column for row, column in product(rows, columns)]

    @property
    def within(self) -> list[int]:
        """The address's own cells, on a grid that has more."""
        return self.block(range(1, self.board.rows + 1), range(1, self.board.columns + 1))


class EachCell(Layout):
    def __init__(self, codec: Gapped | Packed, board: Board) -> None:
        super().__init__(board)
        self._codec = codec

    def read(self, body: Body) -> list[Value]:
        return self._codec.read(body, self.size)

    def write(self, codes: Sequence[Value]) -> str:
        return self._codec.write(codes)


class Bits(Layout):
    def read(self, body: Body) -> list[Value]:
        return codecs.BITS.read(body, self.size) if body.next else [None] * self.size

    def write(self, codes: Sequence[Value]) -> str:
        return codecs.BITS.write(codes) if set(codes) != {None} else ""


class Dots(Layout):
    """The address has a place for each cell, side and corner within the board."""

    _SPOTS = ("middle", "right", "below", "corner")

    def read(self, body: Body) -> list[Value]:
        codes: list[Value] = [None] * self.size
        width = 2 * self.board.columns - 1
        for at, dot in enumerate(codecs.DOTS.read(body, width * (2 * self.board.rows - 1))):
            if dot:
                y, x = divmod(at, width)
                if codes[position := y // 2 * self.board.columns + x // 2]:
                    raise InputError(f"two dots lie on {cell_at(position, self.board)!r}")
                codes[position] = self._SPOTS[y % 2 * 2 + x % 2]
        return codes

    def write(self, codes: Sequence[Value]) -> str:
        height, width = (2 * side - 1 for side in self.board)
        dots: list[Value] = [None] * (height * width)
        for at, code in enumerate(codes):
            if code is not None:
                if code not in self._SPOTS:
                    raise Unspellable(at)
                row, column = divmod(at, self.board.columns)
                down, right = divmod(self._SPOTS.index(code), 2)
                if 2 * row + down >= height or 2 * column + right >= width:
                    raise Unspellable(at)
                dots[(2 * row + down) * width + 2 * column + right] = 1
        return codecs.DOTS.write(dots)


class Rim(Layout):
    extra = 2

    @property
    def _rim(self) -> list[int]:
        rows, columns = (range(1, side + 1) for side in self.board)
        sides = self.block(rows, [0]) + self.block(rows, [columns.stop])
        return self.block([0, rows.stop], columns) + sides

    def read(self, body: Body) -> list[Value]:
        places = self._rim
        codes = codecs.MARGIN.read(body, len(places))
        if body.next:
            places += self.within
            codes += codecs.HEX.read(body, len(self.within))
        return self.spread(places, codes)

    def write(self, codes: Sequence[Value]) -> str:
        filled = {at for at, code in enumerate(codes) if code is not None} - set(self._rim)
        if corners := filled - set(self.within):
            raise Unspellable(min(corners))
        inner = _write(codecs.HEX, codes, self.within) if filled else ""
        return _write(codecs.MARGIN, codes, self._rim) + inner


class Sums(Layout):
    """Above the board and before it, the address has one sum for each run that starts there."""

    extra = 1

    def _edge(self) -> list[tuple[int, int, int]]:
        """Each place there, the cell next to it, and which of its two sums points that way."""
        width = self.grid.columns
        top = [(at, at + width, 0) for at in range(1, width)]
        return top + [(at, at + 1, 1) for at in range(width, self.size, width)]

    def read(self, body: Body) -> list[Value]:
        sums = self.spread(self.within, codecs.SUMS.read(body, len(self.within)))
        sums[0] = None, None
        for at, first, way in self._edge():
            total = None if sums[first] else codecs.TOTALS[body.take(codecs.TOTAL)]
            sums[at] = (None, total) if way else (total, None)
        return [pair and self._code(pair) for pair in sums]

    def write(self, codes: Sequence[Value]) -> str:
        sums = [None if code is None else self._pair(code, at) for at, code in enumerate(codes)]
        if not sums[0] or any(sums[0]):
            raise Unspellable(0)
        text = _write(codecs.SUMS, sums, self.within)
        for at, first, way in self._edge():
            pair = sums[at]
            if not pair or pair[1 - way] or (pair[way] and sums[first]):
                raise Unspellable(at)
            text += "" if sums[first] else codecs.TOTAL_TOKENS[pair[way]]
        return text

    @staticmethod
    def _code(pair: Sequence[int | None]) -> str:
        text = "\\".join("" if total is None else str(total) for total in pair)
        return "?" if text == "\\" else text

    @staticmethod
    def _pair(code: Value, at: int) -> tuple[int | None, ...]:
        found = re.fullmatch(r"([0-9]{0,2})\\([0-9]{0,2})", "\\" if code == "?" else str(code))
        pair = tuple(int(total) if total else None for total in found.groups()) if found else ()
        if not pair or not all(total in codecs.TOTAL_TOKENS for total in pair):
            raise Unspellable(at)
        return pair


class Borders(Layout):
    """A room's code is its number, from 1 in reading order."""

    def __init__(self, board: Board, strays: bool = False) -> None:
        super().__init__(board)
        self._strays = strays

    def read_borders(self, body: Body) -> dict[tuple[int, int], bool]:
        return {
            pair: bool(bit)
            for pairs in neighbours(self.board)
            for pair, bit in zip(pairs, codecs.BITS.read(body, len(pairs)), strict=True)
        }

    def read(self, body: Body) -> list[Value]:
        borders = self.read_borders(body)
        rooms = self._rooms([pair for pair, drawn in borders.items() if not drawn])
        for (a, b), drawn in borders.items():
            if drawn and rooms[a] == rooms[b] and not self._strays:
                between = f"{cell_at(a, self.board)!r} and {cell_at(b, self.board)!r}"
                message = f"the border between {between} lies within a room"
                raise InputError(f"{message}, and a grid of rooms cannot say that")
        return rooms

    def write(self, codes: Sequence[Value]) -> str:
        both = neighbours(self.board)
        rooms = self._rooms([(a, b) for pairs in both for a, b in pairs if codes[a] == codes[b]])
        first: dict[Value, int] = {}
        for at, code in enumerate(codes):
            if code is None:
                raise InputError(f"{cell_at(at, self.board)!r} is in no room")
            if first.setdefault(code, rooms[at]) != rooms[at]:
                raise InputError(f"the room of {cell_at(at, self.board)!r} is in several pieces")
        drawn = ([1 if codes[a] != codes[b] else None for a, b in pairs] for pairs in both)
        return "".join(map(codecs.BITS.write, drawn))

    def with_holes(self, rooms: Sequence[Value], holes: Sequence[Value]) -> list[Value]:
        """A hole has a border on every side, whether or not the address says so."""
        pairs = (pair for some in neighbours(self.board) for pair in some)
        kept = ((a, b) for a, b in pairs if rooms[a] == rooms[b] and holes[a] == holes[b])
        return self._rooms(list(kept))

    def _rooms(self, joined: list[tuple[int, int]]) -> list[Value]:
        pieces = enumerate(sorted(components(self.size, joined), key=min), 1)
        numbers = {at: number for number, piece in pieces for at in piece}
        return [numbers[at] for at in range(self.size)]


class RoomNumbers(Layout):
    def __init__(self, rooms: Sequence[Value], board: Board) -> None:
        super().__init__(board)
        self._rooms: dict[Value, list[int]] = {}
        for at, room in enumerate(rooms):
            self._rooms.setdefault(room, []).append(at)

    def read(self, body: Body) -> list[Value]:
        """A number stands where the editor draws it: at the top of its room's first column."""
        width = self.board.columns
        heads = [min(room, key=lambda at: at % width) for room in self._rooms.values()]
        return self.spread(heads, codecs.HEX.read(body, len(heads)))

    def write(self, codes: Sequence[Value]) -> str:
        heads = []
        for room in self._rooms.values():
            told = [at for at in room if codes[at] not in (None, "?")]
            if len({codes[at] for at in told}) > 1:
                raise InputError(f"the room of {cell_at(told[0], self.board)!r} has two numbers")
            heads.append((told or [at for at in room if codes[at]] or room)[0])
        return _write(codecs.HEX, codes, heads)


_EACH_CELL: dict[str, Gapped | Packed] = {
    "hex": codecs.HEX,
    "digits": codecs.DECIMAL,
    "counts": codecs.COUNTS,
    "base36": codecs.BASE36,
    "circles": codecs.CIRCLES,
    "sparse": codecs.SPARSE,
    "arrows": codecs.ARROWS,
    "coloured-arrows": codecs.COLOURED_ARROWS,
    "lists": codecs.LISTS,
}
_OTHERS: dict[str, type[Layout]] = {
    "bits": Bits,
    "dots": Dots,
    "rim": Rim,
    "sums": Sums,
}


def extra_of(encoding: str) -> int:
    return _OTHERS.get(encoding, Layout).extra


def layout_of(step: Step, board: Board, rooms: Sequence[Value]) -> Layout:
    if (encoding := step.encoding) == "borders":
        return Borders(board, step.strays)
    if encoding == "room-numbers":
        return RoomNumbers(rooms, board)
    if encoding in _EACH_CELL:
        return EachCell(_EACH_CELL[encoding], board)
    return _OTHERS[encoding](board)
