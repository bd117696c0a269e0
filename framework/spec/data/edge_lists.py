"""A list of edges: two nodes on each line, and a weight on all of them or none."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from ...model.errors import InputError
from ...model.values import Graph
from .arcs import Arcs, located
from .lines import MOST_TITLES, Row, two_ways
from .numerals import Numerals

FORMATS = (
    "write one edge on each line: two nodes, and then its weight if it has one;\n"
    "or give a matrix, towns under `name,x,y`, a DIMACS file or a TSPLIB file"
)
_ENDS = (("source", "target"), ("from", "to"), ("node1", "node2"), ("src", "dst"))
_WEIGHT = r"(?i)(weight|cost|dist|distance|length|km|miles|minutes|time|price)\b.*"
_SERIAL = r"(?i)(.*[ _])?(id|no\.?|nr\.?|#|number|index|key)?"
_HEAD_IT = "if it is no edge, remove it; or else put the headings `from,to` above it"


def read(rows: list[Row], arcs: Arcs) -> Graph:
    rows = _below_headings(rows) or _unheaded(_below_counts(rows))
    weighted = any(len(cells) == 3 for cells, _ in rows)
    weights = {line: cells[2].partition(" #")[0] for cells, line in rows if len(cells) == 3}
    numerals = Numerals(weights.values(), next(iter(weights), None))
    joined = {name for cells, _ in rows if len(cells) > 1 for name in cells[:2]}
    if not joined:
        raise InputError("no line here has an edge", rows[0].line.place(), FORMATS)
    for cells, line in rows:
        with located(line):
            if len(cells) > 3:
                raise InputError(f"this line has {len(cells)} parts", mend=FORMATS)
            last = cells[-1] if f'"{cells[-1]}"' not in line.text else ""
            if len(cells) == 1 and last not in joined and re.search(r"[\s,;:=>-]", last):
                mend = "part every line in the same way; put a lone name in double quotes"
                raise two_ways("a node with no edges", "a line of another kind", line, mend)
            if len(cells) < 3 and (re.search(r"^#| #( |$)", last) or _remarked(last, joined)):
                raise two_ways("a name", "a remark after `#`", line, "put a name in double quotes")
            ends = [arcs.named(name, line) for name in cells[:2]]
            if len(cells) == 2 and weighted:
                raise InputError("this edge has no weight, and others have", mend=FORMATS)
            if len(cells) > 1:
                weight = numerals.read(weights[line], "a weight") if weighted else 1
                arcs.join(ends[0], ends[1], weight, line.place)
    return arcs.graph()


def _remarked(name: str, names: set[str]) -> bool:
    return " #" in name and name.partition(" #")[0].strip() in names


def heads_ends(cells: Sequence[str]) -> tuple[int, int] | None:
    names = [re.sub("[ _]", "", cell.lower()) for cell in cells]
    pairs = ((names.index(a), names.index(b)) for a, b in _ENDS if a in names and b in names)
    return next(pairs, None)


def _below_headings(rows: list[Row]) -> list[Row] | None:
    """The ends and the weight of each edge, where a line such as `from,to,cost` names columns."""
    for at, (names, line) in enumerate(rows[:MOST_TITLES], 1):
        ends, body = heads_ends(names), rows[at:]
        weights = [i for i, name in enumerate(names) if re.fullmatch(_WEIGHT, name)]
        weights = [i for i in weights if names[i].lower() == "weight"] or weights
        if not ends and weights and len(names) == 3 and any(len(c) == 3 for c, _ in body):
            ends = (0, 1) if weights == [2] else None
        if not ends:
            if weights and len(names) == 2 and any(heads_ends([*names, e]) for e in sum(_ENDS, ())):
                if all(len(cells) < 3 for cells, _ in body):
                    raise InputError("these headings name only one end", line.place(), FORMATS)
            continue
        if not body:
            raise InputError("there are no edges below these headings", line.place(), FORMATS)
        for above in rows[: at - 1]:
            if len(above.cells) > 1 and any(above.cells[0] in cells for cells, _ in body):
                raise two_ways("a title", "an edge", above.line, "put the headings above all edges")
        others = (i for i in range(len(names)) if i not in ends)
        numeric = [
            i
            for i in others
            if not re.fullmatch(_SERIAL, names[i])
            and any(re.match(r"-?\d", "".join(cells[i : i + 1])) for cells, _ in body)
        ]
        if len(weights or numeric) > 1 or (numeric and not weights and numeric[0] < max(ends)):
            raise InputError("which column holds the weights?", line.place(), "head it `weight`")
        return [_picked(row, [*ends, *(weights or numeric)], len(names)) for row in body]
    return None


def _picked(row: Row, columns: list[int], width: int) -> Row:
    if len(row.cells) > width:
        message = f"this line has {len(row.cells)} parts, and the headings {width}"
        raise InputError(message, row.line.place(), "put a name with a comma in double quotes")
    cells = ["".join(row.cells[i : i + 1]) for i in columns]
    if not any(cells[2:]):  # one name alone is a node
        cells = list(filter(None, cells)) or [""]
    return Row(cells, row.line)


def _below_counts(rows: list[Row]) -> list[Row]:
    """A first line may hold the numbers of nodes and of edges. The nodes then count from 0 or 1."""
    (top, line), ends = rows[0], {name for cells, _ in rows[1:] for name in cells[:2]}
    if list(top[1:]) != [str(len(rows) - 1)] or not re.fullmatch("[0-9]{1,6}", top[0]):
        return rows
    nodes = [str(node + ("0" not in ends)) for node in range(int(top[0]))]
    if not ends or not ends <= set(nodes):
        return rows
    if len(rows[1].cells) < 3:
        raise two_ways("the numbers of nodes and edges", "an edge", line, _HEAD_IT)
    return [*rows[1:], *(Row([node], line) for node in nodes if node not in ends)]


def _unheaded(rows: list[Row]) -> list[Row]:
    """Without the lines on top that name no node and cannot be data."""
    uses = Counter(name for cells, _ in rows for name in set(cells[:2]))
    weighted = any(len(cells) == 3 and re.match(r"-?\d", cells[2]) for cells, _ in rows)
    edges = [cells for cells, _ in rows if len(cells) == 2 + weighted]
    numbered = edges and all(name.isdecimal() for cells in edges for name in cells[:2])
    while edges and len(rows) > 1 and all(uses[name] == 1 for name in rows[0].cells[:2]):
        cells, line = rows[0]
        worded = any(map(str.isalpha, "".join(cells[:2])))
        if len(cells) == 1:  # a node with no edges goes below them, if they have weights
            is_data = not (numbered and worded) and (not weighted or len(rows[-1].cells) == 1)
        else:
            is_data = len(cells) == 2 + weighted and not re.match(r"[^-\d]", "".join(cells[2:]))
        if is_data and worded and edges != [cells]:
            raise two_ways("a title or headings", "data", line, _HEAD_IT)
        if is_data or not (worded or len(cells) == 1) or len(rows[-1].cells) > 3:
            break
        if len(cells) == 3 and any(re.fullmatch(_SERIAL, name) for name in cells):
            raise InputError("which columns hold the ends?", line.place(), "head them `from,to`")
        rows = rows[1:]
    _refuse_lookalikes([row for row in rows if len(row.cells) > 1] or rows, uses)
    return rows


def _refuse_lookalikes(rows: list[Row], uses: Counter[str]) -> None:
    (top, line), table = rows[0], [cells for cells, _ in rows]
    if len(rows) < 3 or any(len(cells) != len(top) for cells in table) or len(top) not in (2, 3):
        return
    if len(rows) == len(top) and all(cells[i] == "0" for i, cells in enumerate(table)):
        raise two_ways("a matrix", "a list of edges", line, "name the columns in a line above it")
    firsts, seconds = {cells[0] for cells in table}, {cells[1] for cells in table}
    if all(re.fullmatch(r"-?\d[\d.,]*", name) for name in seconds):
        is_chain = len(seconds) == len(rows) and len(seconds - firsts) < 2
        is_listed = len(top) == 3 and len(firsts) == len(rows) and not is_chain
        if is_listed or (len(top) == 2 and 2 * len(uses) > 3 * len(rows)):
            mend = "head the columns `name,x,y`, or else `from,to,weight`"
            raise two_ways("towns with coordinates", "a list of edges", line, mend)
