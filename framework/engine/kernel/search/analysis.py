"""From a failure to its causes: a clause at the first unique implication point, or decisions.

An event removes a set of values, and a clause asks for one of those back that the failure needed
gone. So one literal on a SMALL variable stands for any of `==`, `!=`, `<=` and `>=`.
"""

import cython

if not cython.compiled:
    from ..core.clauses import CLAUSE_USED, Clauses
    from ..core.machine import (
        BLAMED,
        BLIND,
        BY_CLAUSE,
        BY_DIFFERENCE,
        BY_HOLES,
        BY_PAIR,
        BY_PROPAGATOR,
        DECIDED,
        EVENT_ASKED,
        EVENT_CELL,
        EVENT_DEPTH,
        EVENT_HINT,
        EVENT_NEW,
        EVENT_OLD,
        EVENT_PREVIOUS,
        EVENT_SOURCE,
        FULL,
        HOLES,
        INTERVAL,
        LOWER,
        MASK,
        UPPER,
        Ints,
        Words,
        highest,
        lowest,
    )
    from ..core.memory import Buffer, Owner
    from ..core.propagation import Propagation, Propagator
    from ..core.reasons import Reasons
    from ..core.store import Store

# What is known of an event, in the analysis whose stamp it bears.
NEEDED = cython.declare(cython.int, 0)  # part of it is in the clause, or has been resolved
FOLLOWS = cython.declare(cython.int, 1)  # all of it follows from the clause's other events
STANDS = cython.declare(cython.int, 2)  # it does not
DEEPEST_PROOF = cython.declare(cython.int, 24)


