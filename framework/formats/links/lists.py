"""The encodings of what is no grid. Each reads a value for each of its parameters."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import compress

from ...model.errors import InputError
from ...model.values import Board, Cell, Value, spell
from . import codecs
from .address import Body
from .codecs import DIGITS, Unspellable
from .grids import Borders, cell_at, neighbours

_FLEETS = {"c": (3, 2, 1), "d": (4, 3, 2, 1), "e": (5, 4, 3, 2, 1), "z": ()}
_MOST_PIECES = 999


def _in_margin(numbers: Sequence[Value]) -> str:
    try:
        return codecs.MARGIN.write(numbers)
    except Unspellable as error:
        raise InputError(f"a margin cannot have {spell(numbers[error.position])}") from None


def _check_fit(board: Board, top: Value, left: Value) -> None:
    if (len(left), len(top)) != board:
        raise InputError("the margins do not fit the board")


def _read_margins(body: Body, board: Board) -> list[Value]:
    numbers = [None if n == "?" else n for n in codecs.MARGIN.read(body, sum(board))]
    return [numbers[: board.columns], numbers[board.columns :]]


def _write_margins(board: Board, top: Value, left: Value) -> str:
    _check_fit(board, top, left)
    return _in_margin([*top, *left])


def _depths(board: Board) -> list[int]:
    """A line has a place for as many runs as could fit. The one nearest the board comes first."""
    return [(board.rows + 1) // 2] * board.columns + [(board.columns + 1) // 2] * board.rows


def _read_runs(body: Body, board: Board) -> list[Value]:
    numbers = iter(codecs.MARGIN.read(body, sum(_depths(board))))
    lines = [[n for _ in range(depth) if (n := next(numbers))][::-1] for depth in _depths(board)]
    if any("?" in line for line in lines):
        raise InputError("this address has a run of unknown length, which a list cannot hold")
    return [lines[: board.columns], lines[board.columns :]]


def _write_runs(board: Board, top: Value, left: Value) -> str:
    _check_fit(board, top, left)
    numbers: list[Value] = []
    for line, depth in zip([*top, *left], _depths(board), strict=True):
        if type(line) is not tuple or len(runs := [n for n in line if n != 0]) > depth:
            raise InputError(f"the runs {spell(line)} do not fit their line")
        numbers += runs[::-1] + [None] * (depth - len(runs))
    return _in_margin(numbers)


def _pairs(board: Board) -> list[tuple[Cell, Cell]]:
    return [(cell_at(a, board), cell_at(b, board)) for some in neighbours(board) for a, b in some]


def _in_order(pair: Value) -> Value:
    is_pair = type(pair) is tuple and all(isinstance(cell, Cell) for cell in pair)
    return tuple(sorted(pair)) if is_pair else None


def _read_signs(body: Body, board: Board) -> list[Value]:
    pairs, found = _pairs(board), []
    for (a, b), sign in zip(pairs, codecs.SIGNS.read(body, len(pairs)), strict=True):
        if sign == "number":
            message = f"this address has a number between {a!r} and {b!r}"
            raise InputError(f"{message}, and the spec takes only signs there")
        found += [(a, b) if sign == "<" else (b, a)] if sign else []
    return [found]


def _write_signs(board: Board, less: Value) -> str:
    signs: dict[Value, Value] = dict.fromkeys(_pairs(board))
    for pair in less:
        key = _in_order(pair)
        sign = "<" if pair == key else ">"
        if key not in signs or signs[key] not in (None, sign):
            raise InputError(f"there is no place for a sign at {spell(pair)}")
        signs[key] = sign
    return codecs.SIGNS.write(list(signs.values()))


def _read_walls(body: Body, board: Board) -> list[Value]:
    if not body.next:
        return [[]]
    return [list(compress(_pairs(board), Borders(board).read_borders(body).values()))]


def _write_walls(board: Board, walls: Value) -> str:
    bits: dict[Value, Value] = dict.fromkeys(_pairs(board))
    for pair in walls:
        if _in_order(pair) not in bits:
            raise InputError(f"there is no place for a border at {spell(pair)}")
        bits[_in_order(pair)] = 1
    drawn, beside = list(bits.values()), board.rows * (board.columns - 1)
    return codecs.BITS.write(drawn[:beside]) + codecs.BITS.write(drawn[beside:]) if walls else ""


def _read_number(body: Body, _: Board) -> list[Value]:
    number = int(body.take("[0-9]{1,9}"))
    if body.next:
        body.take("/")
    return [number]


def _write_number(_: Board, number: Value) -> str:
    if type(number) is not int or not 0 <= number < 10**9:
        raise InputError(f"there is no place for the number {spell(number)}")
    return f"{number}/"


def _straight(length: int) -> str:
    """A piece's bits, all set."""
    return codecs.BITS.write([1] * length)


def _read_fleet(body: Body, _: Board) -> list[Value]:
    crooked = InputError("this address has pieces that are not straight, which the spec lacks")
    body.take("/")
    if body.skip("/"):
        if (name := body.take("[cdeptz]")) not in _FLEETS:
            raise crooked
        return [_FLEETS[name]]
    lengths: Counter[int] = Counter()
    for _piece in range(int(body.take("[0-9]{1,3}"))):
        body.take("/")
        short, long = sorted(int(side, 36) for side in body.take("[1-9a-z]{2}"))
        if (short, body.take("[0-9a-v]+")) != (1, _straight(long)):
            raise crooked
        lengths[long] += 1
    return [[lengths[length] for length in range(1, max(lengths, default=0) + 1)]]


def _write_fleet(_: Board, fleet: Value) -> str:
    counts = list(fleet)
    while counts[-1:] == [0]:
        counts.pop()
    are_counts = all(type(count) is int and count >= 0 for count in counts)
    if not are_counts or len(counts) >= len(DIGITS) or sum(counts) > _MOST_PIECES:
        raise InputError(f"there is no place for the fleet {spell(fleet)}")
    for name, preset in _FLEETS.items():
        if tuple(counts) == preset:
            return f"//{name}"
    pieces = (f"/{DIGITS[k]}1{_straight(k)}" * count for k, count in enumerate(counts, 1))
    return f"/{sum(counts)}{''.join(pieces)}"


LISTS: dict[str, tuple[Callable[[Body, Board], list[Value]], Callable[..., str]]] = {
    "margins": (_read_margins, _write_margins),
    "runs": (_read_runs, _write_runs),
    "signs": (_read_signs, _write_signs),
    "walls": (_read_walls, _write_walls),
    "number": (_read_number, _write_number),
    "fleet": (_read_fleet, _write_fleet),
}
