"""Connectivity: one depth-first search finds what is cut off, and the cut nodes and bridges
between nodes that must be present (Tarjan, 1972)."""

from collections.abc import Sequence
from itertools import accumulate

import cython

if not cython.compiled:
    from ..core.machine import ANY, FULL, Ints, Longs, Words
    from ..core.propagation import Propagator
    from ..core.reasons import Reasons
    from ..core.store import Store

MOST_IDLE = cython.declare(cython.int, 8)


@cython.cclass
class OverGraph(Propagator):
    """The first `size` literals are the nodes, and the others the edges."""

    size: cython.int
    xs: Ints
    masks: Words
    first: Ints
    neighbour: Ints
    link: Ints  # the literal of the edge to each neighbour
    # For a flood: the nodes that it has met bear the stamp.
    stamp: cython.longlong
    seen: Longs
    queue: Ints
    anchor: cython.int  # the last witness

    def __init__(
        self,
        literals: Sequence[tuple[int, int]],
        size: int,
        edges: Sequence[tuple[int, int]],
        cost: int,
        priority: int,
    ) -> None:
        Propagator.__init__(self, cost, priority)
        self.size, self.xs = size, self.ints([x for x, _ in literals])
        self.masks = self.words([mask for _, mask in literals])
        around: list[list[tuple[int, int]]] = [[] for _ in range(size)]
        for literal, (a, b) in enumerate(edges, size):
            around[a].append((b, literal))
            around[b].append((a, literal))
        self.first = self.ints(accumulate(map(len, around), initial=0))
        self.neighbour = self.ints([node for links in around for node, _ in links])
        self.link = self.ints([literal for links in around for _, literal in links])
        self.stamp, self.seen, self.queue = 0, self.longs([0], size), self.ints([0], size)
        self.anchor = 0
        self.follow([x for x, _ in literals], ANY)

    @cython.final
    @cython.cfunc
    @cython.exceptval(-1)
    def witness(self, r: Reasons, inside: cython.bint, spared: cython.int) -> cython.bint:
        """Cite the node that was present first, of those inside the flood or of those outside."""
        best: cython.int = -1
        oldest: cython.int = r.now
        node: cython.int = self.anchor
        for _ in range(self.size):
            r.s.work += 1
            if (self.seen[node] == self.stamp) == inside and node != spared:
                if r.held(self.xs[node], self.masks[node]) and r.age(self.xs[node]) < oldest:
                    best, oldest = node, r.age(self.xs[node])
                    if not oldest:
                        break
            node = node + 1 if node + 1 < self.size else 0
        self.anchor = max(best, 0)
        return best >= 0 and r.holds(self.xs[best], self.masks[best])


