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
        self.latest[cell] = self.events
        self.events += 1
        return True

    @cython.final
    @cython.cfunc
    @cython.exceptval(-1)
    def merge(self, cell: cython.int, new: cython.ulonglong) -> cython.bint:
        """A bound that crawls across a huge domain must not fill the memory."""
        e: cython.int = self.latest[cell]
        if not e or (self.role[cell] != LOWER and self.role[cell] != UPPER):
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
