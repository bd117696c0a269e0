"""A graph whose nodes have positions, as a map: dots, lines, and the names that have room."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise, product
from math import ceil, dist, sqrt

from ...model.marks import PIECES, Mark
from ...model.values import Value
from .. import palette
from ..palette import FAINT, INK, PAPER, RULE
from ..words import caption, cut, word
from .geometry import parallels
from .graph_look import GraphLook
from .pieces import piece
from .shapes import Anchor, Circle, Item, Point, Shape, Text, box, measure

_SMALLEST, _LARGEST = 460, 1100  # the longer side of the map
_FEW = 30  # nodes, up to which names are large and a line's steps show their weights
_SIDES = ((1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1))
_GRAIN = 2  # pixels, to which the room for names is reckoned


class MapLook(GraphLook):
    """North is up, and both ways have one scale."""

    def _lay_out(self) -> None:
        positions = self._graph.positions
        xs, ys = zip(*positions.values(), strict=True)
        left, top, count = min(xs), max(ys), len(positions)
        across, down = max(xs) - left, top - min(ys)
        scale = min(_LARGEST, max(_SMALLEST, 85 * sqrt(count))) / (max(across, down) or 1)
        self._size = 13 if count <= _FEW else 10
        self._dot = 4.5 if count <= _FEW else 3.2 if count <= 300 else 2
        self._names = {node: cut(word(node), 28) for node in positions}
        rim = 14 + max(measure(name, self._size) for name in self._names.values())
        self.at = {
            node: (rim + (x - left) * scale, 26 + (top - y) * scale)
            for node, (x, y) in positions.items()
        }
        self.halves = dict.fromkeys(positions, self._dot)
        self.width, self.height = across * scale + 2 * rim, down * scale + 52

    def edges(self) -> Shape:
        """Where every two nodes are joined, the edges say nothing."""
        return Shape("", None, RULE) if self._graph.is_complete else super().edges()

    def paint(self, mark: Mark) -> Iterator[Item]:
        points = [self.at[node] for node in mark.places if node in self.at]
        if mark.kind == "line":
            thickness = self._dot * (0.65 if mark.times == 1 else 0.35)
            yield Shape(parallels(points, mark.times, 4), None, self._colours[id(mark)], thickness)
        for x, y in points if mark.kind != "line" else ():
            if mark.kind == "fill":
                yield Circle(x, y, self._dot + 2.5, self.colour(mark), INK)
            elif mark.kind == "outline":
                yield Circle(x, y, self._dot + 5, None, INK, 1.8)
            elif mark.kind == "piece" and mark.value in PIECES:
                yield piece(mark.value, x, y, 4 * self._dot + 4, INK, mark.towards)
            else:
                yield Text(x, y - self._dot - 7, caption(mark), self._size, INK, True)

    def cover(self) -> Iterator[Item]:
        """What would be written on a node follows its name."""
        yield from (Circle(x, y, self._dot, INK) for x, y in self.at.values())
        notes: dict[Value, dict[str, str]] = {}
        reach = dict(self.halves)
        for mark in self._marks:
            if mark.kind == "line" or mark.value is None:
                continue
            drawn = mark.kind in ("fill", "outline") or (
                mark.kind == "piece" and mark.value in PIECES
            )
            yield from self.paint(mark) if drawn else ()
            for node in (node for node in mark.places if node in self.at):
                reach[node] += 3 * drawn
                if not drawn or (mark.kind == "fill" and not palette.is_named(mark.value)):
                    notes.setdefault(node, {})[mark.kind] = caption(mark)
        room = _Room(self.width, self.height)
        for node, point in self.at.items():
            room.take(point, reach[node], reach[node])
        steps = [(a, b) for line in self.lines for a, b in pairwise(line.places)]
        steps = [(a, b) for a, b in steps if a in self.at and b in self.at]
        for a, b in steps:
            room.cross(self.at[a], self.at[b])
        names = {n: f"{self._names[n]} ({', '.join(notes[n].values())})" for n in notes}
        names |= {node: name for node, name in self._names.items() if node not in notes}
        # On a small map every name is wanted, even one that is smaller and hides a bit of a line.
        tries = [(self._size, False), (10, False), (10, True)]
        for size, hiding in tries if len(self.at) <= _FEW else tries[:1]:
            for node in list(names):
                if items := room.beside(self.at[node], reach[node], names[node], size, INK, hiding):
                    del names[node]
                    yield from items
        # Among nodes that are numbered, a weight would pass for a name.
        if len(self.at) <= _FEW and not any(type(node) is int for node in self.at):
            for a, b in steps:
                (x0, y0), (x1, y1) = self.at[a], self.at[b]
                if b in self._graph.weights[a] and dist(self.at[a], self.at[b]) > 50:
                    middle, weight = ((x0 + x1) / 2, (y0 + y1) / 2), word(self._graph.weights[a][b])
                    yield from room.beside(middle, 2, weight, 10, FAINT)


class _Room:
    """The parts of the page that are in use."""

    def __init__(self, width: float, height: float) -> None:
        self._width, self._height = width, height
        self._taken: set[tuple[int, int]] = set()
        self._crossed: set[tuple[int, int]] = set()

    def take(self, middle: Point, across: float, down: float) -> None:
        self._taken.update(_grains(middle, across, down))

    def cross(self, start: Point, end: Point) -> None:
        count = ceil(dist(start, end) / _GRAIN) + 1
        (x, y), (dx, dy) = start, ((b - a) / count for a, b in zip(start, end, strict=True))
        points = ((x + step * dx, y + step * dy) for step in range(count))
        self._crossed.update((int(x // _GRAIN), int(y // _GRAIN)) for x, y in points)

    def beside(
        self, point: Point, reach: float, text: str, size: float, colour: str, hiding: bool = False
    ) -> list[Item]:
        """The text on the first side of the point that is free, if any is."""
        across, down = measure(text, size) / 2 + 0.5, size * 0.45
        for dx, dy in _SIDES:
            gap = reach + 2 * _GRAIN - bool(dx and dy)
            x, y = point[0] + dx * (gap + across), point[1] + dy * (gap + down)
            inside = across <= x <= self._width - across and down <= y <= self._height - down
            used = [self._taken] if hiding else [self._taken, self._crossed]
            if inside and all(one.isdisjoint(_grains((x, y), across, down)) for one in used):
                self.take((x, y), across + _GRAIN, down)
                # Its width is only a guess, so it is held by the end nearest the point.
                anchor: Anchor = "start" if dx > 0 else "end" if dx else "middle"
                paper = box(x - across, y - down - 1, 2 * across, 2 * down + 2, 3) * hiding
                words = Text(x - dx * across, y, text, size, colour, anchor=anchor)
                return [Shape(paper, PAPER, opacity=0.85), words]
        return []


def _grains(middle: Point, across: float, down: float) -> Iterator[tuple[int, int]]:
    columns, rows = (
        range(int((at - half) // _GRAIN), int((at + half) // _GRAIN) + 1)
        for at, half in zip(middle, (across, down), strict=True)
    )
    return product(columns, rows)
