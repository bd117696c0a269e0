"""A counting argument: clauses with no literal in common each use up one of what a count allows.

If that leaves little to spare, few of them can have a second true literal. Search learns this only
case by case, so it is stated, as core-guided MaxSAT does (Morgado, Dodaro and Marques-Silva, 2014).
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ..domain import BOOLEAN, Domain
from ..flat import Clause, Constraint, Count, Flat, Literal
from .capacities import FEW_PIGEONS
from .edges import no, yes

_Group = tuple[Literal, ...]


def with_disjoint_clauses(flat: Flat) -> Flat:
    """With helpers and rules that change no solution."""
    limits = list(_limits(flat))
    if not limits:
        return flat
    domains, constraints, causes = list(flat.domains), list(flat.constraints), list(flat.causes)
    for (cause, literals, most), clauses in zip(limits, _within(flat, limits), strict=True):
        # From each end, since rules that are written later often run across the earlier ones.
        early, late = _disjoint(clauses), _disjoint(reversed(clauses))
        for groups in [early] if set(early) == set(late) else [early, late]:
            if 4 * len(groups) >= 3 * most:
                constraints += _spare(domains, literals, most - len(groups), groups)
        causes += [cause] * (len(constraints) - len(causes))
    return flat._replace(domains=domains, constraints=constraints, causes=causes)


def _limits(flat: Flat) -> Iterator[tuple[int, _Group, int]]:
    """Each cause, and its literals of which at most so many hold."""
    for cause, rule in zip(flat.causes, flat.constraints, strict=True):
        if type(rule) is Count and not rule.when and len(rule.literals) > FEW_PIGEONS:
            size = len(rule.literals)
            if FEW_PIGEONS < rule.high < size:
                yield cause, rule.literals, rule.high
            if FEW_PIGEONS < size - rule.low < size:
                yield cause, tuple(map(flat.negation, rule.literals)), size - rule.low


def _within(flat: Flat, limits: list[tuple[int, _Group, int]]) -> list[list[_Group]]:
    """For each limit, the clauses that are all of its literals, but for those known to be false."""
    holders = defaultdict[Literal, set[int]](set)
    for at, (_, literals, _) in enumerate(limits):
        for literal in literals:
            holders[literal].add(at)
    false, found = set(_false(flat)), [list[_Group]() for _ in limits]
    for rule in flat.constraints:
        if type(rule) is Clause:
            group = tuple([literal for literal in rule.literals if literal not in false])
            if group and all(map(holders.__contains__, group)):
                for at in set.intersection(*map(holders.__getitem__, group)):
                    found[at].append(group)
    return found


def _false(flat: Flat) -> Iterator[Literal]:
    for rule in flat.constraints:
        if type(rule) is Clause and len(rule.literals) == 1:
            yield flat.negation(rule.literals[0])
        elif type(rule) is Count and not rule.when:
            if rule.low == len(rule.literals):
                yield from map(flat.negation, rule.literals)
            elif rule.high == 0:
                yield from rule.literals


def _disjoint(clauses: Iterable[_Group]) -> list[_Group]:
    taken, groups = set[Literal](), []
    for group in clauses:
        if taken.isdisjoint(group):
            taken.update(group)
            groups.append(group)
    return groups


def _spare(
    domains: list[Domain], literals: _Group, spare: int, groups: list[_Group]
) -> Iterator[Constraint]:
    """A helper for each group says that it has a second true literal."""
    taken = {literal for group in groups for literal in group}
    extras = [literal for literal in literals if literal not in taken]
    for group in groups:
        if len(group) > 1:
            extras.append(second := yes(len(domains)))
            domains.append(BOOLEAN)
            yield from (Count(group, 0, 1, no(second.var)), Count(group, 2, len(group), second))
    if spare < len(extras):
        yield Count(tuple(extras), 0, spare) if spare >= 0 else Clause(())
