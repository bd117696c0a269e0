"""A player's entries, drawn on the board and put into words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from itertools import combinations, cycle, groupby

from ...model.domain import Domain
from ...model.expressions import Var
from ...model.marks import WAYS, Mark, Panel, Scene, Shapes
from ...model.model import Model, is_join
from ...model.paths import Path, Uses
from ...model.regions import components
from ...model.values import Cell, Corner, Value
from ...spec.compile.instance import Instance
from ...view.placed import leaps
from ..canvas import Canvas, chains
from ..facts import Fact, Unknown
from ..wording import Citation, Reason, Wording, side_of
from .tools import JOIN, Spot, Tool

_LAYER = "entries"
_PATH_COLOURS = ("blue", "red", "green", "purple", "yellow", "pink", "orange", "brown")


def _by_term(tools: Sequence[Tool]) -> dict[Unknown, tuple[Tool, Spot]]:
    return {spot.term: (tool, spot) for tool in tools for spot in tool.spots}


class Sketch(Canvas):
    """`show` draws an untouched cell as it would be if it stayed so. A cell that is known to be
    empty has a dot, and an edge a cross."""

    _may_be_text = False

    def __init__(
        self, instance: Instance, model: Model, tools: Sequence[Tool], clues: Sequence[Fact]
    ) -> None:
        super().__init__(instance, model)
        self._spots, self._notes = _by_term(tools), list[Fact]()
        # A variable that has only one value is still the player's to fill in.
        self._untouched = {x.index: Domain() for x in model.variables if x.values.size == 1}
        for x, (tool, spot) in self._spots.items():
            if isinstance(x, Var) and tool.drawn and tool.blank in spot.codes:
                self._untouched[x.index] = Domain.of([spot.codes[tool.blank or ""]])
        self._tray = [*_trays(model, self.shown)]
        self._set: list[Mark] = []
        self._clued: set[tuple[str, Value]] = set()
        marks = self.partial(clues).marks
        self._set = [] if marks else self._grid()
        self._set += self._ends(
            {p for m in (*marks, *self._set) if m.kind != "fill" for p in m.places}
        )
        faces = [m for m in (*marks, *self._set) if m.kind in ("text", "piece") and not m.side]
        self._clued = {(mark.layer, place) for mark in faces for place in mark.places}
        self._taken = {place for _, place in self._clued}
        # Given pieces look like the player's, where given numbers are bold.
        given = (self._spots[fact.term] for fact in clues if fact.term in self._spots)
        alike = [spot.places[0] for tool, spot in given if tool.looks and not tool.blank]
        self._set += [Mark("given", "fill", alike, "grey")] if alike else []

    def noting(self, notes: Sequence[Fact]) -> Sketch:
        """One that draws these pencil marks too."""
        sketch = copy(self)
        sketch._notes = list(notes)
        return sketch

    def partial(self, facts: Sequence[Fact], others: Mapping[int, Domain] | None = None) -> Scene:
        shown, own = [*self._notes], list[Mark]()
        leaping: list[list[Value]] = []
        for fact in facts:
            tool, spot = self._spots.get(fact.term, (None, None))
            if fact.left or not (tool and _is_own_line(tool, fact.term)):
                shown.append(fact)
            if tool and spot and not fact.left:
                if tool.kind == "lines" and fact.value and not tool.drawn and _leaps(spot):
                    leaping.append(list(spot.places))
                else:
                    own += self._marks(tool, spot, fact)
        scene = super().partial(shown, self._untouched)
        own = _by_path(self._model.paths, own)
        starts = [p.graph.labels[node] for p in self._model.paths for node in p.starts or ()]
        own += [Mark(_LAYER, "line", chain, "blue") for chain in chains(leaping, starts)]
        marks = [
            mark._replace(clue=True) if self._is_clue(mark) else mark
            for mark in (*self._set, *scene.marks, *own)
        ]
        return scene._replace(marks=marks, panels=scene.panels or self._tray)

    def pointing(
        self, facts: Sequence[Fact], citations: Iterable[Citation], found: Sequence[Citation] = ()
    ) -> Scene:
        """Lines and borders that take part have a glow."""
        citations = list(citations)
        areas = [[one for one in some if not self._stroke(one)] for some in (citations, found)]
        scene, glows = super().pointing(facts, *areas), []
        for some, layer, colour in ((citations, "cited", "yellow"), (found, "deduced", "green")):
            strokes = filter(None, map(self._stroke, some))
            glows += [Mark(layer, "line", ends, colour, stroke="wide") for ends in strokes]
        return scene._replace(marks=[*scene.marks, *glows])

    def _cell_of(self, variable: Var) -> Cell | None:
        places = self._spots[variable][1].places if variable in self._spots else ()
        return places[0] if len(places) == 1 else None

    def _is_clue(self, mark: Mark) -> bool:
        return len(mark.places) == 1 and (mark.layer, mark.places[0]) in self._clued

    def _stroke(self, citation: Citation) -> tuple[Cell, ...]:
        fact = citation.reason
        if not isinstance(fact, Fact) or fact.term not in self._spots:
            return ()
        tool, spot = self._spots[fact.term]
        if tool.kind == "borders" and fact.value != spot.codes[JOIN]:
            return _between(*spot.places)
        return spot.places if len(spot.places) == 2 else ()

    def _marks(self, tool: Tool, spot: Spot, fact: Fact) -> Iterator[Mark]:
        """Those that `show` does not draw."""
        places, is_blank = spot.places, fact.value == spot.codes.get(tool.blank or "")
        if tool.kind == "borders" and is_blank:
            if is_join(spot.term):
                yield Mark(_LAYER, "line", places, "green", stroke="thin")
        elif tool.kind == "borders":
            yield _stretch(*_between(*places), 1)
        elif tool.kind == "lines" and is_blank:
            yield self._cross(spot)
        elif tool.kind == "lines" and not tool.drawn:
            yield _stretch(places[0], places[1], fact.value)
        elif tool.kind == "cells" and is_blank:
            if fact.kind != "clue":
                yield Mark(_LAYER, "piece", places, "circle" if places[0] in self._taken else "dot")
        elif tool.kind == "cells" and not tool.drawn:
            option = next(option for option, code in spot.codes.items() if code == fact.value)
            looks = tool.looks.get(option) or [Mark(_LAYER, "text", (), option)]
            yield from (mark._replace(places=places) for mark in looks)

    def _cross(self, spot: Spot) -> Mark:
        a, b = spot.places
        if side := side_of(a, b, self._model.board):
            return Mark(_LAYER, "piece", side[:1], "cross", 1, side[1])
        if _leaps(spot) or type(a) is Corner:
            return Mark(_LAYER, "line", spot.places, "red", stroke="thin")
        down, across = b.row - a.row, b.column - a.column
        way = WAYS[(down > 0) - (down < 0), (across > 0) - (across < 0)]
        return Mark(_LAYER, "piece", (a,), "cross", 1, way)


def _trays(model: Model, shown: set[str]) -> Iterator[Panel]:
    """The pieces to be placed: variables whose values are one shape, moved and turned."""

    def form(cells: Value) -> tuple[int, ...] | None:
        if type(cells) is not tuple or set(map(type, cells)) != {Cell}:
            return None
        pairs = combinations(cells, 2)
        return tuple(sorted((a.row - b.row) ** 2 + (a.column - b.column) ** 2 for a, b in pairs))

    def is_piece(x: Var) -> bool:
        first = form(x.label(x.low)) if x.values and Cell not in map(type, x.key) else None
        return bool(first) and all(form(x.label(value)) == first for value in x.values)

    for name, variables in groupby(model.variables, lambda x: x.name):
        if name in shown and all(map(is_piece, pieces := list(variables))):
            yield Panel("to be placed", Shapes(tuple(x.label(x.low) for x in pieces)))


def regions(joins: Iterable[Sequence[Cell]]) -> dict[Cell, Cell]:
    """For each cell that is joined to another, the first of its region."""
    pairs = list(joins)
    cells = sorted({cell for pair in pairs for cell in pair})
    number = {cell: at for at, cell in enumerate(cells)}
    pieces = components(len(cells), [(number[a], number[b]) for a, b in pairs])
    return {cells[at]: cells[piece[0]] for piece in pieces for at in piece}


def _by_path(paths: Sequence[Path], marks: list[Mark]) -> list[Mark]:
    """Where several paths have ends of their own, a line takes the colour of the path whose end it
    reaches. One that reaches none, or those of two paths, is grey."""
    ends = [
        (path.graph.labels[nodes[0]], (path.index, colour))
        for path, colour in zip(paths, cycle(_PATH_COLOURS))
        for nodes in (path.starts, path.ends)
        if nodes and len(nodes) == 1
    ]
    if len({owner for _, owner in ends}) < 2 or len(dict(ends)) < len(set(ends)):
        return marks
    lines = [mark for mark in marks if mark.kind == "line" and not mark.stroke]
    region = regions(line.places[:2] for line in lines)
    reached: dict[Value, set[tuple[int, str]]] = {}
    for place, owner in ends:
        reached.setdefault(region.get(place), set()).add(owner)

    def coloured(line: Mark) -> Mark:
        owners = [*reached.get(region[line.places[0]], ())]
        return line._replace(value=owners[0][1] if len(owners) == 1 else "grey")

    return [coloured(m) if m.kind == "line" and not m.stroke else m for m in marks]


def _is_own_line(tool: Tool, term: Unknown) -> bool:
    """Whether `show` is kept from drawing it."""
    return is_join(term) or (tool.kind == "lines" and not tool.drawn)


def _leaps(spot: Spot) -> bool:
    return leaps(Mark(_LAYER, "line", spot.places))


def _between(a: Cell, b: Cell) -> tuple[Cell, Cell]:
    return Corner(b.row, b.column), Corner(a.row + 1, a.column + 1)


def _stretch(a: Cell, b: Cell, times: int) -> Mark:
    """There and back, since a lone open line is drawn as a route, with a start and an arrow."""
    return Mark(_LAYER, "line", (a, b, a), "blue", times)


class SpotWording(Wording):
    """A player has no use for the lines of the spec, nor for variables that they cannot see."""

    def __init__(self, instance: Instance, model: Model, tools: Sequence[Tool]) -> None:
        super().__init__(instance, model)
        self._spots = _by_term(tools)

    def cite(self, reason: Reason) -> Citation:
        return super().cite(reason)._replace(place=None)

    def fact(self, fact: Fact, as_noun: bool = False) -> str:
        tool, spot = self._spots.get(fact.term, (None, None))
        said = fact.left or isinstance(fact.term, Uses) or is_join(fact.term)
        if not (tool and spot) or said or len(spot.places) != 2:
            return super().fact(fact, as_noun)
        option = next(option for option, code in spot.codes.items() if code == fact.value)
        return f"{'a ' * option.isalpha()}{option} between {self._ends(spot)}"

    def unknown(self, term: Unknown) -> str:
        _, spot = self._spots.get(term, (None, None))
        if not (spot and spot.places) or isinstance(term, Uses) or is_join(term):
            return super().unknown(term)
        return "the number of lines between " * (len(spot.places) - 1) + self._ends(spot)

    def _ends(self, spot: Spot) -> str:
        return " and ".join(map(self.value, spot.places))

    def cells(self, term: Unknown) -> tuple[Cell, ...]:
        places = self._spots[term][1].places if term in self._spots else ()
        return places if len(places) == 1 else super().cells(term)
