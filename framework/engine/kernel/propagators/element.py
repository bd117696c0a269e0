"""Equality and indexing, domain consistent on bitsets."""

from collections.abc import Sequence

import cython

if not cython.compiled:
    from ..core.machine import ANY, FULL, INTERVAL, ONE, Ints, Words, lowest, popcount
    from ..core.memory import shifted
    from ..core.propagation import Propagator
    from ..core.store import Store


@cython.cfunc
def copy_domain(s: Store, x: cython.int, y: cython.int, offset: cython.longlong) -> cython.bint:
    """Keep y to the values of x + offset."""
    if not s.between(y, s.low(x) + offset, s.high(x) + offset):
        return False
    if s.kind[x] == INTERVAL or s.kind[y] == INTERVAL:
        return True
    start: cython.longlong = s.low(y)
    while start <= s.high(y):
        if not s.drop(y, start, FULL ^ s.window(x, start - offset)):
            return False
        start += 64
    return True


@cython.cfunc
def can_meet(s: Store, x: cython.int, y: cython.int, offset: cython.longlong) -> cython.bint:
    """Whether x + offset can equal y."""
    start: cython.longlong = max(s.low(x) + offset, s.low(y))
    end: cython.longlong = min(s.high(x) + offset, s.high(y))
    while start <= end:
        if s.window(x, start - offset) & s.window(y, start):
            return True
        start += 64
    return False


@cython.final
@cython.cclass
class Equal(Propagator):
    """If the literal `when` holds, x + offset == y."""

    x: cython.int
    y: cython.int
    offset: cython.longlong
    when: cython.int
    when_mask: cython.ulonglong

    def __init__(self, x: int, y: int, offset: int, when: tuple[int, int]) -> None:
        Propagator.__init__(self, 6)
        self.x, self.y, self.offset = x, y, offset
        self.when, self.when_mask = when
        self.watch([x, y, self.when], ANY)

    @cython.cfunc
    @cython.exceptval(-1)
    def propagate(self, s: Store) -> cython.bint:
        if not s.allows(self.when, self.when_mask):
            return True
        if not can_meet(s, self.x, self.y, self.offset):
            return s.keep(self.when, FULL ^ self.when_mask)
        return not s.holds(self.when, self.when_mask) or (
            copy_domain(s, self.x, self.y, self.offset)
            and copy_domain(s, self.y, self.x, -self.offset)
        )


@cython.final
@cython.cclass
class Lookup(Propagator):
    """`result` is `items[index]` (Van Hentenryck and Carillon, AAAI 1988)."""

    index: cython.int
    items: Ints
    result: cython.int
    width: cython.int  # words in the result's bitset; 0 if it has none
    support: Words

    def __init__(self, s: Store, args: Sequence[int], result: cython.int) -> None:
        Propagator.__init__(self, 4, 1)
        self.index, self.items, self.result = args[0], self.ints(args[1:]), result
        self.width = 0 if s.kind[result] == INTERVAL else (s.high(result) - s.low(result)) // 64 + 1
        self.support = self.words([0], self.width)
        self.watch(list({*args, result}), ANY)

    @cython.cfunc
    @cython.exceptval(-1)
    def propagate(self, s: Store) -> cython.bint:
        word: cython.int
        item: cython.int
        base: cython.longlong = s.base[self.result]
        least: cython.longlong = s.high(self.result) + 1
        most: cython.longlong = s.low(self.result) - 1
        for word in range(self.width):
            self.support[word] = 0
        s.work += 4 * s.size(self.index)
        i: cython.longlong = s.low(self.index)
        while i <= s.high(self.index):
            item = self.items[i]
            low: cython.longlong = s.low(item)
            fixed: cython.bint = s.fixed(item)
            if s.has(self.result, low) if fixed else can_meet(s, item, self.result, 0):
                least, most = min(least, low), max(most, s.high(item))
                if fixed and self.width:
                    self.support[(low - base) >> 6] |= ONE << ((low - base) & 63)
                else:
                    for word in range(self.width):
                        self.support[word] |= s.window(item, base + 64 * word)
            elif not s.remove(self.index, i):
                return False
            i = i + 1 if s.has(self.index, i + 1) else s.next_value(self.index, i + 1)
        if not s.between(self.result, least, most):
            return False
        for word in range(self.width):
            if not s.drop(self.result, base + 64 * word, FULL ^ self.support[word]):
                return False
        return not s.fixed(self.index) or copy_domain(
            s, self.result, self.items[s.low(self.index)], 0
        )


@cython.final
@cython.cclass
class SmallLookup(Propagator):
    """`Lookup` where every variable is SMALL."""

    index: cython.int
    items: Ints
    result: cython.int

    def __init__(self, args: Sequence[int], result: int) -> None:
        xs = list({*args, result})
        Propagator.__init__(self, 2, 0, args[0] not in args[1:])
        self.index, self.items, self.result = args[0], self.ints(args[1:]), result
        self.watch(xs, ANY)

    @cython.cfunc
    @cython.exceptval(-1)
    def propagate(self, s: Store) -> cython.bint:
        left: cython.ulonglong = s.state[self.index]
        results: cython.ulonglong = s.state[self.result]
        base: cython.longlong = s.base[self.result]
        kept: cython.ulonglong = 0
        reached: cython.ulonglong = 0
        s.work += popcount(left)
        while left:
            bit: cython.int = lowest(left)
            left &= left - 1
            item: cython.int = self.items[s.base[self.index] + bit]
            values: cython.ulonglong = shifted(s.state[item], s.base[item] - base) & results
            kept |= ONE << bit if values else 0
            reached |= values
        if not (s.keep(self.index, kept) and s.keep(self.result, reached)):
            return False
        if kept & (kept - 1):
            return True
        item = self.items[s.base[self.index] + lowest(kept)]
        return s.keep(item, shifted(reached, base - s.base[item]))
