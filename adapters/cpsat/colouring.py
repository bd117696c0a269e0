"""Variables that must differ pair by pair, under an objective that is their `max`: a colouring.

CP-SAT does not see that a clique needs as many values as it has members, nor, through the `max`,
that the values can be renamed.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count

from framework.model.domain import Domain
from framework.model.expressions import Maximum
from framework.model.flat import Flat, Function, View, scope
from framework.model.presolve.cliques import grow_clique, is_difference

from .program import Program, at_least, at_most, exactly

SEEDS = 200  # how many variables a clique is grown from
MOST_CLAUSES = 500_000


class Colouring:
    def __init__(self, flat: Flat, top: Function, check_time: Callable[[], None]) -> None:
        self.top, operands = top.result, set(top.args)
        self.rivals: dict[int, set[int]] = {var: set() for var in top.args}
        elsewhere = {var for route in flat.routes for _, var in route.links}
        for rule in flat.constraints:
            if is_difference(rule) and operands.issuperset(rule.vars):
                a, b = rule.vars
                self.rivals[a].add(b)
                self.rivals[b].add(a)
            elif rule is not top:
                elsewhere.update(scope(rule))
        self.clique: list[int] = []
        for seed in sorted(top.args, key=lambda var: -len(self.rivals[var]))[:SEEDS]:
            check_time()
            self.clique = max(self.clique, grow_clique(seed, self.rivals), key=len)
        self.low = min(flat.domains[var].low for var in self.clique)
        domain, *others = {flat.domains[var] for var in operands}
        # Whether every solution stays one when its values are renamed.
        self.symmetric = (
            not others
            and len(domain.intervals) == 1
            and elsewhere.isdisjoint([self.top, *operands])
        )

    @staticmethod
    def find(flat: Flat, check_time: Callable[[], None]) -> Colouring | None:
        for rule in flat.constraints:
            if isinstance(rule, Function) and (rule.kind, rule.result) == (Maximum, flat.objective):
                return Colouring(flat, rule, check_time)
        return None

    def bound(self, program: Program) -> None:
        program.linear([(self.top, 1)], at_least(self.low + len(self.clique) - 1))

    def narrow(self, program: Program, wanted: Domain) -> None:
        """Rule out solutions, but not the least `max` among the `wanted` values."""
        if not self.symmetric or wanted.low >= self.low + len(self.clique):
            return
        for value, var in enumerate(self.clique, self.low):
            program.linear([(var, 1)], exactly(value))
        greedy = {var: self.low + value for var, value in self._greedy().items()}
        greedy[self.top] = max(greedy.values())
        values = range(self.low, min(wanted.high, greedy[self.top]) + 1)
        program.hint(greedy)
        program.linear([(self.top, 1)], at_most(values.stop - 1))
        if len(values) * sum(len(rivals) + 2 for rivals in self.rivals.values()) > 2 * MOST_CLAUSES:
            return
        # Clauses over a literal for each value let it learn what bounds on integers do not.
        takes = {var: [program.equals(View(var, 0), v) for v in values] for var in self.rivals}
        for var, rivals in self.rivals.items():
            program.count(takes[var], 1, 1)
            program.hint({r: v == greedy[var] for v, r in zip(values, takes[var], strict=True)})
            for rival in rivals:
                for a, b in zip(takes[var], takes[rival], strict=True) if var < rival else ():
                    program.clause([~a, ~b])

    def _greedy(self) -> dict[int, int]:
        """Values from 0 by Brelaz's DSATUR, the clique first."""
        barred: dict[int, set[int]] = defaultdict(set)
        values: dict[int, int] = {}
        queue = [(-len(self.rivals), place, var) for place, var in enumerate(self.clique)]
        queue += sorted((0, -len(rivals), var) for var, rivals in self.rivals.items())
        while queue:
            var = heappop(queue)[-1]
            if var not in values:
                values[var] = next(value for value in count() if value not in barred[var])
                for rival in self.rivals[var]:
                    if rival not in values and values[var] not in barred[rival]:
                        barred[rival].add(values[var])
                        heappush(queue, (-len(barred[rival]), -len(self.rivals[rival]), rival))
        return values
