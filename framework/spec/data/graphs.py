"""Graphs as text: DIMACS files and lists of edges."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...model import limits
from ...model.errors import InputError, LimitError
from ...model.values import Graph, Value, spell
from ..document import Scalar
from .lines import Line, lines_of, separated
from .types import name_or_number, quote, read_integer

_ENDS = (("source", "target"), ("from", "to"), ("node1", "node2"), ("src", "dst"))
_WEIGHTS = ("weight", "cost", "distance", "length")
_EDGE = "write one edge on each line: two nodes, and then its weight if it has one"

Fields = tuple[list[str], Line]


def join(graph: Graph, a: Value, b: Value, weight: Value = None) -> None:
    """Add an edge. It may be listed from both ends, but not with two weights."""
    known = graph.weights.get(a, {}).get(b)
    if weight is not None and known not in (None, weight):
        raise InputError(
            f"the edge from {spell(a)} to {spell(b)} weighs {weight} here and {known} before",
            mend="a graph is undirected: give each edge one weight",
        )
    if known is None:
        graph.add_edge(a, b, 1 if weight is None else weight)


def read_graph(node: Scalar) -> Graph:
    lines = [line for line in lines_of(node) if re.search(r'[^\s,;"]', line.text)]
    lines = [line for line in lines if not line.text.lstrip().startswith(("#", "%", "sep="))]
    if not lines:
        raise InputError("there is no graph here", node.place, _EDGE)
    dimacs = re.search(r"(?im)^ *(p[ \t]+[a-z]+|e)[ \t]+\d+[ \t]+\d+[ \t]*$", node.text)
    if dimacs or node.source.name.lower().endswith(".col"):
        return _read_dimacs(lines)
    return _read_edges([(_fields(line.text), line) for line in lines])


def _integer(text: str, what: str) -> int:
    number = read_integer(re.sub(r"\.0+$", "", text) if "." in text else text)
    if number is None:
        raise InputError(f"{what} must be a whole number, not {quote(text)}")
    return number


def _read_dimacs(lines: list[Line]) -> Graph:
    graph, header, promised, listed = Graph(), None, 0, 0
    for line in lines:
        kind, *fields = line.text.lower().split()
        try:
            if kind == "p" and header is None and len(fields) == 3:
                header, promised = line, _integer(fields[2], "the number of edges")
                nodes = _integer(fields[1], "the number of nodes")
                if nodes > limits.LIST_LENGTH:
                    raise LimitError(f"more nodes than the limit of {limits.LIST_LENGTH:,}")
                graph.weights = {node: {} for node in range(1, nodes + 1)}
            elif kind == "e" and header and len(fields) in (2, 3):
                a, b, *weight = (_integer(field, "each part of an edge") for field in fields)
                if a not in graph.weights or b not in graph.weights:
                    stray = b if a in graph.weights else a
                    message = f"there is no node {stray}: they run from 1 to {len(graph.weights)}"
                    raise InputError(message, line.place_of(str(stray)))
                join(graph, a, b, *weight)
                listed += 1
            elif kind == "e" and not header:
                raise InputError("an edge comes before the line `p edge NODES EDGES`")
            elif header and kind != "n" and not kind.startswith("c"):  # `n` weighs a node
                mend = "after the one line `p edge NODES EDGES`, each is `e NODE NODE` or `c ...`"
                raise InputError("this is not a line of a DIMACS graph", mend=mend)
        except InputError as error:
            raise error.at(line.place()) from None
    if header is None:
        raise InputError("the line `p edge NODES EDGES` is missing", lines[0].place())
    if listed < promised != 2 * listed:  # some files count each edge from both ends
        message = f"this line promises {promised} edges, but the file has {listed}"
        raise InputError(message, header.place(), "is the file cut short?")
    return graph


def _fields(text: str) -> list[str]:
    text = text.partition(" #")[0].strip()
    if "," in text or ";" in text:
        return separated(text.rstrip(",; "))
    if "\t" in text:
        return [field for field in separated(text) if field]
    if '"' in text:
        return separated(text, " ")
    fields = text.split()
    if len(fields) > 2 and fields[1] in ("-", "--"):
        del fields[1]
    elif len(fields) == 1 and re.fullmatch(r"(\d+|\w)--?(\d+|\w)", text):
        return re.split("-+", text)
    return fields


def _read_edges(rows: list[Fields]) -> Graph:
    graph, rows = Graph(), _by_headings(rows)
    for _ in range(5):
        if len(rows) > 1 and _is_heading(rows[0][0], rows[1:]):
            rows = rows[1:]
    _refuse_matrix(rows)
    if nodes := _counted_nodes(rows):
        graph.weights, rows = {node: {} for node in nodes}, rows[1:]
    weighted = any(len(fields) == 3 for fields, _ in rows)
    spellings: dict[str, str] = {}
    for fields, line in rows:
        try:
            if len(fields) > 3:
                raise InputError(f"this line has {len(fields)} parts", mend=_EDGE)
            if not all(fields[:2]):
                raise InputError("a node is missing on this line", mend=_EDGE)
            ends = list(map(name_or_number, fields[:2]))
            for name in ends:
                if isinstance(name, str) and len(name) > 2:
                    _check_spelling(name, spellings)
            if len(fields) == 2 and weighted:
                raise InputError("this edge has no weight, and others have", mend=_EDGE)
            if len(ends) == 2:
                join(graph, ends[0], ends[1], _integer(fields[2], "a weight") if weighted else None)
            elif ends:
                graph.add_node(ends[0])
        except InputError as error:
            raise error.at(line.place()) from None
    return graph


def _check_spelling(name: str, spellings: dict[str, str]) -> None:
    first = spellings.setdefault(name.casefold().rstrip("."), name)
    if first != name:
        message = f"{quote(name)} and {quote(first)} may be one node or two"
        raise InputError(message, mend="spell them alike, or give them different names")


def _by_headings(rows: list[Fields]) -> list[Fields]:
    """The ends and the weight of each edge, where a line such as `from,to,cost` names columns."""
    for number, (fields, line) in enumerate(rows[:5], 1):
        names = [field.lower() for field in fields]
        ends = next((pair for pair in _ENDS if set(pair) <= set(names)), None)
        if ends is None:
            if _heads_one_end(names) and all(len(row) < 3 for row, _ in rows[number:]):
                mend = "write both nodes of each edge, under `from,to,weight`"
                raise InputError("these headings name only one end of an edge", line.place(), mend)
            continue
        if number == len(rows):
            raise InputError("there are no edges below these headings", line.place(), _EDGE)
        others = [name for name in names if name and name not in ends]
        weights = [name for name in others if name in _WEIGHTS] or others
        if len(weights) > 1:
            raise InputError("which column holds the weights?", line.place(), "head it `weight`")
        columns = [names.index(name) for name in (*ends, *weights)]
        return [
            (row if len(row) > len(names) else [row[i] for i in columns if i < len(row)], where)
            for row, where in rows[number:]
        ]
    return rows


def _heads_one_end(names: list[str]) -> bool:
    """Whether these are headings such as `to,weight`."""
    has_end = any(end in names for pair in _ENDS for end in pair)
    return len(names) == 2 and has_end and any(name in _WEIGHTS for name in names)


def _is_heading(fields: list[str], rest: Sequence[Fields]) -> bool:
    """Whether a first line is a title or the names of columns: it names no node, and is no edge."""
    if any(field in other[:2] for other, _ in rest for field in fields[:2]):
        return False
    if not fields or not any(map(str.isalpha, fields[0])):
        return False
    below = [other for other, _ in rest[5:] or rest[-1:]]
    if len(fields) > 3 or (len(fields) == 3 and not any(map(str.isdigit, fields[2]))):
        return all(len(other) <= 3 for other in below)
    numbered = all(field.isdecimal() for other in below for field in other[:2])
    weighted = len(fields) == 2 and all(len(other) == 3 for other in below)
    return numbered or weighted or (len(fields) == 1 and " " in fields[0])


def _refuse_matrix(rows: Sequence[Fields]) -> None:
    table = [fields for fields, _ in rows]
    square = len(table) > 2 and all(len(fields) == len(table) for fields in table)
    if square and all(table[i][i] == "0" for i in range(len(table))):
        raise InputError("this looks like a matrix, not a list of edges", rows[0][1].place(), _EDGE)


def _counted_nodes(rows: Sequence[Fields]) -> range | None:
    """The nodes, if the first line holds the numbers of nodes and of edges."""
    (first, line), rest = rows[0], [fields for fields, _ in rows[1:]]
    if len(first) != 2 or first[1] != str(len(rest)) or not rest:
        return None
    names = {first[0], *(field for fields in rest for field in fields[:2])}
    if not all(name.isdecimal() and len(name) < 7 for name in names):
        return None
    ends = {int(field) for fields in rest for field in fields[:2]}
    nodes = range(int(first[0])) if 0 in ends else range(1, int(first[0]) + 1)
    if not all(end in nodes for end in ends):
        return None
    if len(rest[0]) == 2 and int(first[0]) in nodes and len(rest) in nodes:
        raise InputError(
            "this can be read in two ways: as an edge, or as the numbers of nodes and edges",
            line.place(),
            "remove the line if it is no edge, or else swap its two nodes or move it down",
        )
    return nodes
