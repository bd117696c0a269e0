"""What expressions ask of a region, without going through the whole board for each."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import accumulate, pairwise, product

from ...model import build
from ...model.expressions import Expr, Term, bounds
from ...model.meter import charge
from ...model.regions import Alike, Edge, Pieces, Tally, components, shape_of
from ...model.values import Cell, Value
from . import ratios
from .comparing import presence
from .geometry import cell_of
from .kinds import Region, by_identity, defined, is_constant
from .ratios import Rational


def side_by_side(cells: Iterable[Cell]) -> list[Edge]:
    """The positions of the cells that share a side."""
    number = {cell: node for node, cell in enumerate(cells)}
    onward = ((c, type(c)(c.row + down, c.column + 1 - down)) for c in number for down in (0, 1))
    pairs = ((number[a], number[b]) for a, b in onward if b in number)
    return [(min(pair), max(pair)) for pair in pairs]


def _cells(values: Value) -> dict[Cell, Term]:
    """`none`, as a step off the board gives, is no cell."""
    there = [entry for entry in presence(values, "a cell").items() if entry[0] is not None]
    charge(4 * len(there))
    return {cell_of(cell): here for cell, here in sorted(there, key=lambda e: cell_of(e[0]))}


@by_identity
def _grouped(values: Value) -> Pieces | dict[Cell, tuple[Cell, ...]]:
    there = _cells(values)
    cells, edges = list(there), side_by_side(there)
    if any(isinstance(here, Expr) for here in there.values()):
        return Pieces(cells, list(there.values()), dict.fromkeys(edges, True))
    pieces = components(len(cells), edges)
    listed = (tuple(cells[node] for node in piece) for piece in pieces)
    return {cell: piece for piece in listed for cell in piece}


def group(cell: Cell, values: Value) -> Value:
    found = _grouped(values)
    if isinstance(found, dict):
        return found.get(cell, ())
    return Region(found, found.number[cell]) if cell in found.number else ()


@by_identity
def _tallies(source: Value) -> dict[object, tuple[Tally, int, int]]:
    return {}


def total(region: Region, weigh: Callable[[Value, Term], Rational]) -> Rational:
    """The sum of `weigh` of each member and the condition under which its filters keep it."""
    known = _tallies(region.items or region.pieces)
    if weigh not in known:
        charge(4 * len(region.pieces.nodes))
        weights = [weigh(value, here) if here is not False else 0 for value, here in region.entries]
        tops, unit, divisor = ratios.common(weights)
        if isinstance(divisor, Expr) or any(defined(top) is not True for top in tops):
            listed = zip(range(len(weights)), weights, strict=True)
            together = region.pieces.together
            return ratios.total([ratios.choose(together(region.node, v), w, 0) for v, w in listed])
        least = min(0, *(bounds(top)[0] for top in tops))  # a tally has no weight below 0
        shifted = (build.add(top, -least) for top in tops)
        known[weigh] = region.pieces.tally(shifted), unit * divisor, least
    tally, unit, least = known[weigh]
    size = region.pieces.sizes.at(region.node) if least else 0
    return ratios.ratio(build.total((tally.at(region.node), size), (1, least)), unit, 1)


@by_identity
def _reflex_corners(pieces: Pieces) -> Tally:
    """For each cell, whether its piece bends round a corner of it."""
    charge(20 * len(pieces.nodes))
    if not pieces.name:
        return _blocks_of_three(pieces)

    def bends(cell: Cell, down: int, right: int) -> Term:
        steps = (0, 0), (down, 0), (0, right), (down, right)
        own, a, b, far = (
            pieces.number.get(type(cell)(cell.row + r, cell.column + c)) for r, c in steps
        )
        if own is None or a is None or b is None:
            return False
        filled = far is not None and pieces.together(a, far)
        return build.all_of(
            [pieces.together(own, a), pieces.together(own, b), build.negate(filled)]
        )

    corners = list(product((-1, 1), repeat=2))
    cells = map(cell_of, pieces.places)
    return pieces.tally(build.any_of(bends(cell, *way) for way in corners) for cell in cells)


def _blocks_of_three(group: Pieces) -> Tally:
    """A group joins all its neighbours, so it bends where it has three cells of a 2 x 2 block.
    That counts for the block's first cell, or else its second."""
    cells = map(cell_of, group.places)
    there = {(c.row, c.column): here for c, here in zip(cells, group.nodes, strict=True)}

    @cache
    def has_three(row: int, column: int) -> Term:
        block = product((row, row + 1), (column, column + 1))
        return build.equal(build.total(there.get(at, False) for at in block), 3)

    def as_second(row: int, left: int) -> Term:
        return build.all_of([build.negate(there.get((row, left), False)), has_three(row, left)])

    return group.tally(build.any_of([has_three(r, c), as_second(r, c - 1)]) for r, c in there)


