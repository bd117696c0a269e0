"""The global rules, from the language's values to the model's terms."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from importlib import import_module
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING

from ...model import build
from ...model import globals as global_rules
from ...model.errors import InputError
from ...model.expressions import Term, domain_of
from ...model.globals.all_different import all_different, different_lists
from ...model.globals.connected import connected
from ...model.globals.rule import WORDS, Takes
from ...model.globals.table import Row, of_rows_within, within
from ...model.model import Array
from ...model.values import Graph, Value, is_integer, spell
from ..symbolic.choices import encode, frozen, guarded, members, number, packed
from ..symbolic.comparing import before, contains, differ, presence
from ..symbolic.geometry import cell_of
from ..symbolic.kinds import (
    Choice,
    Labels,
    by_identity,
    defined,
    is_constant,
    is_list,
    is_rational,
    is_term,
)
from ..symbolic.ratios import ranked
from ..symbolic.wanted import condition, integer, whole
from .lists import consecutive
from .registry import builtin

if TYPE_CHECKING:
    from ..symbolic.scope import Scope


@builtin("all_different(list)", is_rule=True)
def _all_different(scope: Scope, first: Value, *more: Value) -> Term:
    entries = guarded((first, *more) if more else first)
    values, present = [value for value, _ in entries], [here for _, here in entries]
    are_there = all(here is True for here in present)
    if not any(is_list(value) and not is_constant(value) for value in values):
        numeric = all(map(is_rational, values))
        terms = ranked(list(map(number, values))).terms if numeric else encode(values)[0]
        return all_different(terms, None if are_there else present)
    if are_there and all(map(is_list, values)):
        lists = list(map(members, values))
        items = [item for one in lists for item in one]
        if len(set(map(len, lists))) == 1 and items and all(map(is_rational, items)):
            scope.spend(len(items))
            return different_lists(ranked(list(map(number, items))).terms, len(lists[0]))
    scope.spend(10 * len(values) ** 2)
    return build.all_of(
        build.implies(build.all_of([p, q]), differ(a, b))
        for (a, p), (b, q) in combinations(entries, 2)
    )


@builtin("increasing(list)", is_rule=True)
def _increasing(scope: Scope, values: Value) -> Term:
    items = tuple(members(values))
    steps = guarded(consecutive(scope, items))
    rising = (build.implies(p, before(scope.order, a, b)) for (a, b), p in steps)
    return build.all_of([defined(items), *rising])


@builtin("allowed(list, rows)", is_rule=True)
def _allowed(scope: Scope, values: Value, listed: Value) -> Term:
    items, rows = tuple(members(values)), tuple(members(listed))
    if not is_constant(rows) or not all(is_term(x) or type(x) in (Choice, str) for x in items):
        return contains(rows, items)
    items = tuple(Choice(0, _only(x)) if type(x) is str else x for x in items)
    terms, need = build.settle(x.index if type(x) is Choice else x for x in items)
    columns = tuple(
        [
            (type(x) is Choice and x.labels, domain_of(term))
            for x, term in zip(items, terms, strict=True)
        ]
    )
    known = _fitting(listed)
    if columns not in known:
        scope.spend(len(rows) * len(items) // 4)
        coded = dict.fromkeys(_coded(row, items) for row in rows)
        whole_rows = [row for row in coded if None not in row]
        known[columns] = within(whole_rows, (domain for _, domain in columns), scope.clock.check)
    return build.all_of([need, of_rows_within(terms, known[columns])])


@lru_cache(maxsize=256)
def _only(word: str) -> Labels:
    return Labels([word])


@by_identity
def _fitting(rows: Value) -> dict[object, list[Row]]:
    """By the labels and the domain of each column: rules of one shape share their rows."""
    return {}


def _coded(row: Value, items: tuple[Value, ...]) -> Row:
    """With None for a member that its item cannot take."""
    row = frozen(tuple(members(row)))
    if len(row) != len(items):
        raise InputError(
            f"the row {spell(row)} has {len(row)} members, and the list has {len(items)}"
        )
    return tuple(
        x.labels.codes.get(cell) if type(x) is Choice else cell if is_integer(cell) else None
        for x, cell in zip(items, row, strict=True)
    )


@builtin("connected(cells) or connected(nodes, links)", is_rule=True)
def _connected(scope: Scope, places: Value, *links: Value) -> Term:
    if len(links) > 1:
        raise InputError("`connected` takes the nodes, and at most one list of links")
    if type(places) is Array and not links and all(map(is_term, members(places))):
        mend = f"write `connected(c for c in cells if {places.name}[c])`"
        raise InputError("`connected` takes cells, not their variables", mend=mend)
    nodes = presence(places, "a node")
    position = {node: i for i, node in enumerate(nodes)}
    joins: dict[Value, Term] = {}
    if not links:
        for cell in map(cell_of, nodes):
            joins[cell, type(cell)(cell.row, cell.column + 1)] = True
            joins[cell, type(cell)(cell.row + 1, cell.column)] = True
    else:
        joins = presence(tuple(links[0].edges) if type(links[0]) is Graph else links[0], "a link")
    if not all(type(link) is tuple and len(link) == 2 for link in joins):
        raise InputError("each link is a list of two nodes", mend="write it as `[a, b]`")
    edges = [
        (position[a], position[b], joined)
        for (a, b), joined in joins.items()
        if a in position and b in position
    ]
    return build.all_of([defined(tuple(members(places))), connected(list(nodes.values()), edges)])


def _taken(scope: Scope, kind: Takes, values: Value) -> list[Term]:
    if kind == "conditions":
        return [build.all_of([here, condition(v, scope.solved)]) for v, here in packed(values)]
    read = whole if kind == "integers" else integer
    return [read(member, "a member of this list") for member in members(values)]


def _rule(make: Callable[..., Term], takes: tuple[Takes, ...], scope: Scope, *lists: Value) -> Term:
    settled = [build.settle(_taken(scope, *pair)) for pair in zip(takes, lists, strict=True)]
    return build.all_of([*(need for _, need in settled), make(*(terms for terms, _ in settled))])


for _file in Path(global_rules.__path__[0]).glob("[a-z]*.py"):  # each may add to `WORDS`
    import_module(f"{global_rules.__name__}.{_file.stem}")
for _usage, (_make, _takes) in WORDS.items():
    _tests = _takes[0] == "conditions"
    builtin(_usage, is_rule=True, of_conditions=_tests, arity=len(_takes))(
        partial(_rule, _make, _takes)
    )
