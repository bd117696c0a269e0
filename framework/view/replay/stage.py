"""The board or graph of a replay: the clues, and three ways to show each candidate mark."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from math import ceil, sqrt
from typing import NamedTuple

from ...model.marks import KINDS, PIECES, Mark, Scene
from ...model.values import Cell, Graph, Value
from .. import palette
from ..palette import FAINT, INK
from ..picture import board as painters
from ..picture.geometry import CELL, centre
from ..picture.graph import look_of
from ..picture.look import Look
from ..picture.pieces import piece
from ..picture.shapes import Circle, Item, Point, Shape, Text, box, fitted, polyline
from ..picture.writing import margin_depth
from ..placed import Placed, first_place
from ..words import caption, label

STRUCK = "#b3140a"
_PENCIL = "#4a4f58"
_CROWD = 25  # values that one place has room to list
_RULED = 40  # rows or columns, past which they are not numbered


class Sprite(NamedTuple):
    """A mark as it looks when it is sure, when it is possible, and when it has just been lost."""

    sure: Sequence[Item]
    possible: Sequence[Item]
    lost: Sequence[Item]
    at: Point


class Stage(ABC):
    """Painted in turn: `ground`, fills, lines and routes, `cover`, and the other marks."""

    frame: tuple[float, float, float, float]  # left, top, width and height
    ground: Sequence[Item]
    cover: list[Item]

    def __init__(self, marks: Sequence[Mark]) -> None:
        self._rivals: dict[Value, dict[Value, int]] = {}
        for mark in (mark for mark in marks if not KINDS[mark.kind].whole):
            rivals = self._rivals.setdefault((mark.places[0], mark.side), {})
            rivals.setdefault(_face(mark), len(rivals))

    @abstractmethod
    def point(self, place: Value) -> Point | None:
        """None for a place that is not on this stage."""

    @abstractmethod
    def reach(self, place: Value) -> float:
        """Half the width of a frame round the place."""

    @abstractmethod
    def _sure(self, mark: Mark) -> list[Item]: ...

    @abstractmethod
    def _colour(self, fill: Mark) -> str: ...

    @abstractmethod
    def _slot(self, place: Value, index: int, count: int) -> tuple[float, float, float]:
        """How far from a place one of its possible values goes, and the side of its square."""

    def sprite(self, mark: Mark) -> Sprite | None:
        points = [point for place in mark.places if (point := self.point(place))]
        if len(points) < len(mark.places):
            return None
        sure, (x, y) = self._sure(mark), points[0]
        if mark.kind == "line":
            middle = (x + points[:2][-1][0]) / 2, (y + points[:2][-1][1]) / 2
            faint = [Shape(item.path, None, FAINT, 1, 2) for item in sure if type(item) is Shape]
            return Sprite(sure, faint, [_cross(*middle, 4)], middle)
        rivals = {} if KINDS[mark.kind].whole else self._rivals[mark.places[0], mark.side]
        if not 0 < len(rivals) <= _CROWD or mark.side:
            return Sprite(sure, (), (), points[0])
        dx, dy, size = self._slot(mark.places[0], rivals[_face(mark)], len(rivals))
        x, y, reach = x + dx, y + dy, size * 0.42
        small = list(self._small(mark, x, y, size, len(rivals) == 1))
        if len(rivals) == 1 and mark.kind != "text":
            return Sprite(sure, small, [_cross(x, y, 6)], points[0])
        stroke = polyline([(x - reach, y + reach), (x + reach, y - reach)])
        struck = [item._replace(colour=STRUCK) if type(item) is Text else item for item in small]
        return Sprite(sure, small, [*struck, Shape(stroke, None, STRUCK, 1.3)], points[0])

    def _small(self, mark: Mark, x: float, y: float, size: float, lone: bool) -> Iterator[Item]:
        """A pencil mark."""
        text, side = caption(mark), size - 1.5
        if mark.kind == "piece" and mark.value in PIECES and mark.towards:
            yield piece(mark.value, x, y, size * 0.75, _PENCIL, mark.towards)
        elif mark.kind == "piece" and mark.value in PIECES:
            yield Circle(x, y, 3.5, _PENCIL) if lone else piece(mark.value, x, y, size, _PENCIL)
        elif mark.kind == "fill" and palette.is_dark(self._colour(mark)):
            yield Shape(box(x - 3.5, y - 3.5, 7, 7), _PENCIL)
        else:
            if mark.kind == "fill":
                yield Shape(box(x - side / 2, y - side / 2, side, side, 2), self._colour(mark))
                text = "" if isinstance(mark.value, Cell) else text[: 1 + text.isdigit()]
            yield Text(x, y, text, fitted(text, min(10.5, size * 0.85), size), _PENCIL)


class BoardStage(Stage):
    def __init__(self, clues: Placed, marks: list[Mark], has_routes: bool) -> None:
        super().__init__(marks)
        board, look = clues.board, Look(clues, marks)
        self._look = look
        look.crossed.update(clues.texts if has_routes else ())
        rim = 18 * (max(board) <= _RULED)
        left, top = (-margin_depth(look, side) - rim for side in ("west", "north"))
        right, bottom = (margin_depth(look, side) + 4 for side in ("east", "south"))
        self.frame = left, top, look.width + right - left, look.height + bottom - top
        self.ground = painters.ground(look)
        self.cover = painters.paint(look, look.placed, painters.ABOVE)
        # Rows and columns are numbered as the sentences name them.
        for axis, count in enumerate(board if rim else ()):
            for n in range(count):
                x, y = ((n + 0.5) * CELL, top + 11) if axis else (left + 11, (n + 0.5) * CELL)
                self.cover.append(Text(x, y, str(n + 1), 11, FAINT))

    def point(self, place: Value) -> Point | None:
        return centre(place) if isinstance(place, Cell) else None

    def reach(self, place: Value) -> float:
        return CELL / 2 - 1

    def _sure(self, mark: Mark) -> list[Item]:
        items = painters.paint(self._look, Placed(self._look.board, [mark]))
        # A dealt colour says what it stands for, so that nothing rests on colour alone.
        if mark.kind == "fill" and not (
            palette.is_named(mark.value) or self._has_clue(*mark.places)
        ):
            size = fitted(text := label(mark.value), 9 if isinstance(mark.value, Cell) else 15, 32)
            items.append(Text(*centre(mark.places[0]), text, size, INK))
        return items

    def _colour(self, fill: Mark) -> str:
        return self._look.fill(palette.paint(fill.value))

    def _has_clue(self, cell: Cell) -> bool:
        return self._look.board.position(cell) in self._look.placed.texts

    def _slot(self, place: Value, index: int, count: int) -> tuple[float, float, float]:
        across, cornered = ceil(sqrt(count)), self._look.cornered
        down, size = ceil(count / across), min(15, (CELL - (12 if cornered else 4)) / across)
        row, column = divmod(index, across)
        drop = 4 * cornered + 13 * (count == 1 and self._has_clue(place))
        return (column - (across - 1) / 2) * size, drop + (row - (down - 1) / 2) * size, size


class GraphStage(Stage):
    def __init__(self, graph: Graph, clues: list[Mark], marks: list[Mark]) -> None:
        super().__init__(marks)
        look = self._look = look_of(graph, clues, marks)
        self._room = max(72, 2 * max(map(self.reach, look.at)))  # for a row of values
        self.frame = -20, 0, look.width + 40, look.height + 32
        self.ground, self.cover = [look.edges()], list(look.cover())

    def point(self, place: Value) -> Point | None:
        return self._look.at.get(place)

    def reach(self, place: Value) -> float:
        return self._look.halves[place] + 5

    def _sure(self, mark: Mark) -> list[Item]:
        return list(self._look.paint(mark))

    def _colour(self, fill: Mark) -> str:
        return self._look.colour(fill)

    def _slot(self, place: Value, index: int, count: int) -> tuple[float, float, float]:
        across = min(count, 7 if count <= 14 else 9)
        size, (row, column) = min(16, self._room / across), divmod(index, across)
        return (column - (across - 1) / 2) * size, 19 + (row + 0.5) * size, size


def stage_of(scene: Scene, places: Sequence[Value]) -> Stage | None:
    """`places` holds one place of each path. None when the search would leave no mark on it."""
    marks = [mark for mark, _ in scene.candidates]
    used = [*places, *(mark.places[0] for mark in marks)]
    if scene.board and any(isinstance(place, Cell) for place in used):
        clues = [mark for mark in scene.marks if isinstance(first_place(mark), Cell)]
        return BoardStage(Placed(scene.board, clues, scene.style), marks, Cell in map(type, places))
    if scene.graph and scene.graph.weights and used:
        clues = [mark for mark in scene.marks if not isinstance(first_place(mark), Cell)]
        return GraphStage(scene.graph, clues, marks)
    return None


def _face(mark: Mark) -> Value:
    return mark.kind, mark.value, mark.towards


def _cross(x: float, y: float, reach: float) -> Shape:
    strokes = (polyline([(x - reach, y - s), (x + reach, y + s)]) for s in (reach, -reach))
    return Shape("".join(strokes), None, STRUCK, 2)
