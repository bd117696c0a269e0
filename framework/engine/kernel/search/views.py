"""What a plug-in sees of the search. Each property reads the live state, and none can be set."""

from collections.abc import Sequence
from typing import Any

import cython

if not cython.compiled:
    from ..branching.variable_orders import Scopes, WeightedDegree, values_left
    from ..core.store import Store
    from .searcher import Searcher


@cython.final
@cython.cclass
class VariableView:
    """A declared variable. Values are as the spec wrote them: numbers, words, cells..."""

    _s: Store
    _weights: WeightedDegree
    _x: cython.int
    _name: str
    _array: str
    _key: tuple[Any, ...]
    _cell: Any
    _labels: Any
    _rules: tuple[Any, ...]

    def __init__(
        self, s: Store, weights: WeightedDegree, x: int, facts: tuple[str, str, Any, Any, Any]
    ) -> None:
        self._s, self._weights, self._x = s, weights, x
        self._name, self._array, self._key, self._cell, self._labels = facts

    def __repr__(self) -> str:
        return self._name

    @cython.cfunc
    def _label(self, value: cython.longlong) -> Any:
        return value if self._labels is None else self._labels[value]

    @property
    def index(self) -> int:
        """Its place in `view.variables`."""
        return self._x

    @property
    def name(self) -> str:
        """As a spec would write it: `digit[r1c3]`."""
        return self._name

    @property
    def array(self) -> str:
        """The name under `variables`: `digit`."""
        return self._array

    @property
    def key(self) -> tuple[Any, ...]:
        """Its indexes in that array."""
        return self._key

    @property
    def cell(self) -> Any:
        """The cell among its indexes, with `row` and `column`, or None."""
        return self._cell

    @property
    def free(self) -> bool:
        return self._s.is_open(self._x)

    @property
    def size(self) -> int:
        return values_left(self._s, self._x)

    @property
    def values(self) -> Sequence[Any]:
        codes = self._s.values(self._x)
        return codes if self._labels is None else [self._labels[code] for code in codes]

    @property
    def min(self) -> Any:
        return self._label(self._s.low(self._x + self._s.shadow * self._s.is_open(self._x)))

    @property
    def max(self) -> Any:
        return self._label(self._s.high(self._x + self._s.shadow * self._s.is_open(self._x)))

    @property
    def value(self) -> Any:
        """None while it is free."""
        return None if self._s.is_open(self._x) else self._label(self._s.low(self._x))

    @property
    def rules(self) -> "tuple[RuleView, ...]":
        return self._rules

    @property
    def degree(self) -> int:
        return len(self._rules)

    @property
    def dynamic_degree(self) -> int:
        """How many of its rules have another free variable."""
        i: cython.int
        scopes: Scopes = self._weights.scopes
        degree: cython.int = 0
        for i in range(scopes.first_rule[self._x], scopes.first_rule[self._x + 1]):
            degree += scopes.has_other_open(self._s, scopes.rule[i], self._x)
        return degree

    @property
    def weighted_degree(self) -> int:
        """The weight of those rules."""
        return int(self._weights.scopes.weigh(self._s, self._x, self._weights.weight))


@cython.final
@cython.cclass
class RuleView:
    """One of the model's rules: a constraint of the spec, for one turn of its loop."""

    _s: Store
    _weights: WeightedDegree
    _rule: cython.int
    _origin: object
    _variables: tuple[VariableView, ...]

    def __init__(self, s: Store, weights: WeightedDegree, rule: int, origin: object) -> None:
        self._s, self._weights, self._rule, self._origin = s, weights, rule, origin

    def __repr__(self) -> str:
        return str(self._origin)

    @property
    def index(self) -> int:
        """Its place in `view.rules`."""
        return self._rule

    @property
    def name(self) -> str:
        """Its sentence, and its loop's values."""
        return str(self._origin)

    @property
    def variables(self) -> tuple[VariableView, ...]:
        return self._variables

    @property
    def free(self) -> list[VariableView]:
        return free_among(self._s, self._variables)

    @property
    def weight(self) -> int:
        """1, and 1 more for each wipe-out that it has caused."""
        return int(self._weights.weight[self._rule])


@cython.cfunc
def free_among(s: Store, variables: tuple[VariableView, ...]) -> list[VariableView]:
    x: VariableView
    free = []
    for x in variables:
        if s.is_open(x._x):
            free.append(x)
    return free


@cython.final
@cython.cclass
class SearchView:
    """The search as a whole."""

    _search: Searcher
    _variables: tuple[VariableView, ...]
    _rules: tuple[RuleView, ...]
    _random: Any

    def __init__(
        self,
        search: Searcher,
        weights: WeightedDegree,
        facts: Sequence[tuple[str, str, Any, Any, Any]],
        origins: Sequence[object],
        random: Any,
    ) -> None:
        """`facts` holds each variable's name, array, key, cell and labels."""
        x: VariableView
        rule: RuleView
        s: Store = search.s
        scopes: Scopes = weights.scopes
        self._search, self._random = search, random
        self._variables = tuple([VariableView(s, weights, k, of) for k, of in enumerate(facts)])
        self._rules = tuple([RuleView(s, weights, k, of) for k, of in enumerate(origins)])
        for x in self._variables:
            entries = range(scopes.first_rule[x._x], scopes.first_rule[x._x + 1])
            x._rules = tuple([self._rules[scopes.rule[i]] for i in entries])
        for rule in self._rules:
            entries = range(scopes.first_var[rule._rule], scopes.first_var[rule._rule + 1])
            rule._variables = tuple([self._variables[scopes.var[i]] for i in entries])

    @property
    def variables(self) -> tuple[VariableView, ...]:
        return self._variables

    @property
    def free(self) -> list[VariableView]:
        """The variables that have no value yet, as declared."""
        return free_among(self._search.s, self._variables)

    @property
    def rules(self) -> tuple[RuleView, ...]:
        return self._rules

    @property
    def random(self) -> Any:
        """A `random.Random` that the search's seed has seeded."""
        return self._random

    @property
    def depth(self) -> int:
        return self._search.depth

    @property
    def nodes(self) -> int:
        return self._search.nodes

    @property
    def failures(self) -> int:
        return self._search.failures

    @property
    def restarts(self) -> int:
        return self._search.restarts

    @property
    def solutions(self) -> int:
        return self._search.solutions
