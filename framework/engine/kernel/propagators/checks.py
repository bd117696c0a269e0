"""A rule that is tested on values, as the textbooks' backtracking and forward checking do."""

from collections.abc import Callable, Sequence

import cython

if not cython.compiled:
    from ..core.machine import FIXED, INTERVAL, Ints, Longs
    from ..core.propagation import Propagator
    from ..core.store import Store

# A step of a program is its operation, its number of operands, and then those.
OPERATIONS = ("sum", "*", "//", "%", "abs", "max", "min", "[]", "in", "call")
STEP_SUM = cython.declare(cython.int, 0)  # a constant, then a coefficient before each slot
STEP_TIMES = cython.declare(cython.int, 1)
STEP_QUOTIENT = cython.declare(cython.int, 2)
STEP_REMAINDER = cython.declare(cython.int, 3)
STEP_ABSOLUTE = cython.declare(cython.int, 4)
STEP_MAXIMUM = cython.declare(cython.int, 5)
STEP_MINIMUM = cython.declare(cython.int, 6)
STEP_ELEMENT = cython.declare(cython.int, 7)
STEP_WITHIN = cython.declare(cython.int, 8)  # a slot, then the ends of intervals


@cython.final
@cython.cclass
class Check(Propagator):
    """Tests the rule once all its variables are assigned, and looks ahead when one is left.

    The first slots hold the values of `xs`, and each step fills the next. The last is the rule.
    """

    size: cython.int
    xs: Ints
    length: cython.int
    program: Longs
    slots: Longs
    functions: list[Callable[[Sequence[int]], int]]  # a call's first operand is a position here
    unassigned: cython.longlong  # a cell

    def __init__(
        self,
        s: Store,
        xs: Sequence[int],
        steps: Sequence[tuple[str, Sequence[int]]],
        functions: list[Callable[[Sequence[int]], int]],
    ) -> None:
        Propagator.__init__(self, len(xs))
        program: list[int] = []
        for name, operands in steps:
            program += (OPERATIONS.index(name), len(operands), *operands)
        self.size, self.xs, self.functions = len(xs), self.ints(xs), functions
        self.length, self.program = len(program), self.longs(program)
        self.slots = self.longs([0], len(xs) + len(steps))
        self.unassigned = s.reserve(1, len([x for x in xs if x < s.passive or not s.fixed(x)]))
        self.follow(xs, FIXED)

    @cython.cfunc
    @cython.exceptval(-1)
    def notify(self, s: Store, tag: cython.int, old: cython.ulonglong) -> cython.bint:
        return s.add(self.unassigned, -1) <= (s.ahead > 0)

    @cython.cfunc
    @cython.exceptval(-1)
    def propagate(self, s: Store) -> cython.bint:
        i: cython.int
        last: cython.int = -1
        for i in range(self.size):
            x: cython.int = self.xs[i]
            if s.is_open(x) if x < s.passive else not s.fixed(x):
                if last >= 0:
                    return True
                last = i
            self.slots[i] = s.low(x)
        if last < 0:
            return self.holds(s)
        x = self.xs[last]
        if not s.ahead or x >= s.passive or s.kind[x] == INTERVAL:
            return True
        value: cython.longlong = s.low(x + s.ahead)
        while value <= s.high(x + s.ahead):
            self.slots[last] = value
            if not (self.holds(s) or s.remove(x + s.ahead, value)):
                return s.run_out(x)
            value = s.next_value(x + s.ahead, value + 1)
        return True

    @cython.cfunc
    @cython.exceptval(-1)
    def holds(self, s: Store) -> cython.bint:
        at: cython.int = 0
        slot: cython.int = self.size
        s.work += self.length >> 1
        while at < self.length:
            end: cython.int = at + 2 + self.program[at + 1]
            self.slots[slot] = self.step(self.program[at], at + 2, end)
            at, slot = end, slot + 1
        return self.slots[slot - 1] != 0

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1, check=True)
    def step(self, kind: cython.int, at: cython.int, end: cython.int) -> cython.longlong:
        i: cython.int
        program: Longs = self.program
        slots: Longs = self.slots
        value: cython.longlong = program[at]
        if kind == STEP_SUM:
            for i in range(at + 1, end, 2):
                value += program[i] * slots[program[i + 1]]
            return value
        if kind > STEP_WITHIN:
            return self.functions[value]([slots[program[i]] for i in range(at + 1, end)])
        value = slots[value]
        if kind == STEP_WITHIN:
            for i in range(at + 1, end, 2):
                if value <= program[i + 1]:
                    return value >= program[i]
            return 0
        if kind == STEP_ELEMENT:
            return slots[program[at + 1 + value]]
        if kind == STEP_ABSOLUTE:
            return abs(value)
        for i in range(at + 1, end):
            other: cython.longlong = slots[program[i]]
            if kind == STEP_TIMES:
                value *= other
            elif kind == STEP_QUOTIENT:
                value //= other
            elif kind == STEP_REMAINDER:
                value %= other
            else:
                value = max(value, other) if kind == STEP_MAXIMUM else min(value, other)
        return value
