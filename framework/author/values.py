"""The values that an expression takes over all solutions."""

from __future__ import annotations

from contextlib import suppress

from ..model.errors import InputError
from ..model.model import Assignment, Origin, Rule
from ..model.paths import Path
from ..model.solver import Clock
from ..model.values import Value
from ..solving.outcome import Outcome
from ..solving.session import Session
from ..spec.comparing import lacks
from ..spec.document import Scalar
from ..spec.instance import Instance
from ..spec.parser import parse_expression
from ..spec.symbolic import frozen, is_list, members
from .inquiry import at_best


def values_of(
    instance: Instance, expression: str, session: Session, clock: Clock
) -> tuple[Outcome, list[Value]]:
    """Solve again and again, each time for a value not yet seen. The outcome counts one solution
    for each value, so it is never `complete` unless there is none."""
    outcome, values = _values(instance, expression, session, clock)
    outcome.stats["seconds"] = round(clock.elapsed, 6)  # most of it lies between the searches
    return outcome, values


def _values(
    instance: Instance, expression: str, session: Session, clock: Clock
) -> tuple[Outcome, list[Value]]:
    tree = parse_expression(Scalar.whole("--of", expression))
    value, model = instance.term(tree), instance.model
    value = tuple(members(value)) if is_list(value) and type(value) is not range else value
    if type(value) is Path or (type(value) is tuple and Path in map(type, value)):
        raise InputError(
            "a path has too many values", mend="ask for its `first`, `last` or `length`"
        )
    total = Outcome("backtrack")
    if model.objective:
        total = session.solve(clock, model=model)
        if total.best is None or total.stopped:
            return total, []
        model = at_best(model, total.best)._replace(objective=None)
    found: dict[Value, Assignment] = {}
    with total.ending():
        while not total.stopped:
            unseen = Rule(lacks(tuple(found), value), Origin("the value is a new one"))
            narrower = Session(model.with_rules(unseen), session.options, session.on_progress)
            total.absorb(outcome := narrower.solve(clock))
            if not outcome.assignments:
                break
            (solution,) = outcome.assignments
            found[frozen(instance.solved(solution).value(tree))] = solution
    values = list(found)
    with suppress(TypeError):  # values of several kinds stay in the order found
        values = sorted(values, key=lambda one: (one is None, one))
    total.assignments, total.count = [found[one] for one in values], len(values)
    if not values and not total.stopped:  # perhaps the expression never has a value
        return session.solve(clock, model=instance.model), []
    return total, values
