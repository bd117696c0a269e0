"""A square table of distances, with the nodes' names on top and on the left, on top, or nowhere."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...model.errors import InputError
from ...model.values import Graph
from .arcs import Arcs, check_edges, located
from .lines import MOST_TITLES, Row
from .numerals import Numerals

_NO_EDGE = ("", "-", "–", "inf", "∞")


def read(rows: list[Row], arcs: Arcs) -> Graph | None:
    """None if the rows are no matrix."""
    for at, head in enumerate(rows[:MOST_TITLES]):
        body, size = rows[at + 1 :], len(rows) - at - 1
        if size > 1 and head.cells[0] != "0" and (graph := _named(head, body, arcs)):
            return graph
        if len(head.cells) > 3 and all(len(cells) == len(head.cells) for cells, _ in body):
            if len(head.cells) == size + 1 and head.cells[0] in ("0", *_NO_EDGE):
                names = [str(number) for number in range(1, size + 2)]
                return _read(head, names, rows[at:], arcs)
            if len(head.cells) == size and all(c[i] == "0" for i, (c, _) in enumerate(body)):
                return _read(head, head.cells, body, arcs)
        if len(head.cells) > 1 and any(map(_is_numeric, head.cells)):
            break  # no title
    return None


def _named(head: Row, body: list[Row], arcs: Arcs) -> Graph | None:
    """Where the first or the last column has the names that are on top, in any order."""
    width = max(len(cells) for cells, _ in body[:1000])
    if not len(body) <= len(head.cells) or (width < 4 and head.cells[0]):
        return None
    for key in (0, width - 1):
        tops = [""] * (key == 0 and len(head.cells) == len(body)) + [*head.cells, ""]
        sides = ["".join(cells[key : key + 1]) for cells, _ in body]
        columns = {name.casefold(): i for i, name in enumerate(tops) if i != key and name}
        found = [columns.get(side.casefold(), -1) for side in sides]
        if 2 * found.count(-1) >= len(found) or _is_numeric("".join(tops[key : key + 1])):
            continue
        rows = []
        for (cells, line), side, column in zip(body, sides, found, strict=True):
            extra = (cell for i, cell in enumerate(cells) if i != key and i not in found)
            if column < 0 or any(map(_is_numeric, extra)):
                raise InputError("the rows and columns of this matrix differ", line.place(side))
            if len(cells) < max(found) + 1 and not re.search("[\t;,]", line.text):
                raise InputError("this row is short", line.place(), "write `-` for no edge")
            rows.append(Row(["".join(cells[i : i + 1]) for i in found], line))
        return _read(head, sides, rows, arcs)
    return None


def _is_numeric(text: str) -> bool:
    return re.fullmatch(r"-?\d[-+\d.,eE]*", text) is not None


def _read(head: Row, names: Sequence[str], body: list[Row], arcs: Arcs) -> Graph:
    with located(head.line):
        check_edges(len(names) * (len(names) - 1) // 2)
        nodes = [arcs.named(name, head.line) for name in names]
        if len(set(nodes)) < len(nodes):
            raise InputError("two nodes have the same name")
    entries = {cell for cells, _ in body for cell in cells}.difference(_NO_EDGE)
    numerals, adjacency = Numerals(entries, body[0].line), entries <= {"0", "1"}
    for a, (cells, line) in zip(nodes, body, strict=True):
        with located(line):
            for b, cell in zip(nodes, cells, strict=True):
                if cell in _NO_EDGE or (adjacency and cell == "0"):
                    continue
                weight = numerals.read(cell, "a distance")
                if (a == b) != (weight == 0):
                    problem = (
                        "a distance of 0 may mean no edge" if a != b else "the diagonal is not 0"
                    )
                    raise InputError(problem, line.place(cell), "leave the cell empty for no edge")
                if a != b:
                    arcs.join(a, b, weight, line.place)
    return arcs.graph()
