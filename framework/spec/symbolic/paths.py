"""What expressions ask of a path: terms before it is solved, and plain values after."""

from __future__ import annotations

from ...model import build, paths
from ...model.errors import InputError
from ...model.expressions import Term
from ...model.paths import Adjacency, Path, PathTerm
from ...model.values import Cell, Cells, Corner, Value
from .geometry import offcut
from .kinds import Choice, Labels, NoValue, SolvedPath, by_identity, describe


class NodeNames(tuple[Value, ...]):
    """The names of a graph's nodes, which finds a node's number at once."""

    def __init__(self, names: object) -> None:
        self.numbers = {name: node for node, name in enumerate(self)}


def node_of(graph: Adjacency, place: Value) -> int | None:
    labels, node = graph.labels, None
    if isinstance(labels, Cells):
        node = labels.board.position(place) if place in labels else None
    elif isinstance(labels, NodeNames) and not isinstance(place, dict):
        node = labels.numbers.get(place)
    return node if node is not None and graph.present[node] else None


def _path(value: Value, needs_start: str = "") -> Path:
    path = value.path if type(value) is SolvedPath else value
    if type(path) is not Path:
        raise InputError(f"a path is wanted here, not {describe(value)}")
    if needs_start and not path.has_start:
        message = f"a closed path without `from` has no start, so `{needs_start}` has no meaning"
        raise InputError(message, mend="give the path a `from`")
    return path


def _node(path: Path, place: Value) -> int | None:
    """None for a place that the path may not go through; an error for one of another kind."""
    labels = path.graph.labels
    if isinstance(labels, Cells) and place is not None and type(place) is not labels.kind:
        kind = labels.kind.__name__.lower()
        raise InputError(f"this path goes through {kind}s, and that is {describe(place)}")
    return node_of(path.graph, place)


def _measured(value: Value, term: PathTerm) -> Term:
    return value.measure(term) if type(value) is SolvedPath else term


def _labelled(value: Value, term: PathTerm, labels: Labels) -> Value:
    return (
        labels.options[value.measure(term)] if type(value) is SolvedPath else Choice(term, labels)
    )


def length(value: Value) -> Term:
    return _measured(value, paths.Length(_path(value)))


def end(value: Value, last: bool) -> Value:
    path = _path(value, "last" if last else "first")
    term = (paths.Last if last else paths.First)(path)
    return _labelled(value, term, Labels(path.graph.labels))


def visits(value: Value, place: Value) -> Term:
    path = _path(value)
    node = _node(path, place)
    return node is not None and (path.visits_all or _measured(value, paths.Visits(path, node)))


def step(value: Value, place: Value) -> Term:
    path = _path(value, "step")
    if place is None:
        raise NoValue("this is `none`, which has no step", mend="rule it out first, with `!= none`")
    node = _node(path, place)
    return 0 if node is None else _measured(value, paths.Step(path, node))


def after(value: Value, place: Value) -> Value:
    path = _path(value, "after")
    node = _node(path, place)
    if node is None:
        return None
    followers = [path.graph.labels[to] for to in path.graph.successors(node)]
    return _labelled(value, paths.After(path, node), Labels([*followers, None]))


def uses(value: Value, one: Value, other: Value) -> Term:
    path = _path(value)
    a, b = _node(path, one), _node(path, other)
    if a is None or b is None:
        return False
    if b not in path.graph.successors(a) and a not in path.graph.successors(b):
        return False
    return _measured(value, paths.Uses(path, min(a, b), max(a, b)))


def inside(value: Value, cell: Cell) -> Term:
    """By the parity of the loop's crossings on the way to the west. A cell on it is not inside."""
    path = _path(value)
    labels = path.graph.labels
    if not (path.closed and isinstance(labels, Cells) and _is_straight(path)):
        raise InputError("`inside` takes a closed path on the board that moves between neighbours")
    if type(cell) is not Cell:
        raise InputError(f"a cell is wanted here, not {describe(cell)}")
    kind, known = labels.kind, _parities(value)

    def parity(after: int, last: int) -> Term:
        """Of these columns. Its halves are shared with other cells, and few are nested."""
        if last == after + 1:
            return uses(value, kind(cell.row, last), kind(cell.row + 1, last))
        if (key := (cell.row, after, last)) not in known:
            middle = last - offcut(last - after)
            known[key] = build.negate(build.iff(parity(after, middle), parity(middle, last)))
        return known[key]

    crossed = build.truth(parity(0, cell.column))
    return crossed if kind is Corner else build.all_of([build.negate(visits(value, cell)), crossed])


@by_identity
def _parities(path: Value) -> dict[tuple[int, int, int], Term]:
    return {}


@by_identity
def _is_straight(path: Path) -> bool:
    graph = path.graph
    assert isinstance(graph.labels, Cells)
    width = graph.labels.board.columns
    moves = ((a, b) for a in graph.nodes() for b in graph.successors(a))
    return all(abs(a // width - b // width) + abs(a % width - b % width) == 1 for a, b in moves)
