"""Non-linear functions: value by value while the domains are small, and else by bounds."""

from collections.abc import Sequence

import cython

if not cython.compiled:
    from ..core.machine import ANY, BOUNDS, FULL, ONE, Ints, lowest
    from ..core.propagation import Propagator
    from ..core.reasons import Reasons
    from ..core.store import Store


@cython.cclass
class Operation(Propagator):
    """`result` is `apply(a, b)`."""

    a: cython.int
    b: cython.int
    result: cython.int

    def __init__(self, args: Sequence[int], result: int) -> None:
        Propagator.__init__(self, 12, 1)
        self.a, self.b, self.result = args[0], args[len(args) - 1], result
        self.watch([*args, result], ANY)

    @cython.cfunc
    @cython.exceptval(-1, check=True)
    def apply(self, a: cython.longlong, b: cython.longlong) -> cython.longlong:
        raise NotImplementedError

    @cython.cfunc
    @cython.exceptval(-1)
    def by_bounds(self, s: Store) -> cython.bint:
        raise NotImplementedError

    @cython.cfunc
    @cython.exceptval(-1)
    def by_corners(self, s: Store) -> cython.bint:
        """Bound the result of a function that is monotonic in each argument."""
        w: cython.longlong = self.apply(s.low(self.a), s.low(self.b))
        x: cython.longlong = self.apply(s.low(self.a), s.high(self.b))
        y: cython.longlong = self.apply(s.high(self.a), s.low(self.b))
        z: cython.longlong = self.apply(s.high(self.a), s.high(self.b))
        return s.between(self.result, min(w, x, y, z), max(w, x, y, z))

    @cython.cfunc
    @cython.exceptval(-1)
    def propagate(self, s: Store) -> cython.bint:
        if not self.by_bounds(s):
            return False
        a_start: cython.longlong = s.low(self.a)
        b_start: cython.longlong = s.low(self.b)
        start: cython.longlong = s.low(self.result)
        if s.high(self.a) - a_start > 63 or s.high(self.b) - b_start > 63:
            return True
        if self.a != self.b and s.size(self.a) * s.size(self.b) > 256:
            return True
        a_kept: cython.ulonglong = 0
        b_kept: cython.ulonglong = 0
        kept: cython.ulonglong = 0
        least: cython.longlong = s.high(self.result) + 1
        most: cython.longlong = start - 1
        a_left: cython.ulonglong = s.window(self.a, a_start)
        while a_left:
            i: cython.int = lowest(a_left)
            a_left &= a_left - 1
            b_left: cython.ulonglong = ONE << i if self.a == self.b else s.window(self.b, b_start)
            while b_left:
                j: cython.int = lowest(b_left)
                b_left &= b_left - 1
                s.work += 2
                value: cython.longlong = self.apply(a_start + i, b_start + j)
                if s.has(self.result, value):
                    a_kept |= ONE << i
                    b_kept |= ONE << j
                    kept |= ONE << (value - start) if value - start < 64 else 0
                    least, most = min(least, value), max(most, value)
        return (
            s.between(self.result, least, most)
            and s.drop(self.result, start, FULL ^ kept)
            and s.drop(self.a, a_start, FULL ^ a_kept)
            and s.drop(self.b, b_start, FULL ^ b_kept)
        )


