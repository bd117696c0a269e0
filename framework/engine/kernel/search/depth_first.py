"""Depth-first search with branch and bound and restarts. It knows no constraint, and can pause."""

from array import array
from collections.abc import Iterator, Sequence

import cython

if not cython.compiled:
    from ..branching.listeners import DECIDE_AT_MOST, DECIDE_EQUAL, DECIDE_MOVE, Listener
    from ..branching.value_orders import ValueOrder
    from ..branching.variable_orders import VariableOrder
    from ..core.machine import INTERVAL, Longs, Reals, as_longs, as_reals
    from ..core.propagation import Propagation
    from ..core.store import Store
    from ..propagators.cover import Guide
    from ..routes.walk import Walk
    from .nogoods import Nogoods

# What the search does next.
TO_PROPAGATE = cython.declare(cython.int, 0)
TO_BRANCH = cython.declare(cython.int, 1)
TO_FAIL = cython.declare(cython.int, 2)
TO_BACKTRACK = cython.declare(cython.int, 3)


@cython.final
@cython.cclass
class Search:
    """Routes are laid first, move by move; then the declared variables get their values.

    Call `start`, set the strategy, then `run` until `exhausted`. `start` may be called again.
    """

    s: Store
    propagation = cython.declare(Propagation, visibility="readonly")
    declared: cython.int
    routes: list[Walk]
    first_open: cython.longlong  # a cell: no variable before it is open
    root: cython.longlong  # the trail's mark after the first propagation; -1 until then
    hopeless: cython.bint  # that propagation failed
    assumptions: list[tuple[int, Sequence[tuple[int, int]]]]

    variable_order = cython.declare(VariableOrder, visibility="public")
    value_order = cython.declare(ValueOrder, visibility="public")
    cover: Guide
    covering: cython.bint
    d_way = cython.declare(cython.bint, visibility="public")  # else two-way
    horizon = cython.declare(cython.int, visibility="public")  # how many variables an order sees
    listeners: list[Listener]
    listening: cython.bint

    objective: cython.int  # a variable, or -1
    direction: cython.int  # 1 to minimise it, -1 to maximise it, 0 to leave it
    low: cython.longlong  # what it is kept to
    high: cython.longlong
    bound = cython.declare(cython.longlong, visibility="readonly")  # on what is left to search

    cutoffs: Iterator[int]
    cutoff: cython.longlong  # restart when the leaves reach this; -1 for never
    nogoods: Nogoods
    explored: list[tuple[int, int, int, int]]  # (depth, variable, kind, value) along the branch
    floor: cython.int  # the depth to restart from, or -1 while routes are being laid
    floor_mark: cython.longlong
    floor_share: cython.double

    # Each decision: variable, kind, value, the trail's mark, the level, and the useful work.
    frames: Longs
    frames_array: object
    shares: Reals  # the share of the tree that lies in each decision's opposite
    shares_array: object
    room: cython.int
    depth = cython.declare(cython.int, visibility="readonly")
    levels: cython.longlong
    share: cython.double  # of the tree, below the current node
    next_step: cython.int
    again: cython.int  # the variable that d-way branching must go on with, or -1
    whole: cython.longlong  # a cell: that variable's state before its first value was tried
    owed: cython.bint  # the node at which the search paused has begun, but is not counted

    nodes = cython.declare(cython.longlong, visibility="readonly")
    failures = cython.declare(cython.longlong, visibility="readonly")
    solutions = cython.declare(cython.longlong, visibility="readonly")
    restarts = cython.declare(cython.longlong, visibility="readonly")
    wasted = cython.declare(cython.longlong, visibility="readonly")  # work on abandoned branches
    exhausted = cython.declare(cython.bint, visibility="readonly")
    node_limit = cython.declare(cython.longlong, visibility="public")  # `run` pauses there
    paused = cython.declare(cython.bint, visibility="readonly")  # it needs a node past the limit
    bounded = cython.declare(cython.bint, visibility="readonly")  # `bound` has been set

    def __init__(
        self, s: Store, propagation: Propagation, declared: int, routes: list[Walk], objective: int
    ) -> None:
        self.s, self.propagation, self.declared, self.routes = s, propagation, declared, routes
        self.objective, self.root, self.hopeless = objective, -1, False
        self.first_open, self.whole = s.reserve(1, 0), s.reserve(1, 0)
        self.nogoods = Nogoods(s)
        self.room = self.depth = self.levels = 0
        self.deepen()
        propagation.wake_all(s)

    def start(
        self,
        assumptions: Sequence[tuple[int, Sequence[tuple[int, int]]]],
        direction: int,
        within: tuple[int, int],
    ) -> None:
        """Begin a search. Each assumption is a declared variable and the intervals to keep it to;
        for an INTERVAL variable, one. `within` bounds the objective."""
        if self.root >= 0:
            self.propagation.clear(self.s)
            self.s.undo(self.root)
        self.assumptions, self.direction = list(assumptions), direction
        self.low, self.high = within
        self.variable_order, self.value_order = VariableOrder(), ValueOrder()
        self.d_way, self.horizon, self.covering = self.s.passive > 0, self.declared, False
        self.listeners, self.listening, self.s.observed = [], False, False
        self.cutoff, self.explored, self.floor = -1, [], -1
        self.nogoods.forget()
        self.depth, self.share, self.next_step, self.again = 0, 1.0, -1, -1
        self.nodes = self.failures = self.solutions = self.restarts = self.wasted = 0
        self.exhausted, self.bounded, self.node_limit = False, False, 1 << 62
        self.paused = self.owed = False

    def branch_on(self, cover: Guide) -> None:
        self.cover, self.covering = cover, True

    def restart_at(self, cutoffs: Iterator[int]) -> None:
        """Restart after each of these numbers of failures and solutions."""
        self.cutoffs, self.cutoff = cutoffs, next(cutoffs)

    def listen(self, listener: Listener) -> None:
        if listener.listens:
            self.listeners.append(listener)
            self.listening = True
        if listener.hears_removals:
            self.s.observed, self.s.on_narrowed = True, self.tell_narrowed

    def tell_narrowed(self, x: cython.int) -> None:
        listener: Listener
        for listener in self.listeners:
            listener.narrowed(self.s, x)

    def solution(self) -> list[int]:
        return [self.s.low(x) for x in range(self.declared)]

    def share_done(self) -> float:
        """An estimate, which takes each value of a variable to lead to an equal subtree."""
        i: cython.int
        left: cython.double = self.share if self.next_step < TO_FAIL else 0
        for i in range(self.depth):
            left += self.shares[i]
        return max(0.0, 1 - left)

    def run(self, work: cython.longlong, solutions: cython.longlong) -> bool:
        """Search for about `work` more. True if it stopped at solution number `solutions`."""
        listener: Listener
        s: Store = self.s
        stop: cython.longlong = s.work + work
        if self.next_step < 0 and not self.begin(s, stop):
            return False
        if self.paused and self.nodes < self.node_limit:
            self.nodes += self.owed
            self.paused = self.owed = False
        while not (self.exhausted or self.paused) and s.work < stop:
            if self.next_step == TO_PROPAGATE:
                self.propagate(s, stop)
            if self.next_step == TO_BRANCH:
                if not self.branch(s):
                    self.accept(s)
                    if self.solutions >= solutions:
                        return True
            if self.next_step == TO_FAIL:
                self.failures += 1
                self.next_step = TO_BACKTRACK
                if self.listening:
                    for listener in self.listeners:
                        listener.failed(s)
            if self.next_step == TO_BACKTRACK:
                self.backtrack(s)
        return False

    @cython.cfunc
    @cython.exceptval(-1)
    def begin(self, s: Store, stop: cython.longlong) -> cython.bint:
        """Propagate the bare model, once for all searches, and then make the assumptions."""
        x: cython.int
        if self.root < 0:
            outcome: cython.int = self.propagation.fixpoint(s, stop)
            s.top = 0  # nothing so far is ever undone
            if outcome == 2:
                return False
            self.root, self.hopeless = 0, outcome == 0
        self.next_step = TO_FAIL
        if self.hopeless:
            return True
        self.open_level(s)
        s.cause = -1
        for x, spans in self.assumptions:
            view: cython.int = x + s.shadow
            if not (spans and s.between(view, spans[0][0], spans[len(spans) - 1][1])):
                return True
            for i in range(1, len(spans)):
                if not s.remove_range(view, spans[i - 1][1] + 1, spans[i][0] - 1):
                    return True
            if spans[0][0] == spans[len(spans) - 1][1] and not s.assign(x, spans[0][0]):
                return True
        if self.confine(s):
            self.next_step = TO_PROPAGATE
        return True

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1)
    def open_level(self, s: Store) -> cython.bint:
        self.levels += 1
        s.level = self.levels
        return True

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1)
    def confine(self, s: Store) -> cython.bint:
        s.cause = -1
        return self.objective < 0 or s.between(self.objective, self.low, self.high)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1)
    def propagate(self, s: Store, stop: cython.longlong) -> cython.bint:
        listener: Listener
        outcome: cython.int = self.propagation.fixpoint(s, stop)
        if outcome == 1 and self.nogoods.size:
            outcome = 0 if not self.nogoods.propagate(s) else 2 if s.changes else 1
        if outcome != 1:
            self.next_step = TO_PROPAGATE if outcome else TO_FAIL
            return True
        self.next_step = TO_BRANCH
        if self.direction and not self.depth:
            self.bounded = True
            self.bound = s.low(self.objective) if self.direction > 0 else s.high(self.objective)
        if self.listening:
            for listener in self.listeners:
                listener.settled(s)
        return True

    @cython.cfunc
    @cython.exceptval(-1)
    def branch(self, s: Store) -> cython.bint:
        """Make the next decision. False when there is none to make."""
        route: Walk
        x: cython.int
        for x in range(len(self.routes) if self.floor < 0 else 0):
            route = self.routes[x]
            slot: cython.int = route.choose(s)
            if slot == -2:
                self.next_step = TO_BACKTRACK
                return True
            if slot >= 0:
                if self.at_limit():
                    return True
                self.push(s, x, DECIDE_MOVE, slot, route.breadth)
                return self.follow(route.take(s, slot) and self.confine(s))
        if self.floor < 0:
            self.floor, self.floor_mark, self.floor_share = self.depth, s.top, self.share
            self.open_level(s)
        x = self.again
        if x < 0 or not (s.is_open(x) or s.before[x]):
            x = s.get(self.first_open)
            while x < self.declared and not s.is_open(x):
                x += 1
            if x == self.declared:
                return False
            if self.at_limit():
                return True
            if x != s.get(self.first_open):
                s.put(self.first_open, x)
            chosen: cython.int = self.cover.choose(s) if self.covering else -1
            if chosen >= 0:
                self.push(s, chosen, DECIDE_EQUAL, self.cover.value, 2)
                return self.follow(s.fix(chosen, self.cover.value))
            x = self.variable_order.choose(s, x, min(self.declared, x + self.horizon))
            if self.d_way and not s.passive:
                s.put(self.whole, s.state[x])
        elif self.at_limit():
            return True
        self.again = -1
        view: cython.int = x + s.shadow
        value: cython.longlong = self.value_order.choose(s, x)
        # An INTERVAL could not lose an inner value on the way back, so it is split there.
        if value < s.high(view) and (
            self.value_order.splits or (s.kind[x] == INTERVAL and value > s.low(view))
        ):
            self.push(s, x, DECIDE_AT_MOST, value, 2)
            return self.follow(s.at_most(view, value) and self.confine(s))
        self.push(s, x, DECIDE_EQUAL, value, s.size(view))
        return self.follow(s.assign(x, value) and self.confine(s))

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1)
    def at_limit(self) -> cython.bint:
        """Ask this before each node."""
        self.paused = self.nodes >= self.node_limit
        return self.paused

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1)
    def follow(self, holds: cython.bint) -> cython.bint:
        self.next_step = TO_PROPAGATE if holds else TO_FAIL
        return True

    @cython.cfunc
    @cython.exceptval(-1)
    def push(
        self,
        s: Store,
        x: cython.int,
        kind: cython.int,
        value: cython.longlong,
        breadth: cython.longlong,
    ) -> cython.bint:
        if self.depth == self.room:
            self.deepen()
        at: cython.int = 6 * self.depth
        self.frames[at], self.frames[at + 1], self.frames[at + 2] = x, kind, value
        self.frames[at + 3], self.frames[at + 4] = s.top, s.level
        self.frames[at + 5] = s.work - self.wasted
        self.shares[self.depth] = self.share - self.share / breadth
        self.share -= self.shares[self.depth]
        self.depth += 1
        self.nodes += 1
        s.work += 8
        s.cause = -1
        self.open_level(s)
        return not self.listening or self.tell_decided(s, x, kind, value, True)

    @cython.cfunc
    @cython.exceptval(-1)
    def tell_decided(
        self, s: Store, x: cython.int, kind: cython.int, value: cython.longlong, holds: cython.bint
    ) -> cython.bint:
        listener: Listener
        for listener in self.listeners:
            listener.decided(s, x, kind, value, holds)
        return True

    @cython.cfunc
    @cython.exceptval(-1)
    def deepen(self) -> cython.bint:
        i: cython.int
        self.room = 2 * self.room + 64
        frames_array, shares_array = array("q", [0]) * (6 * self.room), array("d", [0]) * self.room
        frames: Longs = as_longs(frames_array)
        shares: Reals = as_reals(shares_array)
        for i in range(6 * self.depth):
            frames[i] = self.frames[i]
        for i in range(self.depth):
            shares[i] = self.shares[i]
        self.frames, self.frames_array = frames, frames_array
        self.shares, self.shares_array = shares, shares_array
        return True

    @cython.cfunc
    @cython.exceptval(-1)
    def accept(self, s: Store) -> cython.bint:
        listener: Listener
        self.solutions += 1
        self.next_step = TO_BACKTRACK
        if self.direction > 0:
            self.high = s.low(self.objective) - 1
        elif self.direction < 0:
            self.low = s.low(self.objective) + 1
        for listener in self.listeners:
            listener.solved(s)
        return True

    @cython.cfunc
    @cython.exceptval(-1)
    def backtrack(self, s: Store) -> cython.bint:
        """Undo the last decision and make its opposite."""
        listener: Listener
        route: Walk
        self.propagation.clear(s)
        if not self.depth:
            self.exhausted = True
            return True
        self.depth -= 1
        at: cython.int = 6 * self.depth
        x: cython.int = self.frames[at]
        kind: cython.int = self.frames[at + 1]
        value: cython.longlong = self.frames[at + 2]
        s.undo(self.frames[at + 3])
        s.level, self.share, self.again = self.frames[at + 4], self.shares[self.depth], -1
        s.work += 4
        self.wasted = s.work - self.frames[at + 5]
        if self.listening:
            for listener in self.listeners:
                listener.undone(s, self.depth)
        if self.cutoff >= 0 and kind != DECIDE_MOVE and self.note_explored(x, kind, value):
            return self.restart(s)
        view: cython.int = x + s.shadow
        if kind == DECIDE_EQUAL and s.fixed(view):
            return True  # that was the variable's last value
        if self.listening:
            self.tell_decided(s, x, kind, value, False)
        if kind == DECIDE_MOVE:
            if self.floor >= 0:
                self.floor, self.explored = -1, []
                self.nogoods.forget()
            route = self.routes[x]
            return self.follow(self.confine(s) and route.refuse(s, value))
        if kind == DECIDE_AT_MOST:
            return self.follow(self.confine(s) and s.at_least(view, value + 1))
        if self.d_way:
            self.again = x
            if s.kind[x] != INTERVAL:  # which needs propagation to skip its domain's holes
                return self.pass_over(s, x, value)
        if not self.confine(s):
            return self.follow(False)
        if not s.passive and s.size(x) == 2:  # the other value is being tried
            self.owed = self.at_limit()
            self.nodes += not self.owed
        return self.follow(s.remove(view, value))

    @cython.cfunc
    @cython.exceptval(-1)
    def pass_over(self, s: Store, x: cython.int, value: cython.longlong) -> cython.bint:
        """Drop a value that d-way branching has tried, and go on to the next without propagating.

        The propagators hear of all the dropped values with each new one, as what they learnt of
        them under the last one has been undone.
        """
        s.cause = -1
        s.remove(x + s.shadow, value)
        if not s.passive:
            s.before[x] = s.state[self.whole]
        self.next_step = TO_BRANCH
        return True

    @cython.cfunc
    @cython.exceptval(-1)
    def note_explored(self, x: cython.int, kind: cython.int, value: cython.longlong) -> cython.bint:
        """Say whether it is time to restart."""
        while self.explored and self.explored[len(self.explored) - 1][0] > self.depth:
            self.explored.pop()
        self.explored.append((self.depth, x, kind, value))
        return self.failures + self.solutions >= self.cutoff

    @cython.cfunc
    @cython.exceptval(-1)
    def restart(self, s: Store) -> cython.bint:
        listener: Listener
        branch = []
        depth: cython.int = self.floor
        for above, x, kind, value in self.explored:
            while depth < above:
                at: cython.int = 6 * depth
                branch.append((self.frames[at], self.frames[at + 1], self.frames[at + 2], False))
                depth += 1
            branch.append((x, kind, value, True))
        self.nogoods.record(branch)
        s.undo(self.floor_mark)
        self.open_level(s)
        self.depth, self.share, self.explored = self.floor, self.floor_share, []
        self.restarts += 1
        self.cutoff = self.failures + self.solutions + next(self.cutoffs)
        for listener in self.listeners:
            listener.undone(s, self.depth)
            listener.restarted(s)
        return self.follow(self.confine(s))
