"""From layers to a `Scene`, for a solution or for as much as is known of one."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from operator import is_
from weakref import WeakKeyDictionary

from ..model.domain import Domain
from ..model.errors import InputError
from ..model.expressions import Term
from ..model.marks import (
    KINDS,
    LAYER_WORDS,
    POINTED,
    Bar,
    Candidate,
    Mark,
    Panel,
    Scene,
    Shapes,
    Timeline,
)
from ..model.model import Assignment, Model, Origin
from ..model.values import Cell, Cells, Corner, Graph, Value
from ..spec.compile.instance import Instance
from ..spec.reading.spec import Spec
from ..spec.symbolic.choices import members
from ..spec.symbolic.kinds import SolvedPath, describe, is_constant, is_list
from ..spec.symbolic.wanted import whole
from .bars import bar_of, default_schedules
from .cases import Cases, TooRich, plain
from .defaults import borders, default_layers, known_borders
from .headings import key_headings
from .layers import Layer, Parts, written

_CLOSED = {"stroke", *(name for name, kind in KINDS.items() if kind.closed)}
_CHECKED = {"at", "line", "times", "side", "towards", *_CLOSED}
_LONGEST_SHIP = 100
_ALONE = object()  # the key of a panel that has no loop
# A batch has the same borders on every board: each clue layer's marks, and what they came from.
_kept: WeakKeyDictionary[Spec, dict[int, tuple[list[Value], list[Mark]]]] = WeakKeyDictionary()


def scene_of(
    instance: Instance | Model, known: Assignment | Mapping[int, Domain], candidates: bool = False
) -> Scene:
    """`known` is a solution, or the values left to some variables, by index. Only a solution has
    panels. The `candidates` are the marks that are still possible. A model with no spec has only
    its values to list."""
    if isinstance(instance, Model):
        values = instance.describe(known) if isinstance(known, Assignment) else {}
        return Scene(instance.title, None, (), [Panel(n, _tuples(v)) for n, v in values.items()])
    spec, model, evaluator = instance.spec, instance.model, instance.knowing(known)
    graphs = [value for value in instance.values.values() if isinstance(value, Graph)]
    drawn = _Drawing(instance, graphs, known, candidates)
    if isinstance(known, Assignment) and not (spec.layers or model.board):
        drawn.panels += default_schedules(instance, known)
    for layer in () if spec.layers else default_layers(instance, evaluator, graphs):
        drawn.add(layer)
    for place, statement in enumerate(spec.layers or borders(spec)):
        drawn.add_once(place, written(spec, statement, evaluator))
    if spec.wishes and isinstance(known, Assignment):
        broken = [_priced(*wish) for wish in instance.broken(known)]
        drawn.panels.append(Panel("wishes not met", tuple((text,) for text in broken) or "none"))
    for layer in () if isinstance(known, Assignment) else known_borders(model, known):
        drawn.add(layer)
    if any(bar.start is not None for bar in drawn.bars):
        drawn.panels.insert(0, Panel("", Timeline(tuple(drawn.bars))))
    marks, possible = drawn.marks, drawn.candidates()
    if candidates and spec.layers and all(one.mark.kind == "outline" for one in possible):
        # These show no values that are still possible, so the default layers do.
        others = _Drawing(instance, graphs, known, True)
        for layer in default_layers(instance, evaluator, graphs):
            others.add(layer)
        possible += [one for one in others.candidates() if one.mark.kind != "outline"]
        drawn.whole &= not model.variables
    if len(graphs) > 1:  # the one that is drawn is the one that the marks are on
        every = [*marks, *(one.mark for one in possible)]
        places = {p for mark in every if type(mark.places) is not Cells for p in mark.places}
        graphs.sort(key=lambda graph: -len(places & graph.weights.keys()))
    on_corners = any(getattr(path.graph.labels, "kind", None) is Corner for path in model.paths)
    style, graph = spec.style or ("dots" if on_corners else "grid"), next(iter(graphs), None)
    rest = possible, drawn.whole, key_headings(spec)
    return Scene(spec.title, model.board, marks, drawn.panels, graph, style, *rest)


def _tuples(value: Value) -> Value:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value


def _priced(wish: Origin, weight: Value) -> str:
    return str(wish) + f" (weight {weight})" * bool(weight != 1)


class _Drawing:
    def __init__(
        self,
        instance: Instance,
        graphs: list[Graph],
        known: Assignment | Mapping[int, Domain],
        lists_cases: bool,
    ) -> None:
        self._instance, self._graphs, self._lists_cases = instance, graphs, lists_cases
        self._domains = None if isinstance(known, Assignment) else known
        self.marks: list[Mark] = []
        self.bars: list[Bar] = []
        self.panels: list[Panel] = []
        self.whole = lists_cases or self._domains is None
        # Cases that differ only in the value of their last variable make one candidate.
        self._cases: dict[tuple[Mark, type, tuple[tuple[int, int], ...], int], list[int]] = {}

    def candidates(self) -> list[Candidate]:
        return [
            Candidate(mark, (*((y, Domain.span(v, v)) for y, v in others), (x, Domain.of(values))))
            for (mark, _, others, x), values in self._cases.items()
        ]

    def add_once(self, place: int, layer: Layer) -> None:
        """A layer of clues is drawn again only if its parameters have changed."""
        instance, start = self._instance, len(self.marks)
        if (
            layer.variables
            or not layer.statement
            or layer.statement.parts.keys() & {"value", "shapes", "start"}
        ):
            return self.add(layer)
        names = sorted(instance.spec.reads(layer.statement) & instance.values.keys())
        inputs = [instance.model.board, *(instance.values[name] for name in names)]
        kept = _kept.setdefault(instance.spec, {})
        if place in kept and all(map(is_, kept[place][0], inputs)):
            return self.marks.extend(kept[place][1])
        self.add(layer)
        kept[place] = inputs, self.marks[start:]

    def add(self, layer: Layer) -> None:
        keys, solved = layer.statement.parts if layer.statement else {}, self._domains is None
        paths = {path.name for path in self._instance.model.paths}
        partitions = (one.name for one in self._instance.model.partitions)
        if not solved and keys and not layer.variables.isdisjoint(partitions):
            self.whole &= keys.keys() & KINDS.keys() == {"outline"}  # known borders stand for it
            return
        if not solved and ("value" in keys or set() < layer.variables <= paths):
            self.whole &= not keys or not keys.keys().isdisjoint(["value", "line", "text", "start"])
            return
        givens = (given.variable for given in self._instance.model.givens)
        self._given = {x.key[0] for x in givens if x.name in layer.variables and len(x.key) == 1}
        cases, table = Cases(self._domains or {}), {}
        try:
            for guard, parts in layer.turns:
                if "value" in parts:
                    table[plain(parts.get("key", _ALONE))] = solved and plain(parts["value"])
                elif "shapes" in parts:
                    if solved or not layer.variables:
                        self.panels.append(Panel(layer.name, _shapes(parts["shapes"])))
                elif "start" in keys:
                    self.bars += filter(None, [bar_of(layer, parts, guard is True)])
                elif solved:
                    self.marks += self._marks(layer, parts)
                else:
                    self._add_open(layer, guard, parts, cases)
        except InputError as error:
            if solved or not layer.variables:
                raise layer.located(error) from None
            self.whole = False  # a layer may count on the rules being kept
        if table and solved:
            self.panels.append(Panel(layer.name, table.get(_ALONE, table)))

    def _add_open(self, layer: Layer, guard: Term, parts: Parts, cases: Cases) -> None:
        where = "line" if "line" in parts else "at"
        for name in (name for name in KINDS if name in parts):
            own = {key: parts[key] for key in (name, *KINDS[name].settings) if key in parts}
            apart = type(parts[where]) is tuple and not KINDS[name].whole
            for place in parts[where] if apart else [parts[where]]:
                own[where] = place
                if guard is True and all(map(is_constant, own.values())):
                    self.marks += self._marks(layer, own)
                elif self._lists_cases:
                    try:
                        for case, (taken, *values) in cases.of(guard, *own.values()):
                            with suppress(InputError):
                                self._note(layer, dict(zip(own, values, strict=True)), case, taken)
                    except TooRich:
                        self.whole = False

    def _note(self, layer: Layer, parts: Parts, case: dict[int, int], taken: bool) -> None:
        for mark in self._marks(layer, parts) if taken and case else ():
            *others, (x, value) = case.items()
            for places in [mark.places] if KINDS[mark.kind].whole else zip(mark.places):
                one = mark._replace(places=tuple(places))
                self._cases.setdefault((one, type(one.value), tuple(others), x), []).append(value)

    def _marks(self, layer: Layer, parts: Parts) -> Iterator[Mark]:
        """Those of one turn, whose parts are constants."""
        for key in parts.keys() & _CHECKED:
            try:
                parts[key] = self._checked(key, parts[key])
            except InputError as error:
                raise layer.located(error, key) from None
        if not (places := parts.get("line") or parts.get("at")):
            return
        clue = not layer.variables or (len(places) == 1 and places[0] in self._given)
        if "line" in parts:
            if (times := parts.get("times", 1)) > 0:
                colour, stroke = plain(parts.get("colour")), parts.get("stroke") or None
                yield Mark(layer.name, "line", places, colour, times, None, clue, None, stroke)
            return
        for name, kind in KINDS.items():
            if (value := parts.get(name)) is not None and (value is not False or name == "text"):
                side = parts.get("side") if "side" in kind.settings else None
                turned = name == ("piece" if parts.get("piece") in POINTED else "text")
                towards = parts.get("towards") if turned else None
                yield Mark(layer.name, name, places, plain(value), 1, side, clue, towards)

    def _checked(self, key: str, value: Value) -> Value:
        if key in ("at", "line"):
            return self._places(value, key == "line")
        if key == "times":
            return 0 if value is None else whole(value, "`times`")
        if key in ("side", "towards") and value not in (None, *LAYER_WORDS[key]):
            mend = "write `north`, `east`, `southwest` or the like"
            raise InputError(f"`{key}` takes a direction, not {describe(value)}", mend=mend)
        switched = key in KINDS and type(value) is bool
        if key in _CLOSED and not switched and value not in (None, *LAYER_WORDS[key]):
            *words, last = LAYER_WORDS[key]
            raise InputError(
                f"`{key}` is `{'`, `'.join(words)}` or `{last}`, not {describe(value)}"
            )
        return value

    def _places(self, value: Value, line: bool) -> Sequence[Value]:
        if type(value) is Cell and self._instance.model.board:
            return (value,)
        if type(value) is Cells:
            return value
        if type(value) is SolvedPath:
            return value.places + value.places[:1] * (line and value.path.closed)
        places = tuple(p for p in (members(value) if is_list(value) else [value]) if p is not None)
        for place in places:
            if isinstance(place, int | str) and any(place in g.weights for g in self._graphs):
                continue
            if not isinstance(place, Cell):
                mend = "for a list of lists, draw each in turn with `for:`" * is_list(place)
                message = f"a cell or a node is wanted here, not {describe(place)}"
                raise InputError(message, mend=mend)
            self._instance.scope.need_board()
        if len({type(place) for place in places if isinstance(place, Cell)}) > 1:
            raise InputError("cells and corners cannot be mixed here")
        return places


def _shapes(value: Value) -> Shapes:
    if not is_list(value):
        raise InputError(f"`shapes` takes a list, not {describe(value)}")
    shapes = [tuple(members(one)) if is_list(one) else one for one in members(value)]
    for shape in shapes:
        ship = type(shape) is int and 0 < shape <= _LONGEST_SHIP
        if not ship and (type(shape) is not tuple or set(map(type, shape)) != {Cell}):
            wanted = f"a length from 1 to {_LONGEST_SHIP}, or a list of cells"
            raise InputError(f"a shape is {wanted}, not {describe(shape)}")
    return Shapes(tuple(shapes))
