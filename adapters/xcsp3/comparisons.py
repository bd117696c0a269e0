"""Constraints that compare their terms with each other, or with given values."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain, combinations, pairwise

from framework.model import arithmetic, build
from framework.model.domain import Domain
from framework.model.expressions import Term, bounds
from framework.model.globals.all_different import all_different, different_lists
from framework.model.globals.lexicographic import precedes
from framework.model.globals.precedence import precedence
from framework.model.globals.table import table

from .document import Node
from .operators import RELATIONS, condition
from .terms import Reader, as_integer, as_term, sized, values_of


def intension(read: Reader, node: Node) -> Term:
    return read.tabulate(condition(read.term(node["function"])))


def clause(read: Reader, node: Node) -> Term:
    return build.any_of(map(condition, read.terms(node["list"])))


def instantiation(read: Reader, node: Node) -> Term:
    terms = read.terms(node["list"])
    values = sized(node["values"], read.items(node["values"]), len(terms))
    pairs = zip(terms, values, strict=True)
    return build.all_of(build.equal(term, as_term(v)) for term, v in pairs if v is not None)


def exceptions(read: Reader, node: Node) -> Domain:
    excepted = node.get("except")
    return Domain.of(read.integers(excepted) if excepted else ())


def _lists(read: Reader, node: Node) -> list[list[Term]]:
    first, *others = node.all("list")
    terms = read.terms(first)
    return [terms, *(read.terms(other, len(terms)) for other in others)]


def _lines(read: Reader, matrix: Node) -> tuple[list[list[Term]], list[list[Term]]]:
    rows = read.matrix(matrix)
    return rows, [list(column) for column in zip(*rows, strict=True)]


def different(read: Reader, node: Node) -> Term:
    if matrix := node.get("matrix"):
        rows, columns = _lines(read, matrix)
        lines = rows + columns
    elif len(lines := _lists(read, node)) > 1:
        return _different_lists(read, node, lines)
    free = exceptions(read, node)
    if not free:
        return build.all_of(map(all_different, lines))
    for line in lines:
        read.spend(len(line) * min(len(line), values_of(line).size))
    return build.all_of(
        all_different(line, [build.negate(build.member(term, free)) for term in line])
        for line in lines
    )


def _different_lists(read: Reader, node: Node, lists: Sequence[Sequence[Term]]) -> Term:
    width, excepted = len(lists[0]), node.get("except")
    if width and not excepted:
        return different_lists(chain.from_iterable(lists), width)
    read.spend(len(lists) ** 2 * width * 2)
    tuples = read.tuples(excepted, width) if excepted else []
    rows = [tuple(map(as_integer, sized(node, read.expand(row), width))) for row in tuples]
    free = [(terms, table(terms, rows)) for terms in lists]
    return build.all_of(
        build.any_of([excused, *map(build.different, a, b)])
        for (a, excused), (b, _) in combinations(free, 2)
    )


def equal(read: Reader, node: Node) -> Term:
    terms, free = read.terms(node["list"]), exceptions(read, node)
    if not free or not terms:
        return build.all_of(build.equal(a, b) for a, b in pairwise(terms))
    lowest = min(bounds(term)[0] for term in terms)
    excused = [build.member(term, free) for term in terms]
    pairs = list(zip(excused, terms, strict=True))
    common = arithmetic.maximum(arithmetic.choose(p, lowest, term) for p, term in pairs)
    return build.all_of(build.any_of([p, build.equal(term, common)]) for p, term in pairs)


def _operator(node: Node) -> str:
    operator = node["operator"].text.lower()
    if operator not in ("lt", "le", "ge", "gt"):
        node["operator"].fail("<operator> must be one of lt le ge gt")
    return operator


def ordered(read: Reader, node: Node) -> Term:
    terms, lengths = read.terms(node["list"]), node.get("lengths")
    gaps = read.terms(lengths, len(terms) - 1) if lengths else [0] * len(terms)
    return build.all_of(map(RELATIONS[_operator(node)], map(build.add, terms, gaps), terms[1:]))


def lex(read: Reader, node: Node) -> Term:
    matrix, operator = node.get("matrix"), _operator(node)
    return build.all_of(
        precedes(a, b, operator in ("le", "ge"))
        for lists in (_lines(read, matrix) if matrix else [_lists(read, node)])
        for a, b in pairwise(lists if operator in ("lt", "le") else lists[::-1])
    )


def precede(read: Reader, node: Node) -> Term:
    terms, given = read.terms(node["list"]), node.get("values")
    order = read.integers(given) if given else values_of(terms)
    read.spend(len(terms) * (order.size if isinstance(order, Domain) else len(order)))
    values = list(order)
    if len(set(values)) < len(values):
        node.fail("<values> names a value twice")
    needed = values[-1:] if given and given.flag("covered") else []
    covered = [build.any_of(build.equal(term, value) for term in terms) for value in needed]
    return build.all_of([precedence(terms, values), *covered])
