from itertools import permutations, product

import pytest
from support.cli import clew, records
from support.small_puzzles import Loops

from framework import InputError, load, loads

SLOW = pytest.mark.slow


@pytest.mark.parametrize(
    ("name", "parameters", "classes"),
    [
        ("queens", {}, 12),
        ("queens", {"n": 9}, 46),  # OEIS A002562
        ("queens", {"n": 3}, 0),
        ("rooks", {"n": 5}, 23),
        ("twelve-knights", {}, 1),
        ("magic-square", {"n": 3}, 1),
        ("domination", {"n": 4}, 3),  # OEIS A002563
        ("knights-tour", {"n": 3, "width": 10, "closed": True}, 6),
        pytest.param("five-queens", {}, 638, marks=SLOW),
        pytest.param("magic-square", {}, 880, marks=SLOW),
    ],
)
def test_published_counts(name, parameters, classes):
    result = load(name, **parameters).up_to_symmetry()
    assert (result.count, result.complete) == (classes, True)


def test_a_placed_piece_leaves_only_the_flip_that_keeps_it():
    (record,) = records("count", "queens", "-p", "placed=a1", "--up-to-symmetry")
    assert (record["count"], record["solutions"]) == (2, [])
    assert record["symmetries"] == ["a flip about the rising diagonal"]
    (record,) = records("count", "queens", "-p", "placed=a2", "--up-to-symmetry")
    assert (record["count"], record["symmetries"]) == (8, [])


@pytest.mark.parametrize("clues", [{}, {(2, 2): 2}, {(1, 1): 3}, {(1, 2): 1, (3, 2): 1}])
def test_loops_against_brute_force(clues):
    def images(size):
        for swap, down, across in ((a, b, c) for a in (0, 1) for b in (0, 1) for c in (0, 1)):

            def move(place, swap=swap, down=down, across=across):
                r, c = place[::-1] if swap else place
                return size + 1 - r if down else r, size + 1 - c if across else c

            yield move

    pairs = zip(images(3), images(4), strict=True)
    moves = [move for cell, move in pairs if {cell(c): n for c, n in clues.items()} == clues]
    classes = {
        frozenset(frozenset(frozenset(map(move, edge)) for edge in loop) for move in moves)
        for loop in Loops.solutions(clues)
    }
    grid = [[clues.get((r, c)) for c in (1, 2, 3)] for r in (1, 2, 3)]
    assert load("slitherlink", clues=grid).up_to_symmetry().count == len(classes)


def test_a_route_and_its_reverse_are_one_only_if_a_turn_maps_one_to_the_other():
    """On 2 x 2, the eight directed routes through all cells are one class."""
    spec = "board: {rows: 2, columns: 2}\nvariables: {route: {path: {visits: all}}}"
    assert (loads(spec).count().count, loads(spec).up_to_symmetry().count) == (8, 1)


def test_solutions_that_differ_in_what_is_not_drawn_stay_apart():
    spec = """
board: {rows: 1, columns: 2}
variables: {at: {domain: cells}, hidden: {domain: 1..3}}
show: {king: {at: at, piece: king}}
"""
    assert loads(spec).up_to_symmetry().count == 3


def test_solve_prints_one_of_each_class():
    text = clew("solve", "queens", "-p", "n=5", "--all", "--up-to-symmetry").stdout
    assert text.count("a b c d e") == 2
    assert "2 solutions up to symmetry" in text


def test_a_limit_or_a_stop_is_not_a_total():
    limited = load("queens").up_to_symmetry(5)
    assert (limited.count, limited.complete) == (5, False)
    stopped = load("queens").up_to_symmetry(node_limit=100)
    assert stopped.stopped and not stopped.complete and 0 < stopped.count <= 12


def test_it_needs_a_board():
    with pytest.raises(InputError, match="has none"):
        load("zebra").up_to_symmetry()


CELLS = list(product((1, 2, 3), repeat=2))
STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def moves(size=3):
    """The eight maps of a square, as powers of a quarter turn with and without a mirror."""
    for quarters, mirror in product(range(4), (False, True)):

        def move(place, quarters=quarters, mirror=mirror):
            r, c = place[::-1] if mirror else place
            for _ in range(quarters):
                r, c = c, size + 1 - r
            return r, c

        yield move


def classes(solutions, image, size=3):
    solutions = set(solutions)
    group = [m for m in moves(size) if {image(s, m) for s in solutions} == solutions]
    return len({frozenset(image(s, m) for m in group) for s in solutions})