def rectangle(values: Value) -> Term:
    if _is_on_board(values):
        return build.equal(_reflex_corners(values.pieces).at(values.node), 0)
    there = _cells(values)
    if not there:
        return True
    rows = _spans([(cell.row, here) for cell, here in there.items()])
    columns = _spans([(cell.column, here) for cell, here in there.items()])
    charge(4 * len(rows) * len(columns))
    kind = type(next(iter(there)))
    filled = (
        build.implies(build.all_of([rows[r], columns[c]]), there.get(kind(r, c), False))
        for r, c in product(rows, columns)
    )
    return build.all_of([*filled, _is_one_run(rows), _is_one_run(columns)])


def extent(values: Value, axis: str) -> Term:
    """How many lines, by `row` or by `column`, the box round the cells has."""
    if _is_on_board(values):  # it is connected, so it skips no line
        tallies = _line_tallies(values.pieces)[axis]
        charge(4 * len(tallies))
        return build.total(build.less(0, tally.at(values.node)) for tally in tallies)
    there = [(getattr(cell, axis), here) for cell, here in _cells(values).items()]
    lines = list(_spans(there).values()) if there else []
    charge(len(lines) ** 2)
    begun, unended = (
        list(accumulate(way, lambda a, b: build.any_of([a, b]))) for way in (lines, lines[::-1])
    )
    return build.total(map(build.all_of, zip(begun, unended[::-1], strict=True)))


@by_identity
def _line_tallies(pieces: Pieces) -> dict[str, list[Tally]]:
    found = {}
    for axis in ("row", "column"):
        lines = [getattr(cell, axis) for cell in pieces.places]
        charge(len(lines) * len(set(lines)))
        found[axis] = [pieces.tally(int(n == line) for n in lines) for line in sorted(set(lines))]
    return found


def _spans(entries: Sequence[tuple[int, Term]]) -> dict[int, Term]:
    """Whether each line, from the first to the last, holds a cell."""
    numbers = [line for line, _ in entries]
    lines: dict[int, list[Term]] = {n: [] for n in range(min(numbers), max(numbers) + 1)}
    for line, here in entries:
        lines[line].append(here)
    return {line: build.any_of(cells) for line, cells in lines.items()}


def _is_one_run(lines: dict[int, Term]) -> Term:
    steps = pairwise([False, *lines.values()])
    return build.at_most(build.total(build.all_of([build.negate(a), b]) for a, b in steps), 1)


def _is_on_board(value: Value) -> bool:
    """Whether it is a whole region, of cells that are joined by their sides."""
    return type(value) is Region and not value.items and isinstance(value.pieces.places[0], Cell)


@by_identity
def _as_piece(values: Value) -> Pieces:
    """Any list of cells, as the piece of one more node that is joined to them all."""
    there = _cells(values)
    joins: dict[Edge, Term] = {(0, node): True for node in range(1, len(there) + 1)}
    return Pieces([None, *there], [True, *there.values()], joins)


def _side(values: Value) -> tuple[Pieces, int, Term]:
    """A list as a node's piece, and whether it is empty."""
    if _is_on_board(values):
        return values.pieces, values.node, build.negate(values.pieces.nodes[values.node])
    pieces = _as_piece(values)
    return pieces, 0, build.negate(build.any_of(pieces.nodes[1:]))


def same_shape(a: Value, b: Value) -> Term:
    (one, first, is_empty), (other, second, is_too) = _side(a), _side(b)
    if is_constant(a) and is_constant(b):
        return shape_of(one.places) == shape_of(other.places)
    if (one, first) == (other, second):
        return True
    return build.any_of([Alike(one, first, other, second), build.all_of([is_empty, is_too])])
