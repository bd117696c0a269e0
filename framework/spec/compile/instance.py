"""A spec with values for its parameters, compiled to a `Model`."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from ...formats.arguments import from_argument
from ...formats.cells import on_board
from ...formats.document import Entries
from ...formats.types import Parameter, Table
from ...formats.yaml.values import from_node
from ...model import build, limits
from ...model.domain import Domain
from ...model.errors import InputError, LimitError, OutOfTime, Place, did_you_mean, raise_all
from ...model.expressions import Expr, Term, Var
from ...model.marks import LAYER_WORDS
from ...model.model import (
    Array,
    Assignment,
    Declared,
    Given,
    Model,
    Objective,
    Origin,
    Partition,
    Rule,
    value_in,
)
from ...model.paths import Path
from ...model.solver import Clock
from ...model.values import Board, Grid, Value, is_number, spell
from ...model.verify import Evaluation
from ..reading.spec import MOST_ERRORS, Spec, Statement
from ..symbolic.choices import guarded, number
from ..symbolic.kinds import Choice, SolvedPath, describe
from ..symbolic.ratios import ranked
from ..symbolic.scope import Scope
from ..symbolic.wanted import whole
from ..syntax.tree import Comprehension, ListOf, Name, Syntax, references, size
from .evaluator import Evaluator
from .variables import Declarations, givens
from .words import declared_words, words_like_cells


def parameter_named(spec: Spec, name: str, place: Place | None = None) -> Parameter:
    if name not in spec.parameters:
        known = f"it has {', '.join(spec.parameters)}" if spec.parameters else "it has none"
        mend = did_you_mean(name, spec.parameters) or known
        raise InputError(f"the spec has no parameter `{name}`", place, mend)
    return spec.parameters[name]


def read_arguments(spec: Spec, arguments: Mapping[str, object] | Entries) -> dict[str, Value]:
    """Parameters' values, from `-p` options, from Python, or from a map in a YAML file."""
    if isinstance(arguments, Entries):
        return {
            name: from_node(parameter_named(spec, name, arguments.keys[name].place), node)
            for name, node in arguments.entries.items()
        }
    return {name: from_argument(parameter_named(spec, name), v) for name, v in arguments.items()}


