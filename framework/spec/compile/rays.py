"""Keeps a rule on a ray as small on a large board as on a small one.

Clues on one line share the totals of its far stretches. And a line of sight whose length is
compared with a number is followed no farther than it takes to tell.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...model.expressions import Linear, Subtotal, bounds
from ...model.model import Array
from ...model.values import Cell, Grid, Value
from ..symbolic import ratios
from ..symbolic.geometry import offcut
from ..symbolic.kinds import is_term
from ..symbolic.ratios import Rational
from ..symbolic.scope import Definition, Scope
from ..syntax.tree import Call, Comprehension, Index, ListOf, Name, Operation, Syntax, references

RAY, STEPS = "#", "##"  # loop names that no spec can write
STRETCH = 8  # cells, in the shortest that is shared; a ray's first so many are always its own


def _calls(tree: Call, scope: Scope, *forms: tuple[str, int]) -> bool:
    """Whether it is a built-in of one of these names and numbers of operands."""
    return (tree.name, len(tree.operands)) in forms and tree.name + "()" not in scope.definitions


class RayTotal(NamedTuple):
    """A `len`, `count` or `sum` that takes the cells of a whole ray one by one, or in pairs."""

    total: Call  # with `RAY` in place of the ray
    ray: Call
    overlap: int  # the cells that a stretch needs of the next
    reads: list[str]  # the loop names on which a stretch's total depends

    def over(
        self,
        cells: Sequence[Cell],
        weigh: Callable[[Value], Rational],
        known: dict[object, Rational],
    ) -> Rational:
        """Stretches are measured from the ray's end, so other rays that end there meet the same."""

        def written_out(start: int, length: int) -> Rational:
            return weigh(cells[start : start + length + self.overlap])

        def shared(start: int, length: int) -> Rational:
            if (key := (cells[start - 1], cells[start], length)) not in known:
                if length == STRETCH:
                    total = written_out(start, length)
                else:
                    cut = offcut(length)
                    total = ratios.total([shared(start, cut), shared(start + cut, length - cut)])
                if type(total) is Linear and len(total.args) > 1:
                    total = Subtotal(total.coefficients, total.args, total.constant)
                known[key] = total
            return known[key]

        if len(cells) < 2 * STRETCH:
            return weigh(cells)
        own = STRETCH + len(cells) % STRETCH
        return ratios.total([written_out(0, own), shared(own, len(cells) - own)])


def ray_total(tree: Call, names: tuple[str, ...], scope: Scope) -> RayTotal | None:
    def is_over_cells(part: Syntax) -> bool:
        """Anything else might take a whole ray as one key."""
        if not isinstance(part, Name) or part.name in names or part.name in scope.definitions:
            return False
        value = scope.values.get(part.name)
        key: Value = next(iter(value.entries), None) if type(value) is Array else None
        return type(value) is Grid or type(key) is Cell

    def parted(part: Syntax) -> tuple[Syntax, Call, int] | None:
        if isinstance(part, Call) and _calls(part, scope, ("ray", 2)):
            return Name(part.spot, RAY), part, 0
        if isinstance(part, Call) and _calls(part, scope, ("consecutive", 1)):
            if (found := parted(part.operands[0])) and isinstance(found[0], Name):
                return part._replace(operands=found[:1]), found[1], 1
        elif isinstance(part, Index) and len(part.operands) == 2:
            if is_over_cells(part.operands[0]) and (found := parted(part.operands[1])):
                return part._replace(operands=(part.operands[0], found[0])), *found[1:]
        elif isinstance(part, Comprehension) and (found := parted(part.loops[0].source)):
            loops = part.loops[0]._replace(source=found[0]), *part.loops[1:]
            return part._replace(loops=loops), *found[1:]
        return None

    is_total = _calls(tree, scope, ("len", 1), ("count", 1), ("sum", 1))
    if not (found := is_total and parted(tree.operands[0])):
        return None
    listed, ray, overlap = found
    reads = references(listed).intersection(names) - {RAY}
    if not reads.isdisjoint(references(ray.operands[0])):
        return None  # each start has totals of its own
    return RayTotal(tree._replace(operands=(listed,)), ray, overlap, sorted(reads))


class Sights:
    """Rewrites a sum so that the lines of sight whose lengths it adds end after `STEPS` steps."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.variants: dict[str, Definition | None] = {}  # with `STEPS` as one more argument

    def shortened(self, tree: Syntax) -> Syntax:
        """The same tree if it adds none."""
        if isinstance(tree, Operation) and set(tree.operators) <= {"+", "-"}:
            signs = zip(("+", *tree.operators), tree.operands, strict=True)
            parts = tuple(self.shortened(part) if sign == "+" else part for sign, part in signs)
            is_new = any(a is not b for a, b in zip(parts, tree.operands, strict=True))
            return tree._replace(operands=parts) if is_new else tree
        if not isinstance(tree, Call):
            return tree
        steps, first = Name(tree.spot, STEPS), next(iter(tree.operands), None)
        if definition := self.scope.definitions.get(tree.name + "()"):
            if len(tree.operands) == len(definition.arguments) and self._variant(definition):
                return Call(tree.spot, tree.name + STEPS, (*tree.operands, steps))
        elif tree.name == "len" and isinstance(first, Call):
            if _calls(first, self.scope, ("seen", 2), ("ray", 3)):
                first = first._replace(operands=(*first.operands, steps))
                return tree._replace(operands=(first, *tree.operands[1:]))
        elif tree.name == "sum" and isinstance(first, Comprehension):
            # As over `[north, south]`. Sums over regions share their items, which steps would undo.
            source = first.loops[0].source
            if isinstance(source, Name) and source.name in self.scope.definitions:
                source = self.scope.definitions[source.name].body
            item = self.shortened(first.item) if isinstance(source, ListOf) else first.item
            if item is not first.item:
                return tree._replace(operands=(first._replace(item=item), *tree.operands[1:]))
        return tree

    def _variant(self, definition: Definition) -> Definition | None:
        name = definition.name.removesuffix("()") + STEPS
        if name not in self.variants:
            self.variants[name] = None  # it may use itself, which is reported later
            if (body := self.shortened(definition.body)) is not definition.body:
                self.variants[name] = Definition(name, (*definition.arguments, STEPS), body)
        return self.variants[name]


def enough_steps(blind: Value, other: Value, scope: Scope) -> int:
    """After which a sum is past the `other` side, if it is `blind` when nothing is seen."""
    if is_term(blind) and is_term(other):
        return max(0, bounds(other)[1] - bounds(blind)[0] + 1)
    return max(scope.board or [0])
