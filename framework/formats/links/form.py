"""What a spec's `link` section says: how its puzzles stand in an address."""

from __future__ import annotations

from typing import NamedTuple

from ...model.values import Value


class Holds(NamedTuple):
    """What an encoding is for: the kinds of the parameters that it fills, and a clue's parts."""

    about: str
    kinds: tuple[str, ...] = ("grid",)
    parts: tuple[str, ...] = ()


ENCODINGS = {
    "hex": Holds("A number or `?` in some cells, in hexadecimal."),
    "digits": Holds("A digit or `?` in some cells."),
    "counts": Holds("0 to 4 or `?` in some cells."),
    "base36": Holds("A number or `?` in most cells, in base 36."),
    "circles": Holds("1, 2 or nothing in each cell."),
    "bits": Holds("1 or nothing in each cell. It is left out if all are empty."),
    "sparse": Holds("1 in a few cells."),
    "dots": Holds("A dot in a cell's `middle`, `right` of it, `below` it, or at that `corner`."),
    "arrows": Holds("A number and a direction in some cells.", parts=("number", "marks")),
    "coloured-arrows": Holds("Those, white or black.", parts=("number", "marks", "marks")),
    "lists": Holds("Up to four small numbers in some cells.", parts=("numbers",)),
    "sums": Holds("`down\\across` or `?` in some cells, with a row above and a column before."),
    "rim": Holds("Numbers on all four sides of the board, and then any within it."),
    "borders": Holds("The borders of rooms."),
    "room-numbers": Holds("A number or `?` for some of the rooms of the `borders` before it."),
    "margins": Holds("A number for some columns, then for some rows.", ("list", "list")),
    "runs": Holds("Several numbers for each column, then for each row.", ("list", "list")),
    "signs": Holds("Pairs of neighbouring cells, the smaller first.", ("list",)),
    "walls": Holds("Pairs of cells with a border between. It is left out if none are.", ("list",)),
    "number": Holds("One number for the whole puzzle.", ("number",)),
    "fleet": Holds("How many straight pieces there are of each length, from 1.", ("list",)),
}


class Step(NamedTuple):
    """One encoding of a body. `codes` has the values for a code, of which the first is read."""

    encoding: str
    parameters: tuple[str, ...]
    codes: dict[str, tuple[Value, ...]]
    labels: bool = False  # marks only tell cells apart, so that any numbers will do for them
    strays: bool = False  # a border within a room changes no rule


class Form(NamedTuple):
    """A genre's addresses. The first of `names` is written."""

    names: tuple[str, ...]
    steps: tuple[Step, ...]
    fixed: dict[str, Value]  # the values that the genre's name implies
    flags: str = ""  # those that change no rule
    side: str = ""  # the parameter that takes the side of a square board
    sizes: tuple[int, ...] = ()
