"""Regions of bounded size that each hold a clue, as a variable for each clue and cell in reach.

What a cell may belong to is then something to propagate and to learn about, which the weights of
pieces alone do not tell.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..domain import BOOLEAN, FALSE, Domain
from ..flat import PIECES, Clause, Constraint, Flat, Literal, Native, Operand, Sum
from ..globals.connected import Connected
from ..globals.pieces import Totals
from .edges import no, yes

_MOST_MEMBERS = 64  # for each node of the graph


class _Tally(NamedTuple):
    position: int
    weights: Sequence[Operand]
    totals: dict[int, int]


def with_anchors(flat: Flat, check_time: Callable[[], None]) -> Flat:
    graphs: dict[object, tuple[Native, list[_Tally]]] = {}
    for position, c in enumerate(flat.constraints):
        if type(c) is Native and type(rule := c.rule) is Totals:
            totals = dict(zip(rule.asked, (x for x, _ in c.operands[rule.size :]), strict=True))
            tallies = graphs.setdefault(rule.pieces, (c, []))[1]
            tallies.append(_Tally(position, c.operands[: rule.size], totals))
    if not graphs:
        return flat
    flat = flat._replace(domains=list(flat.domains))
    units = _narrow_totals(flat, list(graphs.values()))
    added: list[Constraint] = []
    replaced: set[int] = set()
    for native, tallies in graphs.values():
        graph = _Graph(flat, native, units, added.append, check_time)
        replaced.update(one.position for one in tallies if graph.drops(one))
        replaced.update(graph.anchor([one for one in tallies if one.position not in replaced]))
    kept = [at for at in range(len(flat.constraints)) if at not in replaced]
    constraints, causes = [flat.constraints[at] for at in kept], [flat.causes[at] for at in kept]
    return flat._replace(constraints=constraints, causes=causes).having(added, cause=PIECES)


def _narrow_totals(flat: Flat, graphs: list[tuple[Native, list[_Tally]]]) -> dict[int, Domain]:
    """By what the rules say of a total outright, or for where its node is there. It gives what
    they say outright of any variable."""
    absent = {
        x: flat.negation(native.literals[node])
        for native, tallies in graphs
        for tally in tallies
        for node, x in tally.totals.items()
    }
    units: dict[int, Domain] = {}
    for c in flat.constraints:
        if type(c) is not Clause or not 0 < len(c.literals) <= 2:
            continue
        if len(c.literals) == 1 or c.literals[0].var in absent or c.literals[1].var in absent:
            for (x, values), other in zip(c.literals, reversed(c.literals), strict=True):
                if other.var == x or other == absent.get(x):
                    values = values if other.var == x else values | FALSE
                    units[x] = units.get(x, flat.domains[x]) & values
    for x in absent.keys() & units.keys():
        flat.domains[x] = units[x] or flat.domains[x]
    return units


class _Graph:
    def __init__(
        self,
        flat: Flat,
        native: Native,
        units: dict[int, Domain],
        post: Callable[[Constraint], None],
        check_time: Callable[[], None],
    ) -> None:
        rule = native.rule
        assert isinstance(rule, Totals)
        self.flat, self.units, self.post, self.check_time = flat, units, post, check_time
        self.nodes = native.literals[: rule.size]
        self.around: list[dict[int, Literal]] = [{} for _ in self.nodes]
        for (a, b), join in zip(rule.edges, native.literals[rule.size :], strict=True):
            self.around[a][b] = self.around[b][a] = join
        self.is_partition = bool(rule.pieces.name)

    def is_sure(self, literal: Literal) -> bool:
        return not self.units.get(literal.var, self.flat.domains[literal.var]) - literal.values

    def unless(self, *literals: Literal) -> list[Literal]:
        """Their negations, for a clause, but not of those that always hold."""
        return [self.flat.negation(one) for one in literals if not self.is_sure(one)]

    def drops(self, tally: _Tally) -> bool:
        """Where every total is 0, so is the weight of each node that is there."""
        domains = self.flat.domains
        if len(tally.totals) < len(self.nodes) or any(
            domains[x].high for x in tally.totals.values()
        ):
            return False
        for node, (x, offset) in zip(self.nodes, tally.weights, strict=True):
            zero = Literal(x, domains[x] & FALSE.shifted(-offset))
            if node.var == x:
                zero, node = (
                    Literal(x, zero.values | domains[x] - node.values),
                    Literal(x, domains[x]),
                )
            self.post(Clause((*self.unless(node), *[zero] * bool(zero.values))))
        return True

    def anchor(self, tallies: list[_Tally]) -> list[int]:
        """Restates the sizes, and the tallies that weigh only a few nodes; or none of them."""
        domains, fixed = self.flat.domains, {}
        for tally in tallies:
            if all(domains[x].size == 1 for x, _ in tally.weights):
                fixed[tally.position] = [domains[x].low + offset for x, offset in tally.weights]
        sizes = next((t for t in tallies if set(fixed.get(t.position, ())) == {1}), None)
        if sizes is None:
            return []
        bounds = {node: domains[x].high for node, x in sizes.totals.items()}
        few = [
            (tally, {node: weight for node, weight in enumerate(fixed[tally.position]) if weight})
            for tally in tallies
            if tally is not sizes and tally.position in fixed
        ]
        few = [
            (t, weights) for t, weights in few if 2 * len(weights.keys() - bounds) < len(weights)
        ]
        bounds = {node: len(self.nodes) for _, weights in few for node in weights} | bounds
        reaches, room = {}, _MOST_MEMBERS * len(self.nodes)
        for node, bound in bounds.items() if few else ():
            self.check_time()
            reaches[node] = self.reach(node, bound, few)
            if (room := room - len(reaches[node])) < 0:
                return []
        members = {node: self.members(node, reach) for node, reach in reaches.items()}
        for node, x in sizes.totals.items() if few else ():
            self.equate(x, dict.fromkeys(members[node].values(), 1))
        for tally, weights in few:
            sums: dict[int, dict[int, int]] = {node: {} for node in tally.totals}
            for source, weight in weights.items():
                for node in members[source].keys() & sums.keys():
                    sums[node][members[source][node]] = weight
            for node, x in tally.totals.items():
                self.equate(x, sums[node])
        return [sizes.position, *(tally.position for tally, _ in few)] if few else []

    def reach(self, start: int, size: int, few: list[tuple[_Tally, dict[int, int]]]) -> list[int]:
        """The nodes within so many steps, by way of none that would bring too much weight."""
        spares = [
            (weights, self.flat.domains[tally.totals[start]].high - weights.get(start, 0))
            for tally, weights in few
            if start in tally.totals
        ]

        def fits(node: int) -> bool:
            joined = (
                other
                for other, join in self.around[node].items()
                if other != start and any(other in weights for weights, _ in spares)
                if self.is_sure(join) and self.is_sure(self.nodes[other])
            )
            brought = [node, *joined]
            return all(sum(w.get(v, 0) for v in brought) <= spare for w, spare in spares)

        found, tried, ring = [start], {start}, [start]
        for _ in range(size - 1):
            near = {
                other: None for node in ring for other in self.around[node] if other not in tried
            }
            tried.update(near)
            if not (ring := list(filter(fits, near))):
                break
            found += ring
        return found

    def members(self, start: int, reach: list[int]) -> dict[int, int]:
        """A variable for each node in reach, which is 1 if that is in the piece of `start`."""
        self.check_time()
        domains, post = self.flat.domains, self.post
        own = dict(zip(reach, range(len(domains), len(domains) + len(reach)), strict=True))
        domains += [BOOLEAN] * len(reach)
        post(Clause((*self.unless(self.nodes[start]), yes(own[start]))))
        edges, joins, position = [], [], {node: at for at, node in enumerate(reach)}
        for node, x in own.items():
            if not self.is_sure(self.nodes[node]):
                post(Clause((no(x), self.nodes[node])))
            if node != start and not self.is_sure(self.nodes[start]):
                post(Clause((no(x), yes(own[start]))))
            for other, join in self.around[node].items():
                onward = [yes(own[other])] if other in own else []
                post(Clause((no(x), *self.unless(join, self.nodes[other]), *onward)))
                if onward and node < other:
                    edges.append((position[node], position[other]))
                    joins.append(join)
                    if self.is_partition:
                        post(Clause((no(x), no(own[other]), join)))
        if len(reach) > 1:
            rule = Connected([False] * len(reach), edges, ())
            post(Native(rule, (), (*map(yes, own.values()), *joins)))
        return own

    def equate(self, total: int, terms: dict[int, int]) -> None:
        self.post(Sum((*terms.values(), -1), (*terms, total), "==", 0))
