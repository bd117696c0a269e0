"""Routes that keep apart and may as well take every short cut.

If no rule minds a node's being left out, then any solution can be cut down to one in which no route
passes a node of its own without going straight to it, and in which corners lean one way. Nor does a
stray loop matter, so one set of edge variables serves all the routes, and what is learnt about an
edge holds for each of them.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from ..domain import BOOLEAN, FALSE, TRUE
from ..flat import Clause, Constraint, Count, Flat, LinkedPath, Literal, scope
from ..memo import Memo
from ..paths import Visits
from .edges import Track, no, yes


def may_cut_short(flat: Flat) -> bool:
    routes = flat.paths
    if len(routes) < 2 or flat.objective is not None or not all(map(_is_plain, routes)):
        return False
    visits = {x for route in routes for _, x in route.links}
    apart = set[frozenset[int]]()
    for rule in flat.constraints:
        if visits.isdisjoint(scope(rule)):
            continue
        if type(rule) is Clause:
            wanted, exclusive = FALSE, len(rule.literals) == 2
        elif type(rule) is Count and not (rule.low or rule.when):
            wanted, exclusive = TRUE, rule.high == 1
        else:
            return False
        if any(x in visits and values != wanted for x, values in rule.literals):
            return False
        apart.update([frozenset(scope(rule))] * exclusive)
    flags, edges = [_flags(route) for route in routes], _edges(flat)
    for node in {node for route in routes for node in route.path.graph.nodes()}:
        here = [own.get(node) for own, r in zip(flags, routes, strict=True) if _has(r, node)]
        if len(here) > 1 and frozenset(here) not in apart:
            return False
    # An edge that one route has, every other with both its nodes must have too.
    return all(
        b in route.path.graph.successors(a)
        for route in routes
        for a, b in edges
        if _has(route, a) and _has(route, b)
    )


class SharedEdges(NamedTuple):
    """A model with no routes, which has a solution if the one with them has."""

    flat: Flat
    tracks: list[Track]
    is_used: dict[int, int]  # each node's variable
    sides: list[tuple[list[int], int]]  # sets of nodes, and how many of each must be left out

    def sparing(self, spare: int) -> Flat:
        """With at most so many nodes left out, beyond those that must be."""
        each = spare // len(self.sides)
        unused = ((tuple([no(self.is_used[v]) for v in side]), least) for side, least in self.sides)
        return self.flat.having([Count(flags, 0, least + each) for flags, least in unused])


def with_shared_edges(flat: Flat) -> SharedEdges:
    domains, rules = list(flat.domains), list[Constraint]()

    def new() -> int:
        domains.append(BOOLEAN)
        return len(domains) - 1

    on, off = Memo(yes), Memo(no)
    edges, tracks = {pair: new() for pair in _edges(flat)}, []
    around, users, ends = defaultdict[int, dict[int, int]](dict), defaultdict(list), set[int]()
    for (a, b), edge in edges.items():
        around[a][b] = around[b][a] = edge
    for route in flat.paths:
        path, flags = route.path, _flags(route)
        flags |= {node: new() for node in path.graph.nodes() if node not in flags}
        (start,), (end,) = path.starts or (), path.ends or ()
        ends |= {start, end}
        rules += [Clause((yes(flags[node]),)) for node in (start, end)]
        for a, x in flags.items():
            users[a].append(x)
            for b, edge in around[a].items():
                if b not in flags:
                    rules.append(Clause((off[x], off[edge])))
                    continue
                rules.append(Clause((off[x], off[edge], on[flags[b]])))
                if a < b:
                    rules.append(Clause((off[x], off[flags[b]], on[edge])))
        arcs = {(a, b): edge for a in flags for b, edge in around[a].items()}
        tracks.append(Track(path, {start: flags[start]}, arcs, edges))
    is_used = {node: new() for node in users}
    for node, flags_here in users.items():
        ways, used = tuple(map(yes, around[node].values())), is_used[node]
        rules.append(Count((*map(yes, flags_here), no(used)), 1, 1))
        rules += _degree(ways, used, 1 if node in ends else 2)
    free = _free(flat)
    for a, b, c, d in _squares(around):
        # Three sides leave a short cut, whichever route takes them.
        sides = around[a][b], around[a][c], around[b][d], around[c][d]
        rules.append(Count(tuple(map(yes, sides)), 0, 2))
        # A corner that could go round the other way goes by the later node.
        for corner, across, one, other in ((a, d, b, c), (b, c, a, d)):
            if corner in free and across in free and free[corner] <= free[across]:
                turn = no(around[corner][one]), no(around[corner][other])
                rules.append(Clause((*turn, yes(is_used[across]))))
    causes = flat.causes + [-1] * len(rules)
    shared = Flat(domains, flat.declared, flat.constraints + rules, causes, [], None)
    return SharedEdges(shared, tracks, is_used, _sides(around, [*users], ends))


def _sides(
    around: dict[int, dict[int, int]], nodes: list[int], ends: set[int]
) -> list[tuple[list[int], int]]:
    """Where every edge joins black and white, as on a chessboard, the routes' ends tell how many
    more of one colour are left out."""
    colours: dict[int, int] = {}
    for root in nodes:
        waiting = [] if root in colours else [(root, 1)]
        for node, colour in waiting:
            if node not in colours:
                colours[node] = colour
                waiting += [(other, -colour) for other in around[node]]
            elif colours[node] != colour:
                return [(nodes, 0)]
    surplus = sum(colours.values()) - sum(colours[node] for node in ends) // 2
    return [
        ([node for node in nodes if colours[node] == colour], max(0, colour * surplus))
        for colour in (1, -1)
    ]


def _degree(ways: tuple[Literal, ...], used: int, wanted: int) -> list[Constraint]:
    rules: list[Constraint] = [Clause((no(x), yes(used))) for x, _ in ways]
    if len(ways) < wanted:
        return [*rules, Clause((no(used),))]
    return [*rules, Count(ways, 0, wanted), Count(ways, wanted, len(ways), yes(used))]


def _squares(around: dict[int, dict[int, int]]) -> Iterator[tuple[int, int, int, int]]:
    """Each ring of four nodes: the least, its two neighbours in order, and the one across."""
    for a, near in around.items():
        for b, c in combinations(sorted(node for node in near if node > a), 2):
            yield from ((a, b, c, d) for d in around[b].keys() & around[c].keys() if d > a)


def _free(flat: Flat) -> dict[int, set[int]]:
    """The nodes that a route may enter whenever no other has; and which routes have each."""
    node_of = {x: node for route in flat.paths for node, x in _flags(route).items()}
    users = defaultdict[int, set[int]](set)
    for route in flat.paths:
        for node in route.path.graph.nodes():
            users[node].add(route.path.index)
    for rule in flat.constraints:
        nodes = {node_of.get(x, -1) for x in scope(rule)}
        allows_one = rule.high > 0 if type(rule) is Count else len(scope(rule)) > 1
        if len(nodes) > 1 or not allows_one or len(set(scope(rule))) < len(scope(rule)):
            for node in nodes & users.keys():
                del users[node]
    return dict(users)


def _is_plain(route: LinkedPath) -> bool:
    path, links = route
    ends = {*(path.starts or ()), *(path.ends or ())}
    return (
        path.graph.reversible
        and not (path.closed or path.visits_all)
        and (len(path.starts or ()), len(path.ends or ()), len(ends)) == (1, 1, 2)
        and all(_has(route, node) for node in ends)
        and all(type(term) is Visits and _has(route, term.nodes[0]) for term, _ in links)
        and all(len(path.graph.successors(node)) <= 8 for node in path.graph.nodes())
    )


def _has(route: LinkedPath, node: int) -> bool:
    return node < route.path.graph.size and bool(route.path.graph.present[node])


def _flags(route: LinkedPath) -> dict[int, int]:
    return {term.nodes[0]: x for term, x in route.links}


def _edges(flat: Flat) -> list[tuple[int, int]]:
    graphs = [route.path.graph for route in flat.paths]
    return sorted(
        {
            (a, b)
            for g in graphs
            for a in g.nodes()
            for b in g.successors(a)
            if a < b and g.present[b]
        }
    )
