"""The language's meaning, written naively. It imports nothing from the framework.

It evaluates a tree under one whole assignment at a time. A tree is a tuple that starts with its
kind; `text` writes it as an author would, with no more brackets than precedence asks for.
"""

import operator
from fractions import Fraction
from itertools import combinations, groupby, pairwise, permutations, product
from math import prod
from typing import NamedTuple


class Undefined(Exception):
    pass


class Square(NamedTuple):
    row: int
    column: int


class Route(NamedTuple):
    places: list
    closed: bool
    on_corners: bool = False


class Clue(NamedTuple):
    """The parts of a mark such as `2e` or `1/3`."""

    size: int | None = None
    way: str | None = None
    lengths: list | None = None


class Table(dict):
    """An array of variables: written bare, it is the list of its values."""


class Cut(dict):
    """A partition: the region of each cell."""


WORDS = ["red", "no", "Old Gold"]  # in the order of every list of them
WAYS = {"north": (-1, 0), "west": (0, -1), "east": (0, 1), "south": (1, 0)}
WAYS |= {"northwest": (-1, -1), "northeast": (-1, 1), "southwest": (1, -1), "southeast": (1, 1)}
ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
OPERATIONS |= {"//": operator.floordiv, "%": operator.mod, "**": operator.pow}
RULES = {"all", "any", "all_different", "increasing", "allowed", "runs", "connected", "uses"}
RULES |= {"rectangle", "same_shape", "runs_in_any_order", "runs_in_ring", "spaced"}
RULES |= {"no_overlap", "cumulative", "regular", "inside"}
PARTS = ("row", "column", *Clue._fields)
OF_CONDITIONS = {"all", "any", "count", "runs", "runs_in_any_order", "run_lengths", "ring_lengths"}
LEVELS = [["iff"], ["implies"], ["or"], ["and"], ["not"], ["compare"], [".."], ["+", "-"]]
LEVELS += [["*", "/", "//", "%"], ["minus"], ["**"]]
BINDING = {sign: level for level, signs in enumerate(LEVELS, 1) for sign in signs} | {"if": 0}


def literal(value):
    if isinstance(value, Square):
        return f"r{value.row}c{value.column}"
    if isinstance(value, Fraction):
        return str(float(value))  # constants are short decimals
    if isinstance(value, list):
        return "[" + ", ".join(map(literal, value)) + "]"
    return f'"{value}"' if isinstance(value, str) else str(value).lower()


def text(tree, least=0, names=str):
    """`names` renames the author's names."""

    def write(part, least=0):
        return text(part, least, names)

    kind, *parts = tree
    level = BINDING.get(kind, 99)
    if kind == "constant":
        written = literal(parts[0])
        level = BINDING["minus"] if written.startswith("-") else level
    elif kind == "name":
        written = names(parts[0])
    elif kind == "list":
        written = "[" + ", ".join(map(write, parts)) + "]"
    elif kind == "for":
        written = f"({write(parts[0])} for {loops_text(parts[1], ' for ', names)})"
    elif kind == "call":
        inside = ", ".join(map(write, parts[1:]))
        sole = len(parts) == 2 and parts[1][0] == "for"
        written = names(parts[0]) + (inside if sole else f"({inside})")
    elif kind == "index":
        written = f"{write(parts[0], 99)}[{', '.join(map(write, parts[1:]))}]"
    elif kind in PARTS:
        written = f"{write(parts[0], 99)}.{kind}"
    elif kind == "if":
        written = f"{write(parts[0], 1)} if {write(parts[1], 1)} else {write(parts[2])}"
    elif kind in ("not", "minus"):
        written = ("not " if kind == "not" else "-") + write(parts[0], level)
    elif kind == "compare":
        written = " ".join(p if isinstance(p, str) else write(p, level + 1) for p in parts)
    else:
        left = level + (kind in ("iff", "implies", "..", "**"))
        right = BINDING["minus"] if kind == "**" else level + 1
        written = f"{write(parts[0], left)} {kind} {write(parts[1], right)}"
    return f"({written})" if level < least else written


def loops_text(loops, between, names=str):
    return between.join(
        f"{', '.join(map(names, own))} in {text(source, 1, names)}"
        + (f" if {text(test, 1, names)}" if test else "")
        for own, source, test in loops
    )