@cython.final
@cython.cclass
class OnePiece(OverGraph):
    """The hint is a node beyond a cut; and above 32 bits, the literal that was forced, plus 1."""

    # The search's notes on each node.
    order: Ints
    reach: Ints
    cursor: Ints
    needed: Ints  # how many nodes of its subtree must be present
    stack: Ints
    # A run costs the whole graph. So one that `repeats` another's rule rests after each, and a
    # `lazy` one rests the longer, the more runs in a row have found nothing.
    repeats: cython.bint
    lazy: cython.bint
    idle: cython.int
    resting: cython.longlong  # until so much work is done
    literals: cython.int
    watched: cython.int  # a literal that was undecided
    closed: cython.int  # the number of events when none was

    def __init__(
        self,
        literals: Sequence[tuple[int, int]],
        size: int,
        edges: Sequence[tuple[int, int]],
        repeats: bool = False,
        lazy: bool = False,
    ) -> None:
        """A `lazy` one needs a search that goes on until every literal is decided."""
        OverGraph.__init__(self, literals, size, edges, size, 2)
        self.order, self.reach = self.ints([0], size), self.ints([0], size)
        self.cursor, self.needed = self.ints([0], size), self.ints([0], size)
        self.stack, self.is_dear = self.ints([0], size), True
        self.repeats, self.lazy, self.literals = repeats, lazy, len(literals)
        self.idle = self.resting = self.watched = self.closed = 0

    @cython.cfunc
    @cython.exceptval(-1)
    def notify(self, s: Store, tag: cython.int, old: cython.ulonglong) -> cython.bint:
        mask: cython.ulonglong = self.masks[tag]
        if self.lazy and s.depth > 0:
            if s.events == self.closed or not self.is_open(s):
                return True
            if s.work < self.resting:
                return False
        elif self.repeats and s.work < self.resting:
            return False
        if s.allows(self.xs[tag], mask):
            return tag < self.size and old & ~mask != 0 and s.holds(self.xs[tag], mask)
        return old & mask != 0

    @cython.cfunc
    @cython.exceptval(-1)
    def is_open(self, s: Store) -> cython.bint:
        """Whether a literal is undecided, so that another event is sure to come."""
        for _ in range(self.literals):
            x: cython.int = self.xs[self.watched]
            if s.allows(x, self.masks[self.watched]) and not s.holds(x, self.masks[self.watched]):
                return True
            self.watched = self.watched + 1 if self.watched + 1 < self.literals else 0
        self.closed = s.events
        return False

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1)
    def enter(self, s: Store, node: cython.int, order: cython.int) -> cython.bint:
        self.order[node] = self.reach[node] = order
        self.cursor[node] = self.first[node]
        self.needed[node] = s.holds(self.xs[node], self.masks[node])
        s.work += 4 * (self.first[node + 1] - self.first[node])
        return True

    @cython.cfunc
    @cython.exceptval(-1)
    def propagate(self, s: Store) -> cython.bint:
        start: cython.longlong = s.work
        events: cython.int = s.events
        holds: cython.bint = self.prune(s)
        self.idle = min(self.idle + 1, MOST_IDLE) if holds and s.events == events else 0
        if self.repeats:
            self.resting = self.first[self.size]
            self.resting = start + 16 * self.resting
        else:
            self.resting = s.work + (s.work - start) * self.idle // 2
        return holds

    @cython.cfunc
    @cython.exceptval(-1)
    def prune(self, s: Store) -> cython.bint:
        node: cython.int
        root: cython.int = -1
        for node in range(self.size):
            self.order[node] = 0 if s.allows(self.xs[node], self.masks[node]) else -1
            if root < 0 and s.holds(self.xs[node], self.masks[node]):
                root = node
        if root < 0:
            return True
        if not self.explore(s, root):
            return False
        for node in range(self.size):
            s.hint = node
            if self.order[node] == 0 and not s.keep(self.xs[node], FULL ^ self.masks[node]):
                return False
        return True

    @cython.cfunc
    @cython.exceptval(-1)
    def explore(self, s: Store, root: cython.int) -> cython.bint:
        depth: cython.int = 0
        seen: cython.int = 1
        self.stack[0] = root
        self.enter(s, root, seen)
        while True:
            node: cython.int = self.stack[depth]
            parent: cython.int = self.stack[depth - 1] if depth else -1
            slot: cython.int = self.cursor[node]
            if slot < self.first[node + 1]:
                self.cursor[node] += 1
                other: cython.int = self.neighbour[slot]
                edge: cython.int = self.link[slot]
                if other == parent or self.order[other] < 0:
                    continue
                if not s.allows(self.xs[edge], self.masks[edge]):
                    continue
                if self.order[other]:
                    self.reach[node] = min(self.reach[node], self.order[other])
                else:
                    depth, seen = depth + 1, seen + 1
                    self.stack[depth] = other
                    self.enter(s, other, seen)
            elif not depth:
                return True
            else:
                depth -= 1
                self.reach[parent] = min(self.reach[parent], self.reach[node])
                self.needed[parent] += self.needed[node]
                if self.needed[node] and self.reach[node] >= self.order[parent]:
                    edge = self.link[self.cursor[parent] - 1]
                    bridge: cython.bint = self.reach[node] > self.order[parent]
                    s.hint = parent + 1
                    s.hint = s.hint << 32 | node
                    if not s.keep(self.xs[parent], self.masks[parent]):
                        return False
                    s.hint = edge + 1
                    s.hint = s.hint << 32 | node
                    if bridge and not s.keep(self.xs[edge], self.masks[edge]):
                        return False

    @cython.cfunc
    @cython.exceptval(-1)
    def explain(
        self,
        r: Reasons,
        x: cython.int,
        low: cython.longlong,
        high: cython.longlong,
        bits: cython.ulonglong,
    ) -> cython.bint:
        """By the nodes and edges that had shut a piece in, and a node on each side of them."""
        slot: cython.int
        gate: cython.int = r.hint >> 32
        gate -= 1
        done: cython.int = 0
        found: cython.int = 1
        self.stamp += 1
        self.queue[0] = r.hint & (FULL >> 32)
        self.seen[self.queue[0]] = self.stamp
        while done < found:
            node: cython.int = self.queue[done]
            done += 1
            for slot in range(self.first[node], self.first[node + 1]):
                other: cython.int = self.neighbour[slot]
                edge: cython.int = self.link[slot]
                if self.seen[other] == self.stamp or gate == other or gate == edge:
                    continue
                if not r.allowed(self.xs[other], self.masks[other]):
                    r.add(self.xs[other], self.masks[other])
                elif not r.allowed(self.xs[edge], self.masks[edge]):
                    r.add(self.xs[edge], self.masks[edge])
                else:
                    self.queue[found], self.seen[other], found = other, self.stamp, found + 1
        r.s.work += 16 * found
        return (gate < 0 or self.witness(r, True, gate)) and self.witness(r, False, gate)
