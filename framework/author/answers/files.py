"""Reads an answer that is typed or drawn as a board, and picks the reader for a file."""

from __future__ import annotations

import re
from contextlib import suppress
from itertools import accumulate

from ...formats.arguments import YAML_OR_JSON
from ...formats.cells import is_cell
from ...formats.document import Scalar, Source
from ...formats.grids.reader import read_grid
from ...formats.lines import Line, lines_of
from ...formats.types import Notation, quote
from ...formats.yaml.reader import parse_yaml
from ...model.errors import InputError, Place
from ...model.expressions import Var
from ...model.model import Array, Assignment, Model, Partition
from ...model.paths import Path, Step, Visits
from ...model.values import Board, Cell, Cells, Corner, Grid, spell
from ...model.verify import Evaluation
from ...view.text.scene import UNPROVED, matrix, render
from ..facts import Fact, cell_of, unknowns_of
from ..inquiry import Inquiry
from .entries import BLANKS, Answer, edge, node_at, of_document, of_word, untaken
from .layouts import of_layout

_RECOGNISED = 1000  # solutions whose printed form an answer is compared with
_NO = ("0", "x", "-", "false", "no")  # marks of a cell that is known to be empty
# What `solve` says of its solutions.
_REMARK = re.compile(rf"(?m)^((# )?{UNPROVED}: .*|Solved\..*|.*\. \([\w-]+, .*[0-9] s\))$")
_FORMS = "an answer is a grid, a YAML map of the variables, or what `clew solve` wrote"


def read_answer(inquiry: Inquiry, source: Source) -> Answer:
    """What only repeats the clues is left out."""
    if not source.text.strip():
        raise InputError("this file is empty", Place(source.name), _FORMS)
    if not (text := _REMARK.sub("", source.text)).strip():
        raise InputError("this holds no solution", Place(source.name), _FORMS)
    if document := _as_document(source):
        answer = of_document(inquiry.model, parse_yaml(document))
    else:
        answer = _of_text(inquiry, Source(source.name, text))
    clues = {fact[:2] for fact in inquiry.clues}
    return answer._replace(
        facts=[fact for fact in answer.facts if fact.left or fact[:2] not in clues]
    )


def completed(inquiry: Inquiry, answer: Answer) -> list[Assignment]:
    """The solution that an answer shows if it is taken as finished, or two that look alike."""
    if not answer.covers(inquiry.model, inquiry.canvas.shown):
        return []
    return inquiry.find(inquiry.model.rules, [*inquiry.clues, *answer.facts, *answer.blanks], 2)


def _first_line(source: Source) -> str:
    return re.sub(r"(?m)^(# .*[a-z]{2}.*|---)$", "", source.text).strip().partition("\n")[0]


def _as_document(source: Source) -> Source | None:
    """The YAML or JSON in a file that can be nothing else."""
    first = _first_line(source)
    if first.startswith('{"status"') and first.endswith("}"):  # one record a line
        return Source(source.name, first)
    return source if source.name.lower().endswith(YAML_OR_JSON) else None


def _is_map(model: Model, source: Source) -> bool:
    """Whether it starts as YAML would. So may a layout of `show`."""
    first = _first_line(source)
    arrays = [entry for entry in model.declared.values() if isinstance(entry, Array)]
    names = {*model.declared, *(spell(key) for array in arrays for key in array.entries)}
    key = re.match(r"([^:\n]+):(\s|$)", first)
    return first.startswith(("{", "[")) or bool(key and (key[1] in names or is_cell(key[1])))


def _of_text(inquiry: Inquiry, source: Source) -> Answer:
    """A layout of `show` that the readers here would misread is known by its likeness instead."""
    try:
        answer = _parsed(inquiry, source)
    except InputError:
        with suppress(InputError):  # of several solutions, the first
            first = Source(source.name, re.split(r"(?<=\S)[ \t]*\n\s*\n", source.text)[0])
            if completed(inquiry, one := _parsed(inquiry, first)):
                return one
        for among in (1, _RECOGNISED):  # most likely it is the one that `solve` gives
            if printed := _recognised(inquiry, source.text, among):
                return printed
        raise
    if completed(inquiry, answer):
        return answer
    return _recognised(inquiry, source.text, 2) or answer


def _parsed(inquiry: Inquiry, source: Source) -> Answer:
    model = inquiry.model
    if _is_map(model, source):
        return of_document(model, parse_yaml(source))
    if answer := of_layout(model, source):
        return answer
    if not model.board:
        return _of_rows(model, source)
    lines = lines_of(Scalar(source.text, source, 0, len(source.text)))
    # Panels, and the line with the solver's figures, come below the board.
    words = [at for at, line in enumerate(lines) if re.search(r"[^\W\d]{2}[:.]( |$)", line.text)]
    lines = lines[: next((at for at in words if at >= min(2, model.board.rows)), None)]
    if len(model.paths) == 1 and not model.shown:
        return _of_path(inquiry, model.paths[0], lines, Place(source.name))
    return _of_cells(inquiry, _grid(lines, model.board, Place(source.name)), lines)


