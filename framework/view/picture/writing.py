"""What is written on a board and round it, as primitives."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from math import ceil, hypot

from ...model.marks import DIRECTIONS, DOTS, MOST_PENCILLED, Mark
from .. import palette
from ..palette import FAINT, INK, PAPER, ROUTE
from ..placed import Placed, positions
from ..words import caption, cluster, label, word
from .geometry import CELL, advanced, barbs, centre
from .look import Look
from .pieces import middle, piece
from .shapes import Anchor, Circle, Group, Item, Point, Shape, Text, box, fitted, measure, polyline

_OPERATORS = {"-": "−", "x": "×", "*": "×", "/": "÷"}
_SIGNS = {"<": (0, -1), ">": (0, 1), "^": (-1, 0), "v": (1, 0)}  # where each one points
# For two, three and four numbers in a cell: their size, and how far each is from the centre.
_CLUSTERS: dict[int, tuple[float, list[Point]]] = {
    2: (17, [(-7.5, -7), (7.5, 7)]),
    3: (14.5, [(-9, -8), (9, -8), (0, 8.5)]),
    4: (13, [(0, -11), (-11, 0), (11, 0), (0, 11)]),
}
_OUTSIDE = 32  # how far text with an arrow reaches from the board


def writing(look: Look, placed: Placed) -> Iterator[Item]:
    yield from _texts(look, placed)
    yield from _pencil(look, placed)
    yield from _sides(look, placed)
    for corner, mark in placed.points.items():
        yield from _token(look, mark, *centre(corner), PAPER)
    yield from _outside(look, placed)
    yield from _margins(look) if placed is look.placed else ()


def _texts(look: Look, placed: Placed) -> Iterator[Item]:
    radius = min(16, 7 + 2 * max(2, len(look.longest)))  # small, to leave the line in view
    for position, mark in placed.texts.items():
        text, (x, y), ground = label(mark.value), look.at(position), look.ground(position)
        size, room, under = (
            20 if look.cornered else 23,
            CELL - 11.0,
            look.placed.pieces.get(position),
        )
        if under and under.value != "bulb" and position not in look.hubs:
            size, room = 18, 22
            ground = middle(under.value, look.piece_ink(position, under))
        elif position in look.crossed and look.leaping:
            yield Circle(x, y, radius, PAPER, ROUTE, 1.2)
            size, room, ground = radius + 3, 1.55 * radius, PAPER
        elif position in look.crossed:  # the line stops short of it
            yield Circle(x, y, 14, ground)
            size, room = 19, 25
        colour = INK if look.leaping and ground == PAPER else look.ink(mark, ground)
        if mark.towards or cluster(mark.value):
            items = (
                _pointing(mark, mark.towards, colour) if mark.towards else _cluster(mark, colour)
            )
            yield Group(x, y, list(items), min(1, room / (CELL - 11)))
            continue
        scale = fitted(look.longest if text.isdigit() else text, size, room, mark.clue)
        yield Text(x, y + 2 * look.cornered, text, scale, colour, mark.clue)


def _pencil(look: Look, placed: Placed) -> Iterator[Item]:
    for mark in (mark for mark in placed.others if mark.kind == "pencil"):
        values = mark.value[:MOST_PENCILLED] if type(mark.value) is tuple else (mark.value,)
        across = max(3, ceil(len(values) ** 0.5))
        drop = 9 * look.cornered  # below a cage's sum
        wide, tall = (CELL - 9) / across, (CELL - 8 - drop) / across
        for position, (at, value) in product(positions(look.board, mark.places), enumerate(values)):
            if value is not None:
                (x, y), text, middle = look.at(position), label(value), (across - 1) / 2
                x, y = x + (at % across - middle) * wide, y + (at // across - middle) * tall
                ink = look.ink(mark, look.ground(position))
                yield Text(x, y + drop / 2, text, fitted(text, tall + 1, wide, False), ink)


def _cluster(mark: Mark, colour: str) -> Iterator[Item]:
    texts = cluster(mark.value)
    size, points = _CLUSTERS[len(texts)]
    size = fitted(max(texts, key=len), size, size + 2, mark.clue)
    for text, point in zip(texts, points, strict=True):
        yield Text(*point, text, size, colour, mark.clue)


def _pointing(mark: Mark, towards: str, colour: str) -> Iterator[Item]:
    """A level arrow goes over the text, and any other beside it."""
    text, (down, across) = label(mark.value), DIRECTIONS[towards]
    if not text:
        x, y, reach = 0, 0, 12.0
    elif not down:
        x, y, reach = 0, -11, 12
        yield Text(0, 5, text, fitted(text, 20, 30, mark.clue), colour, mark.clue)
    else:
        x, y, reach = (10, 0, 5.5) if across else (11, 0, 12)
        left = -7 if across else -5
        yield Text(left, 0, text, fitted(text, 20, 31 + 2 * left, mark.clue), colour, mark.clue)
    dx, dy = across * reach, down * reach
    yield from _arrow((x - dx, y - dy), (x + dx, y + dy), 7, colour)


def _arrow(tail: Point, tip: Point, head: float, colour: str) -> Iterator[Item]:
    yield Shape(polyline([tail, advanced(tip, tail, head - 1)]), None, colour, 1.6)
    yield Shape(polyline(barbs(tail, tip, head, head / 2), closed=True), colour)


def _outside(look: Look, placed: Placed) -> Iterator[Item]:
    """The arrow reaches for the side or corner that it points at, with the text at its tail."""
    for (row, column), marks in placed.outside.items():
        for mark in marks:
            text, (down, across) = label(mark.value), DIRECTIONS[mark.towards or ""]
            x, y = (column + 0.5 + across / 2) * CELL, (row + 0.5 + down / 2) * CELL
            tip, tail = ((x - across * back, y - down * back) for back in (3, 11))
            yield from _arrow(tail, tip, 6, INK)
            size, dx, dy = fitted(text, 16, 24, True), 21, 20
            if len(marks) > 1:  # each keeps to its own half of the place
                beside = 0 <= row < look.board.rows
                size, dx, dy = fitted(text, 12, 17, True), *((22, 11) if beside else (10, 19))
            yield Text(x - across * dx, y - down * dy, text, size, INK, True)


def region_names(look: Look) -> Iterator[Item]:
    """A fill that stands for a word says so, once in each patch, for those with no colour."""
    placed, columns = look.placed, look.board.columns
    named = {i for i, p in enumerate(placed.paints) if type(p) is str and not palette.is_named(p)}
    if not named or look.fine or placed.texts or placed.pieces or placed.lines:
        return
    seen: set[int] = set()
    for position, index in enumerate(placed.fills):
        if index in named and position not in seen:
            patch = [position]
            seen.add(position)
            for p in patch:
                beside = [p - 1] * (p % columns > 0) + [p + 1] * ((p + 1) % columns > 0)
                for q in (p - columns, p + columns, *beside):
                    if 0 <= q < len(placed.fills) and q not in seen and placed.fills[q] == index:
                        seen.add(q)
                        patch.append(q)
            points = list(map(look.at, patch))
            mx, my = (sum(axis) / len(points) for axis in zip(*points, strict=True))
            x, y = min(points, key=lambda point: hypot(point[0] - mx, point[1] - my))
            text = word(placed.paints[index])
            yield Text(x, y, text, fitted(text, 18, CELL - 8), INK)


def _sides(look: Look, placed: Placed) -> Iterator[Item]:
    split = set()
    # A number in a corner is small only where it must leave room for something else.
    roomy = not (look.cornered or look.placed.texts or look.placed.pieces)
    roomy &= all(mark.value != "dashed" for mark in look.placed.outlines)
    roomy &= len({position for position, _ in placed.sides}) == len(placed.sides)
    for (position, side), mark in placed.sides.items():
        (x, y), (down, across), ground = look.at(position), DIRECTIONS[side], look.ground(position)
        text, colour = caption(mark), look.ink(mark, ground)
        if not (down and across):
            yield from _between(look, mark, x + across * CELL / 2, y + down * CELL / 2, bool(down))
        elif mark.kind == "piece":
            yield piece(mark.value, x + 11 * across, y + 11 * down, 15, colour, mark.towards)
        elif (
            down == -across and look.placed.paint_at(position) and position not in look.placed.texts
        ):
            if position not in split:
                split.add(position)
                yield Shape(polyline([(x - 19, y - 19), (x + 19, y + 19)]), None, colour)
            yield Text(
                x + 8 * across, y + 9.5 * down, text, fitted(text, 13, 18, True), colour, True
            )
        else:
            if text[:-1].isdigit():
                text = text[:-1] + _OPERATORS.get(text[-1], text[-1])
            anchor: Anchor = "start" if across < 0 else "end"
            if roomy:
                size = fitted(text, 14, CELL - 9, True)
                yield Text(x + 16 * across, y + 10.5 * down, text, size, colour, True, anchor)
                continue
            size = fitted(text, 9.5, CELL - 6, True)
            length = measure(text, size, True)
            left = x - 17.3 if across < 0 else x + 17.3 - length
            if look.placed.outlines:  # a cage's dashes stop short of its sum
                yield Shape(box(left - 0.7, y + 13 * down - 5, length + 1.7, 10), ground)
            yield Text(x + 17.3 * across, y + 13 * down, text, size, colour, True, anchor)


def _between(look: Look, mark: Mark, x: float, y: float, stacked: bool) -> Iterator[Item]:
    if mark.kind == "piece" or label(mark.value) not in _SIGNS:
        yield from _token(look, mark, x, y, PAPER)
        return
    down, across = _SIGNS[label(mark.value)]
    if stacked and across:  # signs read from left to right, or from top to bottom
        down, across = across, 0
    tip = x + 3.5 * across, y + 3.5 * down
    wings = [(x - 3.5 * across + 5 * s * down, y - 3.5 * down + 5 * s * across) for s in (1, -1)]
    yield Circle(x, y, 7.5, PAPER)
    yield Shape(polyline([wings[0], tip, wings[1]]), None, INK, 2)


def _token(look: Look, mark: Mark, x: float, y: float, ground: str) -> Iterator[Item]:
    """Something small that sits on a grid line."""
    if mark.kind == "piece":
        yield piece(mark.value, x, y, CELL if mark.value in DOTS else 18, INK, mark.towards)
    else:
        text = caption(mark)
        yield Circle(x, y, 8, ground)
        yield Text(x, y, text, fitted(text, 13, 18, True), look.ink(mark, ground), True)


def _margin_style(look: Look) -> tuple[float, float]:
    """The size of the text in margins, and the step from one member of a list to the next."""
    return (13, 18) if look.coordinates else (18, 26)


def _margin_step(look: Look, side: str) -> float:
    size, step = _margin_style(look)
    if side in ("north", "south"):
        return step
    texts = [text for texts in look.placed.margins[side].values() for text in texts]
    return max([step, *(measure(text, size, True) + 7 for text in texts)])


def margin_depth(look: Look, side: str) -> float:
    lists = look.placed.margins.get(side)
    depth = _margin_step(look, side) * max(map(len, lists.values())) if lists else 0
    return max(_margin_start(look, side) + depth, _OUTSIDE * bool(_beyond(look, side)))


def _beyond(look: Look, side: str) -> set[int]:
    """The rows or columns that have text with an arrow on that side of the board."""
    down, across = DIRECTIONS[side]
    axis = bool(across)
    line = look.board[axis] if down + across > 0 else -1
    return {place[not axis] for place in look.placed.outside if place[axis] == line}


def _margin_start(look: Look, side: str) -> float:
    """A margin stands back, if text with an arrow would be in its way."""
    return 4 if _beyond(look, side).isdisjoint(look.placed.margins.get(side, ())) else _OUTSIDE - 2


def _margins(look: Look) -> Iterator[Item]:
    size, bold = _margin_style(look)[0], not look.coordinates
    for side, lists in look.placed.margins.items():
        down, across = DIRECTIONS[side]
        outwards, step = down + across, _margin_step(look, side)
        rim = (look.height if down else look.width) if outwards > 0 else 0
        start = _margin_start(look, side)
        for index, texts in lists.items():
            along = (index + 0.5) * CELL
            for level, text in enumerate(texts[::outwards]):
                away = rim + outwards * (start + (level + 0.5) * step)
                x, y = (along, away) if down else (away, along)
                scale = fitted(text, size, CELL - 4, bold) if down else size
                yield Text(x, y, text, scale, INK if bold else FAINT, bold)
