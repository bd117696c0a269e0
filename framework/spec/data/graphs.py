"""Graphs as text. The format is chosen by the file's suffix, or by a header that only it has."""

from __future__ import annotations

import re

from ...model.errors import InputError
from ...model.values import Graph
from ..document import Scalar
from . import dimacs, edge_lists, matrices, points, tsplib
from .arcs import Arcs
from .layouts import is_wordy
from .lines import Line, Row, lines_of, rows_of, separator_of, trimmed, two_ways


def read_graph(node: Scalar, asymmetric: bool = False) -> Graph:
    lines, arcs = [line for line in lines_of(node) if line.text.strip()], Arcs(asymmetric)
    name = node.source.name.lower()
    if lines and (name.endswith(tsplib.SUFFIXES) or tsplib.HEADER.search(node.text)):
        return tsplib.read(lines, arcs)
    if lines and (name.endswith(dimacs.SUFFIXES) or dimacs.HEADER.search(node.text)):
        return dimacs.read(lines, arcs)
    if not (rows := _table(lines)):
        raise InputError("there is no graph here", node.place, edge_lists.FORMATS)
    return matrices.read(rows, arcs) or points.read(rows, arcs) or edge_lists.read(rows, arcs)


def _table(lines: list[Line]) -> list[Row]:
    """The rows, without comments and empty fields at their ends."""
    lines = [line for line in lines if not re.match(r"\s*[#%]([#%\s]|$)", line.text)]
    separator = separator_of(lines)
    if not separator:
        # After a whole edge, or on its own, a `#` can only start a remark.
        remark = r'^((?:\s*(?:"[^"]*"|[^\s"]\S*)(?=\s)){2,3}?)\s+#\D.*|^([^"]*?)\s#(?:\s.*)?$'
        lines = [x._replace(text=re.sub(remark, r"\1\2", x.text)) for x in lines]
        if all(re.fullmatch(r"\s*\w+( ?-+ ?\w+)?\s*", line.text) for line in lines):
            return [Row(re.findall(r"\w+", line.text), line) for line in lines]
    rows = trimmed([row for row in rows_of(lines, separator) if any(row.cells)])
    rows = [Row(_without_last_blanks(list(cells)), line) for cells, line in rows]
    hashed = [row for row in rows if row.line.text.lstrip()[0] in "#%"]
    for cells, line in hashed:
        is_edge = len(cells) == 2 or (len(cells) > 2 and re.match(r"-?\d", cells[-1]))
        if is_edge or not is_wordy(line.text):
            if not edge_lists.heads_ends([cell.lstrip("#%") for cell in cells]):
                mend = "put a space after the mark of a comment, or a name in double quotes"
                raise two_ways("a comment", "data", line, mend)
    return [row for row in rows if row.line.text.lstrip()[0] not in "#%"]


def _without_last_blanks(cells: list[str]) -> list[str]:
    while not cells[-1]:
        cells.pop()
    return cells