def _recognised(inquiry: Inquiry, text: str, among: int) -> Answer | None:
    """The solution that prints as this text, however its `show` lays it out."""
    # Further solutions may follow, each after a blank line.
    typed = text.split()
    ends = set(accumulate(len(block.split()) for block in re.split(r"\n\s*\n", text)))
    for solution in inquiry.solve(inquiry.model, among).assignments:
        scene = inquiry.canvas.solved(solution)
        for printed in filter(None, (render(scene), matrix(scene))):
            words = printed.split()
            if len(words) in ends and typed[: len(words)] == words:
                value = Evaluation(solution).of
                return Answer([Fact(x, value(x), "answer") for x in unknowns_of(inquiry.model)])
    return None


def _of_rows(model: Model, source: Source) -> Answer:
    """With no board, the values of the only array in order."""
    words = re.findall(r"[^\s,;]+", source.text)
    if len(model.declared) != 1 or len(words) != len(model.variables):
        mend = f"{_FORMS}\nif it wrote this, have it write FILE.json, which is always read"
        raise InputError("this cannot be read as an answer", Place(source.name), mend)
    pairs = zip(model.variables, words, strict=True)
    return Answer([f for x, word in pairs for f in of_word(model, x, word, Place(source.name))])


def _grid(lines: list[Line], board: Board, place: Place) -> Grid:
    """Of marks as they were typed, without the margins that clues or coordinates stand in."""
    square = (board.rows,) if board.rows == board.columns else ()
    errors = []
    for sizes in dict.fromkeys([(), square]):
        try:
            grid = read_grid(lines, Notation(blank=(".",), sizes=sizes), place)
        except InputError as error:
            errors.append(error)
            continue
        if grid.board == board:
            return grid
        message = f"this is {spell(grid)}, and the board is {board.rows} x {board.columns}"
        errors.append(InputError(message, place))
    rows = [line.text.split() for line in lines if line.text.strip()]
    if rows and rows[-1] == [chr(97 + column) for column in range(board.columns)]:
        rows.pop()
    rows = rows[-board.rows :]
    margins = [word for row in rows for word in row[: -board.columns]]
    marks = [word for row in rows for word in row[-board.columns :]]
    fits = len(marks) == board.rows * board.columns and not any(map(str.isdecimal, marks))
    if fits and margins and all(map(str.isdecimal, margins)):
        return Grid(board, [None if mark == "." else mark for mark in marks])
    raise errors[0]


def _place(lines: list[Line], grid: Grid, cell: Cell) -> Place:
    rows = [line for line in lines if re.search(r"[^\s|+=-]", line.text)]
    if len(rows) != grid.board.rows:
        return Place(lines[0].whole.source.name)
    return rows[cell.row - 1].place()._replace(column=0)


def _of_cells(inquiry: Inquiry, grid: Grid, lines: list[Line]) -> Answer:
    model = inquiry.model
    shown = [entry for name, entry in model.declared.items() if name not in model.helpers]
    arrays = [_by_cell(entry) for entry in shown if isinstance(entry, Array)]
    variables = next(filter(None, arrays), None)
    marks = {c: spell(mark) for c, mark in zip(Cells(grid.board), grid.values, strict=True)}
    marks = {cell: mark for cell, mark in marks.items() if grid.at(cell) is not None}
    is_matrix = set(marks.values()) <= {"0", "1"} and len(marks) == len(grid.values)
    if not variables and len(shown) == 1 and isinstance(shown[0], Partition):
        joins = (join for join in shown[0].joins.values() if marks.keys() >= set(join.key))
        alike = {join: int(len({marks[cell] for cell in join.key}) == 1) for join in joins}
        return Answer(
            [Fact(x, v, "answer", _place(lines, grid, x.key[0])) for x, v in alike.items()]
        )
    if not variables:
        return _of_pieces(inquiry, {c: (mark, _place(lines, grid, c)) for c, mark in marks.items()})
    clues = {} if is_matrix else inquiry.canvas.written
    facts, blanks = [], []
    for cell, variable in variables.items():
        mark, place = marks.get(cell), _place(lines, grid, cell)
        if not (variable.labels and type(variable.labels[0]) is bool):
            facts += of_word(model, variable, mark, place) if mark else []
        elif mark is None or mark in ("?", "_") or mark == clues.get(cell):
            blanks.append(Fact(variable, 0, "answer", place))
        else:
            facts.append(Fact(variable, int(mark.casefold() not in _NO), "answer", place))
    return Answer(facts, blanks)


def _by_cell(array: Array) -> dict[Cell, Var]:
    return {cell: x for x in array.leaves() if isinstance(x, Var) and (cell := cell_of(x))}


