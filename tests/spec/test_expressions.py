"""Precedence, and what each built-in gives for constants."""

import pytest
from support.language import BOARD, refusal, spec_of, value

DATA = """
parameters:
  g:
    type: grid
    default: |
      a a 1
      . b 1
      . b 2
  roads: {type: graph, default: {A: {B: 5, C: 2}, B: {A: 5}, C: [], D: []}}
  age: {Ann: 3, Bob: 4}
board: g
"""


def table(text):
    return [tuple(side.strip() for side in line.split("=>")) for line in text.strip().splitlines()]


PRECEDENCE = table("""
    1 + 2 * 3 => 7
    7 - 2 - 1 => 4
    12 / 2 * 3 => 18
    7 // 2 % 2 => 1
    -2 ** 2 => -4
    2 ** 3 ** 2 => 512
    -7 // 2 => -4
    7 % -2 => -1
    2 * -3 => -6
    -[1, 2][2] => -2
    1 + 1..2 * 2 => 2..4
    2 in 1..3 => true
    1 < 2 < 2 => false
    3 > 2 >= 2 == 2 => true
    1 = 1 => true
    not 1 == 2 => true
    not false and false => false
    true or true and false => true
    true or false implies false => false
    false implies false iff false => false
    1 if false iff false else 2 => 1
    1 if false else 2 if false else 3 => 3
    1 if i > 1 else 0 for i in 1..2 => [0, 1]
    r2c3.row ** 2 => 4
    true + true => 2
    010 + 1 => 11
""")
LISTS = table("""
    [1, 2] + [2] => [1, 2, 2]
    [1, 2, 2, 3] - [2, 9] => [1, 3]
    [1, 2] < [1, 3] and [1] < [1, 0] and [2] > [1, 9] => true
    [1, 2] == 1..2 => true
    4 not in [1, 2] => true
    [5, 6, 7][[3, 1]] => [7, 5]
    i * j for i in 1..3 if i != 2 for j in 1..i if j < 3 => [1, 3, 6]
    [i for i in 1..2] => [1, 2]
    a + b for a, b in [[1, 2], [3, 4]] => [3, 7]
    [len([]), first([]), last([]), first(3..5), last(3..5)] => [0, none, none, 3, 5]
    distinct([3, 1, 3, 2, 1]) => [3, 1, 2]
    pairs([3, 1, 2]) => [[3, 1], [3, 2], [1, 2]]
    consecutive([3, 1, 2]) => [[3, 1], [1, 2]]
    zip([1, 2, 3], [4, 5]) => [[1, 4], [2, 5]]
    enumerate(["a", "b"]) => [[1, a], [2, b]]
    reversed(1..3) => [3, 2, 1]
    split("A1") == ["A", 1] => true
    split("12\\", "\\") => [12, none]
    [abs(-2), min(3, 1), max([3, 1]), sum([]), product([2, 3]), product([])] => [2, 1, 3, 0, 6, 1]
    [all([]), any([]), connected([]), count([true, false, true])] => [true, false, true, 2]
    [all_different([1, 2, 1]), increasing([1, 1]), increasing([1, 2])] => [false, false, true]
    [allowed([1, 2], [[1, 2]]), allowed([2, 1], [[1, 2]])] => [true, false]
    [runs([true, true, false, true], [2, 1]), runs([true, true], [1, 1])] => [true, false]
    [connected([r1c1, r1c2]), connected([r1c1, r2c2])] => [true, false]
    [connected(1..3, [[1, 2], [3, 2]]), connected(1..3, [[1, 2]])] => [true, false]
""")
ON_THE_BOARD = table("""
    [cells[2], last(cells), len(cells)] => [r1c2, r3c3, 9]
    [a1, c3, cell(2, 3), cell(4, 1)] => [r3c1, r1c3, r2c3, none]
    [rows[2], columns[3]] => [[r2c1, r2c2, r2c3], [r1c3, r2c3, r3c3]]
    diagonals => [[r1c1, r2c2, r3c3], [r1c3, r2c2, r3c1]]
    boxes(3, 1) == columns => true
    [len(windows(2, 2)), windows(2, 2)[2]] => [4, [r1c2, r1c3, r2c2, r2c3]]
    regions(g) => [[r1c1, r1c2], [r1c3, r2c3], [r2c2, r3c2], [r3c3]]
    cells - find(g) => [r2c1, r3c1]
    find(g, a, 2) => [r1c1, r1c2, r3c3]
    find(g, 1..2) => [r1c3, r2c3, r3c3]
    g[rows[2]] => [none, b, 1]
    [neighbours(r1c1), len(neighbours(r2c2))] => [[r1c2, r2c1], 4]
    [around(r1c1), len(around(r2c2))] => [[r1c2, r2c1, r2c2], 8]
    ray(r3c3, north) => [r2c3, r1c3]
    [ray(r3c3, northwest), ray(r3c1, [-2, 1]), ray(r1c1, [1, -3])] => [[r2c2, r1c1], [r1c2], []]
    ray(r1c1, east, cells - [r1c3]) => [r1c2]
    ray(r1c1, east, cells - [r1c2]) => []
    [ray(r1c1, east, cells, k) for k in [0, 1, 9]] => [[], [r1c2], [r1c2, r1c3]]
    attacks(rook, r1c1) => [r1c2, r1c3, r2c1, r3c1]
    attacks(bishop, r1c1, cells - [r2c2]) => []
    len(attacks(p, r1c1)) for p in [king, queen, knight] => [3, 6, 2]
    [len(placements([r1c1, r1c2])), len(placements([r1c1, r2c1, r2c2]))] => [12, 16]
    len(placements([r1c1, r2c1, r3c1, r3c2])) => 16
    [len(corners), len(sides(r1c1)), len(distinct(p for s in sides(r1c1) for p in s))] => [16, 4, 4]
    [r1c1 + east, r1c1 + north, r2c2 - southeast, r2c3.column] => [r1c2, none, r1c1, 3]
    town for town in roads => [A, B, C, D]
    [edges(roads), weight(roads, B, A)] => [[[A, B], [A, C]], 5]
    [p for p in age] + age[[Bob, Ann]] => [Ann, Bob, 4, 3]
""")


