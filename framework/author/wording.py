"""Rules and facts in the words of the puzzle: `for row 3`, `the 5 in r3c2`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice
from os.path import basename
from typing import NamedTuple, TypeAlias

from ..model.domain import Domain
from ..model.errors import Place
from ..model.expressions import Var, variables_in
from ..model.marks import COLOURS
from ..model.model import Model, Partition, Rule, is_join, name_of
from ..model.paths import First, Path, Step, Uses, Visits
from ..model.values import Cell, Corner, Value, spell, to_json
from ..spec.compile.instance import Instance
from ..spec.symbolic.choices import members
from ..spec.symbolic.kinds import VARYING, Choice, Region, describe, is_constant, is_list
from ..spec.syntax.tree import Name
from ..view.words import series
from .facts import Fact, Unknown, cell_of

# What an explanation can rest on. A path, a partition or a variable stands for its declaration.
Reason: TypeAlias = Rule | Fact | Path | Partition | Var

_MOST_NAMED = 40  # in a sentence; JSON has them all
_LINES = ("list of cells", "list of list of cell")
_HEADINGS = {"clue": "clues", "answer": "in the answer", "deduced": "found so far"}


class Citation(NamedTuple):
    """`kind` is `rule`, `declaration`, `clue`, `answer` or `deduced`. `case` is a loop's turn."""

    kind: str
    sentence: str
    case: str
    place: Place | None
    cells: tuple[Cell, ...]
    details: dict[str, Value]
    reason: Reason | None

    def __str__(self) -> str:
        return f"{self.sentence}, for {self.case}" if self.case else self.sentence

    def to_json(self) -> dict[str, Value]:
        file, line = self.place[:2] if self.place else (None, None)
        return {
            **{"rule": self.sentence, "line": line, "file": file, "kind": self.kind},
            **{"text": str(self), "cells": to_json(self.cells), **self.details},
        }


