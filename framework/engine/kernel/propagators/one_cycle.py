"""A loop: each node that is present has two edges, and the edges close only once.

Chains know their two ends, as in Caseau and Laburthe (ICLP 1997).
"""

from collections.abc import Sequence

import cython

if not cython.compiled:
    from ..core.machine import FULL, Bytes, Ints
    from ..core.reasons import Reasons
    from ..core.store import Store
    from .connected import OverGraph

# Why it narrowed. The hint is one of these, plus 8 times a node.
BY_EDGE = cython.declare(cython.int, 0)  # the node has an edge
BY_TWO = cython.declare(cython.int, 1)  # it has two
BY_FEW = cython.declare(cython.int, 2)  # it cannot have two
BY_ABSENCE = cython.declare(cython.int, 3)
BY_NEED = cython.declare(cython.int, 4)  # it is present, and can have only two
BY_CHAIN = cython.declare(cython.int, 5)  # the chain that ends here leaves a node out
BY_LOOP = cython.declare(cython.int, 6)  # the node is on a loop that has closed


@cython.final
@cython.cclass
class OneCycle(OverGraph):
    ends: Ints  # two for each edge
    # Cells: for each node, then for each edge, then one.
    mate: cython.longlong  # at the end of a chain, the other end
    chain: cython.longlong  # and the chain's number of nodes
    taken: cython.longlong
    linked: cython.longlong
    present: cython.longlong
    # Nodes and edges to look at again. One left over from a failure does no harm.
    agenda: Ints
    waiting: cython.int
    listed: Bytes

    def __init__(
        self,
        s: Store,
        literals: Sequence[tuple[int, int]],
        size: int,
        edges: Sequence[tuple[int, int]],
    ) -> None:
        i: cython.int
        OverGraph.__init__(self, literals, size, edges, 2, 0)
        self.ends = self.ints([node for edge in edges for node in edge])
        self.mate, self.chain, self.taken = (
            s.reserve(size, 0),
            s.reserve(size, 1),
            s.reserve(size, 0),
        )
        self.linked, self.present = s.reserve(len(literals), 0), s.reserve(1, 0)
        self.agenda, self.listed = self.ints([0], len(literals)), self.flags(len(literals))
        self.waiting = 0
        for i in range(len(literals) - 1, -1, -1):
            self.note(i)
        for i in range(size):
            s.state[self.mate + i] = i
            s.state[self.present] += s.holds(self.xs[i], self.masks[i])

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1)
    def note(self, item: cython.int) -> cython.bint:
        if not self.listed[item]:
            self.listed[item], self.agenda[self.waiting] = 1, item
            self.waiting += 1
        return True

    @cython.cfunc
    @cython.exceptval(-1)
    def notify(self, s: Store, tag: cython.int, old: cython.ulonglong) -> cython.bint:
        holds: cython.bint = s.holds(self.xs[tag], self.masks[tag])
        if not old & (FULL ^ self.masks[tag] if holds else self.masks[tag]):
            return False
        if tag < self.size:
            s.add(self.present, holds)
            return self.note(tag)
        if holds:
            self.note(tag)
        self.note(self.ends[2 * (tag - self.size)])
        return self.note(self.ends[2 * (tag - self.size) + 1])

    @cython.cfunc
    @cython.exceptval(-1)
    def propagate(self, s: Store) -> cython.bint:
        while self.waiting:
            self.waiting -= 1
            item: cython.int = self.agenda[self.waiting]
            self.listed[item] = 0
            if not (self.inspect(s, item) if item < self.size else self.join(s, item)):
                return False
        return True

    @cython.cfunc
    @cython.exceptval(-1)
    def inspect(self, s: Store, node: cython.int) -> cython.bint:
        slot: cython.int
        edge: cython.int
        sure: cython.int = 0
        possible: cython.int = 0
        s.work += 2 + self.first[node + 1] - self.first[node]
        for slot in range(self.first[node], self.first[node + 1]):
            edge = self.link[slot]
            sure += s.holds(self.xs[edge], self.masks[edge])
            possible += s.allows(self.xs[edge], self.masks[edge])
        x: cython.int = self.xs[node]
        mask: cython.ulonglong = self.masks[node]
        s.hint = 8 * node + (BY_TWO if sure > 2 else BY_EDGE)
        if sure > 2 or (sure and not s.keep(x, mask)):
            return False
        s.hint = 8 * node + BY_FEW
        if possible < 2 and not s.keep(x, FULL ^ mask):
            return False
        forced: cython.bint = possible == 2 and s.holds(x, mask)
        if sure == possible or not (forced or sure == 2 or not s.allows(x, mask)):
            return True
        s.hint = 8 * node + (BY_NEED if forced else BY_TWO if sure else BY_ABSENCE)
        for slot in range(self.first[node], self.first[node + 1]):
            x, mask = self.xs[self.link[slot]], self.masks[self.link[slot]]
            if s.allows(x, mask) and not s.holds(x, mask):
                s.keep(x, mask if forced else FULL ^ mask)
        return True

    @cython.cfunc
    @cython.exceptval(-1)
    def join(self, s: Store, edge: cython.int) -> cython.bint:
        slot: cython.int
        if s.get(self.linked + edge) or not s.holds(self.xs[edge], self.masks[edge]):
            return True
        a: cython.int = self.ends[2 * (edge - self.size)]
        b: cython.int = self.ends[2 * (edge - self.size) + 1]
        s.put(self.linked + edge, 1)
        s.work += 8
        if s.add(self.taken + a, 1) > 2 or s.add(self.taken + b, 1) > 2:
            return self.inspect(s, a) and self.inspect(s, b)
        if s.get(self.mate + a) == b:
            return self.seal(s, a)
        size: cython.int = s.get(self.chain + a) + s.get(self.chain + b)
        a, b = s.get(self.mate + a), s.get(self.mate + b)
        s.put(self.mate + a, b)
        s.put(self.mate + b, a)
        s.put(self.chain + a, size)
        s.put(self.chain + b, size)
        for slot in range(
            self.first[a], self.first[a + 1] if 2 < size < s.get(self.present) else 0
        ):
            if self.neighbour[slot] == b:
                s.hint = 8 * a + BY_CHAIN
                return s.keep(self.xs[self.link[slot]], FULL ^ self.masks[self.link[slot]])
        return True

    @cython.cfunc
    @cython.exceptval(-1)
    def seal(self, s: Store, start: cython.int) -> cython.bint:
        """The loop through this node has closed, so no other is present."""
        slot: cython.int
        node: cython.int = start
        self.stamp += 1
        while self.seen[node] != self.stamp:
            self.seen[node] = self.stamp
            for slot in range(self.first[node], self.first[node + 1]):
                other: cython.int = self.neighbour[slot]
                if s.get(self.linked + self.link[slot]) and self.seen[other] != self.stamp:
                    node = other
                    break
        s.hint = 8 * start + BY_LOOP
        s.work += self.size
        for node in range(self.size):  # a failure first, which spares the narrowings
            if self.seen[node] != self.stamp and s.holds(self.xs[node], self.masks[node]):
                return False
        for node in range(self.size):
            if self.seen[node] != self.stamp and not s.keep(self.xs[node], FULL ^ self.masks[node]):
                return False
        return True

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
        slot: cython.int
        node: cython.int = r.hint >> 3
        why: cython.int = r.hint & 7
        if why >= BY_CHAIN:
            return self.explain_loop(r, node, x, why == BY_LOOP)
        if why == BY_ABSENCE:
            return r.add(self.xs[node], self.masks[node])
        wanted: cython.int = 1 if why == BY_EDGE else 3 if x < 0 else 2
        for slot in range(self.first[node], self.first[node + 1]):
            y: cython.int = self.xs[self.link[slot]]
            mask: cython.ulonglong = self.masks[self.link[slot]]
            if why > BY_TWO and not r.allowed(y, mask):
                r.add(y, mask)
            elif why <= BY_TWO and wanted and r.held(y, mask):
                wanted -= r.holds(y, mask)
        return why != BY_NEED or r.holds(self.xs[node], self.masks[node])

    @cython.cfunc
    @cython.exceptval(-1)
    def explain_loop(
        self, r: Reasons, start: cython.int, x: cython.int, closed: cython.bint
    ) -> cython.bint:
        """By the edges of the chain, and a node that it leaves out."""
        slot: cython.int
        done: cython.int = 0
        found: cython.int = 1
        self.stamp += 1
        self.queue[0], self.seen[start] = start, self.stamp
        while done < found:
            node: cython.int = self.queue[done]
            done += 1
            for slot in range(self.first[node], self.first[node + 1]):
                edge: cython.int = self.link[slot]
                other: cython.int = self.neighbour[slot]
                if r.held(self.xs[edge], self.masks[edge]):
                    if other > node:
                        r.holds(self.xs[edge], self.masks[edge])
                    if self.seen[other] != self.stamp:
                        self.queue[found], self.seen[other], found = other, self.stamp, found + 1
        r.s.work += 12 * found
        return (closed and x >= 0) or self.witness(r, False, -1)
