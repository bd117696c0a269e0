"""The many small searches behind one explanation, hint or new puzzle."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property

from ..model import build
from ..model.domain import Domain
from ..model.errors import OutOfTime, Place
from ..model.expressions import Var
from ..model.model import Assignment, Given, Model, Origin, Rule, value_in
from ..model.numbers import Worth
from ..model.options import Options
from ..model.paths import Path
from ..model.solver import Clock, Run
from ..model.values import spell
from ..solving.outcome import Outcome
from ..solving.session import Session
from ..spec.compile.instance import Instance
from ..spec.syntax.tree import references
from .canvas import Canvas
from .facts import Fact, clues_of
from .wording import Wording

_ASSUMED = Origin("assumed")


class Inquiry:
    """`model` has one rule for each sentence and turn of its loop: what an author would call one.

    A search that is stopped raises, so that the caller's `ending` keeps its best so far.
    """

    def __init__(
        self,
        source: Instance | Model,
        options: Options,
        clock: Clock,
        on_progress: Callable[[Run], None] | None = None,
    ) -> None:
        self.instance = source if isinstance(source, Instance) else None
        self.model = by_sentence(source.model if isinstance(source, Instance) else source)
        self.stated = self.model  # before `survey` adds to it
        self.options, self.clock, self._on_progress = options, clock, on_progress
        self.clues = clues_of(self.model)
        self.outcome = Outcome("backtrack" if options.solver == "auto" else options.solver)
        self._session: Session | None = None

    @cached_property
    def canvas(self) -> Canvas:
        return Canvas(self.instance, self.model)

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.instance, self.model)

    def reads_data(self, rule: Rule) -> bool:
        """Whether its loop runs over an instance's data, so that each turn is like a clue."""
        return rule.origin.place in self._data_rules

    @cached_property
    def _data_rules(self) -> set[Place]:
        if not self.instance:
            return set()
        spec, kinds = self.instance.spec, ("grid", "graph", "cells", "list", "map", "table")
        data = {name for name, parameter in spec.parameters.items() if parameter.type.kind in kinds}
        loops = {rule.place: rule.loops[0] for rule in spec.rules if len(rule.loops) == 1}
        return {
            place
            for place, (_, source, filters) in loops.items()
            if any(spec.with_definitions(references(tree)) & data for tree in (source, *filters))
        }

    @contextmanager
    def ending(self) -> Iterator[None]:
        with self.outcome.ending():
            yield
        self.outcome.stats["seconds"] = round(self.clock.elapsed, 6)

    def solve(
        self,
        model: Model,
        limit: int = 1,
        blames: bool = False,
        within: Mapping[int, Domain] | None = None,
    ) -> Outcome:
        self.clock.check()
        session = self._session
        if not session or _shape(session.model) != _shape(model):
            session = self._session = Session(model, self.options, self._on_progress)
        outcome = session.solve(self.clock, limit, model, within, blames)
        self.outcome.absorb(outcome)
        if outcome.interrupted:
            raise KeyboardInterrupt
        if outcome.timed_out:
            raise OutOfTime("the time limit passed")
        return outcome

    def find(
        self,
        rules: Iterable[Rule],
        facts: Iterable[Fact],
        limit: int = 1,
        model: Model | None = None,
    ) -> list[Assignment]:
        """Solutions of some rules and facts, whatever the objective."""
        return self.solve(
            self.having(rules, facts, model)._replace(objective=None), limit
        ).assignments

    def blame(
        self, rules: Iterable[Rule], facts: Sequence[Fact], model: Model | None = None
    ) -> list[Fact] | None:
        """Facts among these that the rules do not allow together; None if they allow all."""
        marks = {f.term.index: f for f in facts if f.left and isinstance(f.term, Var)}
        pencilled = set(marks.values())
        plain = [fact for fact in facts if fact not in pencilled]
        model = self.having(rules, plain, model)._replace(objective=None)
        outcome = self.solve(model, 1, True, {x: fact.values for x, fact in marks.items()})
        if outcome.count or outcome.core is None:
            return None if outcome.count else list(facts)
        givens = [*(fact for fact in plain if isinstance(fact.term, Var)), *marks.values()]
        spare = set(givens).difference(givens[place] for place in outcome.core)
        return [fact for fact in facts if fact not in spare]

    def having(
        self, rules: Iterable[Rule], facts: Iterable[Fact], model: Model | None = None
    ) -> Model:
        rules, givens = list(rules), []
        for fact in facts:
            if isinstance(fact.term, Var) and not fact.left:
                givens.append(Given(fact.term, fact.value, _ASSUMED))
            else:
                rules.append(Rule(fact.condition, _ASSUMED))
        return (model or self.model)._replace(rules=tuple(rules), givens=tuple(givens))

    def survey(self) -> list[Assignment]:
        """Two solutions, if there are so many. From here on, being best is one more rule.
        What has been concluded already is not searched for again."""
        if self.outcome.count or self.outcome.complete:
            return self.outcome.assignments
        found = self.solve(self.model, 2)
        self.conclude(found.assignments, found.complete)
        self.outcome.best, self.outcome.bound = found.best, found.bound
        self.model = at_best(self.model, found.best)
        return found.assignments

    def is_only(self, model: Model, solution: Assignment, of: Model | None = None) -> bool:
        """Whether a model's one solution is this one `of` another, in the variables they share."""
        found, of = self.solve(model, 2).assignments, of or self.model
        if len(found) != 1:
            return False
        if model.variables is of.variables and model.paths is of.paths:
            return model.key(found[0]) == model.key(solution)
        wanted = {(x.name, x.key): value_in(x, solution) for x in _declared(of)}
        values = (((x.name, x.key), value_in(x, found[0])) for x in _declared(model))
        return all(wanted.get(name, value) == value for name, value in values)

    def conclude(self, solutions: Sequence[Assignment], complete: bool) -> None:
        outcome = self.outcome
        outcome.assignments, outcome.count = list(solutions), len(solutions)
        outcome.complete = complete


def at_best(model: Model, best: Worth | None) -> Model:
    """With the objective's best value as one more rule."""
    if not model.objective or best is None:
        return model
    objective, origin = model.objective, model.objective.origin
    origin = origin._replace(sentence=f"{origin} is the best possible, {best}")
    return model.with_rules(Rule(build.equal(objective.term, objective.level(best)), origin))


def _declared(model: Model) -> list[Var | Path]:
    every: list[Var | Path] = [*model.variables, *model.paths]
    return [x for x in every if x.name not in model.helpers]


def _shape(model: Model) -> object:
    return model.rules, model.variables, model.paths, model.objective


def by_sentence(model: Model) -> Model:
    """Join the rules that an author could not tell apart: the members of one `require`."""
    groups: dict[object, list[Rule]] = {}
    for rule in model.rules:
        sentence, place, loop = rule.origin
        groups.setdefault((sentence, place, spell(loop)), []).append(rule)
    if len(groups) == len(model.rules):
        return model
    rules = (
        Rule(build.all_of(r.condition for r in alike), alike[0].origin) for alike in groups.values()
    )
    return model._replace(rules=tuple(rules))
