"""The drawing primitives. Every picture is made of these five, which `svg.py` writes out.

Lengths are pixels at natural size, y runs downwards, and colours are `#rrggbb`.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from ..words import width

Point: TypeAlias = tuple[float, float]
Anchor: TypeAlias = Literal["start", "middle", "end"]


class Shape(NamedTuple):
    """`path` is SVG path data, in the absolute commands M, L, H, V, Q, C and Z."""

    path: str
    fill: str | None = None
    stroke: str | None = None
    width: float = 1
    dash: float = 0  # the length of a dash; 0 is a solid stroke
    sharp: bool = False  # square ends and corners, rather than round
    opacity: float = 1


class Circle(NamedTuple):
    x: float
    y: float
    radius: float
    fill: str | None = None
    stroke: str | None = None
    width: float = 1
    opacity: float = 1


class Text(NamedTuple):
    """One line that has been through `words.one_line`. `y` is the middle of its capitals."""

    x: float
    y: float
    text: str
    size: float
    colour: str
    bold: bool = False
    anchor: Anchor = "middle"


class Bitmap(NamedTuple):
    """Squares of side `side` from the origin, each an index into `colours`, in reading order."""

    columns: int
    side: float
    indexes: bytes
    colours: Sequence[str]


class Group(NamedTuple):
    """Items scaled, then moved. Groups of one `name` hold the same items, which are stored once."""

    x: float
    y: float
    items: Sequence[Item]
    scale: float = 1
    name: str = ""
    turn: int = 0  # degrees clockwise, about the middle of a piece's box of 100 x 100


Item: TypeAlias = Shape | Circle | Text | Bitmap | Group


class Drawing(NamedTuple):
    """Items in the order of painting, within a box whose top left is the origin."""

    width: float
    height: float
    items: Sequence[Item]
    title: str = ""


def scaled(part: Drawing, zoom: float) -> Drawing:
    if zoom == 1:
        return part
    return Drawing(part.width * zoom, part.height * zoom, [Group(0, 0, part.items, zoom)])


def number(value: float) -> str:
    return str(value) if type(value) is int else f"{value:.2f}".rstrip("0").rstrip(".")


def polyline(points: Iterable[Point], closed: bool = False) -> str:
    return "M" + "L".join(f"{number(x)} {number(y)}" for x, y in points) + "Z" * closed


def box(x: float, y: float, across: float, down: float, radius: float = 0) -> str:
    left, top, right, bottom = map(number, (x, y, x + across, y + down))
    if not radius:
        return f"M{left} {top}H{right}V{bottom}H{left}Z"
    x1, y1, x2, y2 = map(number, (x + radius, y + radius, x + across - radius, y + down - radius))
    return (
        f"M{x1} {top}H{x2}Q{right} {top} {right} {y1}V{y2}Q{right} {bottom} {x2} {bottom}"
        f"H{x1}Q{left} {bottom} {left} {y2}V{y1}Q{left} {top} {x1} {top}Z"
    )


# Widths in ems, a little over those of DejaVu Sans and Verdana, the widest fonts likely to be used.
_EMS = {
    **dict.fromkeys("ijlIJ.,:;'|! ", 0.33),
    **dict.fromkeys("frt-()[]/\\", 0.42),
    **dict.fromkeys("mwMW%@&+<=>#жмшщюыфЖМШЩЮЫФ", 0.95),
}


def measure(text: str, size: float, bold: bool = False) -> float:
    """About how wide the text is. The viewer's font decides, so layouts leave some slack."""
    ems = sum(_EMS.get(c) or (0.74 if c.isupper() else 0.64 * width(c)) for c in text)
    return ems * size * (1.1 if bold else 1)


def fitted(text: str, size: float, room: float, bold: bool = False) -> float:
    """The size, or a smaller one at which the text fits the room."""
    return min(size, room / (measure(text, 1, bold) or 1))
