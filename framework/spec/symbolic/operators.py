"""Arithmetic and indexing, for every kind of value."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import filterfalse, islice
from operator import add, floordiv, mod, mul, sub
from typing import TYPE_CHECKING

from ...model import arithmetic, build
from ...model.errors import InputError, did_you_mean
from ...model.expressions import Expr, Partial, Term, bounds, domain_of
from ...model.meter import charge
from ...model.model import Array
from ...model.numbers import Exact
from ...model.values import Cell, Cells, Graph, Grid, Record, Value, is_number, spell
from . import ratios
from .choices import frozen, guarded, lift, mapped, members, number, packed, provided, select
from .comparing import constant_set, lacks
from .geometry import cell_of, offset_of, stepped
from .kinds import (
    ATOMS,
    LISTS,
    Choice,
    Items,
    Maybe,
    NoValue,
    Region,
    by_identity,
    check_length,
    defined,
    defined_list,
    describe,
    is_constant,
    is_list,
    is_rational,
    is_void,
    keep,
    length,
    survey,
    varies,
)
from .ratios import Ratio, Rational
from .wanted import integer, whole

if TYPE_CHECKING:
    from .scope import Scope

_NUMERIC: dict[str, Callable[[Rational, Rational], Rational]] = {
    "+": lambda a, b: ratios.total((a, b)),
    "-": lambda a, b: ratios.total((a, b), (1, -1)),
    "*": ratios.multiply,
    "/": ratios.divide,
    "//": ratios.floor_divide,
    "%": ratios.modulo,
    "**": ratios.power,
}
# Short cuts for the commonest cases.
_KEYS = frozenset({Cell, int, str})
_SMALL = 2**30  # so that a product is within the limit
_ON_INTEGERS: dict[str, Callable[[int, int], Value]] = {
    "+": add,
    "-": sub,
    "*": mul,
    "//": floordiv,
    "%": mod,
    "..": lambda low, high: range(low, high + 1),
}
_ON_TERMS = {"+": build.add, "-": build.subtract, "*": arithmetic.multiply}


def unary(operator: str, value: Value) -> Value:
    if operator == "minus":
        return ratios.total((number(value),), (-1,))
    return _part(value, operator[1:]) if type(value) in ATOMS else lift(_part, value, operator[1:])


def _part(value: Value, name: str) -> Value:
    if type(value) is Record:
        if name in value.fields:
            return value.fields[name]
        mend = did_you_mean(name, value.fields) or f"it has {', '.join(value.fields)}"
    elif name in ("row", "column"):
        return getattr(cell_of(value), name)
    elif value is None:
        raise NoValue(f"this is `none`, so it has no `{name}`", mend="rule it out with `!= none`")
    elif isinstance(value, Cell):
        mend = "a cell has a `row` and a `column`"
    elif type(value) in (dict, Array):
        mend = f"for an entry of a map, write `[{name}]`"
    else:
        mend = "a row has parts, as in `guests[g].age`, and a clue if its grid declares `parts`"
    raise InputError(f"{describe(value)} has no part `{name}`", mend=mend)


def binary(scope: Scope, operator: str, a: Value, b: Value) -> Value:
    if type(a) is int and type(b) is int and max(abs(a), abs(b)) < _SMALL:
        if operator in _ON_INTEGERS and (b or operator not in ("//", "%")):
            return _ON_INTEGERS[operator](a, b)
        if operator == "**" and b >= 0 and b * a.bit_length() < 60:
            return a**b
    if is_void(a) or is_void(b):
        return arithmetic.NO_VALUE
    if isinstance(a, Cell) and operator in ("+", "-"):
        if varies(b):
            return lift(lambda way: binary(scope, operator, a, way), b)
        down, right = offset = offset_of(b)
        return stepped(scope.need_board(), a, offset if operator == "+" else (-down, -right))
    if operator == "..":
        return _span(integer(a, "the end of a range"), integer(b, "the end of a range"))
    if operator in ("+", "-") and not is_rational(a):
        if is_list(a) or type(a) in (dict, Graph):
            joined = _join(scope, a, b) if operator == "+" else _remove(scope, a, b)
            return (
                joined
                if operator == "+"
                else provided(joined, build.all_of([defined(a), defined_list(b)]))
            )
        if type(a) is Choice and not any(map(is_rational, a.labels.options)):
            return lift(lambda option: binary(scope, operator, option, b), a)
    if operator == "+" and a is not None and any(type(x) is str and x.isalpha() for x in (a, b)):
        word = describe(a if type(a) is str else b)
        mend = 'to write them as one clue or text, list them: `[2, "w"]`'
        raise InputError(f"a number is wanted here, not {word}", mend=mend)
    x, y = number(a), integer(b, "an exponent") if operator == "**" else number(b)
    if operator in _ON_TERMS and isinstance(x, int | Expr) and isinstance(y, int | Expr):
        return number(_ON_TERMS[operator](x, y))
    result = _NUMERIC[operator](x, y)
    if type(result) is Partial and is_number(x) and is_number(y):
        if operator == "**":
            raise NoValue("an exponent cannot be negative", mend="write `1 / x**2` for `x**-2`")
        raise NoValue(f"this divides {x} by zero")
    return number(result)


def _span(low: Term, high: Term) -> Value:
    widest = range(bounds(low)[0], bounds(high)[1] + 1)
    if not isinstance(low, Expr) and not isinstance(high, Expr):
        return widest
    charge(20 * len(members(widest)))
    inside = keep(
        (n, build.all_of([build.at_most(low, n), build.at_most(n, high)])) for n in widest
    )
    return provided(inside, build.all_of([defined(low), defined(high)]))


def _join(scope: Scope, a: Value, b: Value) -> Value:
    ours, theirs = members(a), members(b)
    check_length(len(ours) + len(theirs))
    scope.spend((len(ours) + len(theirs)) // 8)
    return (*ours, *theirs)


def _remove(scope: Scope, a: Value, b: Value) -> Value:
    if type(a) is Cells and type(b) is Cells and (a.board, a.kind) == (b.board, b.kind):
        bits = int.from_bytes(a.mask) & ~int.from_bytes(b.mask)
        return Cells(a.board, bits.to_bytes(len(a.mask)), a.kind)
    if type(a) is tuple and type(b) in (tuple, Cells) and ATOMS.issuperset(map(type, a)):
        if (known := b if type(b) is Cells else constant_set(b)) is not None:
            scope.spend(len(a) // 4)
            return tuple(filterfalse(known.__contains__, a))
    unwanted = b if type(b) in (*LISTS, Choice) else members(b)
    scope.spend(len(members(a)))
    return keep((item, build.all_of([here, lacks(unwanted, item)])) for item, here in guarded(a))


def index(target: Value, keys: Sequence[Value]) -> Value:
    """`target[keys]`. Several keys index level after level."""
    key, kind = keys[0], type(target)
    if kind is Array and len(keys) == 1 and target.listing is None:
        if type(key) in _KEYS and key in target.entries:
            return target.entries[key]
    elif kind is Grid and len(keys) == 1 and type(key) is Cell:
        return _entry(target, key)
    if kind is Region:
        return index(members(target), keys)
    if type(key) is Region and len(keys) == 1 and kind in (Array, Grid, dict):
        return mapped(key, _looked_up(target), lambda place: (index(target, [place]),))
    need = defined(target)
    if need is False or is_void(target) or any(map(is_void, keys)):
        return arithmetic.NO_VALUE
    if kind is Choice:
        return lift(lambda option: index(option, keys), target)
    return provided(_index(target, keys), need)


@by_identity
def _looked_up(target: Value) -> dict[int, tuple[object, Items, bool]]:
    return {}


def _index(target: Value, keys: Sequence[Value]) -> Value:
    key, kind, taken = keys[0], type(target), 1
    if kind is Array and 1 < target.arity <= len(keys):
        taken = target.arity
    elif kind is Grid and len(keys) == 2:
        taken = 2
    if any(map(varies, keys[:taken])):
        return _index_by_variable(target, keys, taken)
    if taken > 1:
        key = _grid_cell(target, *keys) if kind is Grid else tuple(keys[:taken])
    elif is_list(key) and not _is_key(target, key):
        rest, items = keys[1:], members(key)
        charge(len(items) // 2)
        if kind is Array and not rest and type(key) is not range:
            with suppress(KeyError, TypeError):
                return tuple(map(target.entries.__getitem__, items))
        return tuple(
            [
                Maybe(index(target, (k.value, *rest)), k.present)
                if type(k) is Maybe
                else index(target, (k, *rest))
                for k in items
            ]
        )
    found = _entry(target, key)
    return index(found, keys[taken:]) if len(keys) > taken else found


def _index_by_variable(target: Value, keys: Sequence[Value], taken: int) -> Value:
    key = keys[0]
    if taken == 1 and isinstance(key, Expr | Ratio) and (is_list(target) or type(target) is dict):
        # Go by the list rather than by the index, whose domain may be huge.
        keyed = type(target) in (Array, dict)
        known = target.entries if type(target) is Array else target
        known = known if keyed else range(1, len(members(target)) + 1)
        numbers = [k for k in known if type(k) in (int, Exact)]
        if not numbers and known:
            raise InputError(f"{describe(target)} is not indexed by numbers")
        positions, unit, _ = ratios.common(numbers)  # the keys of a map need not be whole
        key = ratios.integer(ratios.multiply(key, unit))
        if not keyed and len(keys) == 1:
            return select(key, {k: provided(*entry) for k, entry in enumerate(packed(target), 1)})
        results, possible = {}, domain_of(key)
        for position, entry in zip(positions, numbers, strict=True):
            if isinstance(position, int) and position in possible:
                with suppress(NoValue):  # rows may differ in length
                    results[position] = index(target, (entry, *keys[1:]))
        return select(key, results)
    return lift(lambda *parts: index(target, (*parts, *keys[taken:])), *keys[:taken])


def _is_key(target: Value, key: Value) -> bool:
    if type(target) not in (Array, dict):
        return False
    entries = target.entries if type(target) is Array else target
    if type(target) is Array and target.arity > 1:
        return (is_constant(key) and len(members(key)) == target.arity) and (
            frozen(key) in entries or not any(map(is_list, members(key)))
        )
    return type(next(iter(entries), None)) is tuple and is_constant(key) and frozen(key) in entries


def _grid_cell(grid: Grid, row: Value, column: Value) -> Cell:
    row, column = whole(row, "a row"), whole(column, "a column")
    if not grid.board.holds(row, column):
        raise NoValue(f"{describe(grid)} has no row {row}, column {column}")
    return Cell(row, column)


def _entry(target: Value, key: Value) -> Value:
    kind = type(target)
    if key is None and not (kind is Array and None in target.entries):
        raise NoValue("this index is `none`", mend="rule it out first, with `!= none`")
    if kind is Grid:
        if type(key) is not Cell:
            raise InputError(f"a grid is indexed by a cell, not {describe(key)}")
        row, column, (rows, columns) = key.row, key.column, target.board
        if not (1 <= row <= rows and 1 <= column <= columns):
            _grid_cell(target, row, column)
        return target.values[(row - 1) * columns + column - 1]
    if kind in (Array, dict, Graph):
        entries = target.entries if kind is Array else target.weights if kind is Graph else target
        key = frozen(key)
        if not isinstance(key, dict | Grid) and key in entries:
            return tuple(entries[key]) if kind is Graph else entries[key]
        raise NoValue(f"{describe(target)} has no entry for {spell(key)}", mend=_mend(key, entries))
    if target is None:
        raise NoValue("this is `none`, so it cannot be indexed", mend="is a parameter missing?")
    if not is_list(target):
        raise InputError(f"{describe(target)} cannot be indexed")
    position = whole(key, "this index")
    values = target if kind in LISTS else members(target)
    if not 1 <= position <= length(values):
        mend = "counting starts at 1" if position < 1 else ""
        raise NoValue(f"there is no member {position} in a list of {length(values)}", mend=mend)
    if kind is tuple and survey(target).filtered:
        return provided(*packed(values)[position - 1])
    return values[position - 1]


def _mend(key: Value, entries: dict[Value, Value]) -> str:
    if type(key) is int and key == 0 and 1 in entries:
        return "counting starts at 1"
    if type(key) is int and type(next(iter(entries), None)) is Cell:
        return "index it by a cell: `r1c2`, or `cell(row, column)`"
    few = type(key) is str and len(entries) <= 200  # each case of a variable may come here
    close = did_you_mean(key, [k for k in entries if type(k) is str]) if few else ""
    shown = ", ".join(map(spell, islice(entries, 6))) + (", ..." if len(entries) > 6 else "")
    return close or (f"it has {shown}" if entries else "it is empty")
