"""Every key of a spec, by the part that takes it, with what an editor shows for it."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from ...formats.links.form import ENCODINGS
from ...formats.types import MARGINS
from ...model.marks import COLOURS, DIRECTIONS, KINDS, STROKES, STYLES


class Key(NamedTuple):
    """`takes` names parts below or shapes in `schema.py`. `{part}` is a map of them by name."""

    about: str
    takes: str = "expression"
    examples: Collection[object] = ()


_LOOP = {
    "for": Key(
        "Repeats this for each member of a list. A comma starts an inner loop, and several names "
        "unpack: `c in cells, d in neighbours(c)`.",
        examples=["c in cells"],
    ),
    "if": Key("Only where this holds. It may depend on variables."),
}
_TYPES = "int", "number", "bool", "word", "cell", "cells", "grid", "graph", "list", "map", "table"
_COLUMNS = "word", "number", "int", "bool", "time", "list"

KEYS: dict[str, dict[str, Key]] = {
    "spec": {
        "title": Key("The puzzle's name.", "text"),
        "about": Key("Its rules, in plain words.", "text"),
        "extends": Key("A spec to build on: a path from this file, or a catalogue name.", "text"),
        "parameters": Key("What changes from one instance to the next.", "{declaration}"),
        "board": Key("`{rows: R, columns: C}`, or the name of a grid parameter.", "board text"),
        "define": Key("Names for expressions: `name: ...` or `name(a, b): ...`.", "{expression}"),
        "needs": Key("Rules on the data alone. Data that breaks one is refused.", "rules"),
        "variables": Key("What the solver chooses.", "{variable}"),
        "constraints": Key("The rules: each a sentence of yours, then what must hold.", "rules"),
        "minimize": Key("A number to make as small as possible, or several in rank."),
        "maximize": Key("A number to make as large as possible, or several in rank."),
        "search": Key("The default solver and strategy. Options override them.", "search"),
        "style": Key("How the board itself is drawn.", "text", STYLES),
        "show": Key("Layers on the board, or `heading: expression`.", "{layer} {expression}"),
        "generate": Key("How to invent layouts, and read clues off a solution.", "{generating}"),
        "link": Key("How its puzzles stand in a puzz.link address.", "link links"),
        "expect": Key("Known answers. In a terminal, `clew check` confirms them.", "case cases"),
    },
    "parameter": {
        "type": Key("What kind of value it is. Types nest: `list of cells`.", "text", _TYPES),
        "default": Key("Its value when none is given. Write a grid under `|`.", "data"),
        "about": Key("What it is, in plain words.", "text"),
        "min": Key("The least that its numbers may be.", "number"),
        "max": Key("The most that its numbers may be.", "number"),
        "options": Key("The words or numbers that it may be.", "data"),
        "goes_with": Key("Whoever gives one of these parameters must give this too.", "data"),
        "blank": Key("The marks of a grid's empty cell; `.` unless given.", "data"),
        "legend": Key('Names for a grid\'s marks, as in `{wall: "#", free: other}`.', "object"),
        "marks": Key("The only other marks that a grid may hold, or `numbers`.", "data"),
        "layout": Key("`characters` makes every character a cell.", "text", ["characters"]),
        "size": Key("The side of a square grid, or several. A file may then hold many.", "data"),
        "walls": Key("Lets a file draw thin walls between cells, for `walls(grid)`.", "boolean"),
        "parts": Key("What a clue is made of: `{number: number, way: {west: w}}`.", "object"),
        "margin": Key("Where a plain data file has this, beside its grids.", "text", MARGINS),
        "asymmetric": Key("Lets the two directions of an edge differ in weight.", "boolean"),
        "key": Key("The column that names a table's rows. With none, they are numbered.", "text"),
        "columns": Key("A table's columns, each with its type.", "{column} {text}"),
    },
    "column": {
        "type": Key("`one of NAME` and `list of NAME` name rows of a table.", "text", _COLUMNS),
        "default": Key("What an empty cell holds. The whole column may then be left out.", "data"),
        "heading": Key("Other headings that it may have in a file.", "data"),
        "about": Key("What it is, in plain words.", "text"),
        "min": Key("The least that its numbers may be.", "number"),
        "max": Key("The most that its numbers may be.", "number"),
        "options": Key("The words or numbers that it may hold.", "data"),
    },
    "board": {"rows": Key("How many rows, from the top."), "columns": Key("How many columns.")},
    "variable": {
        "domain": Key("Its values: a range, a constant list, or `bool`.", examples=["bool"]),
        "over": Key("One for each member of a list, or each turn of loops.", examples=["cells"]),
        "given": Key("A grid, map or list whose filled entries fix their variables."),
        "path": Key("In place of `domain`: a sequence of distinct cells.", "path"),
        "partition": Key("In place of `domain`: cells or a graph, to cut into connected regions."),
        "helper": Key("`true`: solutions that differ only in this are one.", "boolean"),
    },
    "path": {
        "through": Key("Where it may go: cells, `corners`, or a graph.", examples=["corners"]),
        "moves": Key("Directions, offsets or a chess piece, tried in the order written."),
        "from": Key("Where it starts: a place, or a list to choose from."),
        "to": Key("Where it ends: a place, or a list to choose from."),
        "visits": Key("`all` makes it visit every place of `through`.", examples=["all", "some"]),
        "closed": Key("`true` makes it a loop of at least three places.", examples=[True, False]),
        "walls": Key("Sides of cells that it does not cross, as `walls(grid)` gives them."),
    },
    "rule": {
        **_LOOP,
        "require": Key("The condition that must hold, or a list of them."),
        "prefer": Key("In place of `require`: a wish, which may be broken for its `weight`."),
        "weight": Key("What breaking the wish adds to `penalty`; 1 unless given."),
    },
    "layer": {
        **_LOOP,
        "at": Key("The cell, corner or node to draw at, or a list of them."),
        **{name: Key(kind.about, examples=kind.words) for name, kind in KINDS.items()},
        "side": Key("Moves the text or piece to an edge or a corner.", examples=DIRECTIONS),
        "towards": Key("Gives the text an arrow, or turns the piece.", examples=DIRECTIONS),
        "times": Key("2 doubles the line, and 0 leaves it out."),
        "colour": Key("The colour of the line.", examples=COLOURS),
        "stroke": Key("How a line that runs under the cells' text is drawn.", examples=STROKES),
        "start": Key("In place of `at`: when a bar of a Gantt chart starts."),
        "length": Key("How long the bar lasts."),
        "lane": Key("The row of the chart that the bar is on, such as its machine."),
        "shapes": Key("Alone: lengths of ships, or lists of cells, to set out under the board."),
    },
    "clues": {
        **_LOOP,
        "clue": Key("The clue that a solution gives for this cell or key."),
        "choices": Key("In place of `clue`: a list of true clues, of which any one is written."),
        "blank": Key("What stands where a clue is left out."),
        "aside": Key("How many cells of a grid get `mark` or `blank` before a solution is found."),
        "mark": Key("In place of `blank`, where no clue is to be left out. It may be `none`."),
        "sizes": Key("Invents regions, of these numbers of cells. A repeated one is likelier."),
        "regions": Key("Invents this many regions."),
        "rectangles": Key("Whether the regions that are invented are rectangles.", "boolean text"),
    },
    "link": {
        "name": Key("The genre's name in an address, or several. The first is written.", "data"),
        "body": Key("The encodings that follow the size, in order.", "encoding encodings"),
        "with": Key("Values of parameters that the genre's name implies.", "object"),
        "flags": Key("The flags that change no rule. Any other is refused.", "data"),
        "side": Key("The parameter that takes the side of a square board.", "text"),
        "sizes": Key("The only sides that the board, which is then square, may have.", "data"),
    },
    "encoding": {
        **{name: Key(holds.about, "data") for name, holds in ENCODINGS.items()},
        "codes": Key(
            "The grid's mark for a code, or several, of which the first is read.", "object"
        ),
        "strays": Key("`true`: `borders` within a room change no rule.", "boolean"),
        "labels": Key("`true`: marks only tell cells apart, so words become numbers.", "boolean"),
    },
    "case": {
        "count": Key("The number of solutions; under an objective, of best ones.", "integer"),
        "best": Key("The best value of the objective.", "number fraction array"),
        "solvable": Key("Whether there is a solution.", "boolean"),
        "unique": Key("Whether there is exactly one.", "boolean"),
        "holds": Key("A condition that every solution meets."),
        "with": Key("Values of parameters for this case.", "object"),
        "slow": Key("If `true`, a quick check (`clew check --quick`) leaves it out.", "boolean"),
    },
}
