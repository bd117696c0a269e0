"""What a player can put on a board, worked out from the variables and from how `show` draws them.

Each spot is one unknown. Where the model has none for it, as for "a queen stands here" when the
variables are the queens' rows, a variable is added, with a rule that ties it to the model's own.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise, product
from typing import Literal, NamedTuple, TypeAlias

from ...model import build, limits
from ...model.arithmetic import choose
from ...model.domain import BOOLEAN, Domain
from ...model.errors import InputError
from ...model.expressions import Expr, Partial, Term, Var, bounds
from ...model.globals.all_different import all_different
from ...model.marks import Mark
from ...model.model import Joined, Origin, Rule, name_of
from ...model.paths import Path, Step, Uses
from ...model.values import Cell, Corner, Value, spell
from ...scene.defaults import default_layers
from ...scene.layers import Parts, written
from ...scene.show import scene_of
from ...spec.compile.instance import Instance
from ...spec.symbolic.comparing import presence
from ...spec.symbolic.kinds import Choice, is_constant, is_list
from ..facts import Unknown, cell_of, path_unknowns

BORDER, JOIN = "border", "join"
_EMPTY = "empty"
_FACES = ("text", "piece", "fill")
_MOST_PICTURED = 12  # options; more are told apart by their names
_MOST_STEPS = 64  # of a path, for the rules between its numbers to be written out
_MOST_LISTED = 200  # variables in a form, and values of each

_Turns: TypeAlias = list[tuple[Term, Parts]]
_Faces: TypeAlias = dict[Value, list[Mark]]  # by cell
_Pair: TypeAlias = tuple[Cell, Cell]


class Spot(NamedTuple):
    """`places` are a cell, the ends of a line, or the cells that a border parts. `codes` are the
    term's values, by option."""

    term: Unknown
    places: tuple[Cell, ...]
    codes: Mapping[str, int]


class Tool(NamedTuple):
    """One kind of entry. `blank` is the option that an untouched spot has in a finished answer.

    `looks` are the marks of options that are not just written. A tool is `drawn` by `show` itself
    if its spots are the model's own variables. It `reads` those of these names.
    """

    name: str
    kind: Literal["cells", "lines", "borders", "form"]
    options: Sequence[str]
    blank: str | None
    spots: Sequence[Spot]
    reads: frozenset[str]
    drawn: bool = False
    looks: Mapping[str, Sequence[Mark]] = {}


