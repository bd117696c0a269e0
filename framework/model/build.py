"""Constructors of conditions and sums. They fold constants, and return a bool when they can."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import repeat

from .domain import Domain
from .expressions import And, AtMostZero, Expr, IsZero, Linear, Member, Not, Or, Partial, Term, Var


def partial(value: Term, defined: Term) -> Term:
    """`value`, which has none unless `defined` holds."""
    if not isinstance(defined, Expr) and defined:
        return value
    if isinstance(value, Partial):
        return Partial(value.value, all_of([value.defined, defined]))
    return Partial(value, defined)


def settle(terms: Iterable[Term]) -> tuple[list[Term], Term]:
    """The terms' plain values, and the condition under which they all have one."""
    values = list(terms)
    needs = []
    for i, term in enumerate(values):
        if type(term) is Partial:
            values[i] = term.value
            needs.append(term.defined)
    return values, all_of(needs) if needs else True


def truth(term: Term) -> Term:
    """A 0/1 term as a condition: false where it has no value."""
    if type(term) is Partial:
        return all_of([term.defined, term.value])
    return term if isinstance(term, Expr) else bool(term)


def negate(condition: Term) -> Term:
    if not isinstance(condition, Expr):
        return not condition
    if condition.negation is None:
        if type(condition) is Partial:
            return negate(truth(condition))
        condition.negation = condition.args[0] if type(condition) is Not else Not((condition,))
    return condition.negation


def _connective(kind: type[And | Or], neutral: bool) -> Callable[[Iterable[Term]], Term]:
    def connect(conditions: Iterable[Term]) -> Term:
        args: dict[Expr, None] = {}
        for condition in conditions:
            if condition is neutral:
                continue
            if type(condition) is Partial:
                condition = truth(condition)
            if not isinstance(condition, Expr):
                if bool(condition) != neutral:
                    return not neutral
            # Copying a long inner list each time would make chains quadratic.
            elif type(condition) is kind and len(condition.args) <= 256:
                args |= dict.fromkeys(condition.args)
            else:
                args[condition] = None
        if len(args) > 1:
            return kind(tuple(args))
        return args.popitem()[0] if args else neutral

    return connect


all_of, any_of = _connective(And, True), _connective(Or, False)


def implies(premise: Term, conclusion: Term) -> Term:
    return any_of([negate(premise), conclusion])


def iff(a: Term, b: Term) -> Term:
    return equal(truth(a), truth(b))


def total(terms: Iterable[Term], coefficients: Iterable[int] | None = None) -> Term:
    """The sum of the terms, each times its coefficient."""
    weights: dict[Expr, int] = {}
    constant = 0
    needs = []
    for term, factor in zip(terms, coefficients or repeat(1), strict=False):
        if type(term) is Partial:
            needs.append(term.defined)
            term = term.value
        if not isinstance(term, Expr):
            constant += factor * term
        elif type(term) is Linear:
            constant += factor * term.constant
            for coefficient, arg in zip(term.coefficients, term.args, strict=True):
                weights[arg] = weights.get(arg, 0) + factor * coefficient
        else:
            weights[term] = weights.get(term, 0) + factor
    if 0 in weights.values():
        weights = {arg: weight for arg, weight in weights.items() if weight}
    result: Term = constant
    if len(weights) == 1 and not constant and 1 in weights.values():
        (result,) = weights
    elif weights:
        result = Linear(tuple(weights.values()), tuple(weights), constant)
    return partial(result, all_of(needs)) if needs else result


def add(a: Term, b: Term) -> Term:
    return total((a, b))


def subtract(a: Term, b: Term) -> Term:
    return total((a, b), (1, -1))


def scale(term: Term, factor: int) -> Term:
    return total((term,), (factor,))


def member(term: Term, values: Domain) -> Term:
    if type(term) is Var:
        if (test := term.tests.get(values)) is None:
            test = term.tests[values] = _member(term, values)
        return test
    return _member(term, values) if isinstance(term, Expr) else term in values


def _member(term: Expr, values: Domain) -> Term:
    if type(term) is Partial:
        return all_of([term.defined, member(term.value, values)])
    possible = term.domain
    values &= possible
    if values.size in (0, possible.size):
        return values.size > 0
    if type(term) is Linear and term.coefficients == (1,):
        return member(term.args[0], values.shifted(-term.constant))
    if term.low == 0 and term.high == 1:
        return term if values.low else negate(term)
    return Member(term, values)


def equal(a: Term, b: Term) -> Term:
    if not isinstance(b, Expr) and type(a) is not Linear:
        return member(a, Domain.span(b, b)) if isinstance(a, Expr) else a == b
    if type(a) is Var and type(b) is Var and a is not b and a.low <= b.high and b.low <= a.high:
        return IsZero((Linear((1, -1), (a, b), 0),))
    gap = subtract(a, b)
    if type(gap) is Partial:
        return all_of([gap.defined, equal(gap.value, 0)])
    if type(gap) is not Linear:
        return equal(gap, 0)
    if gap.low > 0 or gap.high < 0:
        return False
    if len(gap.args) == 1:
        value, rest = divmod(-gap.constant, gap.coefficients[0])
        return not rest and equal(gap.args[0], value)
    return IsZero((gap,))


def different(a: Term, b: Term) -> Term:
    """Like every comparison it is false where a side has no value, unlike `not a == b`."""
    (a, b), defined = settle((a, b))
    return all_of([defined, negate(equal(a, b))])


def at_most(a: Term, b: Term) -> Term:
    gap = subtract(a, b)
    if not isinstance(gap, Expr):
        return gap <= 0
    if type(gap) is Partial:
        return all_of([gap.defined, at_most(gap.value, 0)])
    if gap.high <= 0 or gap.low > 0:
        return gap.high <= 0
    if type(gap) is not Linear:
        return member(gap, Domain.span(gap.low, 0))
    if len(gap.args) > 1:
        return AtMostZero((gap,))
    (arg,), (factor,) = gap.args, gap.coefficients
    if factor > 0:
        return member(arg, Domain.span(arg.low, -gap.constant // factor))
    return member(arg, Domain.span(-(gap.constant // factor), arg.high))


def less(a: Term, b: Term) -> Term:
    return at_most(add(a, 1), b)
