"""YAML to values, as a parameter's type says. Nothing here is evaluated, and no file is opened."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from ...model.errors import InputError
from ...model.numbers import Exact, read_number
from ...model.values import Board, Grid, Value, spell
from ..cells import matrix, read_cells, typed_cell
from ..document import Entries, Items, Node, Scalar
from ..grids.legend import Marks
from ..grids.reader import read_grid
from ..lines import Line, Row, lines_of
from ..types import (
    ANY,
    CELL,
    INT,
    NUMBER,
    Parameter,
    Type,
    check_bounds,
    name_or_number,
    number_or_word,
    pieces,
    quote,
    read_integer,
    unexpected,
)

_TRUTH = {"true": True, "yes": True, "on": True, "1": True}
_TRUTH |= {"false": False, "no": False, "off": False, "0": False}


def from_node(parameter: Parameter, node: Node) -> Value:
    """The value of a default, of an entry under `with`, or of an entry in a data file."""
    return read_value(parameter, parameter.type, node)


def read_value(parameter: Parameter, wanted: Type, node: Node) -> Value:
    if is_none_or_null(node):
        return None
    try:
        node = node.unquoted() if isinstance(node, Scalar) else node
        value = _READERS[wanted.kind](parameter, wanted, node)
        if isinstance(node, Scalar) and type(value) in (int, Exact, str):
            check_bounds(parameter, value, node)
    except InputError as error:
        raise error.at(error.place or node.place) from None
    return value


def is_none_or_null(node: Node) -> bool:
    """Data may also be JSON, which has its own word for nothing."""
    if not isinstance(node, Scalar) or node.style:
        return False
    return node.text == "none" or (node.text == "null" and _is_json(node))


def _is_json(node: Node) -> bool:
    return node.source.name.lower().endswith(".json") or node.source.text.startswith(("{", "["))


def _mismatch(parameter: Parameter, wanted: Type, what: str, node: Node) -> InputError:
    subject = (
        f"`{parameter.name}`" if wanted is parameter.type else f"this part of `{parameter.name}`"
    )
    return unexpected(f"{subject} must be {what}", node)


def _any(parameter: Parameter, wanted: Type, node: Node) -> Value:
    if isinstance(node, Items):
        return _list(parameter, wanted, node)
    if isinstance(node, Entries):
        return _map(parameter, wanted, node)
    if node.style:
        return _word(parameter, wanted, node)
    if node.text in ("true", "false"):
        return node.text == "true"
    value = number_or_word(node.text)
    return _word(parameter, wanted, node) if isinstance(value, str) else value


def _number(parameter: Parameter, wanted: Type, node: Node) -> Value:
    is_whole = wanted.kind == "int"
    read = read_integer if is_whole else read_number
    number = read(node.text.strip().removeprefix("+")) if isinstance(node, Scalar) else None
    if number is None:
        raise _mismatch(parameter, wanted, "a whole number" if is_whole else "a number", node)
    return number


def _bool(parameter: Parameter, wanted: Type, node: Node) -> Value:
    if not isinstance(node, Scalar) or node.text.lower() not in _TRUTH:
        raise _mismatch(parameter, wanted, "true or false", node)
    return _TRUTH[node.text.lower()]


def _word(parameter: Parameter, wanted: Type, node: Node) -> Value:
    if not isinstance(node, Scalar):
        raise _mismatch(parameter, wanted, "a word", node)
    alike = [o for o in parameter.options if str(o).casefold() == node.text.casefold()]
    return alike[0] if len(alike) == 1 else node.text


def _cell(parameter: Parameter, wanted: Type, node: Node) -> Value:
    if isinstance(node, Scalar):
        return typed_cell(node)
    if isinstance(node, Items) and len(node.items) == 2:
        row, column = (_number(parameter, INT, item) for item in node.items)
        if min(row, column) >= 0:
            return typed_cell(Scalar(f"r{row}c{column}", node.source, node.start, node.end))
    raise _mismatch(parameter, wanted, "a cell, such as r3c4 or a1", node)


def _cells(parameter: Parameter, wanted: Type, node: Node) -> Value:
    if isinstance(node, Scalar):
        if re.fullmatch(r"[01.\s]+", node.text):
            _check_bar(node)
        return read_cells(node)
    if isinstance(node, Entries):
        raise _mismatch(parameter, wanted, "a list of cells or a 0/1 matrix", node)
    rows = [item.items for item in node.items if isinstance(item, Items)]
    bits = [bit.text if isinstance(bit, Scalar) else "" for row in rows for bit in row]
    # Rows of two ones are (row, column) pairs.
    if len(rows) == len(node.items) and bits and {"0", "1"}.issuperset(bits):
        width = len(rows[0])
        if all(len(row) == width for row in rows) and (
            width > 2 or (len(rows) == 2 and "0" in bits)
        ):
            return matrix(Board(len(rows), width), bytes(map(int, bits)), node.place)
    return tuple(_cell(parameter, CELL, item) for item in node.items)


def _check_bar(node: Scalar) -> None:
    """Without `|`, YAML runs the lines of a text together."""
    typed = node.source.text[node.start : node.end].strip()
    if node.style == "|" or "\n" not in typed:
        return
    rows = typed.partition("\n")[2] if node.style == ">" else typed.strip(node.style)
    shown = [row.strip() for row in rows.splitlines() if row.strip()]
    before = node.source.text[max(0, node.start - 200) : node.start]
    key = re.search(r"([^\s:]+):\s*$", before)
    lines = "\n".join(f"    {row}" for row in shown[:3] + ["..."] * (len(shown) > 3))
    mend = f"put a bar after the colon:\n  {key[1] if key else 'default'}: |\n"
    message = "without `|`, YAML runs the rows together into one line"
    raise InputError(message, node.place, mend + lines)


def _grid(parameter: Parameter, wanted: Type, node: Node) -> Value:
    if isinstance(node, Scalar):
        _check_typed_out(parameter, node, r"[\w./\\ -]*\w\.(txt|csv|tsv|sdk|map|ss|json|ya?ml)")
        return read_grid(lines_of(node), parameter.notation, node.place)
    if isinstance(node, Entries) or not node.items:
        raise _mismatch(
            parameter, wanted, "a grid: rows of text under `|`, or a list of rows", node
        )
    texts = [item for item in node.items if isinstance(item, Scalar)]
    if len(texts) == len(node.items):
        return read_grid([Line(text.text, text) for text in texts], parameter.notation, node.place)
    return grid_of_rows(parameter, [_row(item) for item in node.items])


def _check_typed_out(parameter: Parameter, node: Scalar, file_name: str) -> None:
    _check_bar(node)
    if re.fullmatch(file_name, node.text):
        mend = "write its rows here under `|`, or give the file as data"
        mend += f" (in a terminal, -p {parameter.name}=FILE)"
        raise InputError("a YAML file cannot name a data file", node.place, mend)


def _row(node: Node) -> Row:
    if not isinstance(node, Items) or not node.items:
        raise unexpected("each row of this grid must be a list of marks", node)
    cells = []
    for item in node.items:
        if not isinstance(item, Scalar):
            raise unexpected("a cell of a grid must be a number or a mark", item)
        cells.append("" if is_none_or_null(item) else item.unquoted().text)
    typed = node.source.text[node.start : node.end]
    return Row(cells, Line(typed, Scalar(typed, node.source, node.start, node.end)))


def grid_of_rows(parameter: Parameter, rows: Sequence[Row]) -> Grid:
    """A grid whose cells are already apart. Each is a mark, or a name from the legend."""
    notation, marks = parameter.notation, Marks(parameter.notation)
    for name in (*(name for _, name in notation.legend), notation.other):
        if name is not None:
            marks.setdefault(spell(name), name)
    return check_sides(parameter, marks.grid(rows))


def check_sides(parameter: Parameter, grid: Grid) -> Grid:
    sizes, (rows, columns) = parameter.notation.sizes, grid.board
    if sizes and (rows != columns or rows not in sizes):
        allowed = " or ".join(f"{n} x {n}" for n in sizes)
        raise InputError(f"`{parameter.name}` is {rows} x {columns}, and must be {allowed}")
    return grid


def _graph(parameter: Parameter, wanted: Type, node: Node) -> Value:
    from ..graphs.arcs import Arcs
    from ..graphs.reader import read_graph

    if isinstance(node, Scalar):
        _check_typed_out(parameter, node, r"\S+\.[a-z]{3,5}")
        return read_graph(node, parameter.asymmetric)
    arcs = Arcs(parameter.asymmetric)
    edges: list[Sequence[Node]] = []
    if isinstance(node, Items):
        edges = [_members(item, r"[^\s,]+") for item in node.items]
    else:
        for text, near in node.entries.items():
            key = node.keys[text]
            arcs.node(_graph_node(key))
            if isinstance(near, Entries):
                edges += [(key, near.keys[b], weight) for b, weight in near.entries.items()]
            elif not is_none_or_null(near):
                edges += [(key, b) for b in _members(near, r"[^\s,](?:[^,]*[^\s,])?")]
    # An edge that is listed from both ends needs its weight at only one of them.
    weights = {frozenset(map(_graph_node, edge[:2])): edge[2] for edge in edges if len(edge) == 3}
    for edge in edges:
        if not 1 <= len(edge) <= 3:
            place = edge[0].place if edge else node.place
            raise InputError("an edge is two nodes, and then its weight if it has one", place)
        ends = list(map(_graph_node, edge[:2]))
        arcs.node(ends[0])
        if len(ends) == 2:
            typed = edge[2] if len(edge) == 3 else weights.get(frozenset(ends))
            weight = (
                read_value(Parameter(parameter.name, parameter.place), NUMBER, typed)
                if typed
                else 1
            )
            arcs.join(ends[0], ends[1], weight, edge[-1])
    return arcs.graph()


def _table(parameter: Parameter, wanted: Type, node: Node) -> Value:
    from ..tables.maps import Maps
    from ..tables.reader import read_table
    from ..tables.text import Text

    if isinstance(node, Entries):
        raise _mismatch(parameter, wanted, "a table: CSV under `|`, or a list of maps", node)
    if isinstance(node, Items):
        return read_table(Maps(node, parameter, is_none_or_null), parameter)
    _check_typed_out(parameter, node, r".*\w\.(txt|csv|tsv|xls[xmb]?|ods|json|ya?ml)")
    return read_table(Text(node, parameter.columns), parameter)


def _members(node: Node, pattern: str) -> Sequence[Node]:
    if isinstance(node, Entries):
        raise unexpected("an edge must be a list of two nodes", node)
    if isinstance(node, Items):
        return node.items
    return [node] if node.style else [p for p in pieces(node, pattern) if p.text not in "--"]


def _graph_node(node: Node) -> Value:
    if not isinstance(node, Scalar):
        mend = "to weigh edges, write a map: `A: {B: 3, C: 5}`"
        raise unexpected("a node must be a name or a number", node, mend)
    return name_or_number(node.unquoted().text)  # in quotes too, since JSON quotes every key


def _list(parameter: Parameter, wanted: Type, node: Node) -> Value:
    member = wanted.member or ANY
    if isinstance(node, Entries):
        raise _mismatch(parameter, wanted, "a list", node)
    items: Sequence[Node]
    if isinstance(node, Items):
        items = node.items
    elif member.kind in ("grid", "graph", "map"):
        raise _mismatch(parameter, wanted, f"a {wanted}", node)
    elif member.kind in ("list", "cells"):
        _check_bar(node)
        items = pieces(node, r"[^\s;](?:[^\n;]*[^\s;])?")
    elif member.kind in ("int", "number", "bool", "cell"):
        items = pieces(node, r"[^\s,]+")
    else:
        items = pieces(node, r"[^\s,](?:[^\n,]*[^\s,])?")
    return tuple(read_value(parameter, member, item) for item in items)


def _map(parameter: Parameter, wanted: Type, node: Node) -> Value:
    if not isinstance(node, Entries):
        raise _mismatch(parameter, wanted, "a map, such as {a: 1, b: 2}", node)
    values = {}
    for text, member in node.entries.items():
        key = read_key(parameter, wanted.key, node.keys[text])
        if key in values:
            raise InputError(f"the key {quote(spell(key))} is here twice", node.keys[text].place)
        values[key] = read_value(parameter, wanted.member or ANY, member)
    return values


def read_key(parameter: Parameter, wanted: Type | None, key: Scalar) -> Value:
    """Quotes do not make a key a word, since JSON quotes every key."""
    try:
        key = key.unquoted()
        if wanted:
            return _READERS[wanted.kind](parameter._replace(options=()), wanted, key)
        return typed_cell(key) if re.fullmatch(r"r\d+c\d+", key.text) else number_or_word(key.text)
    except InputError as error:
        raise error.at(key.place) from None


_READERS: dict[str, Callable[[Parameter, Type, Node], Value]] = {
    "any": _any,
    "int": _number,
    "number": _number,
    "bool": _bool,
    "word": _word,
    "cell": _cell,
    "cells": _cells,
    "grid": _grid,
    "graph": _graph,
    "list": _list,
    "map": _map,
    "table": _table,
}
