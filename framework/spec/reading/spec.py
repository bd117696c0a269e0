"""A spec, read and parsed but not yet given its parameters' values."""

from __future__ import annotations

import re
from collections import ChainMap
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

from ...formats.document import Entries, Items, Node, Scalar, Source
from ...formats.links.form import Form
from ...formats.types import Parameter
from ...formats.yaml.reader import parse_yaml
from ...model.errors import InputError, LimitError, Place, did_you_mean, raise_all
from ...model.marks import KINDS, STYLES
from ...model.numbers import Ranks, Worth, read_number
from ...model.options import SPEC_SETTINGS, read_setting
from ..symbolic.scope import Definition
from ..syntax.tokens import NAME, RESERVED
from ..syntax.tree import (
    Call,
    Comprehension,
    Constant,
    ListOf,
    Loop,
    Name,
    Operation,
    Spot,
    Syntax,
    references,
)
from . import formulas
from .columns import unknown_sources
from .extending import UNNAMED, Merged, as_spec, extended, read_merged, with_rules
from .formulas import entries, formula, listed, text, value_formula
from .keys import KEYS
from .links import read_forms
from .parameters import declare
from .wishes import PENALTY, penalty

_T = TypeVar("_T")

MOST_ERRORS = 20  # in one report


class Statement(NamedTuple):
    """A rule or a layer: some expressions, for each turn of its loops."""

    sentence: str
    place: Place
    loops: tuple[Loop, ...]
    parts: dict[str, Syntax]

    def references(self) -> set[str]:
        trees = (Comprehension(part.spot, part, self.loops) for part in self.parts.values())
        return {name for tree in trees for name in references(tree)}


class Expectation(NamedTuple):
    place: Place
    arguments: Entries | None
    answers: dict[str, Worth]  # by `count`, `best`, `solvable` and `unique`
    holds: Syntax | None
    slow: bool