class Toolbox:
    """`variables` and `ties` are what the `tools` add to the model. Only the `shown` get any."""

    def __init__(self, instance: Instance, shown: set[str]) -> None:
        self._instance, self._model = instance, instance.model
        self.variables: list[Var] = []
        self.ties: list[Rule] = []
        self.tools: list[Tool] = []
        if self._model.board:
            self._on_board(shown)
        if not self.tools:
            self.tools += self._form()

    def _on_board(self, shown: set[str]) -> None:
        layers, model = list(self._layers(shown)), self._model

        def offer(tool: Tool | None) -> None:
            self.tools += [tool] if tool and tool.spots else []

        def served(*kinds: str) -> set[str]:
            return {n for t in self.tools if t.kind in kinds or not kinds for n in t.reads}

        def waiting(*kinds: str) -> Iterator[tuple[frozenset[str], _Turns]]:
            """The turns of all the layers that read the same variables, if they have no tool."""
            for names in dict.fromkeys(names for names, _ in layers):
                if not names <= served(*kinds):
                    yield names, [turn for same, turns in layers if same == names for turn in turns]

        for partition in model.partitions:
            if partition.name in shown and set(map(type, partition.pieces.places)) == {Cell}:
                joins = {(x.key[0], x.key[1]): x for x in partition.joins.values()}
                offer(self._borders(frozenset([partition.name]), joins))
        for names, turns in waiting():
            offer(self._borders(names, _joins(turns)))
        for name in (name for name in model.declared if name in shown - served()):
            offer(self._own_cells(name, [turn for _, turns in layers for turn in turns]))
        for names, turns in waiting():
            offer(self._lines(names, _links(turns)))
        lined = {n for names, turns in layers if any("line" in p for _, p in turns) for n in names}
        for names, turns in waiting("cells", "lines"):
            offer(None if names & lined else self._numbers(names, turns))
        # The player need not say which path a line belongs to.
        paths = [path for path in model.paths if path.name in shown - served()]
        for kind in (Cell, Corner):
            alike = [path for path in paths if set(map(type, path.graph.labels)) == {kind}]
            offer(self._lines(frozenset(path.name for path in alike), _edges(alike)))
        for names, turns in waiting():
            offer(self._pieces(names, turns))

    def _layers(self, shown: set[str]) -> Iterator[tuple[frozenset[str], _Turns]]:
        """Their turns with nothing known. Some layers can be worked out only for a solution."""
        instance, evaluator = self._instance, self._instance.knowing({})
        layers = [written(instance.spec, one, evaluator) for one in instance.spec.layers]
        for layer in layers or default_layers(instance, evaluator, []):
            if names := frozenset(layer.variables & shown):
                with suppress(InputError):
                    yield names, [turn for turn in layer.turns if not turn[1].get("side")]

    def _add(
        self,
        name: str,
        key: tuple[Value, ...],
        values: Domain,
        labels: Sequence[Value] | None = None,
    ) -> Var:
        index = len(self._model.variables) + len(self.variables)
        self.variables.append(Var(index, values, name, key, labels))
        return self.variables[-1]

    def _tie(self, condition: Term, sentence: str) -> None:
        self.ties.append(Rule(condition, Origin(sentence)))

    def _borders(self, names: frozenset[str], joins: Mapping[_Pair, Term]) -> Tool:
        spots, own = [], _are_unknowns(joins.values())
        for pair, term in joins.items():
            if not (own and isinstance(x := term, Var)):
                x = self._add("region", pair, BOOLEAN, Joined((False, True)))
                self._tie(
                    build.iff(x, term), f"each {_either(names)} has one of the shapes that it may"
                )
            spots.append(Spot(x, pair, {BORDER: 0, JOIN: 1}))
        # Pieces of two cells are quicker joined than fenced in.
        options = [JOIN, BORDER] if own and not self._model.partitions else [BORDER, JOIN]
        return Tool("borders", "borders", options, JOIN, spots, names)

    def _lines(self, names: frozenset[str], links: Mapping[_Pair, Sequence[Term]]) -> Tool:
        sums = {pair: _summed(terms) for pair, terms in links.items()}
        sums = {pair: term for pair, term in sums.items() if 0 < bounds(term)[1] <= _MOST_PICTURED}
        spots, own = [], _are_unknowns(sums.values())
        for pair, term in sums.items():
            values = Domain.span(0, bounds(term)[1])
            if not (own and isinstance(x := term, Var | Uses)):
                x = self._add("line", pair, values)
                self._tie(build.equal(x, term), f"each line is part of a {_either(names)}")
            spots.append(Spot(x, pair, {_times(count): count for count in values}))
        most = max((len(spot.codes) for spot in spots), default=0)
        options = [_times(count) for count in (*range(1, most), 0)]
        drawn = own and all(type(spot.term) is Var for spot in spots)
        return Tool(_either(names), "lines", options, _times(0), spots, names, drawn)

    def _own_cells(self, name: str, turns: _Turns) -> Tool | None:
        """A variable for each cell: by its key, or because that is where its value is shown."""
        own = [x for x in self._model.variables if x.name == name]
        cells = {x.key[0]: x for x in own if cell_of(x)}
        for parts in (parts for _, parts in turns if type(parts.get("at")) is Cell):
            for value in map(parts.get, _FACES):
                x = value.index if type(value) is Choice else value
                if type(x) is Var and x.name == name and not cell_of(x):
                    cells.setdefault(parts["at"], x)
        if not cells or any(x.values.size > limits.PLAYED_CELLS for x in cells.values()):
            return None
        spots = [Spot(x, (cell,), codes) for (cell, x), codes in _coded(cells)]
        options, names = _options(spots), frozenset([name])
        if len(options) > _MOST_PICTURED:
            return Tool(name, "cells", options, None, spots, names, True)
        before = self._faces(spots, None)
        faces = {option: _beyond(self._faces(spots, option), before) for option in options}
        # It is no entry if nothing in its own cell shows it.
        spots = [s for s in spots if any(s.places[0] in face for face in faces.values())]
        if options == ["false", "true"]:
            # Where a false one shows a different thing in each cell, it shows a clue.
            alike = len({spell(marks[0].value) for marks in faces["false"].values()}) == 1
            no = f"not {name}" if alike else _EMPTY
            faces = {name: faces["true"], no: faces["false"] if alike else {}}
            options, codes = [name, no], {name: 1, no: 0}
            spots = [spot._replace(codes=codes) for spot in spots]
        blanks = [option for option in options if not faces[option]]
        blank = blanks[0] if len(blanks) == 1 else None
        options.sort(key=lambda option: option == blank)
        firsts = {
            option: [*face.values()][len(face) // 2] for option, face in faces.items() if face
        }
        looks = {o: marks for o, marks in firsts.items() if not _is_written(o, marks)}
        return Tool(name, "cells", options, blank, spots, names, True, looks)

    def _faces(self, spots: Sequence[Spot], option: str | None) -> _Faces:
        """What is drawn in each cell, once all of the spots have this option."""
        known = {
            x.index: Domain.of([codes[option]] if option and option in codes else ())
            for x, _, codes in spots
            if isinstance(x, Var)
        }
        faces: _Faces = {}
        for mark in scene_of(self._instance, known).marks:
            for place in mark.places if mark.kind in _FACES and not mark.side else ():
                faces.setdefault(place, []).append(mark._replace(places=(), clue=False))
        return faces

    def _numbers(self, names: frozenset[str], turns: _Turns) -> Tool:
        """Numbers that follow from the variables: a path's steps, or the sizes of regions."""
        terms = {
            parts["at"]: term
            for guard, parts in turns
            if guard is True and type(parts.get("at")) is Cell
            if isinstance(term := parts.get("text"), Expr) and type(term) is not Partial
            if term.domain.size <= limits.PLAYED_CELLS
        }
        paths = {term.path if type(term) is Step else None for term in terms.values()}
        if len(paths) == 1 and (path := paths.pop()) and path.visits_all:
            cells = {cell: x for cell, x in self._steps(path).items() if cell in terms}
        else:
            cells = {cell: self._add("number", (cell,), t.domain) for cell, t in terms.items()}
            for cell, x in cells.items():
                self._tie(build.equal(x, terms[cell]), f"the numbers follow the {_either(names)}")
        spots = [Spot(x, (cell,), codes) for (cell, x), codes in _coded(cells)]
        return Tool("numbers", "cells", _options(spots), None, spots, names)

    def _steps(self, path: Path) -> dict[Value, Var]:
        """The path reasons by its edges, so hints need the rules that its numbers follow."""
        graph, nodes = path.graph, list(path.graph.nodes())
        values = Domain.span(1, len(nodes))
        steps = {node: self._add("number", (graph.labels[node],), values) for node in nodes}
        for node, x in steps.items():
            self._tie(build.equal(x, Step(path, node)), f"the numbers follow the {path.name}")
        if len(nodes) <= _MOST_STEPS and graph.reversible:
            self._tie(all_different([*steps.values()]), "each number comes once")
            has = {node: {n: build.equal(x, n) for n in values} for node, x in steps.items()}
            for pair in pairwise(values):
                ways = (
                    build.implies(has[a][n], build.any_of(has[b][m] for b in graph.successors(a)))
                    for a in nodes
                    for n, m in (pair, pair[::-1])
                )
                self._tie(build.all_of(ways), "{} and {} are a move apart".format(*pair))
        return {graph.labels[node]: x for node, x in steps.items()}

    def _pieces(self, names: frozenset[str], turns: _Turns) -> Tool:
        """Marks whose places are what the variables decide."""
        looks: dict[str, list[Mark]] = {}
        ways: dict[Value, dict[str, list[Term]]] = {}
        for guard, parts in turns:
            faces = {kind: parts[kind] for kind in _FACES if parts.get(kind) is not None}
            if faces and "at" in parts and all(map(is_constant, faces.values())):
                option = spell(next(iter(faces.values())))
                looks[option] = [Mark("entries", kind, (), face) for kind, face in faces.items()]
                for cell, here in _where(parts["at"]).items():
                    if type(cell) is Cell:
                        terms = ways.setdefault(cell, {}).setdefault(option, [])
                        terms.append(build.all_of([guard, here]))
        name = next(iter(looks)) if len(looks) == 1 else _either(names)
        codes = {option: code for code, option in enumerate(looks, 1)} | {_EMPTY: 0}
        labels = (False, True) if len(looks) == 1 else (_EMPTY, *looks)
        spots = []
        for cell, options in sorted(ways.items()):
            there = {codes[option]: build.any_of(terms) for option, terms in options.items()}
            there[0] = build.negate(build.any_of(there.values()))
            x = self._add(name, (cell,), Domain.of(there), labels)
            ties = (build.implies(build.equal(x, code), term) for code, term in there.items())
            self._tie(build.all_of(ties), f"each {_either(names)} stands in one place")
            spots.append(Spot(x, (cell,), {o: code for o, code in codes.items() if code in there}))
        looks = {option: marks for option, marks in looks.items() if not _is_written(option, marks)}
        return Tool(name, "cells", [*codes], _EMPTY, spots, names, False, looks)

    def _form(self) -> Iterator[Tool]:
        """With nothing on a board, a few variables can still be chosen from lists."""
        model = self._model
        variables = [x for x in model.variables if x.name not in model.helpers]
        sizes = [len(variables), *(x.values.size for x in variables)]
        if max(sizes) <= _MOST_LISTED and not (model.paths or model.partitions):
            for name in dict.fromkeys(x.name for x in variables):
                named = {name_of(x): x for x in variables if x.name == name}
                spots = [Spot(x, (), codes) for (_, x), codes in _coded(named)]
                yield Tool(name, "form", _options(spots), None, spots, frozenset([name]), True)


def _either(names: Iterable[str]) -> str:
    return " or ".join(sorted(names))


def _are_unknowns(terms: Collection[Term]) -> bool:
    """Whether they can be entered as they are."""
    return len(set(terms)) == len(terms) and all(isinstance(term, Var | Uses) for term in terms)


def _summed(terms: Sequence[Term]) -> Term:
    return (build.any_of if all(bounds(term)[1] <= 1 for term in terms) else build.total)(terms)


def _beyond(faces: _Faces, before: _Faces) -> _Faces:
    fresh = {p: [m for m in marks if m not in before.get(p, ())] for p, marks in faces.items()}
    return {place: marks for place, marks in fresh.items() if marks}


def _is_written(option: str, marks: Sequence[Mark]) -> bool:
    return all(mark.kind == "text" and spell(mark.value) == option for mark in marks)


def _times(count: int) -> str:
    return ("no line", "line")[count] if count < 2 else f"{count} lines"


def _coded(variables: Mapping[Value, Var]) -> Iterator[tuple[tuple[Value, Var], dict[str, int]]]:
    """Each with its values by name. Those that have the same values share them."""
    shared: dict[object, dict[str, int]] = {}
    for place, x in variables.items():
        if (key := (id(x.labels), x.values)) not in shared:
            shared[key] = {spell(x.label(value)): value for value in x.values}
        yield (place, x), shared[key]


def _options(spots: Sequence[Spot]) -> list[str]:
    every = {id(spot.codes): spot.codes for spot in spots}.values()
    codes = {option: code for some in every for option, code in some.items()}
    return sorted(codes, key=codes.__getitem__)


def _where(places: Value) -> dict[Value, Term]:
    """Each place that a layer's `at` may stand for, with the condition under which it does."""
    with suppress(InputError):
        if type(places) is Choice and (holding := places.labels.holding) is not None:
            return {p: build.member(places.index, Domain.of(held)) for p, held in holding.items()}
        return presence(places if is_list(places) else (places,), "a place")
    return {}


def _joins(turns: _Turns) -> dict[_Pair, Term]:
    """For each two neighbours that may be outlined, whether one outline holds both."""
    together: dict[Value, list[Term]] = {}
    covered: set[Value] = set()
    for guard, parts in turns:
        inside = _where(parts["at"]) if parts.get("outline") and "at" in parts else {}
        covered.update(inside)
        for pair in _neighbours(inside):
            a, b = (inside[cell] for cell in pair)
            together.setdefault(pair, []).append(build.all_of([guard, a, b]))
    return {pair: build.any_of(together.get(pair, ())) for pair in _neighbours(covered)}


def _neighbours(places: Iterable[Value]) -> Iterator[_Pair]:
    cells = {place for place in places if type(place) is Cell}
    for a in sorted(cells):
        beside = Cell(a.row, a.column + 1), Cell(a.row + 1, a.column)
        yield from ((a, b) for b in beside if b in cells)


def _links(turns: _Turns) -> dict[_Pair, list[Term]]:
    """How many lines each turn draws between two places."""
    links: dict[_Pair, list[Term]] = {}
    for guard, parts in turns:
        line, times = parts.get("line"), parts.get("times", 1)
        if type(line) is not tuple or not isinstance(times, Expr | int):
            continue
        for starts, ends in pairwise(map(_where, line)):
            for (a, first), (b, second) in product(starts.items(), ends.items()):
                if isinstance(a, Cell) and type(a) is type(b) and a != b:
                    there = build.all_of([guard, first, second])
                    count = there if type(times) is int and times == 1 else choose(there, times, 0)
                    links.setdefault((min(a, b), max(a, b)), []).append(count)
    return links


def _edges(paths: Iterable[Path]) -> dict[_Pair, list[Term]]:
    edges: dict[_Pair, list[Term]] = {}
    for term in (term for path in paths for term in path_unknowns(path) if type(term) is Uses):
        a, b = sorted(term.path.graph.labels[node] for node in term.nodes)
        edges.setdefault((a, b), []).append(term)
    return edges
