"""Turns syntax into Python closures, and so into constants or the model's terms."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from operator import itemgetter
from typing import TypeAlias

from ...formats.cells import read_cell
from ...model import build, limits
from ...model.arithmetic import NO_VALUE
from ...model.build import all_of
from ...model.errors import InputError, LimitError
from ...model.expressions import Condition, Expr, Term
from ...model.numbers import Exact
from ...model.regions import Leads
from ...model.values import Cell, Cells, Value
from ..library import BOARD_LISTS, FUNCTIONS
from ..symbolic import operators, ratios
from ..symbolic.choices import lift, mapped, members, number, provided, select
from ..symbolic.comparing import comparison, contains
from ..symbolic.geometry import MOVES
from ..symbolic.kinds import (
    ATOMS,
    Choice,
    Items,
    Maybe,
    NoValue,
    Region,
    Sieve,
    cases,
    check_length,
    defined,
    defined_list,
    describe,
    is_constant,
    is_list,
    is_void,
    length,
    survey,
    varies,
)
from ..symbolic.scope import BUILT_IN_WORDS, Definition, Scope
from ..symbolic.wanted import condition
from ..syntax.tree import (
    Call,
    Comparison,
    Comprehension,
    Conditional,
    Constant,
    Index,
    ListOf,
    Logic,
    Loop,
    Name,
    Operation,
    Spot,
    Syntax,
    references,
    size,
)
from . import slips
from .rays import RAY, STEPS, RayTotal, Sights, enough_steps, ray_total

Names: TypeAlias = tuple[str, ...]  # the loop names in force, outermost first
Frame: TypeAlias = dict[int, Value]  # their values, by position
Code: TypeAlias = Callable[[Frame], Value]
Turns: TypeAlias = Callable[[Frame, Term], Iterator[Term]]

_UNSET = object()
_PLAIN = frozenset({int, str, Cell})
_PACE = 100_000  # a loop's steps between two forecasts of its whole cost


class Evaluator:
    """Names are resolved when a tree is compiled, so a misspelling shows even in an empty loop."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self._definitions: dict[str, Code] = {}
        self._sights = Sights(scope)
        self._open: list[str] = []  # the definitions being compiled
        self._outermost = 1 << 30  # the least position of a loop name that the tree in hand reads
        self._calls = 0  # the calls of definitions that are running
        self._needs: list[Term] = []  # under which the lists of the running loops have values

    def value(self, tree: Syntax) -> Value:
        return self.compile(tree)({})

    def compile(self, tree: Syntax, names: Names = (), of_conditions: bool = False) -> Code:
        """`of_conditions` says that, if the tree writes out a list, each member is a condition."""
        if isinstance(tree, Constant):
            constant = tree.value
            return lambda _: constant
        if isinstance(tree, Name):
            return self._name(tree, names)
        around, self._outermost = self._outermost, 1 << 30
        if isinstance(tree, Call):
            code = self._call(tree, names)
        elif isinstance(tree, Index):
            code = self._index(tree, names)
        elif isinstance(tree, Operation):
            code = self._operation(tree, names)
        elif isinstance(tree, Comparison):
            code = self._comparison(tree, names)
        elif isinstance(tree, Logic):
            code = self._logic(tree, names)
        elif isinstance(tree, Conditional):
            code = self._conditional(tree, names)
        elif isinstance(tree, ListOf):
            code = self._list(tree, names, self.condition if of_conditions else self.compile)
        else:
            code = self._comprehension(
                tree, names, self.condition if of_conditions else self.compile
            )
        invariant = names and self._outermost >= len(names)
        self._outermost = min(around, self._outermost)
        return _once(code) if invariant else code

    def condition(self, tree: Syntax, names: Names = (), after: Syntax | None = None) -> Code:
        """`after` is the condition before it, which an error may want to quote."""
        code, solved = self.compile(tree, names), self.scope.solved
        if isinstance(tree, Comparison | Logic):
            return code

        def run(frame: Frame) -> Term:
            try:
                value = code(frame)
                if isinstance(value, Condition):
                    return value
                try:
                    return condition(value, solved)
                except InputError as error:
                    raise slips.not_a_condition(error, tree, value, after) from None
            except NoValue:
                if solved:
                    return False
                raise

        return run

    def word(self, tree: Syntax, names: Names, words: Collection[str] = MOVES) -> Code:
        """As `compile`, where one of `words` is wanted: a piece's name goes before a variable's."""
        if isinstance(tree, Name) and tree.name in words and tree.name not in names:
            return self.compile(Constant(tree.spot, tree.name))
        if isinstance(tree, Conditional):
            return self._conditional(tree, names, words)
        return self.compile(tree, names)

    def loops(
        self,
        loops: Sequence[Loop],
        names: Names = (),
        body: int = 1,
        *,
        listing: Code | None = None,
        may_repeat: bool = False,
    ) -> tuple[Turns, Names]:
        """A function that sets the loop names in a frame, turn by turn, and yields the condition
        under which each turn counts; and the names in force inside. A turn costs `body` steps.

        `listing` stands for the first loop's list. If turns `may_repeat`, a partition's region
        comes once for each of its cells, which is far cheaper than telling its first."""
        if not loops:
            return lambda _, guard: iter([guard]), names
        loop, scope, slot = loops[0], self.scope, len(names)
        source, names = listing or self.compile(loop.source, names), names + loop.names
        filters = [self.condition(test, names) for test in loop.filters]
        inner = None
        if loops[1:]:
            inner, names = self.loops(loops[1:], names, body, may_repeat=may_repeat)
        width, spot = len(loop.names), loop.source.spot
        # What every member costs is charged at the start, so a hopeless loop never begins.
        each = 1 + (size(loop.filters[0]) if filters else 0 if inner else body)
        passed = sum(map(size, loop.filters[1:])) + (
            size(loops[1].source) if inner else body if filters else 0
        )

        def turns(frame: Frame, outer: Term) -> Iterator[Term]:
            listed = source(frame)
            try:
                items, need = members(listed), defined_list(listed)
                scope.spend(each * len(items) + 1)
            except InputError as error:
                raise error.at(spot.place) from None
            if need is not True:
                self._needs.append(build.implies(outer, need))
            start, forecast = 0, 0
            for turn, item in enumerate(items if need is not False else ()):
                if turn == 1:  # the first turn also pays for what is worked out only once
                    start, forecast = scope.steps, scope.steps + _PACE
                elif turn and scope.steps >= forecast:
                    self._foresee(spot, (scope.steps - start) // (turn - 1) * (len(items) - turn))
                    forecast = scope.steps + _PACE
                elif turn & 63 == 63:
                    scope.clock.check()
                guard = outer
                if type(item) is Maybe:
                    item, present = item.value, item.present
                    if not (may_repeat and type(present) is Leads and type(item) is Region):
                        guard = all_of([outer, present])
                if width == 1:
                    frame[slot] = item
                else:
                    frame.update(enumerate(_unpacked(item, loop), slot))
                for test in filters:
                    if guard is not False:
                        guard = test(frame) if guard is True else all_of([guard, test(frame)])
                if guard is False:
                    continue
                scope.steps += passed
                if inner:
                    yield from inner(frame, guard)
                else:
                    yield guard

        return turns, names

    def mark(self) -> int:
        """Take this before running loops, and give it to `need_since` after."""
        return len(self._needs)

    def need_since(self, mark: int) -> Term:
        """The condition under which the lists of those loops all had values."""
        if mark == len(self._needs):
            return True
        needs, self._needs[mark:] = self._needs[mark:], []
        return all_of(needs)

    def _foresee(self, spot: Spot, expected: int) -> None:
        """Refuse a loop that is set to pass the limit. Later turns may be cheaper, as in pairs."""
        try:
            self.scope.foresee(expected // 3)
        except LimitError as error:
            raise error.at(spot.place) from None

    def _name(self, tree: Name, names: Names) -> Code:
        name, scope = tree.name, self.scope
        if name in names:
            slot = len(names) - 1 - names[::-1].index(name)
            self._outermost = min(self._outermost, slot)
            return itemgetter(slot)
        if name in scope.definitions:
            return self._definition(scope.definitions[name], tree.spot)
        if name in scope.values:
            value = scope.values[name]
        elif name in scope.variables:
            message = f"`{name}` is a variable, and this must be known before solving"
            raise tree.spot.error(message)
        elif name in scope.words or name in BUILT_IN_WORDS:
            value = name
        elif name in BOARD_LISTS:
            if name not in self._definitions:
                self._definitions[name] = _once(lambda _: BOARD_LISTS[name](scope.need_board()))
            return _located(self._definitions[name], tree.spot)
        else:
            value = _located(lambda _: read_cell(name, scope.board), tree.spot)({})
            if value is None:
                raise slips.unknown_name(tree, names, scope)
        return lambda _: value

    def _definition(self, definition: Definition, use: Spot) -> Code:
        name = definition.name
        if name in self._open:
            circle = " -> ".join([*self._open[self._open.index(name) :], name])
            raise use.error(f"a definition cannot use itself: {circle.replace(STEPS, '()')}")
        if name not in self._definitions:
            if len(self._open) >= 2 * limits.NESTING:
                message = f"definitions use each other past the limit of {2 * limits.NESTING} deep"
                raise LimitError(message, use.place)
            around = self._outermost
            self._open.append(name)
            try:
                code = self.compile(definition.body, definition.arguments)
            finally:
                self._open.pop()
            self._outermost = around
            if definition.arguments:
                self._definitions[name] = self._remembered(code, size(definition.body))
            else:
                self._definitions[name] = _once(code)
        return self._definitions[name]

    def _remembered(self, body: Code, cost: int) -> Code:
        """Equal calls give one shared term, so definitions that double at each level do not
        explode. Deep calls cost more, so that those that do all the same end early."""
        results: dict[Value, tuple[Value, Frame]] = {}

        def run(frame: Frame) -> Value:
            key = tuple([v if type(v) in _PLAIN else _identity(v) for v in frame.values()])
            if key not in results:
                self._calls += 1
                try:
                    self.scope.spend(cost * max(1, self._calls - 4))
                    results[key] = body(dict(frame)), frame  # which keeps those identities taken
                finally:
                    self._calls -= 1
            return results[key][0]

        return run

    def _call(self, tree: Call, names: Names) -> Code:
        scope, given = self.scope, len(tree.operands)
        if written := ray_total(tree, names, scope):
            return self._along(written, names)
        definition = scope.definitions.get(tree.name + "()") or self._sights.variants.get(tree.name)
        if not definition and tree.name not in FUNCTIONS:
            raise slips.unknown_function(tree, scope)
        tested = not definition and FUNCTIONS[tree.name].of_conditions
        sieved = given if definition else FUNCTIONS[tree.name].only_tests
        args = [
            self._sieve(part, names) if i >= sieved else self.compile(part, names, tested and not i)
            for i, part in enumerate(tree.operands)
        ]
        if definition:
            if given != len(definition.arguments):
                raise slips.wrong_arguments(tree, f"{tree.name}({', '.join(definition.arguments)})")
            body = self._definition(definition, tree.spot)
            slots = list(enumerate(args))
            return _located(lambda frame: body({i: arg(frame) for i, arg in slots}), tree.spot)
        usage, function, lifted, is_rule, is_indexed, _, arities, _ = FUNCTIONS[tree.name]
        if given not in arities:
            raise slips.wrong_arguments(tree, usage)
        if usage.partition("(")[2].startswith("piece"):
            args[0] = self.word(tree.operands[0], names)

        def run(frame: Frame) -> Value:
            values = [arg(frame) for arg in args]
            try:
                need: Term = True
                is_plain = ATOMS.issuperset(map(type, values))
                if not is_plain:
                    need = defined_list(*values) if given == 1 else all_of(map(defined, values))
                if need is False:
                    result = NO_VALUE
                elif lifted and not is_plain and any(map(varies, values[:lifted])):
                    rest = values[lifted:]
                    result = lift(lambda *fixed: function(scope, *fixed, *rest), *values[:lifted])
                else:
                    result = function(scope, *values)
                    for value in (result,) if is_indexed or not given else (result, values[0]):
                        if type(value) in (tuple, range) and (long := length(value)) > 8:
                            scope.spend(min(long, limits.LIST_LENGTH) // 4)
                if is_rule:
                    return all_of([need, result])
                return result if need is True else provided(result, need)
            except InputError as error:
                if tested:
                    slips.not_conditions(error, tree, names)
                raise error.at(tree.spot.place) from None

        return run

    def _along(self, written: RayTotal, names: Names) -> Code:
        ray, total = self.compile(written.ray, names), self.compile(written.total, (*names, RAY))
        reads = [self.compile(Name(written.ray.spot, name), names) for name in written.reads]
        known: dict[Value, dict[object, Value]] = {}

        def run(frame: Frame) -> Value:
            def weigh(cells: Value) -> Value:
                return total({**frame, len(names): cells})

            cells, key = ray(frame), tuple([read(frame) for read in reads])
            if type(cells) is not tuple or not _PLAIN.issuperset(map(type, key)):
                return weigh(cells)
            return number(written.over(cells, weigh, known.setdefault(key, {})))

        return _located(run, written.total.spot)

    def _sieve(self, tree: Syntax, names: Names) -> Code:
        """For `d for d in cells if ...`, where the filter differs from one call to the next."""
        if not (isinstance(tree, Comprehension) and isinstance(tree.item, Name)):
            return self.compile(tree, names)
        loop, reads = tree.loops[0], references(tree)
        if tree.loops[1:] or loop.names != (tree.item.name,) or reads.isdisjoint(names):
            return self.compile(tree, names)
        source = self.compile(loop.source, names)
        whole = cache(lambda: self.compile(tree, names))  # late, or nested sieves would double
        tests = [self.condition(test, names + loop.names) for test in loop.filters]
        cost = size(tree)

        def run(frame: Frame) -> Value:
            listed = source(frame)
            if type(listed) not in (Cells, tuple) or not is_constant(listed):
                return whole()(frame)

            def holds(item: Value) -> Term:
                self.scope.spend(cost)
                inner = {**frame, len(names): item}
                return contains(listed, item) and all_of(test(inner) for test in tests)

            return Sieve(holds)

        return run

    def _index(self, tree: Index, names: Names) -> Code:
        target, first, *others = (self.compile(operand, names) for operand in tree.operands)

        def run(frame: Frame) -> Value:
            container, key = target(frame), first(frame)
            keys = [key, *[other(frame) for other in others]] if others else (key,)
            try:
                return operators.index(container, keys)
            except InputError as error:
                raise error.at(tree.operands[1].spot.place) from None

        return run

    def _operation(self, tree: Operation, names: Names) -> Code:
        first, *others = (self.compile(operand, names) for operand in tree.operands)
        scope, steps = self.scope, list(zip(tree.operators, others, strict=False))
        signs = [1] + [{"+": 1, "-": -1}.get(operator, 0) for operator in tree.operators]
        is_sum = len(others) > 1 and 0 not in signs

        def run(frame: Frame) -> Value:
            try:
                value = first(frame)
                if not others:
                    return operators.unary(tree.operators[0], value)
                if (
                    is_sum
                    and (type(value) is int or isinstance(value, Expr))
                    and not is_void(value)
                ):
                    terms = [number(value), *(number(other(frame)) for other in others)]
                    return number(ratios.total(terms, signs))
                for operator, other in steps:
                    value = operators.binary(scope, operator, value, other(frame))
                return value
            except InputError as error:
                raise error.at(error.place or tree.spot.place) from None

        return run

    def _sides(self, tree: Comparison, names: Names) -> list[Code]:
        """A side that adds up lines of sight is tried blind first, to learn how far to look."""
        sides = tree.operands
        is_pair = len(sides) == 2 and not tree.operators[0].endswith("in")
        shortened = [self._sights.shortened(side) if is_pair else side for side in sides]
        at = next((i for i, side in enumerate(sides) if shortened[i] is not side), None)
        if at is None:
            return [self.compile(side, names) for side in sides]
        seeing = self.compile(shortened[at], (*names, STEPS))
        other, cost = self.compile(sides[1 - at], names), size(tree)

        def run(frame: Frame) -> Value:
            self.scope.spend(cost)
            steps = enough_steps(seeing({**frame, len(names): 0}), other(frame), self.scope)
            return seeing({**frame, len(names): steps})

        return [other, run] if at else [run, other]

    def _comparison(self, tree: Comparison, names: Names) -> Code:
        first, *others = self._sides(tree, names)
        signs = [comparison(operator, self.scope.order) for operator in tree.operators]
        steps = list(zip(signs, others, strict=True))
        if not self.scope.solved:
            for i, check in slips.comparison_checks(tree, self.scope):
                steps[i] = _after(check, steps[i][0]), steps[i][1]

        def run(frame: Frame) -> Term:
            try:
                left = first(frame)
                result: Term = True
                for compare, other in steps:
                    right = other(frame)
                    link = compare(left, right)
                    result, left = link if result is True else all_of([result, link]), right
                    if result is False:
                        break
                return result
            except InputError as error:
                if self.scope.solved and isinstance(error, NoValue):
                    return False
                raise error.at(error.place or tree.spot.place) from None

        return run

    def _logic(self, tree: Logic, names: Names) -> Code:
        earlier = (None, *tree.operands)
        parts = [self.condition(part, names, earlier[i]) for i, part in enumerate(tree.operands)]
        if tree.operator == "not":
            return lambda frame: build.negate(parts[0](frame))
        if tree.operator == "iff":
            return lambda frame: build.iff(parts[0](frame), parts[1](frame))
        if tree.operator == "implies":
            return lambda frame: (
                (premise := parts[0](frame)) is False or build.implies(premise, parts[1](frame))
            )
        # Both stop at a constant that settles the matter, so it guards what follows.
        join = all_of if tree.operator == "and" else build.any_of
        settles = tree.operator == "or"

        def run(frame: Frame) -> Term:
            terms: list[Term] = []
            for part in parts:
                term: Term = part(frame)
                if term is settles:
                    return settles
                terms.append(term)
            return join(terms)

        return run

    def _conditional(self, tree: Conditional, names: Names, words: Collection[str] = ()) -> Code:
        then, otherwise = (self.word(tree.operands[i], names, words) for i in (0, 2))
        test = self.condition(tree.operands[1], names)

        def run(frame: Frame) -> Value:
            taken = test(frame)
            if isinstance(taken, Expr):
                return select(taken, {1: then(frame), 0: otherwise(frame)})
            return then(frame) if taken else otherwise(frame)

        return _located(run, tree.spot)

    def _list(self, tree: ListOf, names: Names, compile: Callable[[Syntax, Names], Code]) -> Code:
        items = [compile(item, names) for item in tree.operands]
        return _located(lambda frame: _checked([item(frame) for item in items]), tree.spot)

    def _comprehension(
        self, tree: Comprehension, names: Names, compile: Callable[[Syntax, Names], Code]
    ) -> Code:
        source, handed = self.compile(tree.loops[0].source, names), list[Value]()
        around, self._outermost = self._outermost, 1 << 30
        cost = size(tree.item)
        turns, inside = self.loops(tree.loops, names, cost, listing=lambda _: handed.pop())
        item = compile(tree.item, inside)
        is_shared, known = self._outermost >= len(names), dict[int, tuple[object, Items, bool]]()
        self._outermost = min(around, self._outermost)

        def run(frame: Frame) -> Value:
            listed = source(frame)
            if type(listed) is Region and len(tree.loops) == 1:
                return mapped(listed, known if is_shared else {}, lambda x: over(frame, (x,)))
            return over(frame, listed)

        def over(frame: Frame, listed: Value) -> Value:
            mark = self.mark()
            handed.append(listed)
            found = [
                item(frame) if guard is True else Maybe(item(frame), guard)
                for guard in turns(frame, True)
            ]
            return provided(_checked(found), self.need_since(mark))

        return _located(run, tree.spot)


def _checked(items: list[Value]) -> tuple[Value, ...]:
    """A new list, held to the limits: lists of lists can double at each level and stay short."""
    check_length(len(items))
    values = tuple(items)
    if tuple in map(type, values):
        survey(values)
    return values


def _after(
    check: Callable[[Value, Value], None], compare: Callable[[Value, Value], Term]
) -> Callable[[Value, Value], Term]:
    def run(left: Value, right: Value) -> Term:
        check(left, right)
        return compare(left, right)

    return run


def _located(code: Code, spot: Spot) -> Code:
    def run(frame: Frame) -> Value:
        try:
            return code(frame)
        except InputError as error:
            raise error.at(error.place or spot.place) from None

    return run


def _once(code: Code) -> Code:
    """For code that reads no loop name from outside."""
    result = _UNSET

    def run(frame: Frame) -> Value:
        nonlocal result
        if result is _UNSET:
            result = code({})
        return result

    return run


def _identity(value: Value) -> Value:
    if type(value) is tuple and len(value) <= 8 and survey(value).size <= 32:
        return tuple(map(_identity, value))
    return type(value), value if isinstance(value, int | str | Exact) else id(value)


def _unpacked(item: Value, loop: Loop) -> Sequence[Value]:
    width = len(loop.names)
    if type(item) is tuple and len(item) == width and Maybe not in map(type, item):
        return item
    if type(item) is Choice:
        fits = all(len(members(x)) == width for x in cases(item)[1].values() if x is not None)
    elif is_list(item) and Maybe not in map(type, members(item)):
        fits = len(members(item)) == width
    else:
        fits = is_void(item)
    if not fits:
        names = ", ".join(loop.names)
        raise loop.source.spot.error(f"`{names}` cannot be taken from {describe(item)}")
    if is_list(item):
        return members(item)
    return [operators.index(item, [position]) for position in range(1, width + 1)]