@cython.final
@cython.cclass
class Analysis(Owner):
    s: Store
    propagation: Propagation
    clauses: Clauses
    r: Reasons
    failures: cython.longlong

    stamp: cython.longlong
    notes: Buffer  # for each event: a stamp plus what is known, and the datum that is needed
    needed: Buffer  # those events, in the order met
    count: cython.int
    top: cython.int  # the deepest level among them
    pending: cython.int  # how many at that level are unresolved
    levels: Buffer  # a stamp for each level that the clause has
    position: Ints  # of a cell's literal in the clause, if the literal there agrees
    blames: dict[int, int]  # for a refuted decision's hint, the levels to blame

    # The result.
    clause: Buffer
    depths: Buffer
    size: cython.int
    glue: cython.int

    def __init__(self, s: Store, propagation: Propagation) -> None:
        self.s, self.propagation, self.clauses = s, propagation, propagation.clauses
        self.r, self.stamp, self.failures, self.blames = Reasons(s), 0, 0, {}
        self.notes, self.needed, self.levels = Buffer(), Buffer(), Buffer()
        self.clause, self.depths, self.position = Buffer(), Buffer(), self.ints([0], s.cells)

    @cython.cfunc
    @cython.exceptval(-1)
    def begin(self) -> cython.bint:
        self.stamp += 4
        self.count = self.pending = self.r.size = 0
        self.top, self.r.now = -1, self.s.events
        self.notes.reach(2 * self.s.events)
        self.needed.reach(self.s.events)
        return True

    @cython.cfunc
    @cython.exceptval(-1)
    def explain_failure(self) -> cython.bint:
        """List facts that cannot all hold, just after propagation has failed."""
        s: Store = self.s
        r: Reasons = self.r
        cell: cython.int = s.clash
        r.now = s.events
        if s.source == BY_CLAUSE:
            clause: cython.longlong = s.hint & (FULL >> 32)
            self.explain_clause(clause, s.hint >> 32)
            return self.deny(s.hint >> 32, self.clauses.arena.data[clause + 5])
        if cell < 0:
            return self.ask(s.source, s.hint, -1, 0, 0, FULL)
        x: cython.int = s.owner[cell]
        if s.role[cell] == MASK:
            r.holds(x, s.state[x])
            return self.ask_bits(s.source, s.hint, x, s.base[x], s.state[x])
        if s.role[cell] == LOWER:
            r.at_most(x, s.high(x))
            return self.ask(s.source, s.hint, x, r.bound(x, False, 1), s.high(x), FULL)
        if s.role[cell] == UPPER:
            r.at_least(x, s.low(x))
            return self.ask(s.source, s.hint, x, s.low(x), r.bound(x, True, 1), FULL)
        return r.domain(x) and self.ask(s.source, s.hint, x, s.low(x), s.high(x), 0)

    @cython.cfunc
    @cython.exceptval(-1)
    def deny(self, cell: cython.int, datum: cython.ulonglong) -> cython.bint:
        """List why a literal cannot be enforced."""
        if self.s.role[cell] != HOLES:
            return self.r.add(cell, datum)
        start: cython.longlong = self.s.start_of(cell)
        return self.r.absent(self.s.owner[cell], start, start + 63, datum)

    @cython.cfunc
    @cython.exceptval(-1)
    def explain(self, e: cython.int, datum: cython.ulonglong) -> cython.bint:
        """List the facts for which event e made the literal with this datum false."""
        s: Store = self.s
        r: Reasons = self.r
        cell: cython.int = s.field(e, EVENT_CELL)
        source: cython.int = s.field(e, EVENT_SOURCE)
        hint: cython.ulonglong = s.log.data[8 * e + EVENT_HINT]
        x: cython.int = s.owner[cell]
        r.now = e
        if s.role[cell] == MASK or s.role[cell] == HOLES:
            return self.ask_bits(source, hint, x, s.start_of(cell), datum)
        last: cython.longlong = datum  # the furthest value that had to go
        last += s.base[x]
        asked: cython.longlong = s.base[x] + s.field(e, EVENT_ASKED)
        sign: cython.int = 1 if s.role[cell] == LOWER else -1
        if source != BLIND and sign * last >= sign * asked:
            r.absent(x, min(asked, last), max(asked, last), FULL)
            last = asked - sign
        if source == BY_HOLES:
            return r.at_least(x, asked) if sign > 0 else r.at_most(x, asked)
        if sign > 0:
            return self.ask(source, hint, x, r.bound(x, False, 1), last, FULL)
        return self.ask(source, hint, x, last, r.bound(x, True, 1), FULL)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1)
    def ask_bits(
        self,
        source: cython.int,
        hint: cython.ulonglong,
        x: cython.int,
        start: cython.longlong,
        bits: cython.ulonglong,
    ) -> cython.bint:
        low: cython.int = lowest(bits)
        return self.ask(source, hint, x, start + low, start + highest(bits), bits >> low)

    @cython.cfunc
    @cython.exceptval(-1)
    def ask(
        self,
        source: cython.int,
        hint: cython.ulonglong,
        x: cython.int,
        low: cython.longlong,
        high: cython.longlong,
        bits: cython.ulonglong,
    ) -> cython.bint:
        """List why the source left x no value of a set. With no bits, the set is unknown."""
        i: cython.int
        s: Store = self.s
        r: Reasons = self.r
        if source == BY_PAIR:
            return r.add(hint & (FULL >> 32), self.clauses.pairs[hint >> 32])
        if source == BY_CLAUSE:
            return self.explain_clause(hint & (FULL >> 32), hint >> 32)
        if source == BY_DIFFERENCE:
            return r.domain(hint)
        if source == BLIND:
            for i in range(1, r.now):
                if s.field(i, EVENT_SOURCE) == DECIDED:
                    r.add(s.field(i, EVENT_CELL), self.whole(i))
        if source < BY_PROPAGATOR:
            return True
        propagator: Propagator = self.propagation.propagators[source - BY_PROPAGATOR]
        size: cython.int = r.size
        r.hint = hint
        s.work += 4 + propagator.cost
        if bits and not s.shadow and propagator.explain(r, x, low, high, bits):
            return True
        r.size = size
        s.work += 2 * propagator.arity
        for i in range(propagator.arity):
            r.domain(propagator.scope[i])
        return x < s.shadow or not s.shadow or s.kind[x] != INTERVAL or r.domain(x)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1)
    def explain_clause(self, clause: cython.longlong, enforced: cython.int) -> cython.bint:
        at: cython.longlong
        arena: Words = self.clauses.arena.data
        arena[clause + CLAUSE_USED] = self.failures
        for at in range(clause + 4, clause + 4 + 2 * self.clauses.word(clause), 2):
            if self.clauses.word(at) != enforced:
                self.r.add(arena[at], arena[at + 1])
        return True

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def whole(self, e: cython.int) -> cython.ulonglong:
        """The datum of the strongest literal that event e made false."""
        new: cython.ulonglong = self.s.log.data[8 * e + EVENT_NEW]
        role: cython.int = self.s.role[self.s.field(e, EVENT_CELL)]
        if role == LOWER or role == UPPER:
            return new - 1 if role == LOWER else new + 1
        return self.s.log.data[8 * e + EVENT_OLD] & ~new

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def share(self, e: cython.int, role: cython.int, datum: cython.ulonglong) -> cython.ulonglong:
        """What event e did to make a literal false: 0 for nothing, and on a bound its datum + 1."""
        old: cython.ulonglong = self.s.log.data[8 * e + EVENT_OLD]
        new: cython.ulonglong = self.s.log.data[8 * e + EVENT_NEW]
        if role == LOWER:
            return datum + 1 if old <= datum < new else 0
        if role == UPPER:
            return datum + 1 if new < datum <= old else 0
        return old & ~new & datum

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def joined(
        self, role: cython.int, a: cython.ulonglong, b: cython.ulonglong
    ) -> cython.ulonglong:
        """The literal that holds where either does."""
        return max(a, b) if role == LOWER else min(a, b) if role == UPPER else a | b

    @cython.cfunc
    @cython.exceptval(-1)
    def need_facts(self) -> cython.bint:
        """Mark the events that made the listed facts true, and empty the list."""
        i: cython.int
        s: Store = self.s
        notes: Words = self.notes.data
        s.work += self.r.size
        for i in range(0, self.r.size, 2):
            cell: cython.int = self.r.facts.data[i]
            datum: cython.ulonglong = self.r.facts.data[i + 1]
            role: cython.int = s.role[cell]
            is_bound: cython.bint = role == LOWER or role == UPPER
            e: cython.int = s.last_against(cell, datum)
            while e and s.field(e, EVENT_DEPTH):
                part: cython.ulonglong = self.share(e, role, datum)
                if part and self.known(e) == NEEDED:
                    notes[2 * e + 1] = self.joined(role, notes[2 * e + 1], part - is_bound)
                elif part:
                    notes[2 * e], notes[2 * e + 1] = self.stamp + NEEDED, part - is_bound
                    self.needed.data[self.count] = e
                    self.count += 1
                    self.pending += s.field(e, EVENT_DEPTH) == self.top
                if part and (is_bound or part == datum):
                    break
                e = s.field(e, EVENT_PREVIOUS)
        self.r.size = 0
        return True

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def known(self, e: cython.int) -> cython.longlong:
        """Below 0 for nothing."""
        stamp: cython.longlong = self.notes.data[2 * e]
        return stamp - self.stamp

    @cython.cfunc
    @cython.exceptval(-1)
    def learn(self) -> cython.bint:
        """Make a clause of the failure (Marques-Silva and Sakallah, 1999). False if no decision is
        to blame. Its first literal is alone on its level, and its second is the next deepest."""
        i: cython.int
        s: Store = self.s
        self.failures += 1
        self.begin()
        self.explain_failure()
        self.need_facts()
        if not self.count:
            return False
        e: cython.int = 0
        for i in range(self.count):
            e = max(e, self.event(i))
        self.top = s.field(e, EVENT_DEPTH)
        for i in range(self.count):
            self.pending += s.field(self.event(i), EVENT_DEPTH) == self.top
        while self.pending > 1:
            self.explain(e, self.notes.data[2 * e + 1])
            self.need_facts()
            self.pending -= 1
            e -= 1
            while self.known(e) != NEEDED:
                e -= 1
        return self.gather(e)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1, check=True)
    def event(self, i: cython.int) -> cython.int:
        return self.needed.data[i]

    @cython.cfunc
    @cython.exceptval(-1)
    def gather(self, point: cython.int) -> cython.bint:
        i: cython.int
        s: Store = self.s
        levels: Words = self.levels.reach(self.top + 1)
        for i in range(self.count):
            levels[s.field(self.event(i), EVENT_DEPTH)] = self.stamp
        self.clause.reach(2 * self.count)
        depths: Words = self.depths.reach(self.count)
        self.size = 0
        self.include(point)
        for i in range(self.count):
            e: cython.int = self.event(i)
            if s.field(e, EVENT_DEPTH) < self.top:
                if not self.follows(e, self.notes.data[2 * e + 1], 0):
                    self.include(e)
        self.glue = 0
        for i in range(self.size):
            if i > 1 and depths[i] > depths[1]:
                self.swap(1, i)
        for i in range(self.size):
            stamp: cython.longlong = levels[depths[i]]
            self.glue += stamp == self.stamp
            levels[depths[i]] = 0
        return True

    @cython.cfunc
    @cython.exceptval(-1)
    def swap(self, i: cython.int, j: cython.int) -> cython.bint:
        clause: Words = self.clause.data
        clause[2 * i], clause[2 * j] = clause[2 * j], clause[2 * i]
        clause[2 * i + 1], clause[2 * j + 1] = clause[2 * j + 1], clause[2 * i + 1]
        self.depths.data[i], self.depths.data[j] = self.depths.data[j], self.depths.data[i]
        return True

    @cython.cfunc
    @cython.exceptval(-1)
    def include(self, e: cython.int) -> cython.bint:
        clause: Words = self.clause.data
        cell: cython.int = self.s.field(e, EVENT_CELL)
        depth: cython.ulonglong = self.s.field(e, EVENT_DEPTH)
        datum: cython.ulonglong = self.notes.data[2 * e + 1]
        i: cython.int = self.position[cell]
        there: cython.int = clause[2 * i] if i < self.size else self.s.cells
        if there == cell:
            clause[2 * i + 1] = self.joined(self.s.role[cell], clause[2 * i + 1], datum)
            self.depths.data[i] = max(self.depths.data[i], depth)
        else:
            i = self.position[cell] = self.size
            clause[2 * i], clause[2 * i + 1], self.depths.data[i] = cell, datum, depth
            self.size += 1
        return True

    @cython.cfunc
    @cython.exceptval(-1)
    def follows(self, e: cython.int, datum: cython.ulonglong, depth: cython.int) -> cython.bint:
        """Whether the needed events imply this part of one (Sorensson and Biere, SAT 2009)."""
        s: Store = self.s
        r: Reasons = self.r
        source: cython.int = s.field(e, EVENT_SOURCE)
        if source == DECIDED or source == BLIND or depth > DEEPEST_PROOF:
            return False
        if source >= BY_PROPAGATOR and self.propagation.is_dear[source - BY_PROPAGATOR]:
            return False
        start: cython.int = r.size
        self.explain(e, datum)
        end: cython.int = r.size
        i: cython.int = start
        while i < end and self.is_implied(r.facts.data[i], r.facts.data[i + 1], depth):
            i += 2
        s.work += 2 + end - start
        r.size = start
        return i == end

    @cython.cfunc
    @cython.exceptval(-1)
    def is_implied(
        self, cell: cython.int, datum: cython.ulonglong, depth: cython.int
    ) -> cython.bint:
        s: Store = self.s
        role: cython.int = s.role[cell]
        is_bound: cython.bint = role == LOWER or role == UPPER
        e: cython.int = s.last_against(cell, datum)
        while e and s.field(e, EVENT_DEPTH):
            part: cython.ulonglong = self.share(e, role, datum)
            known: cython.longlong = self.known(e)
            if part and known == NEEDED:
                needed: cython.ulonglong = self.notes.data[2 * e + 1]
                if self.joined(role, needed, part - is_bound) != needed:
                    return False
            elif part and known != FOLLOWS:
                stamp: cython.longlong = self.levels.data[s.field(e, EVENT_DEPTH)]
                if known == STANDS or stamp != self.stamp:
                    return False
                implied: cython.bint = self.follows(e, self.whole(e), depth + 1)
                self.notes.data[2 * e] = self.stamp + (FOLLOWS if implied else STANDS)
                if not implied:
                    return False
            if part and (is_bound or part == datum):
                break
            e = s.field(e, EVENT_PREVIOUS)
        return True

    @cython.cfunc
    def blame(self) -> int:
        """The levels of the decisions behind the listed facts, as the bits of an integer."""
        e: cython.int
        s: Store = self.s
        levels: int = 0
        one: int = 1  # a Python integer, which has room for any number of levels
        self.need_facts()
        done: cython.int = 0
        for e in range(s.events - 1, 0, -1):
            if done == self.count:
                break
            if self.known(e) != NEEDED:
                continue
            done += 1
            source: cython.int = s.field(e, EVENT_SOURCE)
            if source == DECIDED:
                levels |= one << s.field(e, EVENT_DEPTH)
            elif source == BLIND:  # which may be a route's doing, and a move is no event
                levels |= (one << s.field(e, EVENT_DEPTH) + 1) - 2
            elif source == BLAMED:
                levels |= self.blames[s.field(e, EVENT_HINT)]
            self.explain(e, self.notes.data[2 * e + 1])
            self.need_facts()
        return levels

    def reason_of(self, e: int) -> tuple[tuple[int, int], int, list[tuple[int, int]]]:
        """For tests: the literal that an event made false, its source, and its facts. Event 0 is
        the failure."""
        self.begin()
        if e:
            self.explain(e, self.whole(e))
        else:
            self.explain_failure()
        data: Words = self.r.facts.data
        facts = [(data[i], data[i + 1]) for i in range(0, self.r.size, 2)]
        if not e:
            return (-1, 0), self.s.source, facts
        return (self.s.field(e, EVENT_CELL), self.whole(e)), self.s.field(e, EVENT_SOURCE), facts
