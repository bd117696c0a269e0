"""Connectivity: one depth-first search finds what is cut off, and the cut nodes and bridges
between nodes that must be present (Tarjan, 1972)."""

from collections.abc import Sequence
from itertools import accumulate

import cython

if not cython.compiled:
    from ..core.machine import ANY, FULL, Ints, Words
    from ..core.propagation import Propagator
    from ..core.store import Store


@cython.final
@cython.cclass
class OnePiece(Propagator):
    """The first `size` literals are the nodes, and the others the edges."""

    size: cython.int
    xs: Ints
    masks: Words
    first: Ints
    neighbour: Ints
    link: Ints  # the literal of the edge to each neighbour
    # The search's notes on each node.
    order: Ints
    reach: Ints
    cursor: Ints
    needed: Ints  # how many nodes of its subtree must be present
    stack: Ints

    def __init__(
        self, literals: Sequence[tuple[int, int]], size: int, edges: Sequence[tuple[int, int]]
    ) -> None:
        Propagator.__init__(self, size, 2)
        self.size, self.xs = size, self.ints([x for x, _ in literals])
        self.masks = self.words([mask for _, mask in literals])
        around: list[list[tuple[int, int]]] = [[] for _ in range(size)]
        for literal, (a, b) in enumerate(edges, size):
            around[a].append((b, literal))
            around[b].append((a, literal))
        self.first = self.ints(accumulate(map(len, around), initial=0))
        self.neighbour = self.ints([node for links in around for node, _ in links])
        self.link = self.ints([literal for links in around for _, literal in links])
        self.order, self.reach = self.ints([0], size), self.ints([0], size)
        self.cursor, self.needed = self.ints([0], size), self.ints([0], size)
        self.stack = self.ints([0], size)
        self.follow([x for x, _ in literals], ANY)

    @cython.cfunc
    @cython.exceptval(-1)
    def notify(self, s: Store, tag: cython.int, old: cython.ulonglong) -> cython.bint:
        mask: cython.ulonglong = self.masks[tag]
        if s.allows(self.xs[tag], mask):
            return tag < self.size and old & ~mask != 0 and s.holds(self.xs[tag], mask)
        return old & mask != 0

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
                    if not s.keep(self.xs[parent], self.masks[parent]):
                        return False
                    if bridge and not s.keep(self.xs[edge], self.masks[edge]):
                        return False
