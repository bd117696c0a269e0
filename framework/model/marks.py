"""What a solution looks like, as data. Text, pictures, the replay and symmetry all read this."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from .domain import Domain
from .numbers import Number
from .values import Board, Cell, Graph, Value

# `white` is a circle and `black` a disc. A line that starts on a `bulb` is a thermometer.
PIECES = (
    *("king", "queen", "rook", "bishop", "knight", "pawn"),
    *("circle", "white", "disc", "black", "dot", "bulb", "square", "triangle", "diamond"),
    *("cross", "star", "lamp", "mine", "flag", "tree", "tent", "ring", "arrow", "ship", "water"),
)
POINTED = ("arrow", "ship", "triangle")  # the pieces that `towards` turns
DOTS = ("dot", "ring")  # of one size, wherever they stand
STROKES = ("wide", "thin", "arrow")
COLOURS = (
    *("black", "white", "grey", "gray", "red", "orange", "yellow"),
    *("green", "blue", "purple", "pink", "brown"),
)
_OUTLINES = ("bold", "dashed", "frame")
MOST_PENCILLED = 16  # values in one cell
STYLES = ("grid", "chess", "chequered", "dots", "lattice", "rim")
# As (rows down, columns right), in reading order.
DIRECTIONS: dict[str, tuple[int, int]] = {
    "northwest": (-1, -1),
    "north": (-1, 0),
    "northeast": (-1, 1),
    "west": (0, -1),
    "east": (0, 1),
    "southwest": (1, -1),
    "south": (1, 0),
    "southeast": (1, 1),
}
WAYS = {step: way for way, step in DIRECTIONS.items()}


class Kind(NamedTuple):
    """A key of a layer that draws something."""

    about: str
    words: Collection[str] = ()  # which it takes before any variable of the same name
    settings: Collection[str] = ()  # the other keys that go with it
    whole: bool = False  # its places make one shape
    closed: bool = False  # it takes no value but its words


# `view/picture/board.py` paints each. In text, one with no sign of its own is listed.
KINDS = {
    "text": Kind("A value to write there. A list goes member by member.", (), ["side", "towards"]),
    "piece": Kind("A chess piece or a shape to draw there.", PIECES, ["side", "towards"]),
    "fill": Kind("A colour, or any value, which gets a colour of its own.", COLOURS),
    "outline": Kind("A border round the cells of `at`.", _OUTLINES, (), True, True),
    "pencil": Kind("A list of values to write small, each in its own part of the cell."),
    "line": Kind(
        "In place of `at`: a line through places.", (), ["times", "colour", "stroke"], True
    ),
}
LAYER_WORDS = {name: kind.words for name, kind in KINDS.items()}
LAYER_WORDS |= {"colour": COLOURS, "stroke": STROKES}
LAYER_WORDS |= dict.fromkeys(["side", "towards"], tuple(DIRECTIONS))


class Mark(NamedTuple):
    """One thing that a layer of `show` draws. A line's `value` is its colour, or None.

    Places are cells, corners or a graph's nodes; a large set of cells is a `Cells`. A closed line
    repeats its first place at the end.
    """

    layer: str
    kind: str
    places: Sequence[Value]
    value: Value = None
    times: int = 1
    # A direction: text or a piece goes at that edge or corner of its cell. Text at the rim
    # goes in the margin.
    side: str | None = None
    clue: bool = False  # part of the question rather than of the answer
    towards: str | None = None  # a direction: that of a text's arrow, or where a piece points
    stroke: str | None = None  # of a line: one of `STROKES`


class Shapes(NamedTuple):
    """A panel's value: things to be placed. Each is a ship's length, or a list of cells."""

    members: tuple[int | tuple[Cell, ...], ...]


class Bar(NamedTuple):
    """A stretch of time on a lane. One with no `start` only keeps a place for its lane."""

    layer: str
    lane: Value
    start: Number | None
    length: Number
    text: Value = None
    fill: Value = None
    clue: bool = False


class Timeline(NamedTuple):
    """A panel's value: bars over one axis of time."""

    bars: tuple[Bar, ...]


class Panel(NamedTuple):
    """A `heading: expression` of `show`, printed by its shape. Arrays come as maps."""

    heading: str
    value: Value


class Candidate(NamedTuple):
    """A mark that is there once each of some variables, by index, has one of some values."""

    mark: Mark
    needs: tuple[tuple[int, Domain], ...]


class Scene(NamedTuple):
    """`marks` are sure. They are drawn on the board or else on the graph, and panels go below.

    When it is `whole`, the rest of any solution's marks are routes or among the `candidates`.
    """

    title: str
    board: Board | None
    marks: Sequence[Mark]
    panels: Sequence[Panel]
    graph: Graph | None = None
    style: str = "grid"
    candidates: Sequence[Candidate] = ()
    whole: bool = True
    key_headings: Mapping[str, tuple[str, ...]] = {}  # by the heading of a panel
