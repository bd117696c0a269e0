"""What a board has between its cells in text: borders, lines, signs and corner notes.

Places are on a lattice twice as fine as the board: the cell in row r and column c (from 0) is at
(2r + 1, 2c + 1), and even coordinates are the gaps. A gap takes room only if something needs it.
"""

from __future__ import annotations

from collections import Counter
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from ...model.marks import DIRECTIONS, WAYS, Mark
from ...model.values import Board, Corner, Value
from ..placed import border
from ..words import ARROWS, width
from .ansi import DIM, styled

Site: TypeAlias = tuple[int, int]
NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
_ARMS = {(-1, 0): NORTH, (0, 1): EAST, (1, 0): SOUTH, (0, -1): WEST}
# Indexed by the sum of the arms that meet.
_JOINTS = (" |-+||++-+-+++++", " │─└││┌├─┘─┴┐┤┬┼")
_HEAVY_JOINTS = (" |-+|#++-+=+++++", " ┃━┗┃┃┏┣━┛━┻┓┫┳╋")
# The strokes across and down, plain and in colour.
_FAINT, _SOLID, _HEAVY, _DOUBLE = (".:", "┄┆"), ("-|", "─│"), ("=#", "━┃"), ('="', "═║")
_WIDE = ('="', "━┃")
_PLAIN_ARROWS = dict(zip(DIRECTIONS, ("<\\", "^", "/>", "<", ">", "</", "v", "\\>"), strict=True))


def arrow(towards: str | None, colour: bool) -> str:
    return "" if towards is None else ARROWS[towards] if colour else _PLAIN_ARROWS[towards]


class Template(NamedTuple):
    """`text` has a `%s` for each cell. Margins find their places by `starts` and `lines`."""

    text: str
    starts: list[int]  # where each column's cells begin in a line
    lines: list[int]  # the line of each row


