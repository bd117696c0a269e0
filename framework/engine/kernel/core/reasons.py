"""What a propagator explains itself with: the domains as they were, and a list of facts."""

import cython

if not cython.compiled:
    from .machine import (
        EVENT_OLD,
        EVENT_PREVIOUS,
        FULL,
        INTERVAL,
        SMALL,
        WIDE,
        Words,
        highest,
        lowest,
    )
    from .memory import Buffer, bits_between, shifted
    from .store import Store


@cython.final
@cython.cclass
class Reasons:
    """Reads the store as it was just before event `now`. Each fact is a literal that was false.

    A set of values is `low`, `high` and `bits`: the whole range if `bits` is FULL, and else
    `low + i` for each bit i.
    """

    s: Store
    now: cython.int
    hint: cython.ulonglong  # what the propagator left in `s.hint`
    facts: Buffer
    size: cython.int  # two words for each

    def __init__(self, s: Store) -> None:
        self.s, self.facts, self.size = s, Buffer(), 0

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def before(self, cell: cython.longlong, event: cython.int) -> cython.ulonglong:
        value: cython.ulonglong = self.s.state[cell]
        e: cython.longlong = self.s.latest[cell]
        while e >= event:
            while self.s.is_bound(cell) and self.s.skip(e) >= event:
                e = self.s.skip(e)
            value = self.s.log.data[8 * e + EVENT_OLD]
            e = self.s.field(e, EVENT_PREVIOUS)
        return value

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def was(self, cell: cython.longlong) -> cython.ulonglong:
        return self.before(cell, self.now)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1)
    def held(self, x: cython.int, mask: cython.ulonglong) -> cython.bint:
        return self.s.holds(x, mask) and self.was(x) & ~mask == 0

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1)
    def allowed(self, x: cython.int, mask: cython.ulonglong) -> cython.bint:
        return self.s.allows(x, mask) or self.was(x) & mask != 0

    @cython.cfunc
    @cython.exceptval(-1, check=True)
    def bound(self, x: cython.int, upper: cython.bint, event: cython.int) -> cython.longlong:
        offset: cython.longlong
        if self.s.kind[x] != SMALL:
            offset = self.before(self.s.at[x] + upper, event)
        else:
            offset = highest(self.before(x, event)) if upper else lowest(self.before(x, event))
        return self.s.base[x] + offset

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1, check=True)
    def low(self, x: cython.int) -> cython.longlong:
        return self.bound(x, False, self.now)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1, check=True)
    def high(self, x: cython.int) -> cython.longlong:
        return self.bound(x, True, self.now)

    @cython.cfunc
    @cython.exceptval(-1)
    def had(self, x: cython.int, value: cython.longlong) -> cython.bint:
        bit: cython.longlong = value - self.s.base[x]
        if self.s.kind[x] == SMALL:
            return 0 <= bit < 64 and self.was(x) >> bit & 1 != 0
        if not self.low(x) <= value <= self.high(x):
            return False
        at: cython.longlong = self.s.at[x] + 4 + (bit >> 6)
        return self.s.kind[x] == INTERVAL or self.was(at) >> (bit & 63) & 1 != 0

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1)
    def add(self, cell: cython.longlong, datum: cython.ulonglong) -> cython.bint:
        """On a SMALL variable: it had none of these bits."""
        if self.s.latest[cell]:  # or else it always was so
            facts: Words = self.facts.reach(self.size + 2)
            facts[self.size], facts[self.size + 1] = cell, datum
            self.size += 2
        return True

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1)
    def holds(self, x: cython.int, mask: cython.ulonglong) -> cython.bint:
        return self.add(x, FULL ^ mask)

    @cython.cfunc
    @cython.exceptval(-1)
    def at_least(self, x: cython.int, value: cython.longlong) -> cython.bint:
        last: cython.longlong = value - 1 - self.s.base[x]
        if self.s.kind[x] == SMALL:
            return self.add(x, bits_between(0, last))
        return last < 0 or self.add(self.s.at[x], last)

    @cython.cfunc
    @cython.exceptval(-1)
    def at_most(self, x: cython.int, value: cython.longlong) -> cython.bint:
        first: cython.longlong = value + 1 - self.s.base[x]
        if self.s.kind[x] == SMALL:
            return self.add(x, bits_between(first, 63))
        return self.add(self.s.at[x] + 1, first)

    @cython.cfunc
    @cython.exceptval(-1)
    def domain(self, x: cython.int) -> cython.bint:
        """All that was known of x."""
        word: cython.longlong
        if self.s.kind[x] == SMALL:
            return self.holds(x, self.was(x))
        low: cython.longlong = self.low(x)
        high: cython.longlong = self.high(x)
        self.at_least(x, low)
        self.at_most(x, high)
        low, high = low - self.s.base[x], high - self.s.base[x]
        for word in range(low >> 6, (high >> 6) + 1 if self.s.kind[x] == WIDE else 0):
            cell: cython.longlong = self.s.at[x] + 4 + word
            self.add(cell, bits_between(low - 64 * word, high - 64 * word) & ~self.was(cell))
        return True

    @cython.cfunc
    @cython.exceptval(-1)
    def absent(
        self, x: cython.int, low: cython.longlong, high: cython.longlong, bits: cython.ulonglong
    ) -> cython.bint:
        """x had no value of this set. False if that is not so."""
        word: cython.longlong
        some: cython.ulonglong
        low, high = low - self.s.base[x], high - self.s.base[x]
        if self.s.kind[x] == SMALL:
            some = bits_between(low, high) if bits == FULL else shifted(bits, low)
            return not self.was(x) & some and self.add(x, some)
        at: cython.longlong = self.s.at[x]
        first: cython.longlong = self.was(at)
        last: cython.longlong = self.was(at + 1)
        some = bits & bits_between(0, min(high, first - 1) - low)
        if some and low <= high:
            word = min(high, first - 1) if bits == FULL else low + highest(some)
            self.at_least(x, self.s.base[x] + word + 1)
        some = bits & bits_between(last + 1 - low, high - low)
        if high > last and low <= high and (some or bits == FULL):
            self.add(at + 1, max(low, last + 1) if bits == FULL else low + lowest(some))
        first, last = max(low, first), min(high, last)
        if first > last or self.s.kind[x] == INTERVAL:
            return first > last or (
                bits != FULL and not bits & bits_between(first - low, last - low)
            )
        for word in range(first >> 6, (last >> 6) + 1):
            some = bits_between(first - 64 * word, last - 64 * word)
            some &= FULL if bits == FULL else shifted(bits, low - 64 * word)
            if self.was(at + 4 + word) & some:
                return False
            self.add(at + 4 + word, some)
        return True

    @cython.cfunc
    @cython.exceptval(-1)
    def apart(self, x: cython.int, y: cython.int, offset: cython.longlong) -> cython.bint:
        """x + offset could not equal y."""
        if self.low(y) == self.high(y):
            x, y, offset = y, x, -offset
        low: cython.longlong = self.low(x) + offset
        high: cython.longlong = self.high(x) + offset
        if low == high:
            return self.domain(x) and self.absent(y, low, low, FULL)
        if high < self.low(y):
            return self.at_most(x, self.low(y) - 1 - offset) and self.at_least(y, self.low(y))
        if low > self.high(y):
            return self.at_least(x, self.high(y) + 1 - offset) and self.at_most(y, self.high(y))
        if self.s.kind[x] != SMALL:
            return self.domain(x) and self.domain(y)
        return self.domain(x) and self.absent(y, low, high, self.was(x) >> lowest(self.was(x)))

    @cython.cfunc
    @cython.exceptval(-1, check=True)
    def age(self, x: cython.int) -> cython.int:
        """The last event on a SMALL variable before `now`. An early fact makes a better clause."""
        e: cython.int = self.s.latest[x]
        while e >= self.now:
            e = self.s.field(e, EVENT_PREVIOUS)
        return e