class Spec:
    """Variables are statements too: the sentence is the name, and the loops are those of `over`."""

    def __init__(self, merged: Merged, name: str) -> None:
        self.tree, self._errors = merged.tree, list[InputError]()
        self.files, self._reads = merged.files, dict[int, tuple[Statement, set[str]]]()
        self.title = self._optional("title", lambda node: text(node, "`title`")) or name
        self.about = self._optional("about", lambda node: text(node, "`about`").strip()) or ""
        self._names = {
            key: None
            for section in ("parameters", "define", "variables")
            if isinstance(node := self.tree.entries.get(section), Entries)
            for key in node.entries
        }
        self.places: dict[str, Place] = {}  # where each of the author's names is declared
        self.parameters = {p.name: p for p in self._each("parameters", self._parameter)}
        self._errors += [] if self._errors else self._unknown_partners()
        self.definitions = {d.name: d for d in self._each("define", self._definition)}
        self.helpers, self._partitions = frozenset[str](), {"group()"}
        self.variables = {v.sentence: v for v in self._each("variables", self._variable)}
        self.board = self._optional("board", _board) or {}
        self.needs = [rule for rules in self._each("needs", self._rules) for rule in rules]
        before = len(self._errors)
        stated = [rule for rules in self._each("constraints", self._constraint) for rule in rules]
        self.rules = [rule for rule in stated if "require" in rule.parts]
        self.wishes = [rule for rule in stated if "prefer" in rule.parts]
        # Nothing else rests on the rules, so an `Instance` reports these along with its own.
        self.mistakes = self._errors[before:]
        self.maximise = "maximize" in self.tree.entries
        self.objective = self._optional("maximize" if self.maximise else "minimize", formula)
        # A parent's wishes may be for data that its child never has, and then ask nothing of it.
        self.unpriced = list(self._price_wishes()) if self.wishes else []
        wishing = {wish.place.file for wish in self.wishes}
        self._errors += [e for e in self.unpriced if e.place and e.place.file in wishing]
        self.search = self._optional("search", _search) or {}
        self.style = self._optional("style", _style)
        self.layers = self._each("show", self._layer)
        self.generate = [s for some in self._each("generate", self._generating) for s in some]
        self.links = self._optional("link", self._links) or []
        self.expectations = self._optional("expect", _expectations) or []
        if self.maximise and "minimize" in self.tree.entries:
            place = self.tree.keys["maximize"].place
            self._errors.append(InputError("a spec cannot both minimize and maximize", place))
        if len(self._errors) > len(self.mistakes):
            raise_all(self._errors)
        if not self.mistakes:
            raise_all(self._unused(merged.added))

    @staticmethod
    def read(path: Path) -> Spec:
        return Spec(read_merged(path), path.stem)

    @staticmethod
    def of_text(yaml: str, name: str = "spec") -> Spec:
        return Spec.of_tree(parse_yaml(Source(name, yaml)), name)

    @staticmethod
    def of_tree(tree: Node, name: str = "spec") -> Spec:
        return Spec(extended(as_spec(tree), Path(name)), name)

    def with_rules(self, sections: Mapping[str, Node]) -> Spec:
        """With more `constraints`, and perhaps another `minimize` or `maximize`."""
        keys = {key: Scalar(key, node.source, 0, 0) for key, node in sections.items()}
        more = self.tree._replace(entries=dict(sections), keys=keys)
        return Spec(with_rules(Merged(self.tree, [], self.files), more), self.title)

    @cached_property
    def model_references(self) -> set[str]:
        """The names that shape the model, other than through `board` and `given`."""
        statements = self.rules + [
            variable._replace(parts={k: v for k, v in variable.parts.items() if k != "given"})
            for variable in self.variables.values()
        ]
        found = {name for statement in statements for name in statement.references()}
        return self.with_definitions(
            found | (references(self.objective) if self.objective else set())
        )

    @cached_property
    def generated(self) -> dict[str, Parameter]:
        """The parameters that `generate` fills: those of its section, and those of givens."""
        givens = (variable.parts.get("given") for variable in self.variables.values())
        names = [s.sentence for s in self.generate if "require" not in s.parts]
        names += [tree.name for tree in givens if isinstance(tree, Name)]
        return {name: self.parameters[name] for name in names if name in self.parameters}

    def lent_names(self, statement: Statement) -> tuple[str, ...]:
        """A clue may use `luck`, a number drawn for each try, unless the spec has that name."""
        is_clue = statement.parts.keys() & {"clue", "choices"}
        return ("luck",) if is_clue and "luck" not in self.places else ()

    def reads(self, statement: Statement) -> set[str]:
        """The names that it uses, through definitions too."""
        if id(statement) not in self._reads:
            self._reads[id(statement)] = statement, self.with_definitions(statement.references())
        return self._reads[id(statement)][1]

    def with_definitions(self, names: set[str]) -> set[str]:
        """The names, and those that their definitions use."""
        waiting, found = list(names), set(names)
        while waiting:
            if definition := self.definitions.get(waiting.pop()):
                fresh = references(definition.body) - set(definition.arguments) - found
                found |= fresh
                waiting += fresh
        return found

    def _unknown_partners(self) -> Iterator[InputError]:
        yield from unknown_sources(self.parameters)
        for name in (name for p in self.parameters.values() for name in p.goes_with):
            if name.text not in self.parameters:
                mend = did_you_mean(name.text, self.parameters)
                yield InputError(f"the spec has no parameter `{name.text}`", name.place, mend)

    def _unused(self, added: list[Scalar]) -> Iterator[InputError]:
        if not added:
            return
        statements = [*self.variables.values(), *self.needs, *self.layers, *self.generate]
        trees = [*self.board.values(), *(case.holds for case in self.expectations if case.holds)]
        used = self.model_references | self.with_definitions(
            set().union(*(s.references() for s in statements), *map(references, trees))
        )
        used |= {column.among for p in self.parameters.values() for column in p.columns}
        for key in added:
            if key.text in used:
                continue
            # One that an earlier spec added and used may have lost its use since.
            mentions = re.findall(rf"\b{re.escape(key.text)}\b", key.source.text)
            if key.source is self.tree.source or len(mentions) == 1:
                mend = did_you_mean(key.text, self.parameters.keys() - {key.text})
                yield InputError(f"nothing uses the new parameter `{key.text}`", key.place, mend)

    def _optional(self, section: str, read: Callable[[Node], _T]) -> _T | None:
        node = self.tree.entries.get(section)
        try:
            return None if node is None or formulas.is_none(node) else read(node)
        except InputError as error:
            self._errors.append(error)
            return None

    def _each(self, section: str, read: Callable[[Scalar, Node], _T]) -> list[_T]:
        """Read every entry of a section, going on after a mistake so that all are reported."""
        found = []
        holder = self.tree.entries.get(section)
        for name, node in (
            self._optional(section, lambda n: entries(n, f"`{section}`")) or {}
        ).items():
            assert isinstance(holder, Entries)
            unnamed = name.startswith(UNNAMED)
            key = Scalar("", node.source, node.start, node.start) if unnamed else holder.keys[name]
            try:
                found.append(read(key, node))
            except InputError as error:
                quoted = section in ("constraints", "needs", "show")
                self._errors.append(error.at(key.place, key.text if quoted else ""))
                if len(self._errors) >= MOST_ERRORS or isinstance(error, LimitError):
                    raise_all(self._errors)
        return found

    def _names_with(self, more: Iterable[str]) -> Collection[str]:
        return ChainMap(self._names, dict.fromkeys(more))

    def _claim(self, name: str, key: Scalar) -> str:
        bare = name.removesuffix("()")
        if bare in RESERVED:
            raise InputError(
                f"`{bare}` is a word of the language", key.place, "choose another name"
            )
        if not re.fullmatch(NAME, bare):
            mend = "a name is letters, digits and `_`, as in `first_row`"
            raise InputError(f"`{bare}` cannot be a name", key.place, mend)
        if name in self.places:
            raise InputError(f"`{bare}` is already declared, at {self.places[name]}", key.place)
        self.places[name] = key.place
        return name

    def _parameter(self, key: Scalar, node: Node) -> Parameter:
        self._claim(key.text, key)
        return declare(key, node)

    def _links(self, node: Node) -> list[Form]:
        if len(self._errors) > len(self.mistakes):
            return []  # a parameter that could not be read would seem to be missing
        if not self.board:
            raise InputError("a spec with a `link` needs a `board`", node.place)
        return read_forms(node, self.parameters)

    def _definition(self, key: Scalar, node: Node) -> Definition:
        call = re.fullmatch(rf"({NAME})\s*\((\s*{NAME}\s*(?:,\s*{NAME}\s*)*)\)", key.text)
        arguments = tuple(re.findall(NAME, call[2])) if call else ()
        if len(set(arguments)) < len(arguments) or RESERVED.intersection(arguments):
            raise InputError("each argument needs a name of its own", key.place)
        name = self._claim(call[1] + "()" if call else key.text, key)
        return Definition(name, arguments, value_formula(node, self._names_with(arguments)))

    def _variable(self, key: Scalar, node: Node) -> Statement:
        name, settings = self._claim(key.text, key), entries(node, "a variable", KEYS["variable"])
        if len(settings.keys() & {"domain", "path", "partition"}) != 1:
            message = "a variable needs either a `domain` or a `path` or a `partition`"
            raise InputError(message, key.place, f"write `{name}: {{domain: 1..9}}`")
        if "helper" in settings and _expected("helper", settings["helper"]):
            self.helpers |= {name}
        if "partition" in settings:
            for other in sorted(settings.keys() & {"over", "given"}):
                mend = f"a rule can say `{name}[a] == {name}[b]`" * (other == "given")
                raise InputError(f"a partition takes no `{other}`", settings[other].place, mend)
            self._partitions.add(name)
            return Statement(name, key.place, (), {"partition": formula(settings["partition"])})
        loops = formulas.loops(settings["over"], self._names, True) if "over" in settings else ()
        names = self._names_with(name for loop in loops for name in loop.names)
        parts: dict[str, Syntax] = {
            k: formula(settings[k], names) for k in ("domain", "given") if k in settings
        }
        for tree in filter(None, [parts.get("domain"), *(loop.source for loop in loops)]):
            _refuse_bracketed_range(tree)
        if "path" in settings:
            if "given" in settings:
                raise InputError("a path takes no `given`", settings["given"].place, "write rules")
            path = entries(settings["path"], "a path", KEYS["path"])
            parts = {setting: formula(value, names) for setting, value in path.items()}
            parts["path"] = Constant(Spot.whole(key), True)
        return Statement(name, key.place, loops, parts)

    def _loops(self, settings: dict[str, Node]) -> tuple[Loop, ...]:
        loops = formulas.loops(settings["for"]) if "for" in settings else ()
        if "if" not in settings:
            return loops
        test = formula(settings["if"])
        *outer, last = loops or [Loop(("",), Constant(test.spot, (None,)))]
        return (*outer, last._replace(filters=(*last.filters, test)))

    def _constraint(self, key: Scalar, node: Node) -> list[Statement]:
        if not (isinstance(node, Entries) and "prefer" in node.entries):
            return self._rules(key, node)
        settings = entries(node, "a rule", KEYS["rule"])
        if "require" in settings:
            raise InputError("a rule takes `require` or `prefer`, not both", key.place)
        one = Constant(Spot.whole(node.keys["prefer"]), 1)
        weight, loops = (
            formula(settings["weight"]) if "weight" in settings else one,
            self._loops(settings),
        )
        return [
            Statement(
                key.text or tree.spot.text, key.place, loops, {"prefer": tree, "weight": weight}
            )
            for tree in map(formula, listed(settings["prefer"]))
        ]

    def _price_wishes(self) -> Iterator[InputError]:
        """Define `penalty`, which is the objective unless the spec has one."""
        for name in (name for name in (PENALTY, "sum()") if name in self.places):
            message = f"a spec with wishes cannot have a `{name}` of its own"
            yield InputError(message, self.places[name], "rename it")
            return
        self.definitions[PENALTY] = penalty((wish.loops, wish.parts) for wish in self.wishes)
        if self.objective is None:
            self.objective = Name(Spot.whole(Scalar.whole(self.tree.source.name, PENALTY)), PENALTY)
            self.maximise = False
        elif PENALTY not in self.with_definitions(references(self.objective)):
            ranks = f"[{'-' * self.maximise}{PENALTY}, {self.objective.spot.text}]"
            mend = f"rank them, as in `({ranks})`, or weigh them in one sum"
            yield self.objective.spot.error("the objective leaves the wishes' `penalty` out", mend)

    def _rules(self, key: Scalar, node: Node) -> list[Statement]:
        loops: tuple[Loop, ...] = ()
        if isinstance(node, Entries):
            settings = entries(node, "a rule", KEYS["rule"])
            for name in sorted(settings.keys() & {"prefer", "weight"}):
                message = (
                    "only a wish has a `weight`" if name == "weight" else "no wish stands here"
                )
                mend = "under `constraints`, `prefer` in place of `require` makes a wish"
                raise InputError(message, node.keys[name].place, mend)
            if "require" not in settings:
                raise InputError("this rule has no `require`", key.place, "add `require: ...`")
            loops, node = self._loops(settings), settings["require"]
        rules = []
        for tree in map(formula, listed(node)):
            sentence, inner = key.text or tree.spot.text, loops
            # Each turn of `all(... for ...)` is a rule of its own, which can be named and blamed.
            while isinstance(tree, Call) and tree.name == "all" and "all()" not in self.definitions:
                if len(tree.operands) != 1 or not isinstance(tree.operands[0], Comprehension):
                    break
                source = tree.operands[0].loops[0].source
                if self._partitions & references(source) and not _lists_regions(source):
                    break  # a turn for each cell that a region might hold would be the whole board
                inner, tree = inner + tree.operands[0].loops, tree.operands[0].item
            rules.append(Statement(sentence, key.place, inner, {"require": tree}))
        return rules

    def _generating(self, key: Scalar, node: Node) -> list[Statement]:
        """How a parameter's layout and clues are made, or a rule for the hidden solution."""
        parameter = self.parameters.get(key.text)
        own = KEYS["clues"].keys() - KEYS["rule"].keys()
        if not parameter and not (isinstance(node, Entries) and own & node.entries.keys()):
            return self._rules(key, node)
        if not parameter or parameter.type.kind not in ("grid", "map", "list"):
            message = f"`{key.text}` is not a parameter of type grid, map or list"
            raise InputError(
                message, key.place, did_you_mean(key.text, self.parameters.keys() - {key.text})
            )
        settings = entries(node, "a kind of clue", KEYS["clues"])
        _check_generating(parameter, settings, key.place)
        told = (key for key in settings if key not in ("for", "if"))
        parts = {key: value_formula(settings[key], self._names) for key in told}
        return [Statement(key.text, key.place, self._loops(settings), parts)]

    def _layer(self, key: Scalar, node: Node) -> Statement:
        if not isinstance(node, Entries):
            return Statement(key.text, key.place, (), {"value": value_formula(node, self._names)})
        settings = entries(node, "a layer", KEYS["layer"])
        drawn = (key for key in settings if key not in ("for", "if"))
        parts = {key: value_formula(settings[key], self._names) for key in drawn}
        if parts.keys() == {"text"} and "for" in settings:  # a panel, with a line for each turn
            return Statement(key.text, key.place, self._loops(settings), {"value": parts["text"]})
        if "shapes" in parts:
            if len(settings) > 1:
                mend = "give it a layer of its own, with one list of all the shapes"
                raise InputError("`shapes` goes with no other key", key.place, mend)
            return Statement(key.text, key.place, (), parts)
        if parts.keys() & {"start", "length", "lane"}:
            for name in (n for n in parts if n not in ("start", "length", "lane", "text", "fill")):
                mend = "a bar takes `start`, `length`, `lane`, `text` and `fill`"
                raise InputError(f"`{name}` does not go with a bar", node.keys[name].place, mend)
            if not parts.keys() >= {"start", "length"}:
                raise InputError("a bar needs both `start` and `length`", key.place)
            return Statement(key.text, key.place, self._loops(settings), parts)
        placed, at = [kind for kind in KINDS if kind != "line"], "at" in parts
        if ("line" in parts) == at or parts.keys().isdisjoint(placed) == at:
            kinds = f"`{'`, `'.join(placed[:-1])}` or `{placed[-1]}`"
            raise InputError(f"a layer takes `at` with {kinds}; or `line`; or `start`", key.place)
        for setting in parts:
            owners = [name for name, kind in KINDS.items() if setting in kind.settings]
            if owners and parts.keys().isdisjoint(owners):
                raise InputError(f"`{setting}` goes with `{owners[0]}`", node.keys[setting].place)
        return Statement(key.text, key.place, self._loops(settings), parts)


