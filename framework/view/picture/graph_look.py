"""A graph that is laid out: edges, the lines marked on them, weights, then the nodes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import hypot

from ...model.marks import PIECES, Mark
from ...model.values import Graph, Value
from .. import palette
from ..palette import FAINT, INK, PAPER, ROUTE, RULE, is_dark
from ..words import caption, word
from .geometry import parallels
from .graph_layout import layout
from .pieces import piece
from .shapes import Circle, Item, Point, Shape, Text, box, measure, polyline

_RADIUS, _SIZE = 18, 14
_WEIGHED = 45  # edges, past which only those on a line show their weights


class GraphLook:
    """Where the nodes lie, and their colours. `others` are marks that may come to be painted."""

    def __init__(self, graph: Graph, marks: Sequence[Mark], others: Sequence[Mark] = ()) -> None:
        self._graph, self._marks = graph, marks
        self._lay_out()
        self.lines = [mark for mark in marks if mark.kind == "line" and mark.times > 0]
        lines = [*self.lines, *(mark for mark in others if mark.kind == "line")]
        colours = palette.line_colours((line.value for line in lines), ROUTE)
        self._colours = dict(zip(map(id, lines), colours, strict=True))
        fills = [m for m in (*marks, *others) if m.kind == "fill" and m.value is not None]
        colours = palette.fill_colours(palette.paint(mark.value) for mark in fills)
        self._colours |= zip(map(id, fills), colours, strict=True)

    def _lay_out(self) -> None:
        graph = self._graph
        self.halves = {n: max(_RADIUS, measure(word(n), _SIZE) / 2 + 7) for n in graph.weights}
        self._weighted = any(graph.weights[a][b] != 1 for a, b in graph.edges)
        widest, places = max(self.halves.values()), layout(graph)
        step = max(2 * widest + 24, 150 if self._weighted else 84 if len(places) < 40 else 56)
        xs, ys = zip(*places.values(), strict=True)
        left, top, rim = min(xs), min(ys), widest + 12
        self.at = {
            n: (rim + (x - left) * step, 30 + (y - top) * step) for n, (x, y) in places.items()
        }
        self.width, self.height = (max(xs) - left) * step + 2 * rim, (max(ys) - top) * step + 54

    def edges(self) -> Shape:
        path = "".join(polyline([self.at[a], self.at[b]]) for a, b in self._graph.edges)
        thin = len(self._graph.edges) > 300
        return Shape(path, None, RULE if self.lines or thin else FAINT, 0.6 if thin else 1.5)

    def cover(self) -> Iterator[Item]:
        """The weights, and each node with the last fill and the last badge that it was given."""
        used = {frozenset(pair) for line in self.lines for pair in pairwise(line.places)}
        yield from _weights(self._graph, self.at, used) if self._weighted else ()
        last: dict[str, dict[Value, Mark]] = {"fill": {}, "outline": {}, "line": {}}
        badges: dict[Value, Mark] = {}
        for mark in self._marks:
            if mark.value is not None and (mark.value is not False or mark.kind != "fill"):
                last.get(mark.kind, badges).update(dict.fromkeys(mark.places, mark))
        for node in self.at:
            yield from self._node(node, fill := last["fill"].get(node), node in last["outline"])
            yield from self._badge(node, badges.get(node, fill))

    def paint(self, mark: Mark) -> Iterator[Item]:
        nodes = [node for node in mark.places if node in self.at]
        if mark.kind == "line":
            path = parallels([self.at[node] for node in nodes], mark.times, 6)
            yield Shape(path, None, self._colours[id(mark)], 4.5 if mark.times == 1 else 2.2)
        for node in nodes if mark.kind != "line" else ():
            if mark.kind in ("fill", "outline"):
                yield from self._node(
                    node, mark if mark.kind == "fill" else None, mark.kind != "fill"
                )
            yield from self._badge(node, None if mark.kind == "outline" else mark)

    def colour(self, fill: Mark | None) -> str:
        return self._colours[id(fill)] if fill else PAPER

    def _node(self, node: Value, fill: Mark | None, ringed: bool) -> Iterator[Item]:
        (x, y), half, colour = self.at[node], self.halves[node], self.colour(fill)
        if half == _RADIUS:
            yield Circle(x, y, half, colour, INK, 4 if ringed else 1.6)
        else:
            yield Shape(box(x - half, y - 15, 2 * half, 30, 14), colour, INK, 4 if ringed else 1.6)
        yield Text(x, y, word(node), _SIZE, PAPER if is_dark(colour) else INK)

    def _badge(self, node: Value, mark: Mark | None) -> Iterator[Item]:
        """For a fill it says what a dealt colour stands for: nothing rests on colour alone."""
        x, y = self.at[node][0] + self.halves[node] - 4, self.at[node][1] - 16
        if mark and mark.kind == "piece" and mark.value in PIECES:
            yield piece(mark.value, x, y, 24, INK, mark.towards)
        elif mark and not (mark.kind == "fill" and palette.is_named(mark.value)):
            text = caption(mark)
            reach = max(8, measure(text, 10, True) / 2 + 3)
            yield Shape(box(x + 8 - 2 * reach, y - 8, 2 * reach, 16, 8), PAPER, INK)
            yield Text(x + 8 - reach, y, text, 10, INK, True)


def _weights(graph: Graph, at: dict[Value, Point], used: set[frozenset[Value]]) -> Iterator[Item]:
    few = len(graph.edges) <= _WEIGHED
    taken = list(at.values())
    for a, b in graph.edges:
        marked = frozenset((a, b)) in used
        if a == b or not (few or marked):
            continue
        (x0, y0), (x1, y1) = at[a], at[b]
        shares = (0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74) if few else (0.5,)
        spots = [(x0 + (x1 - x0) * share, y0 + (y1 - y0) * share) for share in shares]
        x, y = spots[0]
        if few:  # the spot nearest the middle that other edges and weights leave clear
            others = [(at[c], at[d]) for c, d in graph.edges if (c, d) != (a, b)]
            others += [(point, point) for point in taken]
            x, y = max(spots, key=lambda spot: min(20, *(_distance(spot, *o) for o in others)))
            taken.append((x, y))
        text = word(graph.weights[a][b])
        half = measure(text, 12, marked) / 2 + 3
        yield Shape(box(x - half, y - 8, 2 * half, 16, 6), PAPER)
        yield Text(x, y, text, 12, INK if marked or not used else FAINT, marked)


def _distance(point: Point, start: Point, end: Point) -> float:
    dx, dy, x, y = end[0] - start[0], end[1] - start[1], point[0] - start[0], point[1] - start[1]
    share = min(1, max(0, (x * dx + y * dy) / (dx * dx + dy * dy or 1)))
    return hypot(x - share * dx, y - share * dy)
