"""A clash of counts: some rules need more in all than others allow.

Search finds it only case by case, and would cite them all. Here the rules' inequalities are added
up, which proves it in one step (Farkas's lemma, with multipliers of 0 and 1).
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, product
from math import gcd
from typing import NamedTuple

from ...model import build
from ...model.domain import Domain
from ...model.expressions import (
    And,
    AtMostZero,
    Expr,
    IsZero,
    Linear,
    Linked,
    Or,
    Term,
    Var,
    parts_of,
)
from ...model.globals.all_different import AllDifferent
from ...model.model import Assignment, Rule
from ...model.values import spell
from ...model.verify import Evaluation
from ..facts import Fact
from ..shrinking import shrink

_MOST_VALUES = 64  # of a variable that is counted
_PASSES = 4


class Row(NamedTuple):
    """What each variable's value counts for; in all, at least or at most `bound`."""

    part: int
    is_need: bool
    amounts: dict[Var, dict[int, int]]
    bound: int


class Counts(NamedTuple):
    """The rules at `needing` ask for `needed`. Those at `limiting`, with the values that the
    `narrowing` rules and the `facts` leave, make `possible`, which is less."""

    needing: list[int]
    needed: int
    limiting: list[int]
    possible: int
    narrowing: list[int]
    facts: list[Fact]


def clash_of_counts(
    rules: Sequence[Rule], facts: Sequence[Fact], check_time: Callable[[], None]
) -> Counts | None:
    sentences: dict[tuple[bool, object], list[Row]] = {}
    cuts: list[tuple[int | Fact, Var, Domain]] = []
    for part, rule in enumerate(rules):
        check_time()
        for term in rule.condition.args if type(rule.condition) is And else [rule.condition]:
            if one := _of_one_variable(term):
                cuts.append((part, one[0], Domain.of(v for v, holds in one[1].items() if holds)))
            for row in () if one else _rows(part, term):
                sentences.setdefault((row.is_need, rule.origin[:2]), []).append(row)
    cuts += [(fact, fact.term, fact.values) for fact in facts if isinstance(fact.term, Var)]
    domains = _domains(cuts)
    needs, limits = ([r for k, r in sentences.items() if k[0] is side] for side in (True, False))
    every_limit = [row for rows in limits for row in rows]
    pairs = [*product(needs, [[], *limits]), *product(needs, [every_limit] * (len(limits) > 1))]
    starts = chain(pairs, _by_turns(rules, needs, every_limit))
    for needing, limiting in starts if all(domains.values()) else ():
        check_time()
        if rows := _Balance(domains).clash([*needing, *limiting]):
            return _told(rows, cuts)
    return None


def _by_turns(
    rules: Sequence[Rule], needs: list[list[Row]], limits: list[Row]
) -> Iterator[tuple[list[Row], list[Row]]]:
    """The needs that share the value of a loop name, such as those of the night shift; and the
    limits on their variables."""
    bearing: dict[Var, list[int]] = {}
    for at, row in enumerate(limits):
        for x in row.amounts:
            bearing.setdefault(x, []).append(at)
    for rows in needs:
        groups: dict[str, list[Row]] = {}
        for row in rows:
            for turn in rules[row.part].origin.loop:
                groups.setdefault(spell(turn), []).append(row)
        for group in (group for group in groups.values() if 1 < len(group) < len(rows)):
            near = {at for row in group for x in row.amounts for at in bearing.get(x, ())}
            yield group, [limits[at] for at in sorted(near)]


def _told(rows: list[Row], cuts: list[tuple[int | Fact, Var, Domain]]) -> Counts:
    def excess(some: list[tuple[int | Fact, Var, Domain]]) -> int:
        balance = _Balance(_domains(some))
        for row in rows:
            balance.add(row, 1)
        return balance.excess

    counted = {x for row in rows for x in row.amounts}
    cuts = [cut for cut in cuts if cut[1] in counted]
    most = excess(cuts)
    shrink(cuts, lambda fewer: excess(fewer) == most)
    needed = sum(row.bound for row in rows if row.is_need)
    needing, limiting = (sorted({r.part for r in rows if r.is_need is s}) for s in (True, False))
    narrowing = sorted({cause for cause, _, _ in cuts if isinstance(cause, int)})
    facts = [cause for cause, _, _ in cuts if isinstance(cause, Fact)]
    return Counts(needing, needed, limiting, needed - most, narrowing, facts)


