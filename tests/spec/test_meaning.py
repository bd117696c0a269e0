"""What expressions mean once they hold variables."""

# ruff: noqa: E501

import pytest
from support.language import BOARD, every_way, refusal, solutions, spec_of, where

from framework import loads

SMALL, BOOL = range(-2, 3), [False, True]
ROW = "board: {rows: 1, columns: 3}\n"

TRAPS = [
    ("a // b == c", {"a": "-2..2", "b": "-2..2", "c": "-2..2"}, 20),
    ("a // 3 == -3 and a % 3 == 2", {"a": "-7..-7"}, 1),
    ("p implies [5, 7, 9][i] == 7", {"i": "1..5", "p": "bool"}, 6),
    ("m[1, j] >= 0", {"j": "[4]", "m": "0..0\n    over: r in 1..3, c in 1..3"}, 0),
    ("all_different([x, y, x])", {"x": "1..3", "y": "1..3"}, 0),
    ("a + b + c == a", {"a": "0..1", "b": "0..1", "c": "0..1"}, 2),
    ("a + b == 0", {"a": "-1..1", "b": "-1..1"}, 3),
    ("a + b == c", {"a": "1..2", "b": "1..2", "c": "3..3"}, 2),
    ("a * 2 == b", {"a": "1..4", "b": "1..4"}, 2),
    ("p implies 2*x + 3*y + 5*z == 12", {"p": "bool", "x": "0..2", "y": "0..2", "z": "0..2"}, 29),
    ("x or true", {"x": "bool"}, 2),
    ("true", {"x": "1..0"}, 0),
    ("true", {"x": "[]"}, 0),
]


@every_way
@pytest.mark.parametrize(("rule", "domains", "count"), TRAPS, ids=[trap[0] for trap in TRAPS])
def test_models_that_other_solvers_got_wrong(rule, domains, count, way):
    result = loads(spec_of(rule, **domains)).count(**way)
    assert (result.count, result.complete) == (count, True)


@every_way
def test_no_variables_and_no_rules_have_one_solution(way):
    assert loads("title: nothing").count(**way).count == 1


@every_way
def test_numbers_too_large_are_refused_and_never_called_unsolvable(way):
    assert "limit" in refusal(spec_of("10**6 * x + y == 1", x="0..10**14", y="0..10**14"))
    if way in ({"propagation": "full"}, {"solver": "auto"}):
        spec = spec_of("10**3 * x + y == 1", x="0..10**14", y="0..10**14")
        assert loads(spec).count(**way).count == 1


