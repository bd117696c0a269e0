"""An address to the values of a spec's parameters."""

from __future__ import annotations

from collections.abc import Mapping

from ...model.errors import InputError
from ...model.values import Board, Grid, Value, spell
from ..arguments import from_argument
from ..grids.legend import Marks
from ..grids.parts import with_parts
from ..types import Parameter, quote
from ..yaml.values import check_sides
from .address import Address, Body, read_head
from .form import Form, Step
from .grids import Borders, cell_at, layout_of
from .lists import LISTS


def read_address(
    address: Address, form: Form, parameters: Mapping[str, Parameter]
) -> dict[str, Value]:
    try:
        return _read(address.rest, form, parameters)
    except InputError as error:
        raise error.at(address.place) from None


def check_board(board: Board, form: Form) -> None:
    if (form.side or form.sizes) and board.rows != board.columns:
        raise InputError(f"the board is {board.rows} x {board.columns}, and must be square")
    if form.sizes and board.rows not in form.sizes:
        sizes = ", ".join(map(str, form.sizes))
        raise InputError(f"the board's side is {board.rows}, and must be one of {sizes}")


def value_of(code: Value, step: Step, marks: Marks) -> Value:
    """A code that is not listed is its own mark, but `?` only where the grid names that."""
    if type(code) is tuple:
        return with_parts(code, marks.notation.parts)
    if (mark := str(code)) in step.codes:
        return step.codes[mark][0]
    if step.encoding == "borders":
        return code
    if not marks.allows(mark) or (mark == "?" and mark not in marks.named):
        raise InputError(f"the spec has no clue for the code {quote(mark)}")
    return marks[mark]


def _read(body: Body, form: Form, parameters: Mapping[str, Parameter]) -> dict[str, Value]:
    board = read_head(body, form.flags)
    check_board(board, form)
    values = dict(form.fixed)
    rooms: list[Value] = []
    if form.side:
        values[form.side] = _checked(parameters[form.side], board.rows)
    for step in form.steps:
        if step.encoding in LISTS:
            found = zip(step.parameters, LISTS[step.encoding][0](body, board), strict=True)
            values |= {name: _checked(parameters[name], value) for name, value in found}
        else:
            (name,), layout = step.parameters, layout_of(step, board, rooms)
            codes = layout.read(body)
            if step.encoding == "borders":
                rooms, plan = codes, name
            elif step.encoding == "bits" and rooms:
                values[plan] = Grid(board, tuple(Borders(board).with_holes(rooms, codes)))
            grid = values.get(name) or Grid(layout.grid, (None,) * layout.size)
            values[name] = _filled(grid, codes, step, parameters[name])
    if body.next:
        raise body.fault()
    return values


def _checked(parameter: Parameter, value: Value) -> Value:
    try:
        return from_argument(parameter, value)
    except InputError as error:
        raise InputError(error.message) from None  # so that it is placed at the address


def _filled(grid: Grid, codes: list[Value], step: Step, parameter: Parameter) -> Grid:
    marks, values = Marks(parameter.notation), list(grid.values)
    for at, code in enumerate(codes):
        if code is None:
            continue
        try:
            if values[at] is not None:
                raise InputError(f"there is a second clue beside {quote(spell(values[at]))}")
            values[at] = value_of(code, step, marks)
        except InputError as error:
            message = f"at {cell_at(at, grid.board)!r} of this address, {error.message}"
            raise InputError(message) from None
    return check_sides(parameter, Grid(grid.board, tuple(values)))
