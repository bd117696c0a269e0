"""The board of a puzzle that is not solved yet, with what an explanation points at."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product

from ..model.domain import Domain
from ..model.expressions import Var
from ..model.marks import MOST_PENCILLED, Mark, Panel, Scene
from ..model.model import Assignment, Model, name_of
from ..model.paths import Path, Uses, Visits
from ..model.values import Cell, Cells, Value, spell
from ..scene.show import scene_of
from ..spec.compile.instance import Instance
from .facts import Fact, Unknown, cell_of, known_values
from .wording import Citation, side_of


class Canvas:
    _may_be_text = True

    def __init__(self, instance: Instance | None, model: Model) -> None:
        self._instance, self._model = instance, model
        self._source = instance or model

    @cached_property
    def shown(self) -> set[str]:
        """The variables that a solution is drawn from; the others only help to state the rules."""
        spec, names = self._instance and self._instance.spec, set(self._model.declared)
        names -= self._model.helpers
        if not spec or not spec.layers:
            return names
        return names & spec.with_definitions(set().union(*(s.references() for s in spec.layers)))

    @cached_property
    def written(self) -> dict[Value, str]:
        """The text that stands in cells before anything is filled in."""
        marks = (
            mark
            for mark in scene_of(self._source, {}).marks
            if mark.kind == "text" and not mark.side
        )
        return {place: spell(mark.value) for mark in marks for place in mark.places}

    @cached_property
    def marked(self) -> set[Value]:
        """The cells that a clue takes up."""
        marks = (m for m in scene_of(self._source, {}).marks if m.kind in ("text", "piece", "fill"))
        return {place for mark in marks if not mark.side for place in mark.places}

    def question(self, clues: Sequence[Fact]) -> Scene:
        """The puzzle as it is set. Clues that have no place on a board are listed."""
        # A variable that has only one value is still part of the answer.
        forced = {x.index: Domain() for x in self._model.variables if x.values.size == 1}
        scene = self.partial(clues, forced)
        marks = list(scene.marks)
        if clues and not marks:
            listed = [Panel(name_of(x), x.label(v)) for x, v in known_values(clues).items()]
            return scene._replace(marks=[], panels=[*scene.panels, *listed])
        marks = marks or self._grid()
        marks += self._ends({p for mark in marks if mark.kind != "fill" for p in mark.places})
        return scene._replace(marks=[mark._replace(clue=True) for mark in marks])

    def solved(self, assignment: Assignment) -> Scene:
        return scene_of(self._source, assignment)

    def partial(self, facts: Sequence[Fact], others: Mapping[int, Domain] | None = None) -> Scene:
        """What `show` draws however the rest is filled in, and the edges that are known."""
        known = {x.index: Domain.span(v, v) for x, v in known_values(facts).items()}
        scene = scene_of(self._source, {**(others or {}), **known})
        return scene._replace(marks=[*scene.marks, *self._edges(facts), *self._pencilled(facts)])

    def unsettled(self, settled: Sequence[Fact], cells: list[Cell], loose: list[Unknown]) -> Scene:
        """A question mark on each of the cells, and on each loose edge."""
        scene = self.partial([f for f in settled if f.value or isinstance(f.term, Var)])
        marks = [Mark("open", "fill", cells, "yellow"), Mark("open", "text", cells, "?")]
        sides = (self._side(term) for term in loose if isinstance(term, Uses))
        marks += [Mark("open", "text", side[:1], "?", 1, side[1]) for side in sides if side]
        return scene._replace(marks=[*scene.marks, *(mark for mark in marks if mark.places)])

    def makers(self) -> dict[Value, dict[tuple[Var, int], str | None]]:
        """For each place, the values that alone put a mark there, and what text they write."""
        found: dict[Value, dict[tuple[Var, int], str | None]] = {}
        for mark, ((x, values), *others) in scene_of(self._source, {}, True).candidates:
            for place, value in product(() if others else mark.places, values):
                ways, way = found.setdefault(place, {}), (self._model.variables[x], value)
                ways[way] = spell(mark.value) if mark.kind == "text" else ways.get(way)
        return found

    def pointing(
        self, facts: Sequence[Fact], citations: Iterable[Citation], found: Sequence[Citation] = ()
    ) -> Scene:
        """Cited rules colour their cells, cited entries are ringed, and those `found` are green."""
        scene = self.partial(facts)
        written = {p for mark in scene.marks if mark.kind == "text" for p in mark.places}
        drawn = {p for mark in scene.marks if mark.kind != "outline" for p in mark.places}
        area: set[Cell] = set()
        ringed: set[Cell] = set()
        for citation in citations:
            reason = citation.reason
            if isinstance(reason, Fact) and not isinstance(reason.term, Var):
                continue
            single = isinstance(reason, Fact) or len(citation.cells) == 1
            area.update(citation.cells)
            ringed.update(written.intersection(citation.cells) if single else ())
        # A true one may wait on its neighbours for its shape, and must not pass for an empty cell.
        undrawn = {
            cell: variable.label(value) is True
            for variable, value in known_values(facts).items()
            if (cell := self._cell_of(variable)) and cell not in drawn
        }
        marks = [Mark("cited", "fill", sorted(area), "yellow"), *scene.marks]
        marks += [
            Mark("empty", "piece", [c for c, true in undrawn.items() if not true], "cross"),
            Mark("filled", "piece", [c for c, true in undrawn.items() if true], "dot"),
            Mark("cited", "piece", sorted(ringed), "circle"),
        ]
        terms = [(new.reason.term, new.cells) for new in found if isinstance(new.reason, Fact)]
        fresh = {cell for term, cells in terms if isinstance(term, Var) for cell in cells}
        marks = [_bracketed(mark, fresh) for mark in marks] if self._may_be_text else marks
        marks.insert(1, Mark("deduced", "fill", sorted(fresh), "green"))
        return scene._replace(marks=[mark for mark in marks if len(mark.places)])

    def _grid(self) -> list[Mark]:
        """The board's own marks, for a `show` in which every clue waits on the answer."""
        instance = self._instance
        if not instance or "grid" not in instance.spec.board:
            return []
        grid = instance.knowing({}).value(instance.spec.board["grid"])
        entries = zip(Cells(grid.board), grid.values, strict=True)
        return [Mark("clues", "text", (cell,), mark) for cell, mark in entries if mark is not None]

    def _ends(self, taken: set[Value]) -> Iterator[Mark]:
        """Where a lone route must start and finish, unless something stands there."""
        for path in self._model.paths if len(self._model.paths) == 1 else ():
            for nodes, piece in ((path.starts, "circle"), (path.ends, "flag")):
                places = tuple(path.graph.labels[node] for node in nodes or ())
                if len(places) == 1 and places[0] not in taken and not path.closed:
                    yield Mark(path.name, "piece", places, piece)

    def _side(self, edge: Uses) -> tuple[Cell, str] | None:
        a, b = (edge.path.graph.labels[node] for node in edge.nodes)
        return side_of(a, b, self._model.board) if isinstance(a, Cell) else None

    def _edges(self, facts: Sequence[Fact]) -> list[Mark]:
        marks = []
        taken: dict[Path, list[list[Value]]] = {}
        for term, value, *_ in facts:
            if isinstance(term, Uses):
                a, b = (term.path.graph.labels[node] for node in term.nodes)
                if value:
                    taken.setdefault(term.path, []).append([a, b])
                elif len(self._model.paths) == 1:
                    side = self._side(term)
                    marks += (
                        [Mark("avoided", "piece", side[:1], "cross", 1, side[1])] if side else []
                    )
            elif isinstance(term, Visits) and value:
                place = term.path.graph.labels[term.nodes[0]]
                marks.append(Mark(term.path.name, "piece", (place,), "dot"))
        for path, edges in taken.items():
            colour = path.key[0] if path.key else None
            marks += [Mark(path.name, "line", chain, colour) for chain in chains(edges)]
        return marks

    def _cell_of(self, variable: Var) -> Cell | None:
        return cell_of(variable)

    def _pencilled(self, facts: Sequence[Fact]) -> Iterator[Mark]:
        """The values left in each cell, in the places that they have among all of its values."""
        known = known_values(facts)
        for x, left in {fact.term: fact.left for fact in facts}.items():
            if left and isinstance(x, Var) and x not in known and (cell := self._cell_of(x)):
                shown = x.values if x.values.size <= MOST_PENCILLED else left
                if shown.size <= MOST_PENCILLED:
                    labels = tuple(x.label(value) if value in left else None for value in shown)
                    yield Mark("pencil marks", "pencil", (cell,), labels)


def _bracketed(mark: Mark, cells: set[Cell]) -> Mark:
    """Plain text has no green."""
    if mark.kind == "text" and not mark.clue and len(mark.places) == 1 and mark.places[0] in cells:
        return mark._replace(value=("[", mark.value, "]"))
    return mark


def chains(edges: list[list[Value]], starts: Sequence[Value] = ()) -> list[tuple[Value, ...]]:
    """Join edges end to end, from one of the `starts` if that is an end."""
    near: dict[Value, list[Value]] = {}
    for a, b in edges:
        near.setdefault(a, []).append(b)
        near.setdefault(b, []).append(a)
    found = []
    for start in sorted(near, key=lambda place: (len(near[place]) % 2 == 0, place not in starts)):
        while near[start]:
            chain = [start]
            while near[chain[-1]]:
                chain.append(near[chain[-1]].pop())
                near[chain[-1]].remove(chain[-2])
            found.append(tuple(chain))
    return found