def _check_depth(model: Model) -> None:
    """Lowering and the verifier go down a term by recursion."""
    tops = [(rule.condition, rule.origin) for rule in model.rules]
    tops += [(model.objective.term, model.objective.origin)] if model.objective else []
    if not _too_deep(term for term, _ in tops):
        return
    while len(tops) > 1:
        half = tops[: len(tops) // 2]
        tops = half if _too_deep(term for term, _ in half) else tops[len(half) :]
    message = f"with its definitions, this is nested deeper than the limit of {limits.DEPTH}"
    raise LimitError(message, tops[0][1].place, "give a part of it a variable", tops[0][1].sentence)


def _too_deep(terms: Iterable[Term]) -> bool:
    for _ in range(limits.DEPTH + 1):
        terms = {arg for term in terms if isinstance(term, Expr) for arg in term.args}
        if not terms:
            return False
    return True


def _opened(variable: Var, meaning: Value) -> Value:
    """With a second value if it has one only, or a test of it would fold to a constant."""
    if variable.values.size != 1:
        return meaning
    other = Domain.of([variable.low - 1 if variable.low > 0 else variable.low + 1])
    wider = Var(variable.index, variable.values | other, variable.name, variable.key)
    return Choice(wider, meaning.labels) if type(meaning) is Choice else wider


class Instance:
    """`arguments` holds the parameters that differ from their defaults, as values.

    `doubts` lists the rules that compile but are surely not what their author meant.
    """

    def __init__(self, spec: Spec, arguments: Mapping[str, Value], clock: Clock | None = None):
        self.spec, self.arguments = spec, dict(arguments)
        self.doubts: list[InputError] = []
        self._errors: list[InputError] = []
        try:
            self._read_parameters(clock or Clock())
            with self.scope.running():
                self._check_needs()
                self._compile()
            raise_all(self._errors)
        except InputError as error:
            self._blame_data(error)
            found = [*spec.mistakes, *getattr(error, "errors", [error])]
            raise_all(sorted(found, key=lambda each: each.place or Place("")))
        except OutOfTime:
            raise_all(spec.mistakes)
            raise
        raise_all(spec.mistakes)
        self.doubts += self.scope.doubts.values()
        self.scope.clock = Clock()

    def _compile(self) -> None:
        spec = self.spec
        declarations = Declarations(self.evaluator)
        for variable in sorted(spec.variables.values(), key=lambda v: v.sentence in spec.helpers):
            with self._collecting(variable.place):
                declarations.declare(variable)
        raise_all(self._errors)
        self._meanings = {n: declarations.meaning(e) for n, e in declarations.declared.items()}
        self.scope.values.update(self._meanings)
        self._written = declarations.written
        rules = tuple(rule for statement in spec.rules for rule in self._rules(statement))
        for wish in spec.wishes:  # so that a mistake in one is told with its sentence
            with self._collecting(wish.place, wish.sentence):
                self._check_weights(wish)
        objective, needs_value = (None, ()) if self._errors and spec.wishes else self._objective()
        self.model = Model(
            tuple(declarations.variables),
            rules + needs_value,
            {name: declarations.declared[name] for name in spec.variables},
            tuple(declarations.paths),
            self._givens(declarations.declared),
            objective,
            self.scope.board,
            spec.title,
            spec.helpers,
        )
        self._check_names()
        _check_depth(self.model)

    def with_arguments(
        self, arguments: Mapping[str, Value], clock: Clock | None = None
    ) -> Instance:
        """Another instance. Where only the clues differ, it shares this one's compiled rules."""
        changed = {
            name
            for name in self.arguments.keys() | arguments.keys()
            if name not in arguments or self.arguments.get(name) is not arguments[name]
        }
        if changed & self.spec.model_references:
            return Instance(self.spec, arguments, clock)
        other = copy.copy(self)
        other.arguments, other._errors = dict(arguments), []
        other._read_parameters(Clock())
        if other.scope.board != self.scope.board:
            return Instance(self.spec, arguments, clock)
        other._check_needs()
        for listed in self._written:
            other.scope.order.note(listed)
        other.scope.values.update(self._meanings)
        other.model = self.model._replace(givens=other._givens(self.model.declared))
        for error in other._errors:
            other._blame_data(error)
        raise_all(other._errors)
        return other

    def _blame_data(self, error: InputError) -> None:
        from .strays import blame_dashes

        blame_dashes(error, self.spec, getattr(self, "values", self.arguments))

    def term(self, tree: Syntax) -> Value:
        """An expression over the model's variables."""
        return self.evaluator.value(tree)

    def rules_of(self, statement: Statement) -> list[Rule]:
        """A rule that is not one of the model's, for each turn of its loops."""
        try:
            return self._instances(statement)
        except InputError as error:
            raise error.at(statement.place, statement.sentence) from None

    def knowing(self, known: Assignment | Mapping[int, Domain]) -> Evaluator:
        """An evaluator for which a variable is its value, in a solution or where its domain, by
        its index, has only one. One that is given no value stays open, even if it has only one."""
        measure = Evaluation(known).of if isinstance(known, Assignment) else None

        def fixed(entry: Declared, meaning: Value) -> Value:
            if isinstance(entry, Partition):
                if not isinstance(known, Assignment):
                    return meaning
                owners: dict[Value, Value] = {p: one for one in entry.regions(known) for p in one}
                return Array(entry.name, {place: owners[place] for place in entry.pieces.places})
            if isinstance(entry, Array):
                inner = {k: fixed(v, meaning.entries[k]) for k, v in entry.entries.items()}
                return Array(entry.name, inner, entry.arity)
            if isinstance(known, Assignment):
                value = value_in(entry, known)
                return (
                    SolvedPath(entry, value, measure) if measure and type(entry) is Path else value
                )
            if isinstance(entry, Var) and (left := known.get(entry.index, entry.values)).size == 1:
                return entry.label(left.low)
            return _opened(entry, meaning) if isinstance(entry, Var) and not left else meaning

        declared = self.model.declared.items()
        values = self.values | {name: fixed(e, self._meanings[name]) for name, e in declared}
        old = self.scope
        scope = Scope(values, (), old.definitions, old.words, old.board, Clock(), True)
        scope.order = old.order
        return Evaluator(scope)

    def broken(self, solution: Assignment) -> list[tuple[Origin, Value]]:
        """The wishes that it does not meet, each with its weight."""
        found, evaluator = [], self.knowing(solution) if self.spec.wishes else self.evaluator
        for wish in self.spec.wishes:
            turns, names = evaluator.loops(wish.loops)
            holds = evaluator.condition(wish.parts["prefer"], names)
            weight, frame = evaluator.compile(wish.parts["weight"], names), dict[int, Value]()
            for _ in turns(frame, True):
                if not holds(frame):
                    loop = tuple((name, frame[slot]) for slot, name in enumerate(names) if name)
                    found.append((Origin(wish.sentence, wish.place, loop), weight(frame)))
        return found

    def _read_parameters(self, clock: Clock) -> None:
        spec, values = self.spec, dict(self.arguments)
        for name, parameter in spec.parameters.items():
            if name not in values:
                with self._collecting(parameter.place):
                    default = parameter.default
                    values[name] = None if default is None else from_node(parameter, default)
        raise_all(self._errors)
        for name in [name for name, value in values.items() if type(value) is Table]:
            from ...formats.tables.links import linked

            values[name] = linked(spec.parameters[name], spec.parameters, values)
        words = declared_words(spec, values, spec.parameters.keys() - self.arguments.keys())
        scope = Scope(values, spec.variables, spec.definitions, words, None, clock)
        board = None
        if spec.board:
            with scope.running(), self._collecting(next(iter(spec.board.values())).spot.place):
                board = self._board(scope)
            raise_all(self._errors)
            words |= words_like_cells(spec, board)
        self.values = {
            name: on_board(values[name], board, p) for name, p in spec.parameters.items()
        }
        self.scope = Scope(dict(self.values), spec.variables, spec.definitions, words, board, clock)
        self.evaluator = Evaluator(self.scope)
        for name, parameter in spec.parameters.items():
            for one in (parameter, *(column.bounds for column in parameter.columns)):
                self.scope.order.note(one.options)
            self.scope.order.note(values[name] if type(values[name]) in (tuple, dict) else ())

    def _board(self, scope: Scope) -> Board | None:
        sides = []
        for key, tree in self.spec.board.items():
            value = Evaluator(scope).value(tree)
            if key == "grid" and type(value) is Grid:
                return value.board
            if value is None and isinstance(tree, Name):
                mend = f"give it a `default` or a data file (in a terminal, `-p {tree.name}=...`)"
                raise tree.spot.error(f"the board needs `{tree.name}`, which has no value", mend)
            if key == "grid":
                mend = "write `board: {rows: R, columns: C}`, or declare it with `type: grid`"
                raise tree.spot.error(f"`board` takes a grid, not {describe(value)}", mend)
            try:
                sides.append((key, whole(value, "the board's size")))
            except InputError as error:
                raise error.at(tree.spot.place) from None
            if sides[-1][1] < 1:
                raise tree.spot.error(f"a board cannot have {sides[-1][1]} {key}")
        board = Board(**dict(sides)) if sides else None
        if board and board.rows * board.columns > limits.CELLS:
            message = f"the board has more cells than the limit of {limits.CELLS:,}"
            raise LimitError(message, self.spec.board["rows"].spot.place)
        return board

    @contextmanager
    def _collecting(self, place: Place, sentence: str = "") -> Iterator[None]:
        """Go on after a mistake, so that one run reports them all; but stop at a limit."""
        try:
            yield
        except RecursionError:
            message = (
                f"with its definitions, this is nested deeper than the limit of {limits.DEPTH}"
            )
            raise LimitError(message, place, sentence=sentence) from None
        except LimitError as error:
            raise error.at(place, sentence) from None
        except InputError as error:
            self._errors.append(error.at(place, sentence))
            if len(self._errors) >= MOST_ERRORS:
                raise_all(self._errors)

    def _instances(self, statement: Statement) -> list[Rule]:
        rules = []
        cost, mark = 2 + size(statement.parts["require"]), self.evaluator.mark()
        turns, names = self.evaluator.loops(statement.loops, (), cost, may_repeat=True)
        require = self.evaluator.condition(statement.parts["require"], names)
        named = [(slot, name) for slot, name in enumerate(names) if name]
        frame: dict[int, Value] = {}
        for guard in turns(frame, True):
            loop = tuple([(name, frame[slot]) for slot, name in named])
            try:
                holds = require(frame) if guard is True else build.implies(guard, require(frame))
            except InputError as error:
                values = ", ".join(f"{name} = {describe(value)}" for name, value in loop)
                where = f"(where {values})" if values and not isinstance(error, LimitError) else ""
                error.mend = "\n".join(filter(None, [error.mend, where]))
                raise
            rules.append(Rule(holds, Origin(statement.sentence, statement.place, loop)))
        if (need := self.evaluator.need_since(mark)) is not True:
            rules.append(Rule(need, Origin(statement.sentence, statement.place)))
        return rules

    def _rules(self, statement: Statement) -> list[Rule]:
        with self._collecting(statement.place, statement.sentence):
            rules = self._instances(statement)
            never = next((rule for rule in rules if rule.condition is False), None)
            # A loop over a parameter that is empty is no mistake in the rule.
            source = statement.loops[0].source if statement.loops else None
            optional = isinstance(source, Name) and self.values.get(source.name) in ((), {})
            optional = optional or (not rules and self._loops_over_table(statement))
            if never or not (rules or optional):
                message = f'"{never.origin}" can never hold' if never else "this rule is empty"
                mend = "" if never else "its loop has no members, or its `if` is never true"
                doubt = InputError(
                    message, statement.place, mend, "" if never else statement.sentence
                )
                self.doubts.append(doubt)
            elif rules and all(rule.condition is True for rule in rules):
                used = self.spec.with_definitions(references(statement.parts["require"]))
                if used & self.spec.variables.keys() and not used & self.spec.parameters.keys():
                    mend = "does it compare a variable with a value that it cannot take?"
                    message = "this rule always holds"
                    self.doubts.append(
                        InputError(message, statement.place, mend, statement.sentence)
                    )
            return [rule for rule in rules if rule.condition is not True]
        return []

    def _loops_over_table(self, statement: Statement) -> bool:
        trees = (tree for loop in statement.loops for tree in (loop.source, *loop.filters))
        names = self.spec.with_definitions({name for tree in trees for name in references(tree)})
        return any(p.columns for name, p in self.spec.parameters.items() if name in names)

    def _check_weights(self, wish: Statement) -> None:
        tree = wish.parts["weight"]
        self.evaluator.condition(wish.parts["prefer"], self.evaluator.loops(wish.loops)[1])
        each = (
            Comprehension(tree.spot, tree, wish.loops) if wish.loops else ListOf(tree.spot, (tree,))
        )
        weights = guarded(self.evaluator.value(each))
        raise_all(self.spec.unpriced if weights else ())
        for weight, _ in weights:
            try:
                if is_number(number(weight)) and weight < 0:
                    raise InputError(f"a wish cannot weigh {weight}", mend="wish for the opposite")
            except InputError as error:
                raise error.at(tree.spot.place) from None

    def _check_needs(self) -> None:
        for statement in self.spec.needs:
            with self._collecting(statement.place, statement.sentence):
                unmet = [rule.origin for rule in self._instances(statement) if not rule.condition]
                if unmet:
                    values = ", ".join(f"{name} = {spell(value)}" for name, value in unmet[0].loop)
                    message = f"the data does not meet this need: {statement.sentence}"
                    raise_all([InputError(message, statement.place, values and f"see {values}")])
            if self._errors:
                self._errors[0].sentence = ""
                raise_all(self._errors)

    def _objective(self) -> tuple[Objective | None, tuple[Rule, ...]]:
        tree = self.spec.objective
        if tree is not None:
            origin = Origin(tree.spot.text, tree.spot.place)
            with self._collecting(tree.spot.place):
                value = self.evaluator.value(tree)
                is_ranked = isinstance(tree, ListOf) and bool(tree.operands)
                scaled = [ranked([number(one)]) for one in (value if is_ranked else [value])]
                terms, defined = build.settle(one.terms[0] for one in scaled)
                ranks = [
                    Objective(term, self.spec.maximise, origin, one.unit, one.finest)
                    for term, one in zip(terms, scaled, strict=True)
                ]
                needed = Rule(defined, origin._replace(sentence=f"{origin} has a value"))
                objective = Objective.ranking(ranks) if is_ranked else ranks[0]
                return objective, () if defined is True else (needed,)
        return None, ()

    def _givens(self, declared: Mapping[str, Declared]) -> tuple[Given, ...]:
        found: list[Given] = []
        for name, variable in self.spec.variables.items():
            if "given" in variable.parts:
                tree = variable.parts["given"]
                with self._collecting(variable.place):
                    for used in self.spec.with_definitions(references(tree)) & declared.keys():
                        raise tree.spot.error(f"`given` cannot depend on the variable `{used}`")
                    found += givens(self.evaluator, tree, declared[name])
        return tuple(found)

    def _check_names(self) -> None:
        """Resolve the names of what is evaluated only later, or never."""
        for definition in (d for d in self.spec.definitions.values() if d.name in self.spec.places):
            with self._collecting(definition.body.spot.place):
                self.evaluator.compile(definition.body, definition.arguments)
        for layer in [*self.spec.layers, *self.spec.generate]:
            with self._collecting(layer.place, layer.sentence):
                names = self.evaluator.loops(layer.loops)[1] + self.spec.lent_names(layer)
                for key, tree in layer.parts.items():
                    self.evaluator.word(tree, names, LAYER_WORDS.get(key, ()))