def _check_generating(parameter: Parameter, keys: Collection[str], place: Place) -> None:
    def some(names: str) -> list[str]:
        return [name for name in names.split() if name in keys]

    told, cut, marks = some("clue choices"), some("sizes regions rectangles"), some("mark blank")
    others = [key for key in keys if key not in cut]
    for clash in (told, marks, cut[:1] + others[:1]):
        if len(clash) > 1:
            raise InputError(f"`{clash[0]}` and `{clash[1]}` do not go together", place)
    for key in [*cut, *some("aside")] if parameter.type.kind != "grid" else ():
        raise InputError(f"`{key}` is for a parameter of type grid", place)
    if "choices" in keys and parameter.type.kind == "list":
        raise InputError("`choices` is for a grid or a map", place, "write `clue`")
    if cut == ["rectangles"]:
        raise InputError("`rectangles` needs `sizes`", place, "add `sizes: 2..9`")
    if "aside" in keys and not marks:
        raise InputError("`aside` needs a mark for its cells", place, "add `mark: x` or `blank: x`")
    if not cut and (some("for if clue choices") or "aside" not in keys):
        if not (told and "for" in keys):
            mend = "write `for: c in cells`, and under it `clue:` with what stands in c"
            raise InputError("a kind of clue needs both `for` and `clue`", place, mend)