def _of_pieces(inquiry: Inquiry, marks: dict[Cell, tuple[str, Place]]) -> Answer:
    """Where variables are not by cell, `show` tells which value puts each mark on its cell."""
    model, makers, facts = inquiry.model, inquiry.canvas.makers(), []
    for cell, (mark, place) in marks.items():
        ways = makers.get(cell, {})
        writing = [way for way, text in ways.items() if text == mark]
        if not writing and (mark in _NO or mark == inquiry.canvas.written.get(cell)):
            continue
        if len(writing or ways) != 1:
            message = f"the mark in {cell!r} does not tell the value of any one variable"
            raise InputError(message, place, "write a YAML map of " + ", ".join(model.declared))
        facts.append(Fact(*next(iter(writing or ways)), "answer", place))
    return Answer(facts)


def _of_path(inquiry: Inquiry, path: Path, lines: list[Line], place: Place) -> Answer:
    labels, board = path.graph.labels, inquiry.model.board
    if not (board and isinstance(labels, Cells)):
        raise InputError("this cannot be read as an answer", place, _FORMS)
    if labels.kind is Corner:
        return _of_drawing(path, labels, lines, place)
    if any(re.search(r"\||--|─|│", line.text) for line in lines):
        with suppress(InputError):
            return _of_drawing(path, labels, lines, place)
    grid, clues = _grid(lines, board, place), inquiry.canvas.written
    facts, stars = [], set()
    for cell, mark in zip(Cells(board), grid.values, strict=True):
        at = _place(lines, grid, cell)
        if mark == "*":
            stars.add(node_at(path, cell, at))
            facts.append(Fact(Visits(path, node_at(path, cell, at)), 1, "answer", at))
        elif type(mark) is int and mark > 0 and spell(mark) != clues.get(cell):
            facts.append(Fact(Step(path, node_at(path, cell, at)), mark, "answer", at))
    if stars:  # any numbers are the maze's own
        rest = (node for node in path.graph.nodes() if node not in stars)
        ends = {*(path.starts or ()), *(path.ends or ())}
        blanks = [Fact(Visits(path, node), 0, "answer") for node in rest if node not in ends]
        return Answer([fact for fact in facts if isinstance(fact.term, Visits)], blanks)
    steps = {fact.value: fact for fact in facts}
    nodes = {
        step: fact.term.nodes[0] for step, fact in steps.items() if isinstance(fact.term, Step)
    }
    edges = [edge(path, nodes[n], nodes[n + 1], 1, steps[n].place) for n in nodes if n + 1 in nodes]
    if path.closed and len(nodes) > 2 and max(nodes) == len(nodes):
        with suppress(InputError):
            closing = edge(path, nodes[1], nodes[len(nodes)], 1, place)
            return Answer(
                edges + facts * path.has_start, [closing, *untaken(path, [*edges, closing])]
            )
    return Answer(edges + facts * path.has_start, untaken(path, edges))


def _of_drawing(path: Path, nodes: Cells, lines: list[Line], place: Place) -> Answer:
    """Lines of `-` and `|` between the places, and `x` where the path is known not to go."""
    (rows, columns), text = nodes.board, lines[0].whole.source.text
    while len(lines) > 1 and re.search(r"[^\W\dxX]{3}", lines[0].text):  # a title
        lines = lines[1:]
    texts = text[lines[0].offset : lines[-1].offset + len(lines[-1].text)].expandtabs().split("\n")
    if len(texts) != 2 * rows - 1:
        message = f"a drawing of {path.name} takes {2 * rows - 1} lines, and this has {len(texts)}"
        raise InputError(message, place, "draw it as `clew solve` does, or list its places in YAML")
    left = min(len(row) - len(row.lstrip()) for row in texts[::2])
    width = max(len(row.rstrip()) for row in texts[::2]) - left - 1
    pitch = width // max(columns - 1, 1)
    if columns > 1 and (pitch < 2 or width % (columns - 1)):
        raise InputError(f"the {columns} places of a row are not evenly spaced", lines[0].place())
    first, facts = lines[0].place().line, []
    for cell in nodes:
        y, x = 2 * cell.row - 2, left + pitch * (cell.column - 1)
        across = texts[y][x + 1 : x + pitch] if cell.column < columns else ""
        down = texts[y + 1][x : x + 1] if cell.row < rows else ""
        for mark, step, strokes in ((across, (0, 1), "-─━=_"), (down, (1, 0), "|│┃")):
            mark, at = mark[len(mark) // 2 :][:1], Place(place.file, first + y + step[0])
            if mark.strip() in BLANKS and mark not in tuple(strokes):
                continue
            if mark not in strokes + "xX✕":
                raise InputError(f"{quote(mark)} is neither a line nor an `x`", at)
            other = nodes.kind(cell.row + step[0], cell.column + step[1])
            ends = node_at(path, cell, at), node_at(path, other, at)
            facts.append(edge(path, *ends, int(mark in strokes), at))
    return Answer(facts, untaken(path, facts))