def each(places, move):
    return tuple(map(move, places))


def as_set(places, move):
    return frozenset(map(move, places))


def as_sets(groups, move):
    return frozenset(as_set(group, move) for group in groups)


def filled(pairs, move):
    return frozenset((move(cell), value) for cell, value in pairs)


def subsets(members, size):
    return {frozenset(some) for some in permutations(members, size)}


def graeco_latin_squares():
    def is_latin(rows):
        return all(len(set(column)) == 3 for column in zip(*rows, strict=True))

    squares = [sum(s, ()) for s in product(permutations(range(3)), repeat=3) if is_latin(s)]
    pairs = (list(zip(a, b, strict=True)) for a, b in product(squares, repeat=2))
    return [frozenset(zip(CELLS, p, strict=True)) for p in pairs if len(set(p)) == 9]


def routes(length):
    return [
        route
        for route in permutations(CELLS, length)
        if all(frozenset(route[at : at + 2]) in DOMINOES for at in range(length - 1))
    ]


def links(points):
    return {
        frozenset((a, b)) for a in points for b in points if abs(complex(*a) - complex(*b)) == 1
    }


DOMINOES, SIDES = links(CELLS), links(list(product(range(1, 5), repeat=2)))
LINES = [frozenset(cell for cell in CELLS if cell[k] == i) for k in (0, 1) for i in (1, 2, 3)]
ROOKS = [frozenset(enumerate(columns, 1)) for columns in permutations((1, 2, 3))]
ARROWS = [((r, c), (r + down, c + across)) for r, c in CELLS for down, across in STEPS]
GRAECO = """
variables: {a: {over: cells, domain: 1..3}, b: {over: cells, domain: 1..3}}
constraints:
  latin:
    for: l in rows + columns
    require: all_different(a[l]) and all_different(b[l])
  orthogonal: all_different(3 * a[c] + b[c] for c in cells)
"""
TWO = "variables: {k: {domain: cells}, q: {domain: cells}}\nconstraints: [k != q]\n"
NUMBERED = "variables: {r: {domain: 1..3}, c: {domain: 1..3}, k: {domain: cells}}\n"
ROOK = "variables: {rook: {over: 1..3, domain: 1..3}}\nconstraints: [all_different(rook)]\n"


def two_of(members):
    return f'variables: {{x: {{over: "{members}", domain: bool}}}}\nconstraints: [count(x) == 2]'


