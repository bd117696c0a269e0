"""`==`, `<`, `in` and their kin, for every kind of value."""

from __future__ import annotations

from collections.abc import Callable

from ...model import build
from ...model.arithmetic import choose
from ...model.domain import Domain
from ...model.errors import InputError
from ...model.expressions import Expr, Term, Var, bounds
from ...model.globals.lexicographic import precedes
from ...model.limits import INTEGER
from ...model.meter import charge
from ...model.paths import Path
from ...model.values import Cell, Cells, Graph, Value, is_integer
from . import ratios
from .choices import encode, frozen, guarded, lift, members, number, packed
from .geometry import cell_of
from .kinds import (
    ATOMS,
    VARYING,
    Choice,
    Labels,
    Maybe,
    Region,
    Sieve,
    SolvedPath,
    by_identity,
    cases,
    defined,
    defined_list,
    describe,
    is_constant,
    is_list,
    is_rational,
    is_void,
    only_none,
)
from .paths import visits
from .ratios import Rational
from .word_order import WordOrder


def same(a: Value, b: Value) -> Term:
    if type(a) in ATOMS and type(b) in ATOMS:
        return bool(a == b)
    if type(a) is Var and (type(b) is Var or (type(b) is int and abs(b) <= INTEGER)):
        return build.equal(a, b)
    if is_rational(a) and is_rational(b):
        return build.equal(*ratios.common((number(a), number(b)))[0])
    if is_void(a) or is_void(b):
        return False
    if type(b) is Choice and type(a) is not Choice:
        a, b = b, a
    if type(a) is Choice:
        if type(b) is Choice:
            return build.equal(*encode([a, b])[0])
        if is_constant(b) and type(b) is not dict:
            return build.equal(a.index, a.labels.codes.get(frozen(b), -1))
        return build.truth(lift(lambda option: same(option, b), a))
    if type(a) is type(b) is Region and a.pieces is b.pieces and not (a.items or b.items):
        neither = (build.negate(a.pieces.nodes[one.node]) for one in (a, b))
        return build.any_of([a.pieces.together(a.node, b.node), build.all_of(neither)])
    if is_list(a) and is_list(b):
        return _same_lists(a, b)
    if type(a) is Path or type(b) is Path:
        raise InputError(
            "a path cannot be compared", mend="compare its `length`, `first` or `last`"
        )
    for one, other in ((a, b), (b, a)):
        if is_list(one) and is_rational(other):
            mend = "index the list, or write `all(...)`, `sum(...)` or `in`"
            raise InputError(f"this compares {describe(one)} with {describe(other)}", mend=mend)
    return bool(a == b)


def _same_lists(a: Value, b: Value) -> Term:
    ours, theirs = packed(a), packed(b)
    common = min(len(ours), len(theirs))
    return build.all_of(
        [
            same(x, y)
            if p is True and q is True
            else build.all_of([build.iff(p, q), build.implies(p, same(x, y))])
            for (x, p), (y, q) in zip(ours, theirs, strict=False)
        ]
        + [build.negate(present) for _, present in ours[common:] + theirs[common:]]
    )


def differ(a: Value, b: Value) -> Term:
    if type(a) in ATOMS and type(b) in ATOMS:
        return bool(a != b)
    if type(a) is Var and type(b) in (Var, int):
        return build.negate(build.equal(a, b))
    return build.all_of([defined(a), defined(b), build.negate(same(a, b))])


def _is_place(value: Value) -> bool:
    if type(value) is Choice:
        return any(isinstance(option, Cell) for option in value.labels.options)
    return isinstance(value, Cell)


def _holds_lists(value: Value) -> bool:
    return any(map(is_list, cases(value)[1].values())) if type(value) is Choice else is_list(value)


def rank(value: Value, words: Labels | None = None) -> Rational:
    """A number that orders a value: its own, a cell's place in reading order, or its place among
    `words`."""
    if words and type(value) is Choice and value.labels is words:
        places = Domain.of(code for code, word in enumerate(words.options) if type(word) is str)
        return build.partial(value.index, build.member(value.index, places))
    if words:
        value = lift(lambda word: number(None) if word is None else words.codes[word], value)
    elif _is_place(value):
        value = lift(lambda cell: cell_of(cell).row << 26 | cell.column, value)
    return number(value)


def before(order: WordOrder, a: Value, b: Value, or_equal: bool = False) -> Term:
    if type(a) is int and type(b) is int:
        return a <= b if or_equal else a < b
    if type(a) is Var and type(b) is Var:
        return build.at_most(a, b) if or_equal else build.less(a, b)
    if is_void(a) or is_void(b) or only_none(a) or only_none(b):
        return False
    if _holds_lists(a) or _holds_lists(b):
        return _list_before(order, packed(a), packed(b), or_equal)
    words = order.shared_by((a, b))
    x, y = ratios.common((rank(a, words), rank(b, words)))[0]
    if _is_place(a) != _is_place(b):
        raise InputError(f"{describe(a)} and {describe(b)} cannot be put in order")
    return build.at_most(x, y) if or_equal else build.less(x, y)


