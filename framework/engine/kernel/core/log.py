"""The log of narrowings, from which a failure is traced back to its causes.

A literal is a cell of the store and a datum. On a MASK or HOLES cell it says that a variable takes
one of the datum's bits. On the cell of a LOWER bound it says that its offset is at most the
datum, and on that of an UPPER bound at least. So a literal turns false when its cell changes.
"""

import cython

if not cython.compiled:
    from .machine import (
        BLIND,
        DECIDED,
        EVENT_CELL,
        EVENT_DEPTH,
        EVENT_NEW,
        EVENT_OLD,
        EVENT_PREVIOUS,
        EVENT_SOURCE,
        LOWER,
        UPPER,
        Bytes,
        Ints,
        Words,
    )
    from .memory import Buffer, Memory

MOST_EVENTS = cython.declare(cython.int, 1 << 21)


@cython.cclass
class Log(Memory):
    """Event e, counting from 1, is the eight words from `8 * e`. `machine.py` names them."""

    logging: cython.bint
    log: Buffer
    events = cython.declare(cython.int, visibility="readonly")  # the number of the next
    heard: cython.int  # the clauses have seen the events before this one
    cells: cython.int  # those that hold domains come first
    latest: Ints  # for each cell, its last event, or 0
    # A bound may have a great many events. Each has its rank among them, and a pointer further
    # back, so that any is found in logarithmic time (Myers, IPL 1983).
    skips: Buffer
    role: Bytes
    owner: Ints
    # What the next event is put down to.
    depth: cython.int
    source: cython.int
    hint: cython.ulonglong
    clash: cython.int  # the cell whose narrowing has just failed, or -1

    def __init__(self) -> None:
        Memory.__init__(self)
        self.logging, self.log, self.events, self.heard = False, Buffer(), 1, 1
        self.skips = Buffer()
        self.depth, self.source, self.hint, self.clash = 0, DECIDED, 0, -1

    @cython.final
    @cython.cfunc
    @cython.exceptval(-1)
    def record(
        self,
        cell: cython.int,
        old: cython.ulonglong,
        new: cython.ulonglong,
        asked: cython.ulonglong,
    ) -> cython.bint:
        """`asked` is the bound that was asked for, which holes may have carried further."""
        at: cython.longlong = self.events
        if at >= MOST_EVENTS and self.merge(cell, new):
            return True
        log: Words = self.log.reach(8 * at + 8)
        at *= 8
        log[at], log[at + 1], log[at + 2], log[at + 3] = cell, old, new, self.latest[cell]
        log[at + 4], log[at + 5], log[at + 6] = self.source, self.hint, self.depth
        log[at + 7] = asked
        if self.is_bound(cell):
            self.link(self.events, self.latest[cell])
        self.latest[cell] = self.events
        self.events += 1
        return True

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1)
    def is_bound(self, cell: cython.longlong) -> cython.bint:
        return self.role[cell] == LOWER or self.role[cell] == UPPER

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1)
    def link(self, e: cython.longlong, previous: cython.longlong) -> cython.bint:
        skips: Words = self.skips.reach(2 * e + 2)
        far: cython.longlong = skips[2 * previous]
        further: cython.longlong = skips[2 * far]
        rank: cython.ulonglong = skips[2 * previous + 1]
        even: cython.bint = rank + skips[2 * further + 1] == 2 * skips[2 * far + 1]
        skips[2 * e], skips[2 * e + 1] = further if even else previous, rank + 1
        return True

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1, check=True)
    def skip(self, e: cython.longlong) -> cython.longlong:
        return self.skips.data[2 * e]

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1)
    def was_false(
        self, e: cython.longlong, role: cython.int, datum: cython.ulonglong
    ) -> cython.bint:
        """Of a literal on a bound, just before one of its events."""
        old: cython.ulonglong = self.log.data[8 * e + EVENT_OLD]
        return old > datum if role == LOWER else old < datum

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1, check=True)
    def last_against(self, cell: cython.int, datum: cython.ulonglong) -> cython.int:
        """No event after this one did anything to make the literal false."""
        e: cython.longlong = self.latest[cell]
        role: cython.int = self.role[cell]
        while e and (role == LOWER or role == UPPER) and self.was_false(e, role, datum):
            far: cython.longlong = self.skip(e)
            e = far if far and self.was_false(far, role, datum) else self.field(e, EVENT_PREVIOUS)
        return e

    @cython.final
    @cython.cfunc
    @cython.exceptval(-1)
    def merge(self, cell: cython.int, new: cython.ulonglong) -> cython.bint:
        """A bound that crawls across a huge domain must not fill the memory."""
        e: cython.int = self.latest[cell]
        if not e or not self.is_bound(cell):
            return False
        if self.field(e, EVENT_DEPTH) != self.depth or self.field(e, EVENT_SOURCE) == DECIDED:
            return False
        self.log.data[8 * e + EVENT_NEW], self.log.data[8 * e + EVENT_SOURCE] = new, BLIND
        return True

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1, check=True)
    def field(self, e: cython.longlong, name: cython.int) -> cython.longlong:
        """One that is not a mask."""
        return self.log.data[8 * e + name]

    @cython.final
    @cython.cfunc
    @cython.exceptval(-1)
    def rewind(self, events: cython.int) -> cython.bint:
        """Forget the events from this one on. What is not undone too is then taken as given."""
        while self.events > events:
            self.events -= 1
            self.latest[self.field(self.events, EVENT_CELL)] = self.field(
                self.events, EVENT_PREVIOUS
            )
        self.heard, self.clash = min(self.heard, events), -1
        return True
