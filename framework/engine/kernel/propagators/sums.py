"""Faster and stronger propagators for two common kinds of sum. Both need full propagation."""

from collections.abc import Sequence

import cython

if not cython.compiled:
    from ..core.machine import ANY, FIXED, Ints, Longs, highest, lowest, mirror
    from ..core.memory import bits_between, shifted
    from ..core.propagation import Propagator
    from ..core.reasons import Reasons
    from ..core.store import Store
    from .linear import Terms


@cython.final
@cython.cclass
class UnitSum(Propagator):
    """The first `added` SMALL variables, less the others, make `target`.

    It is bounds consistent, and domain consistent once two variables are left: one's domain is
    then a shift of the other's, or of its mirror image.
    """

    size: cython.int
    added: cython.int
    xs: Ints
    terms: Terms
    target: cython.longlong  # with every variable counted from its base

    def __init__(self, s: Store, added: list[int], taken: list[int], target: int) -> None:
        i: cython.int
        xs = added + taken
        Propagator.__init__(self, 2 * len(xs), 0, True)
        self.size, self.added, self.xs, self.target = len(xs), len(added), self.ints(xs), target
        self.terms = Terms([1] * len(added) + [-1] * len(taken), xs, target, target)
        for i in range(self.size):
            self.target -= s.base[self.xs[i]] if i < self.added else -s.base[self.xs[i]]
        self.watch(xs, ANY)

    @cython.cfunc
    @cython.exceptval(-1)
    def propagate(self, s: Store) -> cython.bint:
        i: cython.int
        while True:
            up: cython.longlong = self.target  # how far the least sum must rise
            width: cython.int = 0  # and how far it can
            widest: cython.int = 0
            free: cython.int = 0
            last: cython.int = 0
            other: cython.int = 0
            for i in range(self.size):
                bits: cython.ulonglong = s.state[self.xs[i]]
                low: cython.int = lowest(bits)
                high: cython.int = highest(bits)
                up -= low if i < self.added else -high
                width += high - low
                widest = max(widest, high - low)
                free += low != high
                other, last = last if low != high else other, i if low != high else last
            down: cython.longlong = width - up
            if up < 0 or down < 0:
                return False
            if free == 2:
                return self.pair(s, other, last, up)
            if widest <= min(up, down):
                return True
            for i in range(self.size):
                bits = s.state[self.xs[i]]
                low = highest(bits) - (down if i < self.added else up)
                high = lowest(bits) + (up if i < self.added else down)
                if not s.keep(self.xs[i], bits_between(low, high)):
                    return False

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1)
    def pair(self, s: Store, i: cython.int, j: cython.int, up: cython.longlong) -> cython.bint:
        """Only the variables at i < j are free."""
        x: cython.int = self.xs[i]
        y: cython.int = self.xs[j]
        xs: cython.ulonglong = s.state[x]
        ys: cython.ulonglong = s.state[y]
        if i < self.added <= j:
            gap: cython.longlong = lowest(xs) - highest(ys) + up
            return s.keep(x, shifted(ys, gap)) and s.keep(y, shifted(xs, -gap))
        total: cython.longlong = (
            lowest(xs) + lowest(ys) + up if j < self.added else highest(xs) + highest(ys) - up
        )
        return s.keep(x, shifted(mirror(ys), total - 63)) and s.keep(
            y, shifted(mirror(xs), total - 63)
        )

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
        return self.terms.explain(r, x, low, high, bits)


@cython.final
@cython.cclass
class BooleanSum(Propagator):
    """The weights of the 0/1 variables that take their `sides` add up to between two bounds.

    It keeps the weight that is sure and the weight that is lost, and looks only at the variables
    that are heavier than the slack.
    """

    size: cython.int
    xs: Ints
    sides: Ints  # the domain that counts: 1 for the value 0, and 2 for the value 1
    weights: Longs  # falling
    terms: Terms
    most: cython.longlong
    spare: cython.longlong  # the weight that may be lost
    sure: cython.longlong  # cells
    lost: cython.longlong
    heaviest: cython.longlong  # no variable before this one is free

    def __init__(
        self, s: Store, terms: Sequence[tuple[int, int, int]], least: int, most: int
    ) -> None:
        """Each term is a positive weight, a variable that is not fixed, and its side."""
        Propagator.__init__(self, 2)
        terms = sorted(terms, reverse=True)
        self.size, self.xs = len(terms), self.ints([term[1] for term in terms])
        self.weights = self.longs([term[0] for term in terms])
        self.sides = self.ints([term[2] for term in terms])
        self.most, self.spare = most, sum([term[0] for term in terms]) - least
        shift = sum([term[0] for term in terms if term[2] == 1])
        signed = [term[0] if term[2] == 2 else -term[0] for term in terms]
        self.terms = Terms(signed, [term[1] for term in terms], least - shift, most - shift)
        self.is_dear = self.size > 12
        self.sure, self.lost, self.heaviest = s.reserve(1, 0), s.reserve(1, 0), s.reserve(1, 0)
        self.follow([term[1] for term in terms], FIXED)

    @cython.cfunc
    @cython.exceptval(-1)
    def notify(self, s: Store, tag: cython.int, old: cython.ulonglong) -> cython.bint:
        weight: cython.longlong = self.weights[s.get(self.heaviest)]
        if s.allows(self.xs[tag], self.sides[tag]):
            return s.add(self.sure, self.weights[tag]) + weight > self.most
        return s.add(self.lost, self.weights[tag]) + weight > self.spare

    @cython.cfunc
    @cython.exceptval(-1)
    def propagate(self, s: Store) -> cython.bint:
        up: cython.longlong = self.most - s.get(self.sure)
        down: cython.longlong = self.spare - s.get(self.lost)
        if up < 0 or down < 0:
            return False
        i: cython.int = s.get(self.heaviest)
        while i < self.size and (s.fixed(self.xs[i]) or self.weights[i] > min(up, down)):
            if not s.fixed(self.xs[i]):
                counts: cython.bint = self.weights[i] > down
                if counts and self.weights[i] > up:
                    return s.keep(self.xs[i], 0)
                if counts:
                    up -= self.weights[i]
                else:
                    down -= self.weights[i]
                s.keep(self.xs[i], self.sides[i] if counts else 3 - self.sides[i])
            i += 1
        i = min(i, self.size - 1)
        return i == s.get(self.heaviest) or s.put(self.heaviest, i)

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
        return self.terms.explain(r, x, low, high, bits)
