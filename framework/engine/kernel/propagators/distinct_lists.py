"""No two lists are equal, by forward checking: a fixed one takes a value from its near twins."""

from collections.abc import Sequence

import cython

if not cython.compiled:
    from ..core.machine import FIXED, FULL, Ints, Longs
    from ..core.propagation import PROPAGATES, Propagator
    from ..core.reasons import Reasons
    from ..core.store import Store


@cython.final
@cython.cclass
class DistinctLists(Propagator):
    """The hint is the position that is narrowed; and above 32 bits, the start of the fixed list."""

    lists: cython.int
    width: cython.int
    xs: Ints
    offsets: Longs
    gaps: Ints  # `gap` of each list

    def __init__(self, operands: Sequence[tuple[int, int]], width: int) -> None:
        Propagator.__init__(self, 2 * width, 1)
        self.lists, self.width = len(operands) // width, width
        xs = [x for x, _ in operands]
        self.xs, self.offsets = self.ints(xs), self.longs([offset for _, offset in operands])
        self.gaps = self.ints([0], self.lists)
        self.follow(xs, FIXED)

    @cython.cfunc
    @cython.exceptval(-3)
    def gap(self, s: Store, one: cython.int) -> cython.int:
        """The only place in a list that is not fixed; -1 if there is none, and -2 for more."""
        i: cython.int
        found: cython.int = -1
        for i in range(self.width):
            s.work += 1
            if not s.fixed(self.xs[one * self.width + i]):
                if found >= 0:
                    return -2
                found = i
        return found

    @cython.cfunc
    @cython.exceptval(-1)
    def notify(self, s: Store, tag: cython.int, old: cython.ulonglong) -> cython.bint:
        return self.gap(s, tag // self.width) > -2

    @cython.cfunc
    @cython.exceptval(-1)
    def propagate(self, s: Store) -> cython.bint:
        one: cython.int
        other: cython.int
        for one in range(self.lists):
            self.gaps[one] = self.gap(s, one)
        for one in range(self.lists):
            for other in range(self.lists if self.gaps[one] == -1 else 0):
                if other != one and self.gaps[other] > -2 and not self.part(s, one, other):
                    return False
        return True

    @cython.cfunc
    @cython.exceptval(-1)
    def part(self, s: Store, one: cython.int, other: cython.int) -> cython.bint:
        """If the lists agree at every other place, they differ at the gap."""
        i: cython.int
        gap: cython.int = max(self.gaps[other], 0)
        one, other = one * self.width, other * self.width
        for i in range(self.width):
            s.work += 1
            if i != gap and self.value(s, one + i) != self.value(s, other + i):
                return True
        s.hint = one
        s.hint = s.hint << 32 | other + gap
        return s.remove(self.xs[other + gap], self.value(s, one + gap) - self.offsets[other + gap])

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1, check=True)
    def value(self, s: Store, at: cython.int) -> cython.longlong:
        return s.low(self.xs[at]) + self.offsets[at]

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
        i: cython.int
        one: cython.int = r.hint >> 32
        narrowed: cython.int = r.hint & (FULL >> 32)
        other: cython.int = narrowed - narrowed % self.width
        for i in range(self.width):
            r.domain(self.xs[one + i])
            if other + i != narrowed or low < high:
                r.domain(self.xs[other + i])
        return True


PROPAGATES["DifferentLists"] = lambda s, rule, numbers, _: DistinctLists(numbers, rule.width)
