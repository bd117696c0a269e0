"""Integer expressions over variables. Make them with `build.py`, which folds constants.

Every expression has a value under every assignment, and knows bounds on it. A condition is any
term whose bounds lie in 0..1. `meaning` is the plain definition that the verifier applies; no
solver calls it.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

from . import limits
from .domain import Domain
from .errors import LimitError
from .values import Value


class Expr:
    __slots__ = ("args", "high", "low", "negation")
    negation: Expr | None  # once it has been asked for

    def __init__(self, args: tuple[Term, ...], low: int, high: int) -> None:
        if low < -limits.INTEGER or high > limits.INTEGER:
            raise too_large()
        self.args, self.low, self.high, self.negation = args, low, high, None

    @property
    def domain(self) -> Domain:
        """A superset of the values that the expression takes."""
        return Domain.span(self.low, self.high)

    def meaning(self, values: Sequence[int]) -> int:
        """The expression's value, given the values of its `args`."""
        raise NotImplementedError


Term: TypeAlias = Expr | int


def too_large() -> LimitError:
    return LimitError(
        "a number here can pass 2**60, the limit on the size of integers",
        mend="use smaller numbers or narrower domains",
    )


def bounds(term: Term) -> tuple[int, int]:
    return (term.low, term.high) if isinstance(term, Expr) else (term, term)


def domain_of(term: Term) -> Domain:
    return term.domain if isinstance(term, Expr) else Domain.span(term, term)


class Var(Expr):
    """A declared variable: number `index` of its model.

    Words, cells and the like are coded as positions in `labels`. `key` is its index in its array.
    `order` holds its values as they were written, where that was not rising. `tests` keeps the
    condition that it is in a set, so that the rules that ask the same share one term.
    """

    __slots__ = ("index", "key", "labels", "name", "order", "tests", "values")

    def __init__(
        self,
        index: int,
        values: Domain,
        name: str,
        key: tuple[Value, ...] = (),
        labels: Sequence[Value] | None = None,
        order: Sequence[int] = (),
    ) -> None:
        super().__init__((), values.low, values.high)
        self.index, self.values, self.name, self.key, self.labels = index, values, name, key, labels
        self.order = order
        self.tests: dict[Domain, Term] = {}

    @property
    def domain(self) -> Domain:
        return self.values

    def label(self, value: int) -> Value:
        return value if self.labels is None else self.labels[value]


class Linked(Expr):
    """A number that follows from a whole path or graph. Lowering links a variable to it."""

    __slots__ = ()

    @property
    def key(self) -> object:
        """Equal for terms that ask the same."""
        raise NotImplementedError


class Linear(Expr):
    """`constant` plus each coefficient times its argument. No argument repeats, and none is linear
    but a `Subtotal`."""

    __slots__ = ("coefficients", "constant")
    args: tuple[Expr, ...]

    def __init__(self, coefficients: tuple[int, ...], args: tuple[Expr, ...], constant: int):
        low = high = constant
        reach = abs(constant)  # bounds every partial sum, in whatever order a solver adds
        for coefficient, arg in zip(coefficients, args, strict=True):
            a, b = coefficient * arg.low, coefficient * arg.high
            if coefficient < 0:
                a, b = b, a
            low, high, reach = low + a, high + b, reach + max(b, -a, abs(coefficient))
        if reach > limits.INTEGER:
            raise too_large()
        super().__init__(args, low, high)
        self.coefficients, self.constant = coefficients, constant

    @property
    def domain(self) -> Domain:
        if self.coefficients == (1,):
            return self.args[0].domain.shifted(self.constant)
        return super().domain

    def meaning(self, values: Sequence[int]) -> int:
        return self.constant + sum([c * v for c, v in zip(self.coefficients, values, strict=True)])


class Subtotal(Linear):
    """A sum that the sums it stands in do not copy, so that they share its variable."""

    __slots__ = ()


class Product(Expr):
    __slots__ = ()

    def meaning(self, values: Sequence[int]) -> int:
        return values[0] * values[1]


class Quotient(Expr):
    """Division that rounds down. The divisor is always positive."""

    __slots__ = ()

    def meaning(self, values: Sequence[int]) -> int:
        return values[0] // values[1]


class Remainder(Expr):
    """What `Quotient` leaves, never negative. The divisor is always positive."""

    __slots__ = ()

    def meaning(self, values: Sequence[int]) -> int:
        return values[0] % values[1]


class Absolute(Expr):
    __slots__ = ()

    def meaning(self, values: Sequence[int]) -> int:
        return abs(values[0])


class Maximum(Expr):
    __slots__ = ()

    def meaning(self, values: Sequence[int]) -> int:
        return max(values)


class Minimum(Expr):
    __slots__ = ()

    def meaning(self, values: Sequence[int]) -> int:
        return min(values)


class Element(Expr):
    """`args[1:][args[0]]`. The index counts from 0, and is always within the list."""

    __slots__ = ("values",)

    def __init__(self, args: tuple[Term, ...], values: Domain) -> None:
        super().__init__(args, values.low, values.high)
        self.values = values

    @property
    def domain(self) -> Domain:
        return self.values

    def meaning(self, values: Sequence[int]) -> int:
        return values[1 + values[0]]


class Condition(Expr):
    __slots__ = ()

    def __init__(self, args: tuple[Term, ...]) -> None:
        self.args, self.low, self.high, self.negation = args, 0, 1, None


class Member(Condition):
    """The argument takes one of `values`."""

    __slots__ = ("values",)
    args: tuple[Expr]

    def __init__(self, arg: Expr, values: Domain) -> None:
        super().__init__((arg,))
        self.values = values

    def meaning(self, values: Sequence[int]) -> int:
        return values[0] in self.values


class IsZero(Condition):
    __slots__ = ()
    args: tuple[Linear]

    def meaning(self, values: Sequence[int]) -> int:
        return values[0] == 0


class AtMostZero(Condition):
    __slots__ = ()
    args: tuple[Linear]

    def meaning(self, values: Sequence[int]) -> int:
        return values[0] <= 0


class Not(Condition):
    __slots__ = ()
    args: tuple[Expr]

    def meaning(self, values: Sequence[int]) -> int:
        return not values[0]


class And(Condition):
    __slots__ = ()
    args: tuple[Expr, ...]

    def meaning(self, values: Sequence[int]) -> int:
        return all(values)


class Or(Condition):
    __slots__ = ()
    args: tuple[Expr, ...]

    def meaning(self, values: Sequence[int]) -> int:
        return any(values)


class Partial(Expr):
    """`value`, which stands only where `defined` holds: a division, or an index that may miss.

    It lives only while an expression is built. Arithmetic passes it outwards, and the nearest
    condition takes `defined` in as a conjunct, so no model holds one.
    """

    __slots__ = ("defined", "value")

    def __init__(self, value: Term, defined: Term) -> None:
        super().__init__((), *bounds(value))
        self.value, self.defined = value, defined

    @property
    def domain(self) -> Domain:
        return domain_of(self.value)


def parts_of(term: Term) -> list[Term]:
    """Itself and all that is in it, each once."""
    seen = {term}
    waiting = [term]
    for part in waiting:
        for arg in part.args if isinstance(part, Expr) else ():
            if arg not in seen:
                seen.add(arg)
                waiting.append(arg)
    return waiting


def variables_in(term: Term) -> list[Var]:
    """The declared variables that a term mentions, in the order declared."""
    return sorted((part for part in parts_of(term) if type(part) is Var), key=lambda var: var.index)
