"""A condition on two variables, given to solvers as the table of its solutions."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from itertools import compress, product
from math import prod

from .. import expressions
from ..build import member
from ..domain import Domain
from ..expressions import And, AtMostZero, Expr, IsZero, Linear, Linked, Member, Not, Or, Term, Var
from ..globals.all_different import AllDifferent
from ..globals.rule import Decomposition, Global
from ..globals.table import Row, Table
from ..model import Model

MODEST = 4096  # pairs of values, up to which a rule is arc consistent however it is written
MOST_PAIRS = 70_000  # for an intricate condition
MOST_WORK = 20_000_000  # operations, over a whole model
SMALL = 2_000  # a table with more rows is used only if it rules most pairs out
INTRICATE = 4  # operations; solvers propagate fewer well enough as they are

# Not `meaning`, so that the verifier stays independent of what solvers are given.
_OPERATIONS: dict[type, Callable[..., int]] = {
    expressions.Product: operator.mul,
    expressions.Quotient: operator.floordiv,
    expressions.Remainder: operator.mod,
    expressions.Absolute: abs,
    expressions.Maximum: max,
    expressions.Minimum: min,
    expressions.Element: lambda index, *items: items[index],
    expressions.IsZero: operator.not_,
    expressions.AtMostZero: lambda gap: gap <= 0,
    expressions.Not: operator.not_,
    expressions.And: min,
    expressions.Or: max,
}


class Tabulated(Global):
    """`conditions[0]`, which holds just where `numbers` equal one of the `rows`."""

    __slots__ = ("rows",)

    def __init__(self, variables: Sequence[Term], condition: Term, rows: Sequence[Row]) -> None:
        super().__init__(variables, [condition])
        self.rows = rows

    def meaning(self, values: Sequence[int]) -> int:
        return values[-1]

    def decompose(self) -> Decomposition:
        if len(self.numbers) == 1:
            values = Domain.of(row[0] or 0 for row in self.rows)
            return Decomposition(member(self.numbers[0], values))
        return Decomposition(bool(self.rows) and Table(self.numbers, self.rows))


def tabulate(model: Model, check_time: Callable[[], None]) -> Model:
    """With every rule on one or two variables of modest domains arc consistent."""
    tabulator, rules = Tabulator(modest=True), []
    for position, rule in enumerate(model.rules):
        if not position % 64:
            check_time()
        condition = tabulator(rule.condition)
        rules.append(rule if condition is rule.condition else rule._replace(condition=condition))
    return model._replace(rules=tuple(rules))


class Tabulator:
    """Makes conditions arc consistent. Those of one shape, over equal domains, share one table."""

    def __init__(self, modest: bool = False) -> None:
        self._modest = modest
        self._tables: dict[tuple[object, ...], list[Row] | None] = {}
        self._work = 0

    def __call__(self, condition: Term) -> Term:
        steps: dict[Term, int] = {}
        variables: list[Var] = []
        if _is_arc_consistent(condition) or not _order(condition, steps, variables):
            return condition
        if self._modest:
            if not variables or prod(variable.values.size for variable in variables) > MODEST:
                return condition
        else:
            operations = [t for t in steps if isinstance(t, Expr) and type(t) not in (Var, Linear)]
            if len(variables) != 2 or len(operations) < INTRICATE:
                return condition
        shape = tuple(_describe(term, steps) for term in steps)
        if shape not in self._tables:
            self._tables[shape] = self._table(variables, steps)
        rows = self._tables[shape]
        return condition if rows is None else Tabulated(variables, condition, rows)

    def _table(self, variables: list[Var], steps: dict[Term, int]) -> list[Row] | None:
        size = prod(variable.values.size for variable in variables)
        if not 0 < size <= MOST_PAIRS or self._work + size * len(steps) > MOST_WORK:
            return None
        self._work += size * len(steps)
        pairs = list(product(*(variable.values for variable in variables)))
        columns: dict[Term, Sequence[int]] = dict(
            zip(variables, zip(*pairs, strict=True), strict=True)
        )
        for term in steps:
            if not isinstance(term, Expr):
                columns[term] = [term] * size
            elif term not in columns:
                columns[term] = _column(term, [columns[arg] for arg in term.args])
        rows: list[Row] = list(compress(pairs, columns[next(reversed(steps))]))
        return rows if self._modest or len(rows) <= max(SMALL, size // 4) else None


def _is_literal(term: Term) -> bool:
    term = term.args[0] if type(term) is Not else term
    return type(term.args[0] if type(term) is Member else term) is Var


def _is_arc_consistent(term: Term) -> bool:
    """Whether its propagators make it so as it stands."""
    if not isinstance(term, Expr) or _is_literal(term) or type(term) is Tabulated:
        return True
    inner = term.args[0] if type(term) is Not else term
    if type(inner) is (Or if inner is term else And):
        return all(map(_is_literal, inner.args))
    if isinstance(inner, IsZero | AtMostZero):
        (gap,) = inner.args
        plain = (
            type(inner) is AtMostZero or inner is not term or sorted(gap.coefficients) == [-1, 1]
        )
        return plain and all(type(arg) is Var for arg in gap.args)
    return type(term) in (AllDifferent, Table) and all(type(arg) is Var for arg in term.args)


def _order(term: Term, steps: dict[Term, int], variables: list[Var]) -> bool:
    """Number the subterms, operands first. False at a third variable, or at a path."""
    if isinstance(term, Expr) and term not in steps:
        if type(term) is Var:
            variables.append(term)
        if len(variables) > 2 or isinstance(term, Linked):
            return False
        for arg in term.args:
            if not _order(arg, steps, variables):
                return False
    steps.setdefault(term, len(steps))
    return True


def _describe(term: Term, steps: dict[Term, int]) -> object:
    if not isinstance(term, Expr):
        return term
    if isinstance(term, Global):  # whose data may differ from that of others like it
        return term
    values: Domain | None = term.values if isinstance(term, Var | Member) else None
    weights = (term.coefficients, term.constant) if isinstance(term, Linear) else None
    return type(term), tuple(steps[arg] for arg in term.args), values, weights


def _column(term: Expr, operands: list[Sequence[int]]) -> list[int]:
    """The term's value for each pair, given the same of its operands."""
    if isinstance(term, Member):
        inside = {value: value in term.values for value in set(operands[0])}
        return list(map(inside.__getitem__, operands[0]))
    if isinstance(term, Linear):
        sums = [term.constant] * len(operands[0])
        for weight, operand in zip(term.coefficients, operands, strict=True):
            sums = [total + weight * value for total, value in zip(sums, operand, strict=True)]
        return sums
    if type(term) not in _OPERATIONS:
        return list(map(term.meaning, zip(*operands, strict=True)))
    return list(map(_OPERATIONS[type(term)], *operands))
