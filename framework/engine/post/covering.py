"""Finds covering problems in a lowered model: clauses under a bound on a count, or exact cover."""

from __future__ import annotations

from typing import NamedTuple

from ...model.domain import BOOLEAN, TRUE
from ...model.flat import Clause, Constraint, Count, Flat, Sum
from ..loader import is_interval

_LARGEST = 4_000_000  # variables x clauses; each run of the propagator reads that many bits


class Covering(NamedTuple):
    chosen: list[int]  # the 0/1 variables
    bound: int  # the position of the constraint that counts them
    clauses: list[int]  # the positions of the clauses that ask for some of them


def counted(constraint: Constraint, flat: Flat) -> tuple[list[int], int] | None:
    """For a sum that says `total == a + b + ...` of 0/1 variables: those, and `total`."""
    if not isinstance(constraint, Sum) or (constraint.relation, constraint.bound) != ("==", 0):
        return None
    for sign in (1, -1):
        if len(constraint.vars) - 1 == constraint.coefficients.count(sign) > 2:
            pairs = list(zip(constraint.coefficients, constraint.vars, strict=True))
            terms = [x for coefficient, x in pairs if coefficient == sign]
            totals = [x for coefficient, x in pairs if coefficient == -sign]
            if totals and all(flat.domains[x] == BOOLEAN for x in terms):
                return terms, totals[0]
    return None


def find_covering(flat: Flat) -> Covering | None:
    candidates = [
        (chosen, position)
        for position, constraint in enumerate(flat.constraints)
        if type(constraint) is not Clause and (chosen := _bounded(constraint, flat))
    ]
    if not candidates:
        return None
    chosen, bound = max(candidates, key=lambda candidate: len(candidate[0]))
    members = set(chosen)
    clauses, mentioned = [], set()
    for position, clause in enumerate(flat.constraints):
        if type(clause) is Clause and clause.literals and clause.literals[0].var in members:
            xs = [x for x, values in clause.literals if x in members and values == TRUE]
            if len(xs) == len(clause.literals):
                clauses.append(position)
                mentioned.update(xs)
    fits = len(members) == len(chosen) and len(chosen) * len(clauses) <= _LARGEST
    if fits and len(clauses) > 1 and 2 * len(mentioned) > len(chosen):
        return Covering(chosen, bound, clauses)
    return None


def _bounded(constraint: Constraint, flat: Flat) -> list[int]:
    """The declared 0/1 variables of which the constraint allows only so many to be 1."""
    chosen = []
    if isinstance(constraint, Count) and constraint.high < len(constraint.literals):
        if all(values == TRUE and flat.domains[x] == BOOLEAN for x, values in constraint.literals):
            chosen = [x for x, _ in constraint.literals]
    elif parts := counted(constraint, flat):
        chosen = parts[0]
    unconditional = isinstance(constraint, Count | Sum) and not constraint.when
    return chosen if unconditional and all(x < flat.declared for x in chosen) else []


def find_slots(flat: Flat) -> list[int]:
    """The positions of the constraints that make an exact cover: "at most one of these variables
    is in its set", where some domains are too wide for literals on them to be cheap."""

    def fits(x: int) -> bool:
        return x < flat.declared and flat.domains[x].width > 2 and not is_interval(flat.domains[x])

    slots = {
        position: c
        for position, c in enumerate(flat.constraints)
        if isinstance(c, Count) and c.high == 1 and not c.when
        if len({x for x, _ in c.literals}) == len(c.literals)
        if all(fits(x) for x, _ in c.literals)
    }
    literals = [literal for slot in slots.values() for literal in slot.literals]
    wide = any(flat.domains[x].width > 64 for x, _ in literals)
    shaped = 2 * len(literals) <= sum(values.size for _, values in literals) <= _LARGEST
    return list(slots) if wide and shaped and any(slot.low for slot in slots.values()) else []
