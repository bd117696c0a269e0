"""The kinds of value that depend on variables: choices, and members that may be absent."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple, TypeAlias, TypeVar

from ...model import build, limits
from ...model.domain import Domain
from ...model.errors import InputError, LimitError
from ...model.expressions import Expr, Partial, Term, bounds, domain_of
from ...model.meter import charge
from ...model.model import Array
from ...model.numbers import Exact, exact
from ...model.paths import Path
from ...model.regions import Pieces
from ...model.values import Cell, Cells, Corner, Record, Value, spell
from .ratios import Ratio

_T = TypeVar("_T")

LISTS = (tuple, range, Cells)
ATOMS = frozenset({int, bool, Exact, str, Record, Cell, Corner, type(None)})


class NoValue(InputError):
    """An operation on constants has no value. For one case of a variable, that is no error."""


class Labels:
    """Distinct constants, coded by their positions. They are `written` if they are a domain."""

    def __init__(self, options: Sequence[Value], written: bool = False) -> None:
        self.options, self.written = options, written

    @cached_property
    def codes(self) -> dict[Value, int]:
        return {option: code for code, option in enumerate(self.options)}

    @cached_property
    def holding(self) -> dict[Value, list[int]] | None:
        """If all are lists: for each member, the codes of those that hold it."""
        if any(type(option) is not tuple for option in self.options):
            return None
        found: dict[Value, list[int]] = {}
        for code, option in enumerate(self.options):
            charge(1 + len(option) // 4)
            for item in option:
                found.setdefault(item, []).append(code)
        return found


class Choice:
    """One of some constants that are not all integers: the one whose code is `index`."""

    __slots__ = ("index", "labels")

    def __init__(self, index: Term, labels: Labels) -> None:
        self.index, self.labels = index, labels


VARYING = (Expr, Choice, Ratio)


class Maybe:
    """A member that is there only if `present` holds: what a filter on variables leaves."""

    __slots__ = ("present", "value")

    def __init__(self, value: Value, present: Term) -> None:
        self.value, self.present = value, present


Items: TypeAlias = tuple[tuple[Value, Term], ...]


class Region:
    """The list of the places in a node's piece. Or, with `items`, of what a loop made of them:
    for each node a value, and the condition under which the loop's filters keep it."""

    __slots__ = ("items", "node", "pieces")

    def __init__(self, pieces: Pieces, node: int, items: Items = ()) -> None:
        self.pieces, self.node, self.items = pieces, node, items

    @property
    def entries(self) -> Items:
        return self.items or tuple((place, True) for place in self.pieces.places)

    @property
    def place(self) -> Value:
        return self.pieces.places[self.node]

    def __repr__(self) -> str:
        return f"the region of {spell(self.place)}"


class Sieve(NamedTuple):
    """A filtered list that is never written out, since only a few things are looked for in it."""

    holds: Callable[[Value], Term]


class SolvedPath(NamedTuple):
    """A path in a solution, as `show` sees it. `measure` gives the value of a term about it."""

    path: Path
    places: tuple[Value, ...]
    measure: Callable[[Term], int]


class Survey(NamedTuple):
    """What it takes a walk through a list, and the lists inside it, to know."""

    size: int
    constant: bool
    filtered: bool  # a member of the list itself is a `Maybe`
    defined: Term  # every member that is there has a value


_NUMBERS = frozenset({int, bool, Exact, Ratio})
_LISTED = frozenset({*LISTS, Array, SolvedPath, Region})
_UNKNOWN = (*VARYING, Maybe, Path, Region)
_COMPOUND = frozenset({*LISTS, Array, Choice, Maybe, Partial, Ratio, Region})
_SHORT = 32  # members, which are quicker to go through than to remember
_OF_ATOMS = [Survey(size, True, False, True) for size in range(_SHORT + 1)]
# By identity, for the last few long lists. Holding a list keeps its identity taken.
_surveys: dict[int, tuple[tuple[Value, ...], Survey]] = {}