def _list_before(
    order: WordOrder, a: list[tuple[Value, Term]], b: list[tuple[Value, Term]], or_equal: bool
) -> Term:
    sides: tuple[list[Term], list[Term]] = [], []
    for i in range(max(len(a), len(b))):
        column = [x for x, _ in a[i : i + 1] + b[i : i + 1]]
        words = order.shared_by(column)
        ranks = ratios.common([rank(x, words) for x in column])[0]
        sides[0].extend(ranks[: i < len(a)])
        sides[1].extend(ranks[i < len(a) :])
    ours, theirs = sides
    if any(here is not True for _, here in a + b):
        # An absent member ranks below all others, as the end of a shorter list does.
        gap, size = min(bounds(x)[0] for x in ours + theirs) - 1, max(len(a), len(b))
        ours, theirs = (
            [choose(here, x, gap) for x, (_, here) in zip(ranks, side, strict=True)]
            + [gap] * (size - len(side))
            for ranks, side in zip(sides, (a, b), strict=True)
        )
    return precedes(ours, theirs, or_equal)


@by_identity
def constant_set(values: tuple[Value, ...]) -> set[Value] | None:
    plain = is_constant(values) and not any(isinstance(value, dict) for value in values)
    return set(map(frozen, values)) if plain else None


@by_identity
def _filtered(values: tuple[Value, ...]) -> dict[Value, Term] | None:
    """For a list of constants under a filter on variables, when each is there."""
    plain = all(type(m.value if type(m) is Maybe else m) in ATOMS for m in values)
    return presence(values, "a member") if plain else None


def contains(values: Value, item: Value) -> Term:
    kind = type(values)
    if kind is Cells and type(item) in ATOMS:
        return item in values
    if kind is Sieve:
        return values.holds(item)  # type: ignore[no-any-return]
    if kind is Region and not values.items and type(item) in ATOMS:
        node = values.pieces.number.get(item)
        return node is not None and values.pieces.together(values.node, node)
    if kind is Choice:
        if type(item) in ATOMS and (holding := values.labels.holding) is not None:
            charge(len(codes := holding.get(item, [])) // 4)
            return build.member(values.index, Domain.of(codes))
        return build.truth(lift(lambda option: contains(option, item), values))
    if kind is Path or kind is SolvedPath:
        return build.truth(lift(lambda place: visits(values, place), item))
    if kind is range:
        if type(item) is Choice:
            return build.truth(lift(lambda option: contains(values, option), item))
        span = Domain.span(values.start, values.stop - 1)
        return is_rational(item) and build.member(ratios.integer(item), span)
    known = values if kind in (Cells, dict) else values.weights if kind is Graph else None
    if kind is tuple:
        if type(item) in ATOMS and len(values) <= 8 and ATOMS.issuperset(map(type, values)):
            return item in values
        known = constant_set(values)
    if known is not None:
        if isinstance(item, Expr):
            charge(len(known))
            return build.member(item, Domain.of(filter(is_integer, known)))
        if type(item) is Choice:
            codes = [code for code, option in cases(item)[1].items() if option in known]
            return build.member(item.index, Domain.of(codes))
        if is_constant(item) and not isinstance(item, dict):
            return frozen(item) in known
    if kind is tuple and type(item) in ATOMS and len(values) > 8:
        if (there := _filtered(values)) is not None:
            return there.get(item, False)
    if defined(item) is False:
        return False
    found = build.any_of(
        same(item, x) if here is True else build.all_of([here, same(item, x)])
        for x, here in guarded(values)
    )
    return build.all_of([defined(values), found])


def lacks(values: Value, item: Value) -> Term:
    inside = contains(values, item)
    if inside is True:
        return False
    return build.all_of([defined(item), defined_list(values), build.negate(inside)])


def presence(values: Value, what: str) -> dict[Value, Term]:
    """Each constant that a list may hold, with the condition under which it does."""
    found: dict[Value, list[Term]] = {}
    for item in members(values):
        value, here = (item.value, item.present) if type(item) is Maybe else (item, True)
        if isinstance(value, VARYING):
            index, options = cases(value)
            for code, option in options.items():
                found.setdefault(option, []).append(build.all_of([here, build.equal(index, code)]))
        elif is_constant(value) and not isinstance(value, dict):
            found.setdefault(frozen(value), []).append(here)
        else:
            raise InputError(f"{what} cannot be {describe(value)}")
    return {value: build.any_of(conditions) for value, conditions in found.items()}


def comparison(operator: str, order: WordOrder) -> Callable[[Value, Value], Term]:
    if operator in _UNORDERED:
        return _UNORDERED[operator]
    or_equal = "=" in operator
    if "<" in operator:
        return lambda a, b: before(order, a, b, or_equal)
    return lambda a, b: before(order, b, a, or_equal)


_UNORDERED: dict[str, Callable[[Value, Value], Term]] = {
    "==": same,
    "!=": differ,
    "in": lambda item, values: contains(values, item),
    "not in": lambda item, values: lacks(values, item),
}