@pytest.mark.parametrize(("expression", "expected"), PRECEDENCE + LISTS + ON_THE_BOARD)
def test_value(expression, expected):
    assert value(expression, DATA) == expected


@pytest.mark.parametrize(
    ("expression", "said"),
    table("""
        true implies true implies true => needs brackets
        x == 1 // 0 => divides 1 by zero
        x == 1 % 0 => divides 1 by zero
        x == 2 ** -1 => cannot be negative
        x == [1, 2][3] => no member 3
        x == none + 1 => `none`, not a number
        x == (r1c1 + north).row => `none`, not a cell
        x == [1][first([])] => index is `none`
        x == min([]) => empty list
        x == (1 // 0 if x > 1 else 1) => divides 1 by zero
        x == .5 => a digit before its point
        x => a condition is wanted
        x == [1, 2] => compares [1, 2] with a number
        x + "red" == 1 => not the word red
        x > 1 && x < 3 => write `and`
        2x == 2 => `2 * x`
        abs(x, x) == 1 => abs(x)
        sum(x, x) == 1 => sum([x, x])
        all(a > b for a, b in [[1, 2, x]]) => cannot be taken
        all(a > b for a, b in [[1, 2, 6 // x]]) => cannot be taken
        [age] in [[1]] => a map cannot stand here
        len(find(g, [age])) > 0 => a map cannot stand here
        weight(roads, age, A) > 0 => a map cannot stand here
        __import__("os") => no function
        x.__class__ => the name of a part, `row` or `column`
        r1c1.colum == x => a cell has a `row` and a `column`
        all(nothing for i in []) => nothing is called `nothing`
    """),
)
def test_refusal(expression, said):
    assert said in refusal(spec_of(expression, DATA, x="0..3"))


@pytest.mark.parametrize(
    "guarded",
    [
        "n == 0 or 6 // n == 2",
        "not (n != 0 and 6 // n == 2)",
        "n != 0 implies 6 // n == 2",
        "(6 // n if n != 0 else 1) == 1",
        "all(6 // i > 0 for i in n..2 if i != 0)",
        "not 0 < n < 6 // n",
        "all(c + east == none or (c + east).row > 0 for c in cells)",
    ],
)
def test_a_constant_guard_rules_out_an_error(guarded):
    assert value(guarded, BOARD + "parameters: {n: 0}") == "true"