def _lists_regions(tree: Syntax) -> bool:
    return isinstance(tree, Call) and tree.name == "regions"


def _refuse_bracketed_range(tree: Syntax) -> None:
    """`[1..9]` is a list with one member, which would be solved in silence as another puzzle."""
    if not isinstance(tree, ListOf):
        return
    spans = [m for m in tree.operands if isinstance(m, Operation) and m.operators == ("..",)]
    if spans and (len(tree.operands) == 1 or any(isinstance(m, Constant) for m in tree.operands)):
        span = spans[0].spot
        mend = f"write `{span.text}` without `[ ]`; to add more, `({span.text}) + [...]`"
        raise span.error("a range is a list already", mend)


def _board(node: Node) -> dict[str, Syntax]:
    if isinstance(node, Scalar):
        return {"grid": formula(node)}
    sides = entries(node, "`board`", KEYS["board"])
    if len(sides) < 2:
        raise InputError("`board` needs both `rows` and `columns`", node.place)
    return {side: formula(size) for side, size in sides.items()}


def _style(node: Node) -> str:
    if (style := text(node, "`style`")) not in STYLES:
        mend = did_you_mean(style, STYLES) or f"choose from {', '.join(STYLES)}"
        raise InputError(f"there is no style called `{style}`", node.place, mend)
    return style