@cython.final
@cython.cclass
class Times(Operation):
    @cython.cfunc
    @cython.exceptval(-1, check=True)
    def apply(self, a: cython.longlong, b: cython.longlong) -> cython.longlong:
        return a * b

    @cython.cfunc
    @cython.exceptval(-1)
    def by_bounds(self, s: Store) -> cython.bint:
        return (
            self.by_corners(s) and self.divide(s, self.a, self.b) and self.divide(s, self.b, self.a)
        )

    @cython.cfunc
    @cython.exceptval(-1)
    def divide(self, s: Store, x: cython.int, by: cython.int) -> cython.bint:
        low: cython.longlong = s.low(self.result)
        high: cython.longlong = s.high(self.result)
        near: cython.longlong = s.low(by)
        far: cython.longlong = s.high(by)
        if near <= 0 <= far:
            reach: cython.longlong = max(-low, high)
            return low <= 0 <= high or (s.remove(by, 0) and s.between(x, -reach, reach))
        if far < 0:
            low, high, near, far = -high, -low, -far, -near
        return s.between(x, min(-(-low // near), -(-low // far)), max(high // near, high // far))


@cython.final
@cython.cclass
class FloorDivision(Operation):
    """The divisor is positive."""

    @cython.cfunc
    @cython.exceptval(-1, check=True)
    def apply(self, a: cython.longlong, b: cython.longlong) -> cython.longlong:
        return a // b

    @cython.cfunc
    @cython.exceptval(-1)
    def by_bounds(self, s: Store) -> cython.bint:
        if not self.by_corners(s):
            return False
        divisor: cython.longlong = s.low(self.b)
        return not s.fixed(self.b) or s.between(
            self.a,
            max(s.low(self.result), s.low(self.a) // divisor) * divisor,
            (min(s.high(self.result), s.high(self.a) // divisor) + 1) * divisor - 1,
        )


@cython.final
@cython.cclass
class Modulo(Operation):
    """The divisor is positive."""

    @cython.cfunc
    @cython.exceptval(-1, check=True)
    def apply(self, a: cython.longlong, b: cython.longlong) -> cython.longlong:
        return a % b

    @cython.cfunc
    @cython.exceptval(-1)
    def by_bounds(self, s: Store) -> cython.bint:
        if not s.at_most(self.result, s.high(self.b) - 1):
            return False
        least: cython.longlong = s.low(self.result)
        most: cython.longlong = s.high(self.result)
        if not s.fixed(self.b):
            return s.at_least(self.b, least + 1)
        # Move each bound of the dividend to the nearest value whose remainder is in range.
        divisor: cython.longlong = s.low(self.b)
        low: cython.longlong = s.low(self.a)
        high: cython.longlong = s.high(self.a)
        if not least <= low % divisor <= most:
            low += (least - low) % divisor
        if not least <= high % divisor <= most:
            high -= (high - most) % divisor
        return s.between(self.a, low, high) and (
            low // divisor != high // divisor
            or s.between(self.result, low % divisor, high % divisor)
        )


@cython.final
@cython.cclass
class Magnitude(Operation):
    @cython.cfunc
    @cython.exceptval(-1, check=True)
    def apply(self, a: cython.longlong, b: cython.longlong) -> cython.longlong:
        return abs(a)

    @cython.cfunc
    @cython.exceptval(-1)
    def by_bounds(self, s: Store) -> cython.bint:
        low: cython.longlong = s.low(self.a)
        high: cython.longlong = s.high(self.a)
        return (
            s.between(self.result, max(low, -high, 0), max(-low, high))
            and s.between(self.a, -s.high(self.result), s.high(self.result))
            and s.remove_range(self.a, 1 - s.low(self.result), s.low(self.result) - 1)
        )


@cython.final
@cython.cclass
class Extreme(Propagator):
    """`result` is the greatest argument, or with a `sign` of -1 the least. Bounds consistent."""

    size: cython.int
    xs: Ints
    result: cython.int
    sign: cython.int

    def __init__(self, args: Sequence[int], result: int, sign: int) -> None:
        Propagator.__init__(self, 3 * len(args), 0 if len(args) <= 8 else 1)
        self.size, self.xs, self.result, self.sign = len(args), self.ints(args), result, sign
        self.watch([*args, result], BOUNDS)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1, check=True)
    def worst(self, s: Store, x: cython.int) -> cython.longlong:
        return s.low(x) if self.sign > 0 else -s.high(x)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1, check=True)
    def best(self, s: Store, x: cython.int) -> cython.longlong:
        return s.high(x) if self.sign > 0 else -s.low(x)

    @cython.cfunc
    @cython.exceptval(-1)
    def confine(
        self, s: Store, x: cython.int, worst: cython.longlong, best: cython.longlong
    ) -> cython.bint:
        return s.between(x, worst, best) if self.sign > 0 else s.between(x, -best, -worst)

    @cython.cfunc
    @cython.exceptval(-1)
    def propagate(self, s: Store) -> cython.bint:
        i: cython.int
        floor: cython.longlong = self.worst(s, self.result)
        ceiling: cython.longlong = self.best(s, self.result)
        worst: cython.longlong = floor
        best: cython.longlong = floor - 1
        able: cython.int = 0
        champion: cython.int = 0
        for i in range(self.size):
            x: cython.int = self.xs[i]
            if self.best(s, x) > ceiling and not self.confine(s, x, self.worst(s, x), ceiling):
                return False
            worst, best = max(worst, self.worst(s, x)), max(best, self.best(s, x))
            if self.best(s, x) >= floor:
                able, champion = able + 1, x
        return self.confine(s, self.result, worst, best) and (
            able != 1 or self.confine(s, champion, floor, ceiling)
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
        i: cython.int
        near: cython.longlong = low if self.sign > 0 else -high
        far: cython.longlong = high if self.sign > 0 else -low
        if x != self.result and near > self.sign * r.bound(self.result, self.sign > 0, r.now):
            return self.beyond(r, self.result, near, 1)
        for i in range(self.size if x == self.result else 0):
            if self.sign * r.bound(self.xs[i], self.sign < 0, r.now) > far:
                return self.beyond(r, self.xs[i], far, -1)
        if x != self.result and not self.beyond(r, self.result, far, -1):
            return False
        for i in range(self.size):
            if self.xs[i] != x and not self.beyond(
                r, self.xs[i], near if x == self.result else far + 1, 1
            ):
                return False
        return True

    @cython.cfunc
    @cython.exceptval(-1)
    def beyond(
        self, r: Reasons, x: cython.int, value: cython.longlong, side: cython.int
    ) -> cython.bint:
        """`sign` times x had no value from this one up, or with a `side` of -1 down."""
        if side * self.sign > 0:
            return r.absent(x, self.sign * value, 2**62, FULL)
        return r.absent(x, -(2**62), self.sign * value, FULL)
