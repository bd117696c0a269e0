"""Equality and indexing, domain consistent on bitsets."""

from collections.abc import Sequence

import cython

if not cython.compiled:
    from ..core.machine import ANY, FULL, INTERVAL, ONE, Ints, Words, lowest, popcount
    from ..core.memory import shifted
    from ..core.propagation import Propagator
    from ..core.reasons import Reasons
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
        s.hint = 1
        return not s.holds(self.when, self.when_mask) or (
            copy_domain(s, self.x, self.y, self.offset)
            and copy_domain(s, self.y, self.x, -self.offset)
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
        if not r.hint:
            return r.apart(self.x, self.y, self.offset)
        shift: cython.longlong = self.offset if x == self.x else -self.offset
        other: cython.int = self.y if x == self.x else self.x
        r.holds(self.when, self.when_mask)
        return r.absent(other, low + shift, high + shift, bits)


# What an indexing narrowed.
OF_INDEX = cython.declare(cython.int, 0)
OF_RESULT = cython.declare(cython.int, 1)
OF_ITEM = cython.declare(cython.int, 2)


@cython.cclass
class Indexing(Propagator):
    """`result` is `items[index]` (Van Hentenryck and Carillon, AAAI 1988)."""

    index: cython.int
    items: Ints
    result: cython.int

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
        i: cython.longlong
        why: cython.int = r.hint
        if why == OF_ITEM:
            return r.domain(self.index) and r.absent(self.result, low, high, bits)
        for i in range(r.bound(self.index, False, 1), r.bound(self.index, True, 1) + 1):
            size: cython.int = r.size
            r.s.work += 2
            if why == OF_RESULT:
                # An item that never had these values needs no fact, and else the index is cheaper.
                if r.absent(self.items[i], low, high, bits):
                    if r.size == size or r.had(self.index, i):
                        continue
                r.size = size
                if not r.absent(self.index, i, i, FULL):
                    return False
            elif low <= i <= high and (bits == FULL or bits >> (i - low) & 1):
                if not (r.absent(x, i, i, FULL) or r.apart(self.items[i], self.result, 0)):
                    return False
        return True


@cython.final
@cython.cclass
class Lookup(Indexing):
    width: cython.int  # words in the result's bitset; 0 if it has none
    support: Words

    def __init__(self, s: Store, args: Sequence[int], result: cython.int) -> None:
        Propagator.__init__(self, 4, 1)
        self.is_dear = len(args) > 20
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
        s.hint = OF_INDEX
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
        s.hint = OF_RESULT
        if not s.between(self.result, least, most):
            return False
        for word in range(self.width):
            if not s.drop(self.result, base + 64 * word, FULL ^ self.support[word]):
                return False
        s.hint = OF_ITEM
        return not s.fixed(self.index) or copy_domain(
            s, self.result, self.items[s.low(self.index)], 0
        )


@cython.final
@cython.cclass
class SmallLookup(Indexing):
    """Where every variable is SMALL."""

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
        s.hint = OF_INDEX
        if not s.keep(self.index, kept):
            return False
        s.hint = OF_RESULT
        if not s.keep(self.result, reached):
            return False
        s.hint = OF_ITEM
        if kept & (kept - 1):
            return True
        item = self.items[s.base[self.index] + lowest(kept)]
        return s.keep(item, shifted(reached, base - s.base[item]))
