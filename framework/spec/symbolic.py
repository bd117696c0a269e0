"""Values other than numbers that depend on variables: choices, and members that may be absent."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from ..model import build, limits
from ..model.arithmetic import NO_VALUE, element
from ..model.domain import Domain
from ..model.errors import InputError, LimitError
from ..model.expressions import Expr, Linear, Partial, Term, Var, bounds, domain_of
from ..model.model import Array
from ..model.numbers import Exact, exact, limited
from ..model.paths import Path
from ..model.values import Cell, Cells, Corner, Graph, Grid, Value, is_number, spell
from . import ratios
from .meter import charge
from .ratios import Ratio, Rational

LISTS = (tuple, range, Cells)
ATOMS = frozenset({int, bool, Exact, str, Cell, Corner, type(None)})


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


class Laid(NamedTuple):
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


_COMPOUND = frozenset({*LISTS, Array, Choice, Maybe, Partial, Ratio})
# By identity, for the last few long lists. Holding a list keeps its identity taken.
_surveys: dict[int, tuple[tuple[Value, ...], Survey]] = {}


def survey(values: tuple[Value, ...]) -> Survey:
    if known := _surveys.get(id(values)):
        return known[1]
    kinds = set(map(type, values))
    size, constant, needs = len(values), kinds <= ATOMS, []
    if not constant and kinds.isdisjoint(_COMPOUND):
        constant = all(map(is_constant, values))
    elif not constant:
        constant = Maybe not in kinds
        for member in values:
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
    if size > 32:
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


def is_term(value: Value) -> bool:
    return type(value) is int or isinstance(value, Expr) or type(value) is bool


def is_rational(value: Value) -> bool:
    return type(value) in (int, bool, Exact, Ratio) or isinstance(value, Expr)


def is_list(value: Value) -> bool:
    return type(value) in LISTS or type(value) is Array or type(value) is Laid


def is_constant(value: Value) -> bool:
    if type(value) is tuple:
        return survey(value).constant
    if type(value) is Array:
        return value.listing is None and all(map(is_constant, value.entries.values()))
    return not isinstance(value, Expr | Choice | Ratio | Maybe | Path)


def frozen(value: Value) -> Value:
    """A constant in the one form that compares and hashes: every list a tuple."""
    if type(value) is dict:
        raise InputError("a map cannot stand here", mend="index it, or loop over its keys")
    if not is_list(value):
        return value
    items = members(value)
    charge(1 + len(items) // 4)
    return tuple(items if ATOMS.issuperset(map(type, items)) else map(frozen, items))


def describe(value: Value) -> str:
    """What a value is, for an error message."""
    if isinstance(value, Expr):
        return "a condition" if value.low >= 0 and value.high <= 1 else "a number"
    if type(value) is Ratio:
        return "a number"
    if type(value) is Choice:
        options = cases(value)[1].values()
        return "one of " + describe(tuple(options)) if len(options) < 9 else "a choice of values"
    if isinstance(value, Path | Laid):
        return "a path"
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


def members(value: Value) -> Sequence[Value]:
    """What a loop over the value meets. Some of them may be `Maybe`."""
    kind = type(value)
    if kind is tuple:
        return value  # type: ignore[no-any-return]
    if kind is range or kind is Cells:
        check_length(length(value))
        return value if kind is range else value.members  # type: ignore[no-any-return]
    if kind is Array:
        leaves = tuple(value.leaves()) if value.listing is None else value.listing
        charge(len(leaves) // 4)
        return leaves
    if kind is dict or kind is Graph:
        keys = tuple(value if kind is dict else value.weights)
        charge(len(keys) // 16)
        return keys
    if kind is Laid:
        return value.places  # type: ignore[no-any-return]
    if kind is Choice:
        index, options = cases(value)
        lists = {code: members(option) for code, option in options.items() if is_list(option)}
        if lists:
            return _select_lists(index, lists)
    if is_void(value) or only_none(value):
        return (NO_VALUE,)
    mends = {
        int: "for the numbers up to it, write `1..n`",
        str: "for its letters, write `split(word)`",
        Grid: "loop over `cells` or `find(grid)`, and index the grid",
        Path: "loop over the cells and ask `c in path`",
    }
    error = NoValue if value is None else InputError
    raise error(f"a list is wanted here, not {describe(value)}", mend=mends.get(kind, ""))


def maybe(value: Value, present: Term) -> Value:
    return Maybe(value, present) if isinstance(present, Expr) else value


def guarded(values: Value) -> list[tuple[Value, Term]]:
    """Each member of a list, with the condition under which it is there."""
    items = members(values)
    charge(len(items) // 2)
    return [(m.value, m.present) if type(m) is Maybe else (m, True) for m in items]


def keep(entries: Iterable[tuple[Value, Term]]) -> tuple[Value, ...]:
    """The inverse of `guarded`."""
    return tuple([maybe(value, here) for value, here in entries if isinstance(here, Expr) or here])


def packed(values: Value) -> list[tuple[Value, Term]]:
    """As `guarded`, with the members that are there moved to the front, so positions are true."""
    entries = guarded(values)
    if all(present is True for _, present in entries):
        return entries
    charge(20 * len(entries) ** 2)
    counts: list[Term] = [0]
    for _, present in entries:
        counts.append(build.add(counts[-1], present))
    result = []
    for position in range(len(entries)):
        # The member that lands here is the first one to bring the count past `position`.
        source = build.total(build.at_most(seen, position) for seen in counts[1:-1])
        choices = {i: value for i, (value, _) in enumerate(entries) if i >= position}
        result.append((select(source, choices), build.less(position, counts[-1])))
    return result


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
        return survey(value).defined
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


def provided(value: Value, need: Term) -> Value:
    """`value`, which has none unless `need` holds."""
    if need is True or need is defined(value):
        return value
    return build.partial(value, need) if is_term(value) else select(need, {1: value})


def _case_of(value: Choice | Expr | Ratio) -> Term:
    if isinstance(value, Ratio):
        return build.total((value.top, value.divisor, 1), (bounds(value.divisor)[1], 1, -1))
    return value.index if isinstance(value, Choice) else value


def cases(value: Choice | Expr | Ratio) -> tuple[Term, dict[int, Value]]:
    """A term, and the constant that the value is for each value of that term."""
    index = _case_of(value)
    domain = Domain() if is_void(index) else domain_of(index)
    if isinstance(value, Choice):  # the domain of a term may be wider than its values
        domain &= Domain.span(0, len(value.labels.options) - 1)
    _check_cases(domain.size)
    charge(domain.size)
    if isinstance(value, Choice):
        return index, {code: value.labels.options[code] for code in domain}
    if isinstance(value, Ratio):
        most = bounds(value.divisor)[1]
        return index, {n: exact(n // most, value.unit * (n % most + 1)) for n in domain}
    return index, {number: number for number in domain}


def _check_cases(count: int) -> None:
    if count > limits.LIST_LENGTH:
        message = f"this goes through {count:,} cases, past the limit of {limits.LIST_LENGTH:,}"
        raise LimitError(message, mend="give its variables narrower domains")


def lift(function: Callable[..., Value], *args: Value) -> Value:
    """Apply a function of constants to choices and numbers that vary, case by case."""
    count = 1
    for arg in args:
        if isinstance(arg, VARYING):
            count *= domain_of(_case_of(arg)).size
    if count > 1:
        _check_cases(count)
        charge(8 * count)
    return _lift(function, *args)


def _lift(function: Callable[..., Value], *args: Value) -> Value:
    for position, arg in enumerate(args):
        if isinstance(arg, VARYING):
            index, options = cases(arg)
            results, refusals = {}, []
            for code, option in options.items():
                try:
                    results[code] = _lift(function, *args[:position], option, *args[position + 1 :])
                except NoValue:
                    continue
                except LimitError:
                    raise
                except InputError as error:
                    refusals.append(error)
            if refusals and not results:
                raise refusals[0]
            return select(index, results)
    return function(*args)


def select(index: Term, results: Mapping[int, Value]) -> Value:
    """`results[index]`, which has no value where `results` has no entry."""
    if not isinstance(index, Expr):
        return results.get(index, NO_VALUE)
    domain = index.domain
    charge(2 * len(results))
    results = {code: r for code, r in results.items() if code in domain and not is_void(r)}
    values = list(results.values())
    if all(map(is_term, values)):
        return _select_terms(index, results)
    if all(map(is_rational, values)):
        return _select_numbers(index, results)
    # Beside a choice of numbers, one that varies is not taken case by case.
    if any(isinstance(value, Expr | Ratio) for value in values) and all(map(_is_numeric, values)):
        return _select_numbers(index, {code: number(value) for code, value in results.items()})
    if Array in map(type, values):
        return _select_arrays(index, results)
    if any(is_list(value) and not is_constant(value) for value in values):
        return _select_lists(index, {code: members(result) for code, result in results.items()})
    terms, labels = encode(values)
    return Choice(_select_terms(index, dict(zip(results, terms, strict=True))), labels)


def _is_numeric(value: Value) -> bool:
    return (
        all(map(is_number, value.labels.options)) if type(value) is Choice else is_rational(value)
    )


def _select_terms(index: Term, results: Mapping[int, Term]) -> Term:
    if not results:
        return NO_VALUE
    low, high = min(results), max(results)
    if high - low < 16 * len(results) + 1024:
        items = [results.get(code, NO_VALUE) for code in range(low, high + 1)]
        return element(build.add(index, -low), items)
    hits = [build.equal(index, code) for code in results]
    return element(build.total(hits, range(1, len(hits) + 1)), [NO_VALUE, *results.values()])


def _select_numbers(index: Term, results: Mapping[int, Rational]) -> Rational:
    tops, unit, divisors = ratios.in_one_unit(results.values())
    top, divisor = (
        _select_terms(index, dict(zip(results, terms, strict=True))) for terms in (tops, divisors)
    )
    return ratios.ratio(top, unit, build.settle([divisor])[0][0])


def _select_arrays(index: Term, rows: Mapping[int, Value]) -> Array:
    """The rows may differ in their keys, so the result is worked out by key and by position."""
    by_key: dict[Value, dict[int, Value]] = {}
    for code, row in rows.items():
        if type(row) is Array:
            entries = row.entries
        else:
            entries = {key: provided(*entry) for key, entry in enumerate(packed(row), 1)}
        for key, entry in entries.items():
            by_key.setdefault(key, {})[code] = entry
    first = next(row for row in rows.values() if type(row) is Array)
    picked = Array(first.name, {}, first.arity)
    for key, options in by_key.items():
        if len(set(map(is_list, options.values()))) == 1:
            picked.entries[key] = select(index, options)
    picked.listing = _select_lists(index, {code: members(row) for code, row in rows.items()})
    return picked


def _select_lists(index: Term, lists: Mapping[int, Sequence[Value]]) -> tuple[Value, ...]:
    entries = {code: guarded(values) for code, values in lists.items()}
    result, longest = [], max(1, *map(len, entries.values()))
    charge(4 * longest * len(entries))
    for i in range(longest):
        reaching = {code: row[i] for code, row in entries.items() if i < len(row)}
        absent = {
            code: build.negate(reaching[code][1]) if code in reaching else True for code in entries
        }
        # Where the index misses every list, the member is there and has no value.
        present = build.negate(_select_terms(index, absent))
        result.append(
            (select(index, {code: value for code, (value, _) in reaching.items()}), present)
        )
    return keep(result)


def encode(values: Sequence[Value]) -> tuple[list[Term], Labels]:
    """Terms that are equal exactly when the values are, and what their codes stand for."""
    shared = {id(value.labels): value.labels for value in values if type(value) is Choice}
    first = next(iter(shared.values()), Labels(()))
    if len(shared) == 1 and all(type(value) is Choice for value in values):
        return [value.index for value in values], first
    codes = dict(first.codes)
    charge(len(codes) // 16)

    def code_of(constant: Value) -> int:
        if isinstance(constant, dict | Grid) or not (
            is_constant(constant) or type(constant) is Path
        ):
            raise InputError(f"a variable cannot choose {describe(constant)} among other values")
        return codes.setdefault(frozen(constant), len(codes))

    terms = [
        value.index if type(value) is Choice and value.labels is first else lift(code_of, value)
        for value in values
    ]
    return terms, first if len(codes) == len(first.codes) else Labels(tuple(codes))


def number(value: Value) -> Rational:
    """A value as a number. A choice has no value where it is not one."""
    if type(value) is Var:
        return value
    if is_rational(value):
        if type(value) is Exact or (type(value) is int and abs(value) > limits.INTEGER):
            return limited(value)
        if type(value) is Linear and len(value.args) > 4:  # it is copied into the sum that takes it
            charge(len(value.args))
        return value  # type: ignore[no-any-return]
    if only_none(value) or (type(value) is Choice and any(map(is_number, value.labels.options))):
        index, options = cases(value)
        return _select_numbers(index, {code: n for code, n in options.items() if is_number(n)})
    if value is None:
        raise NoValue("this is `none`, not a number", mend="rule it out first, with `!= none`")
    mend = "for its total, write `sum(...)`" if is_list(value) else ""
    if type(value) is str and value.strip("-0123456789.,% ") == "":
        mend = "write a number in plain digits, with a point for decimals and no quotes: 2500.5"
    raise InputError(f"a number is wanted here, not {describe(value)}", mend=mend)


def integer(value: Value, what: str) -> Term:
    """A number that has no value where it is not whole."""
    if type(value) is Exact:
        steps = "; for steps of a half, write `[n / 2 for n in 1..5]`" * ("range" in what)
        raise NoValue(
            f"{what} must be whole, not {value}", mend="to round down, write `//`" + steps
        )
    return ratios.integer(number(value))


def whole(value: Value, what: str) -> int:
    """A number that must be known before solving."""
    if isinstance(term := integer(value, what), Expr):
        raise InputError(f"{what} cannot depend on a variable")
    return int(term)


def condition(value: Value, solved: bool = False) -> Term:
    """A value as a condition. Once `solved`, the 0 or 1 of a variable looks like any number."""
    if isinstance(value, Expr) and value.low >= 0 and value.high <= 1:
        return build.truth(value) if type(value) is Partial else value
    if type(value) is bool:
        return value
    if type(value) is Choice:
        index, options = cases(value)
        if {option for option in options.values() if is_number(option)} in (
            {0},
            {1},
            {0, 1},
        ) or only_none(value):
            return build.member(index, Domain.of(c for c, v in options.items() if v == 1))
    if solved and type(value) is int and value in (0, 1):
        return bool(value)
    mend = "write `all(...)` or `any(...)`" if is_list(value) else "compare it, as in `x == 1`"
    error = NoValue if value is None else InputError
    raise error(f"a condition is wanted here, not {describe(value)}", mend=mend)