class Gaps:
    def __init__(self, board: Board, colour: bool) -> None:
        self.board, self.colour = board, colour
        self.strokes: dict[Site, tuple[str, str]] = {}  # the character, and its style
        self.arms: dict[Site, int] = {}
        self.heavy: dict[Site, int] = {}
        self.signs: dict[Site, str] = {}
        self.notes: dict[Site, list[str]] = {}  # at the left and the right of a gap between rows
        self.dotted = False  # a loop runs on the grid lines, so every corner is shown
        self.spaced = False  # every gap is open

    def add_outlines(
        self, outlines: list[tuple[bool, tuple[Value, ...]]], faint: bool, bare: frozenset[int]
    ) -> None:
        """Each is (dashed, cells). With both kinds, cages stay whole and show what they cross."""
        edges: dict[Site, int] = {}
        for dashed, cells in outlines:
            for row, column, down, across in border(self.board, cells):
                spot = 2 * row + 1 + down, 2 * column + 1 + across
                edges[spot] = edges.get(spot, 0) | 1 + dashed
        mixed = len({dashed for dashed, _ in outlines}) > 1
        for (y, x), kinds in edges.items():
            look = _FAINT if faint else (_FAINT, _SOLID, _HEAVY)[kinds - 1] if mixed else _SOLID
            self.strokes[y, x] = look[self.colour][y % 2], ""
            for down, across in ((-1, 0), (1, 0)) if y % 2 else ((0, -1), (0, 1)):
                end = y + down, x + across
                if not faint:
                    self._reach(end, -down, -across, look is _HEAVY)
                elif down or end not in self.strokes:
                    self.strokes[end] = self.strokes[y, x]
        lengths = Counter((x, 0) if y % 2 else (y, 1) for y, x in edges)
        for line in lengths if bare else ():  # no border is missed between two bare cells
            at, level = line
            for n in range(1, 2 * self.board[level], 2):
                spot = (at, n) if level else (n, at)
                lengths[line] += spot not in edges and bare.issuperset(self._beside(spot))
        ragged = any(length < self.board[way] for (_, way), length in lengths.items())
        self.spaced |= ragged and len(lengths) > 4  # one rectangle is clear without the gaps

    def add_line(self, line: Mark, style: str) -> None:
        self.spaced = True
        on_corners = type(line.places[0]) is Corner
        self.dotted |= on_corners
        spots = [(2 * p.row - 1 - on_corners, 2 * p.column - 1 - on_corners) for p in line.places]
        for (y, x), end in pairwise(spots):
            down, across = (end[0] > y) - (end[0] < y), (end[1] > x) - (end[1] < x)
            single = _WIDE if line.stroke == "wide" else _SOLID
            look = (single if line.times == 1 else _DOUBLE)[self.colour]
            while (y, x) != end:
                self._reach((y, x), down, across)
                y, x = y + down, x + across
                self._reach((y, x), -down, -across)
                stroke = "/\\"[down == across] if down and across else look[bool(down)]
                if {stroke, self.strokes.get((y, x), " ")[0]} == {"/", "\\"}:
                    stroke = "X"
                if (y, x) != end:
                    self.strokes[y, x] = stroke, style
            if line.times > 2:
                self.signs[end[0] - down, end[1] - across] = str(line.times)
            if line.stroke == "arrow" and end is spots[-1] and (down or across):
                self.signs[end[0] - down, end[1] - across] = arrow(WAYS[down, across], self.colour)
        for spot in spots:
            joint, thin = self.joint(spot), _SOLID[self.colour]
            if joint in thin and (line.times > 1 or line.stroke == "wide"):
                joint = (_DOUBLE if line.times > 1 else _WIDE)[self.colour][thin.index(joint)]
            self.strokes[spot] = joint, style

    def joint(self, spot: Site) -> str:
        arms = self.arms.get(spot, 0)
        if self.heavy.get(spot, 0).bit_count() > 1:
            return _HEAVY_JOINTS[self.colour][arms]
        return _JOINTS[self.colour][arms]

    def template(self, size: int, trail: int) -> Template:
        """For cells `size` wide, with `trail` spaces after them and, when spaced, one before."""
        rows, columns = self.board
        used = [*self.strokes, *self.signs, *self.notes]
        ys, xs = ({spot[way] for spot in used if spot[way] % 2 == 0} for way in (0, 1))
        if self.spaced:
            ys.update(range(2 * (not self.dotted), 2 * rows + self.dotted, 2))
            xs.update(range(2 * (not self.dotted), 2 * columns + self.dotted, 2))
        gap = max([1, *(width(sign) for (_, x), sign in self.signs.items() if x % 2 == 0)])
        sizes = [gap * (x in xs) for x in range(2 * columns + 1)]
        starts, at = [], 0
        for x in range(1, 2 * columns, 2):
            lead = self.spaced or x - 1 in xs
            sizes[x] = lead + size + trail
            starts.append(at + sizes[x - 1] + lead)
            at += sizes[x - 1] + sizes[x]
        texts: list[str] = []
        lines = []
        for y in range(2 * rows + 1):
            if y % 2:
                lines.append(len(texts))
                texts.append(self._row(y, sizes) if xs else "%s" * columns)
            elif y in ys:
                parts = [self._gap((y, x), room) for x, room in enumerate(sizes) if room]
                texts.append("".join(parts).rstrip())
        return Template("\n".join(texts), starts, lines)

    def _beside(self, gap: Site) -> list[int]:
        """The positions of the cells that an edge parts."""
        y, x = gap
        cells = {((y - 1) // 2, (x - 1) // 2), (y // 2, x // 2)}
        return [r * self.board.columns + c for r, c in cells if self.board.holds(r + 1, c + 1)]

    def _reach(self, spot: Site, down: int, across: int, heavy: bool = False) -> None:
        arm = _ARMS.get((down, across), 0)
        self.arms[spot] = self.arms.get(spot, 0) | arm
        if heavy:
            self.heavy[spot] = self.heavy.get(spot, 0) | arm

    def _row(self, y: int, sizes: list[int]) -> str:
        return "".join(
            "%s"
            if x % 2
            else self._gap((y, x), room) + " " * (not self.spaced and x < len(sizes) - 1)
            for x, room in enumerate(sizes)
            if room
        )

    def _gap(self, spot: Site, room: int) -> str:
        y, x = spot
        stroke, style = self.strokes.get(spot, (" ", ""))
        if y % 2 == 0 and x % 2 == 0 and stroke == " ":
            stroke = self.joint(spot)
            if stroke == " " and self.dotted:
                stroke, style = ".·"[self.colour], DIM * self.colour
        elif self.dotted and y % 2 == 0 and x % 2 == 0 and not self.colour:
            stroke = "+" if stroke in "-|" else stroke
        filler = stroke if stroke in "-=.─━═┄" and (x + y) % 2 else " "
        middle = self.signs.get(spot, stroke)
        left, right = self.notes.get(spot, ("", ""))
        spare = room - width(left) - width(right)
        if left or right:
            middle = middle if spot in self.signs else filler * (spare > 0)
        spare -= width(middle)
        body = filler * ((spare + 1) // 2) + middle + filler * (spare // 2)
        return (left + styled(body, style) + right).replace("%", "%%")
