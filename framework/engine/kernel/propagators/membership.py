"""Literals on variables that are not SMALL: a 0/1 variable says whether the value is in a set."""

from collections.abc import Sequence

import cython

if not cython.compiled:
    from ..core.machine import ANY, FULL, Longs, Words
    from ..core.propagation import Propagator
    from ..core.reasons import Reasons
    from ..core.store import Store


@cython.final
@cython.cclass
class InRanges(Propagator):
    """If the literal `when` holds, x lies in one of the sorted ranges."""

    x: cython.int
    size: cython.int
    lows: Longs
    highs: Longs
    when: cython.int
    when_mask: cython.ulonglong

    def __init__(self, x: int, ranges: Sequence[tuple[int, int]], when: tuple[int, int]) -> None:
        Propagator.__init__(self, 2 * len(ranges))
        self.x, self.size = x, len(ranges)
        self.lows = self.longs([low for low, _ in ranges])
        self.highs = self.longs([high for _, high in ranges])
        self.when, self.when_mask = when
        self.watch([x, self.when], ANY)

    @cython.cfunc
    @cython.exceptval(-1)
    def propagate(self, s: Store) -> cython.bint:
        i: cython.int
        if not s.allows(self.when, self.when_mask):
            return True
        if not s.holds(self.when, self.when_mask):
            for i in range(self.size):
                if s.next_value(self.x, self.lows[i]) <= min(self.highs[i], s.high(self.x)):
                    return True
            return s.keep(self.when, FULL ^ self.when_mask)
        start: cython.longlong = s.low(self.x)
        s.hint = 1
        for i in range(self.size):
            if not s.remove_range(self.x, start, self.lows[i] - 1):
                return False
            start = self.highs[i] + 1
        return s.at_most(self.x, start - 1)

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
        if r.hint:
            r.holds(self.when, self.when_mask)
        else:
            low, high = -(2**62), 2**62
        # Of a bound that has crossed some ranges, those must have been empty.
        for i in range(self.size if not r.hint or bits == FULL else 0):
            if self.lows[i] <= high and low <= self.highs[i]:
                if not r.absent(self.x, max(low, self.lows[i]), min(high, self.highs[i]), FULL):
                    return False
        return True


@cython.final
@cython.cclass
class InBits(Propagator):
    """`flag` is 1 exactly when WIDE x is in a set, given as words from the base of x."""

    x: cython.int
    flag: cython.int
    size: cython.int
    bits: Words

    def __init__(self, x: int, words: Sequence[int], flag: int) -> None:
        Propagator.__init__(self, 2 * len(words), 0, True)
        self.x, self.flag, self.size, self.bits = x, flag, len(words), self.words(words)
        self.watch([x, flag], ANY)

    @cython.cfunc
    @cython.exceptval(-1)
    def propagate(self, s: Store) -> cython.bint:
        i: cython.int
        base: cython.longlong = s.base[self.x]
        if s.fixed(self.flag):
            flip: cython.ulonglong = FULL if s.low(self.flag) else 0
            for i in range(self.size):
                if not s.drop(self.x, base + 64 * i, self.bits[i] ^ flip):
                    return False
            return True
        inside: cython.ulonglong = 0
        outside: cython.ulonglong = 0
        for i in range(self.size):
            values: cython.ulonglong = s.window(self.x, base + 64 * i)
            inside |= values & self.bits[i]
            outside |= values & ~self.bits[i]
            if inside and outside:
                return True
        return s.fix(self.flag, inside != 0)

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
        base: cython.longlong = r.s.base[self.x]
        if x == self.x:
            return r.domain(self.flag) and (bits != FULL or r.domain(x))
        flip: cython.ulonglong = 0 if low else FULL
        for i in range(self.size):
            if not r.absent(self.x, base + 64 * i, base + 64 * i + 63, self.bits[i] ^ flip):
                return False
        return True