def number(value):
    if not isinstance(value, int | Fraction):
        raise Undefined
    return value


def whole(value):
    if number(value) % 1:
        raise Undefined
    return int(value)


def square(value):
    if not isinstance(value, Square):
        raise Undefined
    return value


def listed(value):
    if isinstance(value, Table):
        return [x for v in value.values() for x in (listed(v) if isinstance(v, Table) else [v])]
    if not isinstance(value, list | dict):
        raise Undefined
    return list(value)


def plain(value):
    return [plain(v) for v in listed(value)] if isinstance(value, list | Table) else value


def rank(value):
    if value is None:
        raise Undefined
    if isinstance(value, str):
        return WORDS.index(value)
    return [rank(v) for v in value] if isinstance(value, list) else value


def arithmetic(sign, a, b):
    if (sign in ("/", "//", "%") and b == 0) or (sign == "**" and whole(b) < 0):
        raise Undefined
    result = OPERATIONS[sign](a, b)
    return result if result % 1 else int(result)


def entry(target, key):
    if isinstance(key, list | Table):
        return [entry(target, k) for k in listed(key)]
    if isinstance(target, dict) and key in target:
        return target[key]
    if isinstance(target, list) and 1 <= number(key) <= len(target):
        return target[whole(key) - 1]
    raise Undefined


def one_piece(nodes, links):
    reached = nodes[:1]
    for a in reached:
        reached += [b for b in nodes if b not in reached and ([a, b] in links or [b, a] in links)]
    return all(node in reached for node in nodes)


def touch(a, b):
    return abs(a.row - b.row) + abs(a.column - b.column) == 1


def cuts(cells, touch=touch):
    """Every way to cut cells, or any places, into connected regions."""
    if not cells:
        return [Cut()]
    links = [[a, b] for a in cells for b in cells if touch(a, b)]
    more = (some for size in range(len(cells)) for some in combinations(cells[1:], size))
    regions = [[cells[0], *some] for some in more if one_piece([cells[0], *some], links)]
    return [
        Cut(sorted((rest | dict.fromkeys(region, region)).items()))
        for region in regions
        for rest in cuts([c for c in cells if c not in region], touch)
    ]


def routes(places, moves, starts, ends, visits_all, closed):
    """Every path of a declaration. `moves(a, b)` says whether one may step from a to b."""
    growing, found = [[p] for p in places if starts is None or p in starts], []
    for route in growing:
        growing += [[*route, p] for p in places if p not in route and moves(route[-1], p)]
        if visits_all and len(route) < len(places):
            continue
        if (
            len(route) > 2 and moves(route[-1], route[0])
            if closed
            else route[-1] in (ends or places)
        ):
            found.append(route)
    if closed and starts is None:
        reversible = all(moves(b, a) for a in places for b in places if moves(a, b))
        found = [r for r in found if r[0] == min(r) and not (reversible and r[1] > r[-1])]
    return [Route(route, closed) for route in found]


