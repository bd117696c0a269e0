"""Constructors of non-linear terms.

An operation that may have no value gets a harmless stand-in for its bad operand and comes back as
a `Partial`. Solvers therefore never meet a zero divisor or an index outside its list.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from . import limits
from .build import (
    all_of,
    at_most,
    different,
    equal,
    member,
    negate,
    partial,
    scale,
    settle,
    total,
    truth,
)
from .domain import Domain
from .expressions import (
    Absolute,
    Element,
    Expr,
    Maximum,
    Minimum,
    Partial,
    Product,
    Quotient,
    Remainder,
    Term,
    bounds,
    domain_of,
    too_large,
)

NO_VALUE = Partial(0, False)


def multiply(a: Term, b: Term) -> Term:
    if not isinstance(a, Expr):
        return scale(b, a)
    if not isinstance(b, Expr):
        return scale(a, b)
    if type(a) is Partial or type(b) is Partial:
        values, defined = settle((a, b))
        return partial(multiply(*values), defined)
    if min(a.low, b.low) >= 0 and max(a.high, b.high) <= 1:
        return all_of((a, b))
    corners = [x * y for x in bounds(a) for y in bounds(b)]
    return Product((a, b), max(0, min(corners)) if a is b else min(corners), max(corners))


def floor_divide(a: Term, b: Term) -> Term:
    a, b, _, defined = positive_divisor(a, b)
    corners = [x // y for x in bounds(a) for y in bounds(b)]
    low, high = min(corners), max(corners)
    return partial(low if low == high else Quotient((a, b), low, high), defined)


def modulo(a: Term, b: Term) -> Term:
    a, b, sign, defined = positive_divisor(a, b)
    if isinstance(a, Expr) or isinstance(b, Expr):
        low, high = bounds(a)
        most = bounds(b)[1] - 1
        rest: Term = Remainder((a, b), 0, min(most, high) if low >= 0 else most)
    else:
        rest = a % b
    return partial(multiply(sign, rest), defined)


def positive_divisor(a: Term, b: Term) -> tuple[Term, Term, Term, Term]:
    """`a` and `b` times the sign that makes `b` positive, that sign, and whether `b` is not 0."""
    (a, b), defined = settle((a, b))
    negative = at_most(b, -1)
    sign = total((1, negative), (1, -2))
    divisor = maximum((absolute(b), 1))
    dividend = choose(negative, scale(a, -1), a)
    return dividend, divisor, sign, all_of([defined, different(b, 0)])


def power(base: Term, exponent: Term) -> Term:
    """A negative exponent gives no value."""
    (base, exponent), defined = settle((base, exponent))
    low, high = bounds(exponent)
    if max(map(abs, bounds(base))) > 1 and high > limits.INTEGER.bit_length():
        raise too_large()
    if isinstance(exponent, Expr):
        if high > limits.INTEGER.bit_length():  # the base is -1, 0 or 1: only parity matters
            positive = choose(modulo(exponent, 2), base, absolute(base))
            result = partial(choose(equal(exponent, 0), 1, positive), at_most(0, exponent))
        else:
            result = element(exponent, [power(base, k) for k in range(high + 1)])
    elif low <= 1:
        result = NO_VALUE if low < 0 else base if low else 1
    else:
        root = power(base, exponent // 2)
        result = multiply(multiply(root, root), base if exponent % 2 else 1)
    return partial(result, defined)


def absolute(term: Term) -> Term:
    if type(term) is Partial:
        return partial(absolute(term.value), term.defined)
    low, high = bounds(term)
    if low >= 0 or high <= 0:
        return scale(term, 1 if low >= 0 else -1)
    return Absolute((term,), 0, max(-low, high))


def maximum(terms: Iterable[Term]) -> Term:
    values, defined = settle(terms)
    floor = max(values, key=lambda term: bounds(term)[0])
    low = bounds(floor)[0]
    args = tuple(dict.fromkeys([floor, *(term for term in values if bounds(term)[1] > low)]))
    high = max(bounds(term)[1] for term in args)
    return partial(Maximum(args, low, high) if len(args) > 1 else floor, defined)


def minimum(terms: Iterable[Term]) -> Term:
    values, defined = settle(terms)
    ceiling = min(values, key=lambda term: bounds(term)[1])
    high = bounds(ceiling)[1]
    args = tuple(dict.fromkeys([ceiling, *(term for term in values if bounds(term)[0] < high)]))
    low = min(bounds(term)[0] for term in args)
    return partial(Minimum(args, low, high) if len(args) > 1 else ceiling, defined)


def choose(condition: Term, then: Term, otherwise: Term) -> Term:
    """`then if condition else otherwise`. The branch that is not taken needs no value."""
    return element(truth(condition), (otherwise, then))


def element(index: Term, items: Sequence[Term]) -> Term:
    """`items[index]`, counting from 0. It has no value outside the list."""
    if type(index) is Partial:
        return partial(element(index.value, items), index.defined)
    if not isinstance(index, Expr):
        return items[index] if 0 <= index < len(items) else NO_VALUE
    inside = index.domain & Domain.span(0, len(items) - 1)
    useful = [i for i in inside if not _never_defined(items[i])]
    if not useful:
        return NO_VALUE
    defined = member(index, Domain.of(useful))
    if index.low < 0 or index.high >= len(items):
        index = minimum((maximum((index, 0)), len(items) - 1))
    reached = {i: items[i] for i in useful}
    if any(type(item) is Partial for item in reached.values()):
        needs = {i: settle([item])[1] for i, item in reached.items()}
        defined = all_of([defined, _pick(index, needs)])
        reached = dict(zip(reached, settle(reached.values())[0], strict=True))
    return partial(_pick(index, reached), defined)


def _never_defined(term: Term) -> bool:
    return type(term) is Partial and term.defined is False


def _pick(index: Term, items: dict[int, Term]) -> Term:
    """The item at `index`; the caller does not care what it is where `items` has none."""
    filler = next(iter(items.values()))
    if not isinstance(index, Expr):
        return items.get(index, filler)
    if all(item == filler for item in items.values()):
        return filler
    constants = {i: item for i, item in items.items() if not isinstance(item, Expr)}
    if len(constants) == len(items):
        if all(item in (0, 1) for item in constants.values()):
            return member(index, Domain.of(i for i, item in constants.items() if item))
        if index.high == 1:
            return total((constants[0], index), (1, constants[1] - constants[0]))
        if len(items) == index.domain.size and len({v - i for i, v in constants.items()}) == 1:
            return total((index, filler, next(iter(items))), (1, 1, -1))
    domains = {domain_of(item) for item in items.values()}
    values = Domain.covering(span for domain in domains for span in domain.intervals)
    if index.high == 1 and values.low >= 0 and values.high <= 1 and 0 in constants.values():
        return all_of((index, items[1]) if constants.get(0) == 0 else (negate(index), items[0]))
    return Element((index, *(items.get(i, filler) for i in range(index.high + 1))), values)
