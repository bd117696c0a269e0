"""A regular constraint, as paths through a layered graph (Pesant, CP 2004). Domain consistent."""

from collections.abc import Sequence

import cython

if not cython.compiled:
    from ..core.machine import ANY, FULL, Ints, Longs
    from ..core.propagation import Propagator
    from ..core.reasons import Reasons
    from ..core.store import Store


@cython.final
@cython.cclass
class Automaton(Propagator):
    """Node 0 is the start, and every node of the last layer accepts."""

    size: cython.int
    xs: Ints
    first: Ints
    value: Longs
    tail: Ints
    head: Ints
    group_end: Ints  # where the arcs of the same layer and value stop
    taken: Ints  # the arcs that the last run reached, by layer
    first_taken: Ints
    # A node is marked with the run that reached it, plus 1 once it is known to lead to the end.
    mark: Longs
    runs: cython.longlong

    def __init__(self, xs: Sequence[int], layers: Sequence[Sequence[tuple[int, int, int]]]) -> None:
        """A layer for each variable: its arcs (value, from state, to state), in that order."""
        i: cython.int
        arcs = [(at, *arc) for at, layer in enumerate(layers) for arc in layer]
        Propagator.__init__(self, len(xs), 1, len(set(xs)) == len(xs))
        nodes: dict[tuple[int, int], int] = {}
        self.tail = self.ints([nodes.setdefault((arc[0], arc[2]), len(nodes)) for arc in arcs])
        self.head = self.ints([nodes.setdefault((arc[0] + 1, arc[3]), len(nodes)) for arc in arcs])
        self.value, self.mark = (
            self.longs([arc[1] for arc in arcs]),
            self.longs([0], len(nodes) + 1),
        )
        self.size, self.xs, self.runs = len(xs), self.ints(xs), 0
        self.first = self.ints([0], self.size + 1)
        for i in range(self.size):
            self.first[i + 1] = self.first[i] + len(layers[i])
        self.group_end, self.taken = self.ints(range(1, len(arcs) + 1)), self.ints([0], len(arcs))
        self.first_taken = self.ints([0], self.size + 1)
        for i in range(len(arcs) - 2, -1, -1):
            if arcs[i][:2] == arcs[i + 1][:2]:
                self.group_end[i] = self.group_end[i + 1]
        self.is_dear = True
        self.watch(xs, ANY)

    @cython.cfunc
    @cython.exceptval(-1)
    def propagate(self, s: Store) -> cython.bint:
        i: cython.int
        arc: cython.int
        group: cython.int
        self.runs += 2
        run: cython.longlong = self.runs
        self.mark[0] = run
        count: cython.int = 0
        for i in range(self.size):
            group = self.first[i]
            while group < self.first[i + 1]:
                for arc in range(
                    group, self.group_end[group] * s.has(self.xs[i], self.value[group])
                ):
                    if self.mark[self.tail[arc]] == run:
                        self.mark[self.head[arc]] = run + (i == self.size - 1)
                        self.taken[count], count = arc, count + 1
                group = self.group_end[group]
                s.work += 2
            self.first_taken[i + 1] = count
        s.work += 4 * count
        for i in range(self.size - 1, -1, -1):
            x: cython.int = self.xs[i]
            start: cython.longlong = s.low(x)
            s.hint = i
            for count in range(self.first_taken[i], self.first_taken[i + 1]):
                arc = self.taken[count]
                if self.mark[self.head[arc]] > run:
                    value: cython.longlong = self.value[arc]
                    self.mark[self.tail[arc]] = run + 1
                    if start < value and not s.remove_range(x, start, value - 1):
                        return False
                    start = max(start, value + 1)
            if not s.at_most(x, start - 1):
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
        """By a cut: the lost values whose arcs lead from what is reached to what can finish."""
        i: cython.int
        arc: cython.int
        own: cython.int = r.hint
        self.runs += 4
        finishing: cython.longlong = self.runs - 2
        reached: cython.longlong = self.runs - 1
        r.s.work += 4 * self.first[self.size]
        for i in range(self.size - 1, -1, -1):
            for arc in range(self.first[i], self.first[i + 1]):
                if i == self.size - 1:
                    self.mark[self.head[arc]] = finishing
                if self.mark[self.head[arc]] == finishing:
                    if i != own or self.is_among(self.value[arc], low, high, bits):
                        if r.had(self.xs[i], self.value[arc]):
                            self.mark[self.tail[arc]] = finishing
        if self.mark[0] == finishing:
            return False
        self.mark[0] = reached
        for i in range(self.size):
            for arc in range(self.first[i], self.first[i + 1]):
                if self.mark[self.tail[arc]] != reached:
                    continue
                if i == own and not self.is_among(self.value[arc], low, high, bits):
                    continue
                if self.mark[self.head[arc]] != finishing:
                    self.mark[self.head[arc]] = reached
                else:
                    r.absent(self.xs[i], self.value[arc], self.value[arc], FULL)
        return True

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1)
    def is_among(
        self,
        value: cython.longlong,
        low: cython.longlong,
        high: cython.longlong,
        bits: cython.ulonglong,
    ) -> cython.bint:
        return low <= value <= high and (bits == FULL or bits >> (value - low) & 1 != 0)
