"""Constraints that list what they allow: tables, automata and decision diagrams."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count, product
from math import prod

from framework.model import build
from framework.model.domain import Domain
from framework.model.expressions import Term, domain_of
from framework.model.globals.regular import Move, regular
from framework.model.globals.table import Row, Table, within

from . import syntax
from .document import Node
from .terms import Reader, as_integer, sized

# Conflicts are turned into supports, which propagate fully, unless that gives far more tuples.
SMALL_TABLE = 10_000


def extension(read: Reader, node: Node) -> Term:
    terms, defined = build.settle(read.terms(node["list"]))
    source = node.get("supports") or node["conflicts"]
    positive = source.tag == "supports"
    if len(terms) == 1 and not source.text.startswith("("):
        if source not in read.tables:
            read.tables[source] = syntax.domain(source.text, read.variables.symbols)
        inside = build.member(terms[0], read.tables[source])
    else:
        key = source, tuple(map(domain_of, terms))
        if key not in read.tables:
            read.tables[key] = _rows(read, source, key[1])
        rows, positive = read.tables[key]
        if not positive:  # each row becomes a clause
            read.spend(len(rows))
        inside = bool(rows) and Table(terms, rows).folded()
    return build.all_of([defined, inside if positive else build.negate(inside)])


def _rows(read: Reader, source: Node, domains: Sequence[Domain]) -> tuple[list[Row], bool]:
    """The distinct rows that fit the domains, and whether they are the supports."""
    key = source, len(domains)
    if key not in read.tables:
        read.tables[key] = syntax.rows(
            source.text, len(domains), read.variables.symbols, read.clock.check
        )
    rows: list[Row] = read.tables[key]
    read.spend(len(rows))
    rows = within(rows, domains, read.clock.check)
    size = prod(domain.size for domain in domains)
    if source.tag == "supports" or size > max(SMALL_TABLE, 4 * len(rows)):
        return rows, source.tag == "supports"
    if size > 50 * len(rows) or any(None in row for row in rows):
        return rows, False
    read.spend(size)
    conflicts = set(rows)
    return [row for row in product(*domains) if row not in conflicts], True


def _moves(read: Reader, node: Node, states: dict[str, int]) -> list[Move]:
    def number(state: syntax.Tree) -> int:
        if isinstance(state, syntax.Call) or str(state).startswith("%"):
            node.fail("a state is a plain name, such as q0")
        return states.setdefault(str(state), len(states))

    moves = []
    for state, label, to in read.tuples(node, 3):
        (item,) = sized(node, read.expand([label]), 1)
        if isinstance(item, Domain):
            read.spend(item.size)
        values = item if isinstance(item, Domain | tuple) else [item]
        moves += [(number(state), as_integer(value), number(to)) for value in values]
    return moves


def automaton(read: Reader, node: Node) -> Term:
    states: dict[str, int] = {}
    terms, moves = read.terms(node["list"]), _moves(read, node["transitions"], states)
    read.spend(len(terms) * len(moves) // 4)  # few of the moves can be made at each position
    starts, finals = (
        [states.setdefault(str(state), len(states)) for state in read.trees(node[tag])]
        for tag in ("start", "final")
    )
    if "%" in node["start"].text + node["final"].text:
        node.fail("a state is a plain name, such as q0")
    return regular(terms, sized(node["start"], starts, 1)[0], moves, finals)


def diagram(read: Reader, node: Node) -> Term:
    """A multi-valued decision diagram is an automaton from its root to its terminal."""
    moves = _moves(read, node["transitions"], {})
    tails, heads = {move[0] for move in moves}, {move[2] for move in moves}
    if len(tails - heads) != 1 or len(heads - tails) != 1:
        node.fail("an <mdd> needs exactly one root and one terminal node")
    return regular(read.terms(node["list"]), min(tails - heads), moves, heads - tails)


def stretch(read: Reader, node: Node) -> Term:
    """An automaton with a state for each value and each length that its run has reached."""
    terms, values = read.terms(node["list"]), read.integers(node["values"])
    if len(set(values)) < len(values):
        node["values"].fail("<values> names a value twice")
    widths = [
        item if isinstance(item, Domain) else Domain.of([as_integer(item)])
        for item in sized(node["widths"], read.items(node["widths"]), len(values))
    ]
    longest = [max(0, min(width.high, len(terms))) for width in widths]
    read.spend(len(terms) * sum(longest) * len(values) // 4)
    patterns = node.get("patterns")
    pairs = {tuple(read.expand(pair)) for pair in read.tuples(patterns, 2)} if patterns else None
    fresh = count(1)
    runs = {v: [next(fresh) for _ in range(most)] for v, most in zip(values, longest, strict=True)}
    entries = {value: run[0] for value, run in runs.items() if run}
    moves, finals = [(0, value, entry) for value, entry in entries.items()], []
    for (value, run), width in zip(runs.items(), widths, strict=True):
        moves += [(state, value, state + 1) for state in run[:-1]]
        onward = [v for v in entries if v != value and (pairs is None or (value, v) in pairs)]
        for state in run[max(0, width.low - 1) :]:
            finals.append(state)
            moves += [(state, other, entries[other]) for other in onward]
    return regular(terms, 0, moves, finals)
