"""Set covering: clauses of 0/1 variables, of which only so many may be 1."""

from collections.abc import Sequence

import cython

if not cython.compiled:
    from ..core.machine import BOUNDS, FIXED, ONE, Ints, Words, lowest, popcount
    from ..core.memory import bits_between
    from ..core.propagation import Propagator
    from ..core.store import Store


@cython.cclass
class Guide(Propagator):
    """A propagator that sees enough of a model's structure to say where to branch."""

    value: cython.longlong

    @cython.cfunc
    @cython.exceptval(-1, check=True)
    def choose(self, s: Store) -> cython.int:
        """An open variable, to be tried with `self.value`; -1 when it has nothing more to say."""
        raise NotImplementedError


@cython.final
@cython.cclass
class Cover(Guide):
    """Every clause holds, and at most `limit` of the variables are 1.

    It gives each open clause a price such that no variable's clauses cost more than one unit
    together. That is a solution of the dual linear programme, so the sum of the prices bounds the
    number of variables still needed, and a variable that wastes too much is ruled out.
    """

    size: cython.int
    xs: Ints
    limit: cython.int
    clauses: cython.int
    causes: Ints
    width: cython.int
    covers: Words  # for each variable, the set of its clauses
    first: Ints
    member: Ints  # for each clause, its variables
    # What the last run found.
    uncovered: Words
    once: Words
    twice: Words
    free: Ints
    frees: cython.int
    gain: Ints  # how many open clauses each free variable is in; 0 for the others
    slack: Ints

    def __init__(
        self, xs: Sequence[int], limit: int, clauses: Sequence[tuple[int, Sequence[int]]]
    ) -> None:
        """Each clause is its cause, and positions in `xs`."""
        c: cython.int
        self.size, self.clauses, self.width = len(xs), len(clauses), (len(clauses) + 63) // 64
        Guide.__init__(self, self.size * self.width, 1)
        self.value = 1
        self.xs, self.limit = self.ints(xs), limit
        self.causes = self.ints([cause for cause, _ in clauses])
        self.covers = self.words([0], self.size * self.width)
        self.first = self.ints([0], self.clauses + 1)
        self.member = self.ints([i for _, members in clauses for i in members])
        for c in range(self.clauses):
            self.first[c + 1] = self.first[c] + len(clauses[c][1])
            for i in clauses[c][1]:
                self.covers[i * self.width + (c >> 6)] |= ONE << (c & 63)
        self.uncovered = self.words([0], self.width)
        self.once, self.twice = self.words([0], self.width), self.words([0], self.width)
        self.free, self.frees = self.ints([0], self.size), 0
        self.gain, self.slack = self.ints([0], self.size), self.ints([0], self.size)
        self.watch(xs, FIXED)
        self.watch([limit], BOUNDS)

    @cython.cfunc
    @cython.exceptval(-1, check=True)
    def survey(self, s: Store) -> cython.int:
        """Find the open clauses and the gains, and give the number of variables that are 1."""
        i: cython.int
        k: cython.int
        w: cython.int
        width: cython.int = self.width
        chosen: cython.int = 0
        frees: cython.int = 0
        for w in range(width):
            self.uncovered[w] = bits_between(0, self.clauses - 1 - 64 * w)
            self.once[w] = self.twice[w] = 0
        for i in range(self.size):
            bits: cython.ulonglong = s.state[self.xs[i]]
            self.gain[i], self.free[frees] = 0, i
            frees += bits == 3
            if bits == 2:
                chosen += 1
                for w in range(width):
                    self.uncovered[w] &= ~self.covers[i * width + w]
        for k in range(frees):
            i = self.free[k]
            for w in range(width):
                bits = self.covers[i * width + w] & self.uncovered[w]
                self.gain[i] += popcount(bits)
                self.twice[w] |= self.once[w] & bits
                self.once[w] |= bits
        self.frees = frees
        return chosen

    @cython.cfunc
    @cython.exceptval(-1)
    def propagate(self, s: Store) -> cython.bint:
        k: cython.int
        w: cython.int
        chosen: cython.int = self.survey(s)
        left: cython.longlong = s.high(self.limit) - chosen
        remaining: cython.int = 0
        for w in range(self.width):
            remaining += popcount(self.uncovered[w])
            if self.uncovered[w] & ~self.once[w]:
                s.cause = self.causes[64 * w + lowest(self.uncovered[w] & ~self.once[w])]
                return False
        if not remaining:
            return True
        for w in range(self.width):
            if self.once[w] & ~self.twice[w]:
                clause: cython.int = 64 * w + lowest(self.once[w] & ~self.twice[w])
                s.cause = self.causes[clause]
                return s.keep(self.xs[self.best_of(clause)], 2)
        unit: cython.longlong = 1 << 20
        cost: cython.longlong = unit
        if left > 1:
            cost = self.price(s, unit)
        else:
            for k in range(self.frees):
                self.slack[self.free[k]] = self.gain[self.free[k]] < remaining
        if not s.at_least(self.limit, chosen + (cost + unit - 1) // unit):
            return False
        for k in range(self.frees):
            i: cython.int = self.free[k]
            if cost + self.slack[i] > left * unit and not s.keep(self.xs[i], 1):
                return False
        return True

    @cython.cfunc
    @cython.exceptval(-1, check=True)
    def price(self, s: Store, unit: cython.int) -> cython.longlong:
        """Share each unit out by the greatest gain, then raise what can still be raised."""
        j: cython.int
        w: cython.int
        sweep: cython.int
        total: cython.longlong = 0
        for j in range(self.size):
            self.slack[j] = unit if self.gain[j] else 1 << 30
        for sweep in range(2):
            for w in range(self.width):
                bits: cython.ulonglong = self.uncovered[w]
                while bits:
                    clause: cython.int = 64 * w + lowest(bits)
                    bits &= bits - 1
                    start: cython.int = self.first[clause]
                    end: cython.int = self.first[clause + 1]
                    s.work += end - start
                    rise: cython.int = unit if sweep else 0
                    if sweep:
                        for j in range(start, end):
                            rise = min(rise, self.slack[self.member[j]])
                    else:
                        for j in range(start, end):
                            rise = max(rise, self.gain[self.member[j]])
                        rise = unit // rise
                    total += rise
                    for j in range(start, end if rise else start):
                        self.slack[self.member[j]] -= rise
        for j in range(self.size):
            self.slack[j] = min(self.slack[j], unit)
        return total

    @cython.cfunc
    @cython.exceptval(-1, check=True)
    def best_of(self, clause: cython.int) -> cython.int:
        j: cython.int
        best: cython.int = self.member[self.first[clause]]
        for j in range(self.first[clause], self.first[clause + 1]):
            if self.gain[self.member[j]] > self.gain[best]:
                best = self.member[j]
        return best

    @cython.cfunc
    @cython.exceptval(-1, check=True)
    def choose(self, s: Store) -> cython.int:
        """The variable that gains most in the open clause with the fewest; -1 if none is open."""
        j: cython.int
        w: cython.int
        self.survey(s)
        best: cython.int = -1
        fewest: cython.int = self.size + 1
        for w in range(self.width):
            bits: cython.ulonglong = self.uncovered[w]
            while bits:
                clause: cython.int = 64 * w + lowest(bits)
                bits &= bits - 1
                candidates: cython.int = 0
                for j in range(self.first[clause], self.first[clause + 1]):
                    candidates += self.gain[self.member[j]] > 0
                if candidates < fewest:
                    best, fewest = clause, candidates
        return self.xs[self.best_of(best)] if best >= 0 else -1