def survey(values: tuple[Value, ...]) -> Survey:
    if len(values) <= _SHORT and ATOMS.issuperset(map(type, values)):
        return _OF_ATOMS[len(values)]
    if known := _surveys.get(id(values)):
        return known[1]
    kinds = set(map(type, values))
    size, constant, needs = len(values), kinds <= ATOMS, []
    if not constant and kinds.isdisjoint(_COMPOUND):
        constant = all(map(is_constant, values))
    elif not constant:
        constant = Maybe not in kinds
        for member in values:
            if type(member) in ATOMS:
                continue
            item, here = (member.value, member.present) if type(member) is Maybe else (member, True)
            if type(item) is tuple:
                inner, fixed, _, need = survey(item)
            else:
                inner = length(item) if type(item) in LISTS else 0
                fixed, need = is_constant(item), defined(item)
            size, constant = size + inner, constant and fixed
            if need is not True:
                needs.append(build.implies(here, need))
    found = Survey(size, constant, Maybe in kinds, build.all_of(needs) if needs else True)
    if size > _SHORT:
        if size > limits.NESTED_MEMBERS:
            limit = f"{limits.NESTED_MEMBERS:,}"
            raise LimitError(
                f"this list and those in it have more members than the limit of {limit}"
            )
        charge(len(values) // 4)
        if len(_surveys) >= 512:
            _surveys.clear()
        _surveys[id(values)] = values, found
    return found


def by_identity(work_out: Callable[[Value], _T], most: int = 4096) -> Callable[[Value], _T]:
    """Remember what was worked out of the last few lists, which would be slow to hash."""
    known: dict[int, tuple[Value, _T]] = {}

    def remembered(values: Value) -> _T:
        if id(values) not in known:
            if len(known) > most:
                known.clear()
            known[id(values)] = values, work_out(values)
        return known[id(values)][1]

    return remembered


def varies(value: Value) -> bool:
    return isinstance(value, VARYING)


def is_term(value: Value) -> bool:
    return type(value) is int or isinstance(value, Expr) or type(value) is bool


def is_rational(value: Value) -> bool:
    return type(value) in _NUMBERS or isinstance(value, Expr)


def is_list(value: Value) -> bool:
    return type(value) in _LISTED


def is_constant(value: Value) -> bool:
    if type(value) is tuple:
        return survey(value).constant
    if type(value) is Array:
        return value.listing is None and all(map(is_constant, value.entries.values()))
    return not isinstance(value, _UNKNOWN)


def describe(value: Value) -> str:
    """What a value is, for an error message."""
    if isinstance(value, Expr):
        return "a condition" if value.low >= 0 and value.high <= 1 else "a number"
    if type(value) is Ratio:
        return "a number"
    if type(value) is Choice:
        options = cases(value)[1].values()
        return "one of " + describe(tuple(options)) if len(options) < 9 else "a choice of values"
    if isinstance(value, Path | SolvedPath):
        return "a path"
    if type(value) is Region:
        return "a list" if value.items else repr(value)
    if type(value) is Array:
        return f"the array `{value.name}`"
    if type(value) is tuple and survey(value).size > 30:
        return "a list"
    if type(value) in (*LISTS, dict) and (length(value) > 8 or not is_constant(value)):
        return "a map" if type(value) is dict else "a list"
    kinds = {int: "the number ", Exact: "the number ", str: "the word ", Cell: "the cell "}
    text = spell(value)
    return kinds.get(type(value), "") + (text if len(text) < 60 else text[:57] + "...")


def length(values: Value) -> int:
    return max(0, values.stop - values.start) if type(values) is range else len(values)


def check_length(size: int) -> None:
    if size > limits.LIST_LENGTH:
        limit = f"{limits.LIST_LENGTH:,}"
        raise LimitError(f"this list would have {size:,} members, past the limit of {limit}")


def maybe(value: Value, present: Term) -> Value:
    return Maybe(value, present) if isinstance(present, Expr) else value


def keep(entries: Iterable[tuple[Value, Term]]) -> tuple[Value, ...]:
    """The inverse of `guarded`."""
    return tuple([maybe(value, here) for value, here in entries if isinstance(here, Expr) or here])


def is_void(value: Value) -> bool:
    """Whether it never has a value, and so is of no kind in particular."""
    return type(value) is Partial and value.defined is False


def only_none(value: Value) -> bool:
    """Whether it is a choice that is `none` wherever it has a value, and so has lost its kind."""
    return type(value) is Choice and all(option is None for option in value.labels.options)


def defined(value: Value) -> Term:
    """The condition under which a value has one. A list has one if all its members do."""
    kind = type(value)
    if kind is Partial:
        return value.defined  # type: ignore[no-any-return]
    if kind is tuple:
        is_whole = len(value) <= _SHORT and _COMPOUND.isdisjoint(map(type, value))
        return is_whole or survey(value).defined
    if kind is Choice:
        return defined(value.index)
    if kind is Ratio:
        return defined(value.top)
    if kind is Array:
        return defined(value.listing)
    return True


def defined_list(value: Value) -> Term:
    """As `defined`, where a list is wanted: a choice may also fall on something else."""
    if type(value) is Choice:
        index, options = cases(value)
        lists = [code for code, option in options.items() if is_list(option)]
        if lists or only_none(value):
            return build.member(index, Domain.of(lists))
    return defined(value)


def case_of(value: Choice | Expr | Ratio) -> Term:
    if isinstance(value, Ratio):
        return build.total((value.top, value.divisor, 1), (bounds(value.divisor)[1], 1, -1))
    return value.index if isinstance(value, Choice) else value


def cases(value: Choice | Expr | Ratio) -> tuple[Term, dict[int, Value]]:
    """A term, and the constant that the value is for each value of that term."""
    index = case_of(value)
    domain = Domain() if is_void(index) else domain_of(index)
    if isinstance(value, Choice):  # the domain of a term may be wider than its values
        domain &= Domain.span(0, len(value.labels.options) - 1)
    check_cases(domain.size)
    charge(domain.size)
    if isinstance(value, Choice):
        return index, {code: value.labels.options[code] for code in domain}
    if isinstance(value, Ratio):
        most = bounds(value.divisor)[1]
        return index, {n: exact(n // most, value.unit * (n % most + 1)) for n in domain}
    return index, {number: number for number in domain}


def check_cases(count: int) -> None:
    if count > limits.LIST_LENGTH:
        message = f"this goes through {count:,} cases, past the limit of {limits.LIST_LENGTH:,}"
        raise LimitError(message, mend="give its variables narrower domains")
