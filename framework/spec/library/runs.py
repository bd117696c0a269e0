"""Runs of true conditions along a line or round a ring: their lengths, and rules on them."""

from __future__ import annotations

from collections import Counter
from itertools import groupby, product
from typing import TYPE_CHECKING

from ...model import build
from ...model.errors import InputError
from ...model.expressions import Expr, Term
from ...model.globals.spaced import spaced
from ...model.globals.table import table
from ...model.values import Value
from ..symbolic.choices import members, packed
from ..symbolic.kinds import keep
from ..symbolic.wanted import condition, whole
from .registry import builtin

if TYPE_CHECKING:
    from ..symbolic.scope import Scope

_MOST_LISTED = 8  # conditions, whose patterns are all tried


def _line(scope: Scope, values: Value, is_ring: bool) -> list[Term]:
    entries = packed(values)
    if is_ring and any(here is not True for _, here in entries):
        raise InputError("the length of a ring cannot depend on a variable")
    return [
        condition(value, scope.solved)
        if here is True
        else build.all_of([here, condition(value, scope.solved)])
        for value, here in entries
    ]


def _reaches(line: list[Term], is_ring: bool, longest: int) -> list[list[Term]]:
    """For each place, whether a run starts there and is at least 1, 2... long. A ring that is
    all true is one run, from its first place."""
    found = []
    for at in range(len(line)):
        starts = build.negate(line[at - 1]) if at or is_ring else True
        starts = build.any_of([starts, build.all_of(line)]) if is_ring and not at else starts
        chain: list[Term] = []
        for ahead in (line[at:] + line[:at] * is_ring)[:longest]:
            if (longer := build.all_of([chain[-1] if chain else starts, ahead])) is False:
                break
            chain.append(longer)
        found.append(chain)
    return found


def _lengths(scope: Scope, values: Value, is_ring: bool) -> Value:
    line = _line(scope, values, is_ring)
    if not any(isinstance(x, Expr) for x in line):
        lengths = [len(list(run)) for holds, run in groupby(line, bool) if holds]
        if is_ring and len(lengths) > 1 and line[0] and line[-1]:
            lengths[-1] += lengths[0]  # that run starts near the end
            del lengths[0]
        return tuple(lengths)
    scope.spend(len(line) ** 2)
    return keep((build.total(run), run[0]) for run in _reaches(line, is_ring, len(line)) if run)


def _in_any_order(line: list[Term], lengths: list[int | None], is_ring: bool) -> Term:
    known = Counter(length for length in lengths if length)
    runs = _reaches(line, is_ring, max(known, default=0) + 1)

    def at_least(length: int) -> Term:
        return build.total(run[length - 1] for run in runs if len(run) >= length)

    rules = [build.equal(at_least(1), known.total() + lengths.count(None))]
    if None in lengths:
        exact = {n: build.subtract(at_least(n), at_least(n + 1)) for n in known}
        return build.all_of([*rules, *(build.at_most(known[n], exact[n]) for n in known)])
    for length in sorted({n + more for n in known for more in (0, 1)} - {1}):
        rules.append(build.equal(at_least(length), sum(known[n] for n in known if n >= length)))
    return build.all_of([*rules, build.equal(build.total(line), sum(known.elements()))])


def _rule(scope: Scope, values: Value, listed: Value, is_ring: bool) -> Term:
    line = _line(scope, values, is_ring)
    lengths = [None if n is None else whole(n, "a run's length") for n in members(listed)]
    if any(length is not None and length < 0 for length in lengths):
        raise InputError("a run's length cannot be negative")
    free = [at for at, term in enumerate(line) if isinstance(term, Expr)]
    if not free or len(line) > _MOST_LISTED:
        scope.spend(len(line) * min(len(line), max(filter(None, lengths), default=1)))
        return _in_any_order(line, lengths, is_ring)
    shape = tuple(None if isinstance(term, Expr) else term for term in line)
    if (key := (shape, tuple(lengths), is_ring)) not in _patterns:
        if len(_patterns) > 4096:
            _patterns.clear()
        every = product(*((False, True) if term is None else (term,) for term in shape))
        fitting = (row for row in every if _in_any_order(list(row), lengths, is_ring))
        _patterns[key] = [tuple(int(bool(row[at])) for at in free) for row in fitting]
    return table([line[at] for at in free], _patterns[key], scope.clock.check)


_patterns: dict[object, list[tuple[int, ...]]] = {}


@builtin("spaced(list, gap)", is_rule=True, of_conditions=True)
def _spaced(scope: Scope, values: Value, gap: Value) -> Term:
    return spaced(_line(scope, values, False), whole(gap, "a gap"))


@builtin("run_lengths(list)", of_conditions=True)
def _run_lengths(scope: Scope, values: Value) -> Value:
    return _lengths(scope, values, False)


@builtin("ring_lengths(list)", of_conditions=True)
def _ring_lengths(scope: Scope, values: Value) -> Value:
    return _lengths(scope, values, True)


@builtin("runs_in_any_order(list, lengths)", is_rule=True, of_conditions=True)
def _runs_in_any_order(scope: Scope, values: Value, lengths: Value) -> Term:
    return _rule(scope, values, lengths, False)


@builtin("runs_in_ring(list, lengths)", is_rule=True, of_conditions=True)
def _runs_in_ring(scope: Scope, values: Value, lengths: Value) -> Term:
    return _rule(scope, values, lengths, True)