class Wording:
    """On a chessboard, squares go by their chess names."""

    def __init__(self, instance: Instance | None, model: Model) -> None:
        self._instance, self._model, self._board = instance, model, model.board
        chess = instance is not None and instance.spec.style == "chess"
        self._chess = chess and model.board is not None and model.board.columns <= 26

    def cite(self, reason: Reason) -> Citation:
        if isinstance(reason, Fact):
            text, cells = self.fact(reason, True), self.cells(reason.term)
            return Citation(reason.kind, text, "", reason.place, cells, _data(reason), reason)
        if isinstance(reason, Rule):
            sentence, place, loop = reason.origin
            lists = self._lists.get(place, {})
            turns = [self._turn(name, value, lists.get(name)) for name, value in loop]
            first, *rest = turns or [""]
            is_line = bool(rest) and loop[0][0] in lists and type(loop[1][1]) is Cell
            case = f"{first} at {' and '.join(rest)}" if is_line else " and ".join([first, *rest])
            turn = {"for": {name: _plain(value) for name, value in loop}}
            return Citation("rule", sentence, case, place, self._area(reason), turn, reason)
        declared = self._instance.spec.places.get(reason.name) if self._instance else None
        return Citation("declaration", _declaration(reason), "", declared, (), {}, reason)

    def fact(self, fact: Fact, as_noun: bool = False) -> str:
        term, value = fact.term, fact.value
        if fact.left and fact.gone and isinstance(term, Var):
            gone = term.values - fact.left if as_noun else fact.gone
            denies = gone.size < fact.left.size
            either = series(self._listing(term, gone if denies else fact.left), "or")
            return f"{self.unknown(term)} is {'not ' * denies}{either}"
        if isinstance(term, Var) and is_join(term):
            return _lead(fact) + (" with " if value else " from ").join(map(self.value, term.key))
        if isinstance(term, Var):
            label, cell = term.label(value), cell_of(term)
            if cell is not None and type(label) is bool:
                return _lead(fact) + self.value(cell)
            if cell is not None and as_noun and not is_list(label) and self._is_alone:
                return f"the {self.value(label)} in {self.value(cell)}"
            return f"{self.unknown(term)} is {self.value(label)}"
        name, labels = name_of(term.path), term.path.graph.labels
        if isinstance(term, Uses | Visits):
            return _lead(fact) + self.unknown(term)
        if isinstance(term, Step):
            return f"step {value} of {name} is {self.value(labels[term.nodes[0]])}"
        return f"{self.unknown(term)} is {self.value(labels[value])}"

    def label(self, fact: Fact) -> str:
        return self.value(fact.term.label(fact.value) if isinstance(fact.term, Var) else fact.value)

    def _listing(self, variable: Var, values: Domain) -> list[str]:
        if variable.labels is None and values.size > 6:
            spans = (range(low, high + 1) for low, high in values.intervals)
            return [t for s in spans for t in ([f"{s[0]} to {s[-1]}"] if s[3:] else map(str, s))]
        return [self.value(variable.label(value)) for value in values]

    def unknown(self, term: Unknown) -> str:
        if isinstance(term, Var):
            if is_join(term):
                return "the border of " + " with ".join(map(self.value, term.key))
            cell = cell_of(term)
            if cell is not None and self._is_alone:
                return self.value(cell)
            keys = ", ".join(map(self.value, term.key))
            return f"{term.name}[{keys}]" if keys else term.name
        places = [term.path.graph.labels[node] for node in term.nodes]
        if not places:
            end = "first" if isinstance(term, First) else "last"
            return f"the {end} place of {name_of(term.path)}"
        if len(places) == 1:
            return self.value(places[0])
        if type(places[0]) is Corner and (side := side_of(places[0], places[1], self._board)):
            names = {"north": "top", "south": "bottom", "west": "left", "east": "right"}
            return f"the {names[side[1]]} of {self.value(side[0])}"
        return "-".join(map(self.value, places))

    def value(self, value: Value) -> str:
        if type(value) is Cell and self._chess and self._board:
            return f"{chr(96 + value.column)}{self._board.rows + 1 - value.row}"
        if isinstance(value, Choice) and isinstance(value.index, Var):
            value = value.index
        if isinstance(value, Var):
            return self.unknown(value)
        if is_list(value):
            return "[" + named([self.value(member) for member in members(value)], 8) + "]"
        return spell(value) if is_constant(value) else describe(value)

    def cells(self, term: Unknown) -> tuple[Cell, ...]:
        keys = (
            term.key if isinstance(term, Var) else [term.path.graph.labels[n] for n in term.nodes]
        )
        if len(keys) == 2 and type(keys[0]) is type(keys[1]) is Corner:
            side = side_of(keys[0], keys[1], self._board)
            return (side[0],) if side else ()
        return _cells_in(keys)

    @property
    def _is_alone(self) -> bool:
        """Whether a cell's name is enough, because no other array lies on the board."""
        return not self._instance or len(self._model.declared) - len(self._model.helpers) == 1

    def _area(self, rule: Rule) -> tuple[Cell, ...]:
        """The cells that its loop names; failing those, the few that it speaks of."""
        if cells := _cells_in([value for _, value in rule.origin.loop]):
            return cells
        cells = _cells_in([variable.key for variable in variables_in(rule.condition)])
        board = self._board
        return cells if board and 2 * len(cells) <= board.rows * board.columns else ()

    @cached_property
    def _lists(self) -> dict[Place | None, dict[str, str]]:
        """For each rule, the loop names that run over a parameter of lines, and what one is."""
        if not self._instance:
            return {}
        parameters = self._instance.spec.parameters
        lines = {name for name, p in parameters.items() if str(p.type) in _LINES}
        return {
            rule.place: {
                name: name if len(name) > 2 and name != "line" else _singular(source.name)
                for (name, *others), source, _ in rule.loops
                if isinstance(source, Name) and source.name in lines and not others
            }
            for rule in self._instance.spec.rules
        }

    def _turn(self, name: str, value: Value, line: str | None) -> str:
        if line and type(value) is tuple and value:
            return f"the {line} from {self.value(value[0])}"
        if type(value) is Region:
            return f"the {name if len(name) > 2 else 'region'} of {self.value(value.place)}"
        if type(value) is Cell or isinstance(value, VARYING):
            return self.value(value)
        items = members(value) if is_list(value) else ()
        if len(items) > 1 and all(type(item) is Cell for item in items):
            return self._region(name if len(name) > 2 else "cells", items)
        return f"{name}{' =' * (len(name) <= 2)} {self.value(value)}"

    def _region(self, noun: str, cells: Sequence[Cell]) -> str:
        rows, columns = {cell.row for cell in cells}, {cell.column for cell in cells}
        board, ends = self._board, f"{self.value(min(cells))}-{self.value(max(cells))}"
        if board and len(rows) == 1 and len(set(cells)) == board.columns:
            return f"rank {ends[1:].partition('-')[0]}" if self._chess else f"row {cells[0].row}"
        if board and len(columns) == 1 and len(set(cells)) == board.rows:
            return f"file {ends[0]}" if self._chess else f"column {cells[0].column}"
        height, width = max(rows) - min(rows) + 1, max(columns) - min(columns) + 1
        diagonal = any(len({c.row + way * c.column for c in cells}) == 1 for way in (1, -1))
        if len(set(cells)) == (height if diagonal else height * width):
            return f"the {noun} {ends}"
        if len(cells) <= 3:
            return f"the {noun} " + "+".join(map(self.value, cells))
        return f"the {noun} of {len(cells)} from {self.value(min(cells))}"


def _singular(name: str) -> str:
    return re.sub(r"(?<=[cs]h)es$|(?<=x)es$|(?<!s)s$", "", name).replace("_", " ")