def _domains(cuts: Sequence[tuple[object, Var, Domain]]) -> dict[Var, Domain]:
    domains: dict[Var, Domain] = {}
    for _, x, values in cuts:
        domains[x] = domains.get(x, x.values) & values
    return domains


class _Balance:
    """`excess` is what some rows need, less what they allow and what the variables can add."""

    def __init__(self, domains: Mapping[Var, Domain]) -> None:
        self._domains, self._net, self.excess = domains, dict[Var, dict[int, int]](), 0

    def add(self, row: Row, times: int) -> None:
        sign = times if row.is_need else -times
        self.excess += sign * row.bound
        for x, amounts in row.amounts.items():
            if x not in self._net:
                self._net[x] = dict.fromkeys(self._domains.get(x, x.values), 0)
            net = self._net[x]
            self.excess += max(net.values())
            for value in net:
                net[value] += sign * amounts.get(value, 0)
            self.excess -= max(net.values())

    def clash(self, rows: list[Row]) -> list[Row]:
        """Some of the rows, whose excess is above 0; or none. It starts from them all."""
        taken = [True] * len(rows)
        for row in rows:
            self.add(row, 1)
        for _ in range(_PASSES):
            before = list(taken)
            for at, row in enumerate(rows if self.excess <= 0 else ()):
                old, change = self.excess, -1 if taken[at] else 1
                self.add(row, change)
                if self.excess > old or (self.excess == old and taken[at] and row.is_need):
                    taken[at] = not taken[at]
                else:
                    self.add(row, -change)
            if before == taken:
                break
        return [row for row, kept in zip(rows, taken, strict=True) if kept and self.excess > 0]


def _of_one_variable(term: Term) -> tuple[Var, dict[int, int]] | None:
    """The only variable of a term, and what the term is for each of its values."""
    parts = parts_of(term) if not isinstance(term, Expr) or len(term.args) <= _MOST_VALUES else []
    scope = [part for part in parts if isinstance(part, Var | Linked)]
    if len(scope) != 1 or not isinstance(x := scope[0], Var) or x.values.size > _MOST_VALUES:
        return None
    settings = {value: Assignment({x.index: value}) for value in x.values}  # type: ignore[arg-type]
    return x, {value: int(Evaluation(one).of(term)) for value, one in settings.items()}


def _written_out(total: Linear) -> Term:
    """With the terms of its subtotals in their place."""
    parts = (_written_out(arg) if isinstance(arg, Linear) else arg for arg in total.args)
    return build.total((1, *parts), (total.constant, *total.coefficients))


def _rows(part: int, term: Term) -> Iterator[Row]:
    if type(term) is AllDifferent and not term.conditions:
        ones = [one for arg in term.args if (one := _of_one_variable(arg))]
        values = sorted({value for _, table in ones for value in table.values()})
        for value in values if len({x for x, _ in ones}) == len(term.args) else ():
            hits = {x: {v: int(is_it == value) for v, is_it in t.items()} for x, t in ones}
            yield Row(part, False, hits, 1)
            if len(values) == len(ones):
                yield Row(part, True, hits, 1)
        return
    term = build.at_most(1, build.total(term.args)) if type(term) is Or else term
    gap = _written_out(term.args[0]) if isinstance(term, IsZero | AtMostZero) else None
    if not isinstance(gap, Linear):
        return
    sign, unit = 1 if gap.coefficients[0] > 0 else -1, gcd(*gap.coefficients)
    amounts: dict[Var, dict[int, int]] = {}
    for coefficient, arg in zip(gap.coefficients, gap.args, strict=True):
        if sign * coefficient < 0 or not (one := _of_one_variable(arg)):
            return
        table = amounts.setdefault(one[0], {})
        for value, amount in one[1].items():
            table[value] = table.get(value, 0) + sign * coefficient // unit * amount
    bound = -sign * gap.constant
    if sign > 0 or type(term) is IsZero:
        yield Row(part, False, amounts, bound // unit)
    if sign < 0 or type(term) is IsZero:
        yield Row(part, True, amounts, -(-bound // unit))