class World:
    """A board, and what the author's names stand for."""

    def __init__(self, rows, columns, values, definitions):
        self.cells = [Square(r + 1, c + 1) for r in range(rows) for c in range(columns)]
        self.definitions = definitions
        self.values = {
            "cells": self.cells,
            "rows": [[c for c in self.cells if c.row == r + 1] for r in range(rows)],
            "columns": [[c for c in self.cells if c.column == k + 1] for k in range(columns)],
            **values,
        }

    def holds(self, tree, local):
        try:
            return self.value(tree, local) == 1
        except Undefined:
            return False

    def turns(self, loops, local):
        if not loops:
            yield local
            return
        names, source, test = loops[0]
        for item in listed(self.value(source, local)):
            parts = [item] if len(names) == 1 else listed(item)
            inner = local | dict(zip(names, parts, strict=True))
            if not test or self.holds(test, inner):
                yield from self.turns(loops[1:], inner)

    def value(self, tree, local):
        kind = tree[0]
        if kind == "constant":
            return tree[1]
        if kind == "name":
            if tree[1] in local:
                found = local[tree[1]]
                return found() if callable(found) else found
            if tree[1] in self.definitions:
                return self.value(self.definitions[tree[1]][1], {})
            return self.values.get(tree[1], tree[1])
        if kind == "if":
            return self.value(tree[1] if self.holds(tree[2], local) else tree[3], local)
        if kind == "not":
            return not self.holds(tree[1], local)
        if kind in ("and", "or", "implies", "iff"):
            a, b = self.holds(tree[1], local), self.holds(tree[2], local)
            return {"and": a and b, "or": a or b, "implies": b or not a, "iff": a == b}[kind]
        if kind == "compare":
            return all(self.compare(*tree[i : i + 3], local) for i in range(1, len(tree) - 1, 2))
        if kind == "for":
            return [self.value(tree[1], inner) for inner in self.turns(tree[2], local)]
        if kind == "call":
            return self.call(tree[1], tree[2:], local)
        parts = [self.value(part, local) for part in tree[1:]]
        if kind == "list":
            return parts
        if kind == "index":
            for key in parts[1:]:
                parts[0] = entry(parts[0], key)
            return parts[0]
        if kind in PARTS:
            if not hasattr(parts[0], kind):
                raise Undefined
            return getattr(parts[0], kind)
        if kind == "minus":
            return -number(parts[0])
        a, b = parts
        if kind == "..":
            return list(range(whole(a), whole(b) + 1))
        if isinstance(a, list | Table):
            a, b = listed(a), listed(b)
            return a + b if kind == "+" else [x for x in a if x not in b]
        if isinstance(a, Square):
            down, right = (step * (1 if kind == "+" else -1) for step in entry(WAYS, b))
            return self.do_cell(a.row + down, a.column + right)
        return arithmetic(kind, Fraction(number(a)), Fraction(number(b)))

    def compare(self, left, sign, right, local):
        try:
            a, b = plain(self.value(left, local)), plain(self.value(right, local))
            if sign in ORDERS:
                return ORDERS[sign](rank(a), rank(b))
            if sign in ("in", "not in"):
                return (a in (b.places if isinstance(b, Route) else listed(b))) == (sign == "in")
            return (a == b) == (sign != "!=")
        except Undefined:
            return False

    def call(self, name, args, local):
        if name in self.definitions:  # an argument stands where the definition uses it
            names, body = self.definitions[name]
            thunks = [lambda arg=arg: self.value(arg, local) for arg in args]
            return self.value(body, dict(zip(names, thunks, strict=True)))
        try:
            if name in OF_CONDITIONS and args[0][0] in ("list", "for"):
                kind, *parts = args[0]  # each member that is written out is a condition
                items = parts if kind == "list" else parts[:1]
                tests = [("not", ("not", item)) for item in items]
                args = ((kind, *tests, *parts[len(items) :]), *args[1:])
            return getattr(self, "do_" + name)(*[self.value(arg, local) for arg in args])
        except Undefined:
            if name in RULES:
                return False
            raise

    def do_abs(self, x):
        return abs(number(x))

    def do_sum(self, xs):
        return sum(map(number, listed(xs)))

    def do_product(self, xs):
        return prod(map(number, listed(xs)))

    def do_min(self, *xs):
        return entry(sorted(map(number, xs if xs[1:] else listed(xs[0]))), 1)

    def do_max(self, *xs):
        return entry(sorted(map(number, xs if xs[1:] else listed(xs[0])), reverse=True), 1)

    def do_count(self, xs):
        return listed(xs).count(True)

    def do_all(self, xs):
        return all(listed(xs))

    def do_any(self, xs):
        return any(listed(xs))

    def do_len(self, xs):
        return len(listed(xs))

    def do_first(self, xs):
        return [*(xs.places if isinstance(xs, Route) else listed(xs)), None][0]

    def do_last(self, xs):
        return [None, *(xs.places if isinstance(xs, Route) else listed(xs))][-1]

    def do_distinct(self, xs):
        return [x for i, x in enumerate(listed(xs)) if x not in listed(xs)[:i]]

    def do_reversed(self, xs):
        return listed(xs)[::-1]

    def do_pairs(self, xs):
        return list(map(list, combinations(listed(xs), 2)))

    def do_consecutive(self, xs):
        return list(map(list, pairwise(listed(xs))))

    def do_zip(self, xs, ys):
        return list(map(list, zip(listed(xs), listed(ys), strict=False)))

    def do_enumerate(self, xs):
        return list(map(list, enumerate(listed(xs), 1)))

    def do_split(self, word):
        if word is None:
            raise Undefined
        return [int(c) if c.isdigit() else c for c in str(word if word % 1 else int(word))]

    def do_all_different(self, xs):
        return all(a != b for a, b in combinations(plain(listed(xs)), 2))

    def do_increasing(self, xs):
        return all(rank(a) < rank(b) for a, b in pairwise(listed(xs)))

    def do_allowed(self, xs, rows):
        return listed(xs) in plain(rows)

    def do_runs(self, xs, lengths):
        return self.do_run_lengths(xs) == lengths

    def do_connected(self, nodes, links=None):
        if links is None:
            links = [[a, b] for a in self.cells for b in self.do_neighbours(a)]
        return one_piece(listed(nodes), plain(links))

    def do_cell(self, row, column):
        place = Square(whole(row), whole(column))
        return place if place in self.cells else None

    def do_neighbours(self, c):
        return [d for d in self.do_around(c) if d.row == c.row or d.column == c.column]

    def do_around(self, c):
        row, column = square(c)
        return [d for d in self.cells if max(abs(d.row - row), abs(d.column - column)) == 1]

    def do_ray(self, c, way, through=None, steps=None):
        down, right = entry(WAYS, way)
        ahead = self.do_cell(square(c).row + down, c.column + right)
        if ahead is None or (through is not None and ahead not in listed(through)):
            return []
        return [ahead, *self.do_ray(ahead, way, through)][:steps]

    def do_attacks(self, piece, c, through=None):
        """In no particular order."""
        rays = {way: self.do_ray(c, way, through) for way in WAYS}
        if piece == "knight":
            leaps = [d for d in self.cells if abs((d.row - c.row) * (d.column - c.column)) == 2]
            return [d for d in leaps if through is None or d in listed(through)]
        skipped = {"rook": False, "bishop": True}.get(piece)
        rays = [ray for way, ray in rays.items() if (0 in WAYS[way]) != skipped]
        return [d for ray in rays for d in (ray[:1] if piece == "king" else ray)]

    def do_windows(self, height, width, *held):
        shifts = list(product(range(height), range(width)))
        blocks = [[self.do_cell(c.row + r, c.column + k) for r, k in shifts] for c in self.cells]
        return [block for block in blocks if None not in block and set(held) <= set(block)]

    def do_boxes(self, height, width):
        blocks = self.do_windows(height, width)
        return [b for b in blocks if b[-1].row % height == 0 == b[-1].column % width]

    def do_find(self, grid, *wanted):
        return [c for c, mark in grid.items() if (mark in wanted if wanted else mark is not None)]

    def do_region(self, grid, c):
        if isinstance(grid, Cut):
            return entry(grid, c)
        return [] if entry(grid, c) is None else self.do_find(grid, entry(grid, c))

    def do_group(self, c, cells):
        cells = set(listed(cells)) - {None}
        found = {c} & cells
        for _ in cells:
            found |= {b for a in found for b in cells if touch(a, b)}
        return sorted(found)

    def do_rectangle(self, cells):
        cells = set(listed(cells)) - {None}
        spans = [range(min(part), max(part) + 1) for part in zip(*cells, strict=True)]
        return not cells or cells == set(product(*spans))

    def do_same_shape(self, a, b):
        a, b = (sorted(set(listed(cells)) - {None}) for cells in (a, b))
        turned = [
            [(s * p[t], u * p[1 - t]) for p in b] for s, u, t in product((1, -1), (1, -1), (0, 1))
        ]
        return len(a) == len(b) and any(
            len({(p[0] - q[0], p[1] - q[1]) for p, q in zip(a, sorted(image), strict=True)}) < 2
            for image in turned
        )

    def do_height(self, cells, axis=0):
        lines = [c[axis] for c in listed(cells) if c is not None]
        return max(lines) - min(lines) + 1 if lines else 0

    def do_width(self, cells):
        return self.do_height(cells, 1)

    def do_placements(self, shape):
        every = map(list, combinations(self.cells, len(shape)))
        return [cells for cells in every if self.do_same_shape(cells, shape)]

    def do_within(self, c, steps, through=None):
        found = [square(c)] * (whole(steps) >= 0)
        for _ in range(min(whole(steps), len(self.cells))):
            found += [d for d in through or self.cells if any(touch(d, e) for e in found)]
        return sorted(set(found))

    def do_sides(self, c):
        points = [Square(square(c).row + r, c.column + k) for r in (0, 1) for k in (0, 1)]
        return [[a, b] for a, b in combinations(points, 2) if touch(a, b)]

    def do_partners(self, pairs, x):
        return [b for a, b in pairs if a == x]

    def do_seen(self, c, through, steps=None):
        rays = [self.do_ray(c, way, through, steps) for way in WAYS if 0 in WAYS[way]]
        return [d for ray in rays for d in ray]

    def do_ring(self, c):
        ways = [
            "north",
            "northeast",
            "east",
            "southeast",
            "south",
            "southwest",
            "west",
            "northwest",
        ]
        return [self.do_cell(square(c).row + WAYS[w][0], c.column + WAYS[w][1]) for w in ways]

    def do_position(self, xs, x):
        return listed(xs).index(x) + 1 if x in listed(xs) else None

    def do_run_lengths(self, xs):
        return [len(list(run)) for filled, run in groupby(map(bool, listed(xs))) if filled]

    def do_runs_in_any_order(self, xs, lengths):
        found = self.do_run_lengths(xs)
        return len(found) == len(lengths) and any(
            all(n in (None, run) for n, run in zip(order, found, strict=True))
            for order in permutations(lengths)
        )

    def do_runs_in_ring(self, xs, lengths):
        xs = listed(xs)
        start = xs.index(False) if False in xs else 0
        return self.do_runs_in_any_order(xs[start:] + xs[:start], lengths)

    def do_spaced(self, xs, gap):
        xs = listed(xs)
        return not any(x and any(xs[at + 1 : at + 1 + gap]) for at, x in enumerate(xs))

    def do_ring_lengths(self, xs):
        xs, lengths = listed(xs), self.do_run_lengths(xs)
        joined = len(lengths) > 1 and xs[0] and xs[-1]
        return [*lengths[1:-1], lengths[-1] + lengths[0]] if joined else lengths

    def do_no_overlap(self, tasks):
        return self.do_cumulative([[*task, 1] for task in tasks], 1)

    def do_cumulative(self, tasks, capacity):
        if capacity is None or any(None in task or min(task[1:]) < 0 for task in tasks):
            return False
        peaks = (sum(h for s, n, h in tasks if s <= at < s + n) for at, _, _ in tasks)
        return max(peaks) <= capacity

    def do_regular(self, xs, moves, start, ends):
        states = [start]
        for x in listed(xs):
            states = [after for before, value, after in moves if before in states and value == x]
        return any(state in ends for state in states)

    def do_regions(self, grid):
        if isinstance(grid, Cut):
            return self.do_distinct(list(grid.values()))
        return [self.do_find(grid, m) for m in dict.fromkeys(grid.values()) if m is not None]

    def do_edges(self, graph):
        return [[a, b] for a in graph for b in graph[a] if a < b]

    def do_weight(self, graph, a, b):
        return entry(entry(graph, a), b)

    def do_length(self, route):
        return len(route.places) - (not route.closed)

    def do_step(self, route, c):
        return route.places.index(c) + 1 if square(c) in route.places else 0

    def do_after(self, route, c):
        return dict(pairwise(route.places + route.places[: route.closed])).get(c)

    def do_inside(self, route, c):
        """Whether the loop keeps a flood from outside off the cell, on a grid of half steps."""
        centre, shift = (2 * square(c).row, 2 * c.column), 1 if route.on_corners else 0
        dam = {(2 * p.row - shift, 2 * p.column - shift) for p in route.places}
        for a, b in pairwise(route.places + route.places[:1]):
            dam.add((a.row + b.row - shift, a.column + b.column - shift))
        dry = set(product(*(range(2 * n + 3) for n in self.cells[-1]))) - dam
        flood = [(0, 0)]
        for r, k in flood:
            near = dry & {(r - 1, k), (r + 1, k), (r, k - 1), (r, k + 1)}
            dry -= near
            flood += near
        return centre in dry

    def do_uses(self, route, a, b):
        return None not in (a, b) and (self.do_after(route, a) == b or self.do_after(route, b) == a)