def side_of(a: Cell, b: Cell, board: tuple[int, int] | None) -> tuple[Cell, str] | None:
    """The cell, and its side, where the edge between two neighbouring cells or corners is shown."""
    a, b = min(a, b), max(a, b)
    step = b.row - a.row, b.column - a.column
    if board is None or step not in ((0, 1), (1, 0)):
        return None
    if type(a) is not Corner:
        return a, "south" if step[0] else "east"
    if step[1]:
        return Cell(min(a.row, board[0]), a.column), "south" if a.row > board[0] else "north"
    return Cell(a.row, min(a.column, board[1])), "east" if a.column > board[1] else "west"


def named(names: Sequence[str], most: int = _MOST_NAMED, joint: str = ", ") -> str:
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return joint.join(names[:most]) + rest


def listed(facts: Iterable[tuple[Reason | None, str]]) -> str:
    """Facts with their texts, saying once what several begin with."""
    groups: dict[str, list[str]] = {}
    for fact, text in facts:
        verb = _lead(fact) if isinstance(fact, Fact) else ""
        groups.setdefault(verb, []).append(text.removeprefix(verb))
    return "; ".join(verb + named(texts, joint=_joint(texts)) for verb, texts in groups.items())


def _joint(texts: Sequence[str]) -> str:
    return "; " if any(" or " in text for text in texts) else ", "


def grouped(citations: Iterable[Citation], lines: bool = True) -> list[str]:
    """A line for each sentence with its cases, and one for each kind of fact."""
    groups: dict[object, list[Citation]] = {}
    for citation in citations:
        key = citation.kind if citation.kind in _HEADINGS else (citation.sentence, citation.place)
        groups.setdefault(key, []).append(citation)
    texts = []
    for group in groups.values():
        first = group[0]
        if first.kind in _HEADINGS:
            facts = listed((citation.reason, citation.sentence) for citation in group)
            texts.append(f"{_HEADINGS[first.kind]}: {facts}")
            continue
        joint = "; " if any(" and " in citation.case for citation in group) else ", "
        cases = named([citation.case for citation in group if citation.case], joint=joint)
        place = first.place if lines else None
        where = f" ({basename(place.file)}, line {place.line})" if place and place.line else ""
        texts.append(f"{first.sentence}{', for ' * bool(cases)}{cases}{where}")
    return texts


def _lead(fact: Fact) -> str:
    """How a yes or a no about a place begins: `no mine at `, `not shaded at `, `loop takes `."""
    term = fact.term
    if isinstance(term, Uses | Visits):
        return f"{name_of(term.path)} {'takes' if fact.value else 'avoids'} "
    if isinstance(term, Var) and is_join(term):
        return f"one {term.name} holds " if fact.value else "a border parts "
    if not (isinstance(term, Var) and cell_of(term) and type(term.label(fact.value)) is bool):
        return ""
    denial = "not " if term.name.endswith("ed") or term.name in COLOURS else "no "
    return f"{denial * (not fact.value)}{term.name} at "


def _cells_in(values: Iterable[Value]) -> tuple[Cell, ...]:
    found: dict[Cell, None] = {}
    for value in values:
        value = value.place if type(value) is Region else value
        if type(value) is Cell:
            found[value] = None
        elif is_list(value):
            found.update(dict.fromkeys(_cells_in(members(value))))
    return tuple(found)


def _plain(value: Value) -> Value:
    value = value.place if type(value) is Region else value
    if is_list(value):
        return [_plain(member) for member in members(value)]
    return to_json(value) if value is None or isinstance(value, int | str) else describe(value)


def _data(fact: Fact) -> dict[str, Value]:
    term = fact.term
    if isinstance(term, Var):
        where = {"variable": term.name, "index": to_json(term.key)}
        if fact.left:
            return where | {"candidates": [to_json(term.label(v)) for v in islice(fact.left, 1000)]}
        return where | {"value": to_json(term.label(fact.value))}
    labels = term.path.graph.labels
    value = bool(fact.value) if isinstance(term, Uses | Visits) else fact.value
    return {
        **{"variable": term.path.name, "index": to_json(term.path.key)},
        type(term).__name__.lower(): [to_json(labels[node]) for node in term.nodes],
        "value": value if term.nodes else to_json(labels[value]),
    }


def _declaration(path: Path | Partition | Var) -> str:
    if isinstance(path, Var):
        return f"{name_of(path)} has a value"
    if isinstance(path, Partition):
        return f"each {path.name} is one piece, with no border inside it"
    shape = "one closed path" if path.closed else "one path"
    ends = " from its start" * (path.starts is not None) + " to its end" * (path.ends is not None)
    visits = "visits every place once" if path.visits_all else "visits no place twice"
    return f"{name_of(path)} is {shape}{ends} that {visits}"