@pytest.mark.parametrize(
    ("rule", "test"),
    [
        ("a / b == 1", lambda a, b: b and a == b),
        ("a / b != 9", lambda a, b: b != 0),
        ("not a / b == 9", lambda a, b: True),
        ("a % b < 0", lambda a, b: b and a % b < 0),
        ("(a // b > 0) + 1 == 1", lambda a, b: not b or a // b <= 0),
        ("(a // b if b != 0 else 1) == 1", lambda a, b: not b or a // b == 1),
        ("a // 0 == 1 or b == 1", lambda a, b: b == 1),
        ("[7, 8][a] > b", lambda a, b: a > 0),
        ("[1, 2 // b][a] == 1", lambda a, b: b and a > 0 and [1, 2 // b][a - 1] == 1),
        ("len([a // b]) == 1", lambda a, b: b),
        ("count(v > 9 for v in [[1], [2, 3]][a]) == 0", lambda a, b: a > 0),
        ("all(not v > 9 for v in [[1], [b]][a])", lambda a, b: a > 0),
        ("any([[true][a], b == 1])", lambda a, b: 1 in (a, b)),
        ("sum(2 // v for v in [a, b] if v != 0) == 2", lambda a, b: sum(2 // v for v in (a, b) if v) == 2),
        ("all_different(v for v in [a, b, 1] if v > 0)", lambda a, b: 1 not in (a, b) and (a, b) != (2, 2)),
        ("first(v for v in [a, b] if v > 0) == none", lambda a, b: max(a, b) <= 0),
        ("max(v for v in [a, b] if v < 0) < 9", lambda a, b: min(a, b) < 0),
        ("sum(a..b) == 3", lambda a, b: sum(range(a, b + 1)) == 3),
        ("not all_different([a, b]) or increasing([a, b, 1])", lambda a, b: a == b or a < b < 1),
        ("allowed([a, b], [[1, 2], [0, 0]]) implies a == 1", lambda a, b: (a, b) != (0, 0)),
        ("[a, b] < [b, 0]", lambda a, b: [a, b] < [b, 0]),
    ],
)  # fmt: skip
def test_rules_on_two_numbers(rule, test):
    assert solutions(rule, a="-2..2", b="-2..2") == where(test, SMALL, SMALL)


def test_a_loop_over_a_list_without_a_value_breaks_its_rule():
    spec = ROW + "variables:\n  c: {domain: [r1c1, none]}\nconstraints:\n  r:\n"
    assert loads(spec + "    for: d in neighbours(c)\n    require: d != r1c3\n").count().count == 1


def test_an_objective_without_a_value_rules_the_assignment_out():
    result = loads("variables: {x: {domain: 0..4}}\nminimize: 6 / x - 9").solve(None)
    assert (result.best, [s["x"] for s in result.solutions]) == (-7.5, [4])


def test_count_and_all_concern_the_best_solutions():
    puzzle = loads("variables: {x: {domain: -2..2}}\nmaximize: abs(x)")
    assert puzzle.count().count == len(puzzle.solve(None).solutions) == 2


def test_if_on_variables_means_implies():
    spec = "variables: {p: {domain: bool}, x: {domain: 1..3}}\nconstraints:\n  r: {if: p, require: x = 1}"
    assert loads(spec).count().count == 4


def test_choices_among_words_cells_and_lists():
    assert solutions("w != red and w in [red, no]", w="[red, no, off]") == [("no",)]
    assert solutions("a == b", a="[red, 1]", b="[1, blue, red]") == [("red", "red"), (1, 1)]
    assert solutions("c + east == none", ROW, c="cells") == [([1, 3],)]
    assert solutions("r1c3 in s", ROW, s="placements([r1c1, r1c2])") == [([[1, 2], [1, 3]],)]
    assert solutions("x + 1 > 0", x="[none, 1]") == [(1,)]


def test_truth_values_and_numbers_keep_their_kinds():
    found = solutions("a != none and b != none", a="[1, none]", b="[true, none]")
    assert repr(found) == "[(1, True)]"


def test_a_map_is_indexed_by_a_variable_however_wide():
    assert solutions("cost[x] == 2", "parameters: {cost: {7: 1, 5000: 2}}\n", x="0..10**9") == [
        (5000,)
    ]


def test_loop_names_work_in_a_domain_and_a_row_is_a_list():
    spec = """
variables:
  shift:
    over: p in [Ann, Bob], d in 1..2
    domain: 0..d
constraints:
  - sum(shift[Ann]) == 3 and shift[Bob, 2] == 1 and sum(shift) == 4
"""
    assert [dict(s) for s in loads(spec).solutions()] == [{"shift": {"Ann": [1, 2], "Bob": [0, 1]}}]


@pytest.mark.parametrize(
    ("rule", "wanted"),
    [
        ("m[i][2] == 12", [1]),
        ("row[2] == 22", [2]),
        ("row[3] > 0", [1, 2, 3]),
        ("row[i] == 11 * i", [1, 2, 3]),
        ("first(row) == 22 and len(row) == 2", [2]),
        ("count(v > 0 for v in row) < 3", [2, 3]),
        ("(m[2] if i == 1 else [5, 6])[2] == 22", [1]),
        ("sum(m if i == 1 else m[1]) == 36", [2, 3, 4]),
    ],
)
def test_a_row_that_a_variable_picks_keeps_its_keys(rule, wanted):
    spec = spec_of(
        rule, "define:\n  row: m[i]\n", i="1..4", m="[10 * a + b]\n    over: a in 1..3, b in a..3"
    )
    assert sorted(s["i"] for s in loads(spec).solutions()) == wanted


def test_json_shapes():
    spec = """
board: {rows: 2, columns: 2}
variables:
  numbered: {over: 1..2, domain: [7]}
  placed: {over: [r1c2, r2c1], domain: [none]}
  named: {over: [a, b], domain: [true]}
  from_zero: {over: 0..1, domain: [r2c1]}
  linked:
    over: i, j in [[1, 2]]
    domain: [red]
  nested:
    over: w in [a], c in cells
    domain: [c.row]
  route:
    path: {from: r1c1, to: r1c2, through: "rows[1]"}
"""
    assert dict(loads(spec).solve().solution) == {
        "numbered": [7, 7],
        "placed": [[None, None], [None, None]],
        "named": {"a": True, "b": True},
        "from_zero": [{"index": 0, "value": [2, 1]}, {"index": 1, "value": [2, 1]}],
        "linked": [{"index": [1, 2], "value": "red"}],
        "nested": {"a": [[1, 1], [2, 2]]},
        "route": [[1, 1], [1, 2]],
    }


def test_given_fixes_what_a_map_fills_in():
    spec = "parameters: {known: {Ann: cat}}\nvariables:\n"
    spec += "  pet: {over: [Ann, Bob], domain: [cat, dog], given: known}"
    assert [s["pet"]["Ann"] for s in loads(spec).solutions()] == ["cat", "cat"]
    assert "not a value of pet[Bob]" in refusal(spec, known={"Bob": "eel"})
    assert "did you mean `Bob`" in refusal(spec, known={"Bobb": "cat"})


def paths(settings, rule="true", rows=2, columns=2, more=""):
    head = f"board: {{rows: {rows}, columns: {columns}}}\n{more}"
    return f"{head}variables:\n  p:\n    path: {{{settings}}}\nconstraints:\n  r: >\n    {rule}\n"


@every_way
@pytest.mark.parametrize(
    ("spec", "count"),
    [
        (paths("through: cells"), 4 + 8 + 8 + 8),
        (paths("visits: all"), 8),
        (paths("from: r1c1, to: r1c1"), 1),
        (paths("from: r1c1, to: [r1c2, r1c3]", rows=1, columns=3), 2),
        (paths("closed: true"), 1),
        (paths("closed: true, from: r1c1"), 2),
        (paths("closed: true", rows=1), 0),
        (paths("closed: true, moves: [east, south, northwest]"), 2),
        (paths("closed: true, through: corners", rows=1), 3),
        (paths("from: r1c1, moves: [[0, 2]]", rows=1, columns=5), 3),
        (paths("from: r1c1, moves: rook, visits: all", rows=1, columns=3), 2),
        (paths("closed: true", "length(p) == 4 and uses(p, r1c2, r1c1) and uses(p, r1c1, r1c2)"), 1),
        (paths("from: r1c1", "step(p, r1c1) == 1 and step(p, r2c2) == 0"), 3),
        (paths("from: r1c1", "after(p, r1c1) == r2c1 and last(p) == r2c2 and r1c2 not in p"), 1),
        (paths("through: g, from: A", more="parameters:\n  g: {type: graph, default: {A: [B, C]}}\n"), 3),
    ],
)  # fmt: skip
def test_paths(spec, count, way):
    assert loads(spec).count(**way).count == count


def test_moves_are_tried_in_the_order_written():
    for moves, second in [("east, south", [1, 2]), ("south, east", [2, 1])]:
        spec = paths(f"from: r1c1, to: r2c2, moves: [{moves}]")
        assert loads(spec).solve().solution["p"][1] == second


@pytest.mark.parametrize(("start", "count"), [("", 16), (", from: a1", 32)])
def test_closed_knights_tours_of_3_by_10(start, count):
    spec = paths("moves: knight, visits: all, closed: true" + start, rows=3, columns=10)
    assert loads(spec).count().count == count


@pytest.mark.parametrize("term", ["first(p)", "last(p)", "step(p, r1c1)", "after(p, r1c1)"])
def test_a_loop_without_from_has_no_start(term):
    assert "has no start" in refusal(paths("closed: true", f"{term} != none"))


def test_what_follows_a_cell_with_no_moves_is_none():
    spec = ROW + "variables:\n  p: {path: {through: [r1c1, r1c3], from: r1c3}}\n"
    spec += "  c: {domain: [r1c2, r1c3]}\nconstraints:\n  - not uses(p, after(p, c), r1c3)"
    assert loads(spec).count().count == 2


def test_loop_names_work_in_a_path():
    spec = BOARD + "variables:\n  p:\n    over: c in [r1c1, r3c3]\n    path: {from: c, to: c}\n"
    assert loads(spec).solve().solution["p"][2][2] == [[3, 3]]
