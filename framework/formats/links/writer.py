"""The values of a spec's parameters to an address that says all of them, or to an error."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import count

from ...model.errors import InputError
from ...model.values import Board, Grid, Record, Value, spell
from ..grids.legend import Marks
from ..types import Parameter, quote
from ..yaml.values import from_node
from .address import check_size, spell_address
from .codecs import Unspellable
from .form import ENCODINGS, Form, Step
from .grids import cell_at, extra_of, layout_of
from .lists import LISTS
from .reader import check_board, value_of


def write_address(
    forms: Sequence[Form],
    parameters: Mapping[str, Parameter],
    values: Mapping[str, Value],
    board: Board,
) -> str:
    """In the first form whose genre implies the values that its body does not hold."""
    try:
        unsaid = [_unsaid(form, parameters, values) for form in forms]
        if all(unsaid):
            raise InputError(f"it has no place for this value of `{unsaid[0]}`")
        return _write(forms[unsaid.index("")], parameters, values, board)
    except InputError as error:
        raise type(error)(f"an address cannot hold this puzzle: {error.message}") from None


def _unsaid(form: Form, parameters: Mapping[str, Parameter], values: Mapping[str, Value]) -> str:
    said = {form.side, *(name for step in form.steps for name in step.parameters)}
    for name in (name for name in parameters if name not in said):
        parameter, value = parameters[name], values[name]
        implied = form.fixed.get(
            name, parameter.default and from_node(parameter, parameter.default)
        )
        is_empty = type(value) is Grid and set(value.values) == {None} and not value.walls
        if value != implied and not (is_empty and implied is None):
            return name
    return ""


def _write(
    form: Form, parameters: Mapping[str, Parameter], values: Mapping[str, Value], whole: Board
) -> str:
    extra = max(extra_of(step.encoding) for step in form.steps)
    board = Board(whole.rows - extra, whole.columns - extra)
    if min(board) < 1:
        raise InputError("its board is too small")
    check_size(board)
    check_board(board, form)
    body, rooms = "", list[Value]()
    for step in form.steps:
        name, given = step.parameters[0], [values[name] for name in step.parameters]
        if None in given:
            raise InputError(f"`{step.parameters[given.index(None)]}` is not given")
        if step.encoding in LISTS:
            body += LISTS[step.encoding][1](board, *given)
            continue
        grid, layout = given[0], layout_of(step, board, rooms)
        if grid.board != layout.grid or grid.walls:
            raise InputError(f"`{name}` has walls, or is not as large as the board")
        try:
            if step.encoding == "borders":
                rooms = codes = list(grid.values)
            else:
                codes = _codes(grid, step, form, Marks(parameters[name].notation))
            body += layout.write(codes)
        except Unspellable as error:
            value = grid.values[error.position]
            what = "an empty cell" if value is None else quote(spell(value))
            where = f"{cell_at(error.position, grid.board)!r} of `{name}`"
            raise InputError(f"it has no code for {what} at {where}") from None
    return spell_address(form.names[0], board, body)


def _codes(grid: Grid, step: Step, form: Form, marks: Marks) -> list[Value]:
    """Blank where another step of the form has the code for a value."""
    first, *later = (s for s in form.steps if s.parameters == step.parameters)
    added = [value for s in later for some in s.codes.values() for value in some]
    known: dict[Value, Value] = dict.fromkeys(added if step is first else grid.values)
    for code, some in reversed(step.codes.items()):
        known |= dict.fromkeys(some, int(code) if code.isdecimal() else code)
    known[None] = None
    taken = set(grid.values)
    spare = (number for number in count(1) if number not in taken)
    for at, value in enumerate(grid.values):
        if value not in known:
            known[value] = _own_code(value, step, marks)
            if known[value] is None:
                if not step.labels:
                    raise Unspellable(at)
                known[value] = next(spare)
    return [known[value] for value in grid.values]


def _own_code(value: Value, step: Step, marks: Marks) -> Value:
    """The code, not among those listed, that is read as this value."""
    if ENCODINGS[step.encoding].parts:
        return tuple(value.fields.values()) if isinstance(value, Record) else None
    for code in ("?", value) if type(value) is int or step.encoding == "sums" else ("?",):
        with suppress(InputError):
            if value_of(code, step, marks) == value:
                return code
    return None
