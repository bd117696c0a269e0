"""Towns under the headings `x` and `y`, or `latitude` and `longitude`. Every two are joined."""

from __future__ import annotations

from math import asin, cos, dist, radians, sin, sqrt

from ...model.errors import InputError
from ...model.numbers import Number, exact
from ...model.values import Graph
from .arcs import Arcs, located
from .lines import MOST_TITLES, Row, two_ways
from .numerals import Numerals

_AXES = {"x": "x", "y": "y", "lat": "north", "latitude": "north"}
_AXES |= dict.fromkeys(["lon", "lng", "long", "longitude"], "east")
_EARTH = 6371  # its mean radius, in kilometres


def read(rows: list[Row], arcs: Arcs) -> Graph | None:
    """None if the rows have no such headings."""
    for at, head in enumerate(rows[:MOST_TITLES], 1):
        axes = [_AXES.get(cell.lower()) for cell in head.cells]
        for pair in (("x", "y"), ("north", "east")):
            # `x,y,5` is an edge, and so is `x,y` above `y,z`.
            if set(pair) <= set(axes) and not any(cell[:1].isdigit() for cell in head.cells):
                columns = list(map(axes.index, pair))
                if len(axes) > 2 or all(cells[0][-1:].isdigit() for cells, _ in rows[at:]):
                    return _read(head, rows[at:], columns, "x" not in pair, arcs)
    return None


def _read(head: Row, rows: list[Row], columns: list[int], on_earth: bool, arcs: Arcs) -> Graph:
    names = [cell.lower() for cell in head.cells]
    others = [i for i in range(len(names)) if i not in columns]
    if not rows or "z" in names:
        raise InputError("towns are wanted below, with two coordinates each", head.line.place())
    naming = [i for i in others if names[i] in ("name", "town", "city")] or others
    typed = [["".join(cells[i : i + 1]) for i in columns] for cells, _ in rows]
    numerals = Numerals((text for pair in typed for text in pair), rows[0].line)
    places: dict[object, list[float]] = {}
    for number, ((cells, line), pair) in enumerate(zip(rows, typed, strict=True), 1):
        with located(line):
            name = "".join(cells[naming[0] : naming[0] + 1]) if naming else str(number)
            if len(cells) > len(names) or (town := arcs.named(name, line)) in places:
                raise InputError("this line has too many parts, or repeats a town")
            places[town] = [float(numerals.read(text, "a coordinate")) for text in pair]
            if on_earth and abs(places[town][0]) > 90:
                raise InputError("a latitude lies between -90 and 90")
    at = list(places.values())
    totals = [sum(axis) for axis in zip(*at[:-1], strict=True)]
    if len(at) > 3 and dist(totals, at[-1]) < 1e-6 and not str(town)[-1].isdigit():
        raise two_ways("a town", "a row of totals", line, "remove it, or move the town up")
    written = max(len(text.replace(",", ".").partition(".")[2]) for pair in typed for text in pair)
    extent = max(dist(at[0], point) for point in at)
    scale = 100 if on_earth else 10 ** max(0, min(written, 5 - len(str(int(extent)))))

    def distance(i: int, j: int) -> Number:
        length = _great_circle(at[i], at[j]) if on_earth else dist(at[i], at[j])
        return exact(int(length * scale + 0.5), scale)

    with located(head.line):
        return arcs.complete(list(places), distance)


def _great_circle(a: list[float], b: list[float]) -> float:
    north, east = (sin(radians(p - q) / 2) ** 2 for p, q in zip(a, b, strict=True))
    return 2 * _EARTH * asin(min(1, sqrt(north + cos(radians(a[0])) * cos(radians(b[0])) * east)))
