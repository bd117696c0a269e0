"""A true literal makes those near it false, as a clause for each pair of them would."""

from collections.abc import Sequence

import cython

if not cython.compiled:
    from ..core.machine import ANY, FULL, Ints, Words
    from ..core.propagation import PROPAGATES, Propagator
    from ..core.reasons import Reasons
    from ..core.store import Store


@cython.final
@cython.cclass
class Spacing(Propagator):
    """The hint is the position of the true literal."""

    size: cython.int
    gap: cython.int
    xs: Ints
    masks: Words

    def __init__(self, literals: Sequence[tuple[int, int]], gap: int) -> None:
        Propagator.__init__(self, 2)
        self.size, self.gap = len(literals), gap
        xs = [x for x, _ in literals]
        self.xs, self.masks = self.ints(xs), self.words([mask for _, mask in literals])
        self.follow(xs, ANY)

    @cython.cfunc
    @cython.exceptval(-1)
    def notify(self, s: Store, tag: cython.int, old: cython.ulonglong) -> cython.bint:
        return old & ~self.masks[tag] != 0 and s.holds(self.xs[tag], self.masks[tag])

    @cython.cfunc
    @cython.exceptval(-1)
    def propagate(self, s: Store) -> cython.bint:
        i: cython.int
        near: cython.int
        s.work += self.size
        for i in range(self.size):
            if s.holds(self.xs[i], self.masks[i]):
                s.hint = i
                s.work += self.gap
                for near in range(max(0, i - self.gap), min(self.size, i + self.gap + 1)):
                    if near != i and not s.keep(self.xs[near], FULL ^ self.masks[near]):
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
        return r.holds(self.xs[r.hint], self.masks[r.hint])


PROPAGATES["Spaced"] = lambda s, rule, numbers, conditions: Spacing(conditions, rule.gap)
