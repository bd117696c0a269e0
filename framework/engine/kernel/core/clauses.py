"""Clauses, propagated with two watched literals (Moskewicz et al., DAC 2001)."""

from collections.abc import Sequence
from itertools import accumulate

import cython

if not cython.compiled:
    from .machine import Ints, Words
    from .memory import Owner
    from .store import Store


@cython.final
@cython.cclass
class Clauses(Owner):
    """Clause c watches its first two literals. Watches 2c and 2c + 1 are linked by variable.

    A clause of two literals needs no watches: it is listed under both of its variables.
    """

    first_pair: Ints
    pairs: Words  # four numbers each: the variable's own mask, the twin, its mask, the cause + 1

    start: Ints
    var: Ints
    mask: Words
    causes: Ints
    first_watch: Ints
    next_watch: Ints

    def __init__(
        self, variables: int, clauses: Sequence[tuple[int, Sequence[tuple[int, int]]]]
    ) -> None:
        """Each clause is its cause, and two or more literals that may yet hold."""
        watch: cython.int
        twins: dict[int, list[int]] = {}
        for cause, literals in clauses:
            for own, twin in (literals, literals[::-1]) if len(literals) == 2 else ():
                twins.setdefault(own[0], []).extend((own[1], twin[0], twin[1], cause + 1))
        listed = [twins.get(i, ()) for i in range(variables)]
        self.first_pair = self.ints(accumulate(map(len, listed), initial=0))
        self.pairs = self.words([number for numbers in listed for number in numbers])
        clauses = [clause for clause in clauses if len(clause[1]) > 2]
        self.causes = self.ints([cause for cause, _ in clauses])
        self.start = self.ints(accumulate([len(literals) for _, literals in clauses], initial=0))
        self.var = self.ints([x for _, literals in clauses for x, _ in literals])
        self.mask = self.words([mask for _, literals in clauses for _, mask in literals])
        self.first_watch = self.ints([-1], variables)
        self.next_watch = self.ints([-1], 2 * len(clauses))
        for watch in range(2 * len(clauses) - 1, -1, -1):
            x: cython.int = self.var[self.start[watch >> 1] + (watch & 1)]
            self.next_watch[watch] = self.first_watch[x]
            self.first_watch[x] = watch

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1)
    def concern(self, x: cython.int) -> cython.bint:
        return self.first_watch[x] >= 0 or self.first_pair[x] < self.first_pair[x + 1]

    @cython.cfunc
    @cython.exceptval(-1)
    def visit(self, s: Store, x: cython.int) -> cython.bint:
        """Move each watch on a literal of x that has failed, or else enforce its twin."""
        at: cython.int
        s.work += (self.first_pair[x + 1] - self.first_pair[x]) >> 2
        for at in range(self.first_pair[x], self.first_pair[x + 1], 4):
            if not s.allows(x, self.pairs[at]):
                s.cause = self.pairs[at + 3]
                s.cause -= 1
                if not s.keep(self.pairs[at + 1], self.pairs[at + 2]):
                    return False
        previous: cython.int = -1
        watch: cython.int = self.first_watch[x]
        while watch >= 0:
            s.work += 1
            following: cython.int = self.next_watch[watch]
            start: cython.int = self.start[watch >> 1]
            own: cython.int = start + (watch & 1)
            twin: cython.int = start + 1 - (watch & 1)
            if not s.allows(x, self.mask[own]) and not s.holds(self.var[twin], self.mask[twin]):
                end: cython.int = self.start[(watch >> 1) + 1]
                i: cython.int = start + 2
                while i < end and not s.allows(self.var[i], self.mask[i]):
                    i += 1
                s.work += i - start
                if i < end:
                    y: cython.int = self.var[i]
                    self.var[own], self.var[i] = y, x
                    self.mask[own], self.mask[i] = self.mask[i], self.mask[own]
                    if previous < 0:
                        self.first_watch[x] = following
                    else:
                        self.next_watch[previous] = following
                    self.next_watch[watch] = self.first_watch[y]
                    self.first_watch[y] = watch
                    watch = following
                    continue
                s.cause = self.causes[watch >> 1]
                if not s.keep(self.var[twin], self.mask[twin]):
                    return False
            previous, watch = watch, following
        return True