KINDS = {
    "two arrays": (GRAECO, graeco_latin_squares(), filled),
    "one of them shown": (
        GRAECO + "show: {a: {for: c in cells, at: c, text: 'a[c]'}}",
        graeco_latin_squares(),
        filled,
    ),
    "two cells": (TWO, permutations(CELLS, 2), each),
    "shown alike": (TWO + "show: {s: {at: '[k, q]', piece: dot}}", permutations(CELLS, 2), each),
    "a lopsided show": (TWO + "show: {s: {at: r1c2, text: k}}", permutations(CELLS, 2), each),
    "over lines": (two_of("rows + columns"), subsets(LINES, 2), as_sets),
    "over rows": (two_of("rows"), subsets(LINES[:3], 2), as_sets),
    "over corners": (two_of("corners"), subsets(set().union(*SIDES), 2), as_set, 4),
    "over sides": (
        two_of("distinct(s for c in cells for s in sides(c))"),
        subsets(SIDES, 2),
        as_sets,
        4,
    ),
    "over pairs": (
        two_of("c in cells, d in neighbours(c) if c < d"),
        subsets(DOMINOES, 2),
        as_sets,
    ),
    "over ordered pairs": (
        two_of("c in cells, d in neighbours(c)"),
        subsets(routes(2), 2),
        lambda arcs, move: frozenset(each(arc, move) for arc in arcs),
    ),
    "over cells and directions": (
        two_of("c in cells, d in [north, east, south, west]"),
        subsets(ARROWS, 2),
        lambda arcs, move: frozenset(each(arc, move) for arc in arcs),
    ),
    "a direction": (
        "variables: {at: {domain: cells}, way: {domain: [north, east, south, west]}}",
        ARROWS,
        each,
    ),
    "a shape": ("variables: {d: {domain: 'placements([r1c1, r1c2])'}}", DOMINOES, as_set),
    "a list in order": (
        "variables: {d: {domain: '([c, n] for c in cells for n in neighbours(c))'}}",
        routes(2),
        each,
    ),
    "a cell of each row": (
        "variables: {x: {over: r in rows, domain: r}}\n"
        "constraints: [all_different(c.column for c in x)]",
        ROOKS,
        as_set,
    ),
    "a cell of each numbered column": (
        "variables: {x: {over: i in 1..3, domain: 'columns[i]'}}\n"
        "constraints: [all_different(c.row for c in x)]",
        ROOKS,
        as_set,
    ),
    "numbered pieces": ("variables: {x: {over: 1..2, domain: cells}}", product(CELLS, CELLS), each),
    "a path and a cell": (
        "variables: {p: {path: {moves: [north, east, south, west]}}, k: {domain: cells}}\n"
        "constraints: [length(p) == 2]",
        [(*route, cell) for route in routes(3) for cell in CELLS],
        each,
    ),
    "a path with ends": (
        "variables: {p: {path: {from: r1c1, to: r3c3}}}\nconstraints: [length(p) < 8]",
        [r for n in (5, 7) for r in routes(n) if (r[0], r[-1]) == ((1, 1), (3, 3))],
        each,
    ),
    "a row and a column": (
        NUMBERED + "show: {s: {at: 'cell(r, c)', piece: dot}}",
        product(CELLS, CELLS),
        each,
    ),
    "rooks": (
        ROOK + "show: {s: {for: i in 1..3, at: 'rows[i][rook[i]]', piece: dot}}",
        ROOKS,
        as_set,
    ),
    "digits that a rule reaches by numbers": (
        "variables: {x: {over: cells, domain: 0..1}}\n"
        "constraints: ['sum(x[cell(r, c)] for r in 1..3 for c in 1..3) == 2']",
        subsets(CELLS, 2),
        as_set,
    ),
    "slants": (
        "variables: {x: {over: '[r2c2]', domain: bool}, k: {domain: cells}}\n"
        "show: {s: {line: '[r1c1, r3c3] if x[r2c2] else [r1c3, r3c1]'}}",
        product([frozenset({(1, 1), (3, 3)}), frozenset({(1, 3), (3, 1)})], CELLS),
        lambda solution, move: (as_set(solution[0], move), move(solution[1])),
    ),
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_variable_against_brute_force(kind):
    spec, solutions, *action = KINDS[kind]
    puzzle, solutions = loads("board: {rows: 3, columns: 3}\n" + spec), list(solutions)
    assert puzzle.count().count == len(solutions)
    assert puzzle.up_to_symmetry().count == classes(solutions, *action)


def test_the_brute_force_gives_the_known_counts():
    assert classes(graeco_latin_squares(), filled) == 9
    assert classes(permutations(CELLS, 2), each) == 12
    assert classes(ROOKS, as_set) == 2  # OEIS A000903


@pytest.mark.parametrize(
    ("spec", "name"),
    [
        (ROOK, "rook"),
        (ROOK + "show: {s: {for: i in 1..2, at: 'cell(rook[i], i)', piece: dot}}", "rook"),
        (NUMBERED + "constraints: ['cell(r, c) != k']", "c"),
        (NUMBERED + "constraints: [r != k.row]", "r"),
        (NUMBERED + "constraints: ['k in rows[r]']", "r"),
        (
            "variables: {way: {domain: [[0, 1], [1, 0]]}, k: {domain: cells}}\n"
            "constraints: [k + way != none]",
            "way",
        ),
        (NUMBERED + "define: {'f(i)': 'cell(i + 0, 1)'}\nconstraints: [f(r) != k]", "r"),
        (NUMBERED + "show: {s: {at: 'cell(min(r, 2), c)', piece: dot}}", "r"),
        (
            "variables: {x: {over: rows, domain: 1..3}}\n"
            "constraints: ['all_different(line[x[line]] for line in rows)']",
            "x",
        ),
        (
            "variables: {x: {over: 1..3, domain: bool}, k: {domain: cells}}\n"
            "constraints: ['x[k.row]']",
            "x",
        ),
    ],
)
def test_numbers_that_may_be_rows_or_columns_are_not_guessed(spec, name):
    with pytest.raises(InputError, match=f"no telling what a turn .* `{name}`") as refusal:
        loads("board: {rows: 3, columns: 3}\n" + spec).up_to_symmetry()
    assert refusal.value.place.line == 2