def _search(node: Node) -> dict[str, object]:
    settings = {}
    for key, value in entries(node, "`search`", SPEC_SETTINGS).items():
        try:
            settings[key.replace("-", "_")] = read_setting(key, text(value, f"`{key}`"))
        except InputError as error:
            raise error.at(value.place) from None
    return settings


def _expectations(node: Node) -> list[Expectation]:
    cases = []
    for case in listed(node):
        settings = entries(case, "a case of `expect`", KEYS["case"])
        answers: dict[str, Worth] = {}
        for key in ("count", "best", "solvable", "unique", "slow"):
            if key in settings:
                answers[key] = _expected(key, settings[key])
        slow, arguments = bool(answers.pop("slow", False)), settings.get("with")
        if not answers and "holds" not in settings:
            mend = "add `count`, `best`, `solvable`, `unique` or `holds`"
            raise InputError("this case expects nothing", case.place, mend)
        if arguments is not None and not isinstance(arguments, Entries):
            raise InputError("`with` must be a map", arguments.place, "write `with: {n: 5}`")
        holds = formula(settings["holds"]) if "holds" in settings else None
        cases.append(Expectation(case.place, arguments, answers, holds, slow))
    return cases


def _expected(key: str, node: Node) -> Worth:
    if key == "best" and isinstance(node, Items):
        return Ranks(n for item in node.items if not isinstance(n := _expected(key, item), Ranks))
    typed = text(node, f"`{key}`")
    if key not in ("count", "best"):
        if typed not in ("true", "false"):
            raise InputError(f"`{key}` must be `true` or `false`", node.place)
        return typed == "true"
    if re.fullmatch("-?[0-9]{1,30}", typed):  # a count may pass the limit on numbers
        return int(typed)
    if key == "count" or (number := read_number(typed[:40])) is None:
        wanted = "a whole number" if key == "count" else "a number"
        raise InputError(f"`{key}` must be {wanted}, without commas", node.place)
    return number
