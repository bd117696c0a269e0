"""True division, exact decimals and ordered words, against Python's fractions and brute force."""

import json
from fractions import Fraction
from fractions import Fraction as F
from itertools import combinations, product

import pytest
from support.cli import clew, records
from support.language import every_way, refusal, solutions, spec_of, value, where

from framework import loads
from framework.model.model import Objective, Origin

TEAM = """
parameters:
  skill: {%s}
variables:
  pick: {over: skill, domain: bool}
constraints:
  the team's size: %s
%s
"""
SKILLS = "Ana: 8, Bo: 4, Cy: 9, Di: 5, Ed: 3"
TOTAL = "sum(skill[p] * pick[p] for p in skill)"


@pytest.mark.parametrize(
    ("expression", "printed"),
    [
        ("7 / 2", "3.5"),
        ("-1 / 8", "-0.125"),
        ("2 / 6", "1/3"),
        ("0.1 + 0.2 == 0.3", "true"),
        ("30.55 + 30.45", "61"),
        ("1 / 3 * 3", "1"),
        ("2.50", "2.5"),
        ("7.5 // 2", "3"),
        ("-7.5 % 2", "0.5"),
        ("1.5 ** 2", "2.25"),
        ("[5, 7][4 / 2]", "7"),
        ("1..6 / 2", "1..3"),
        ("max(0.5, 1 / 3)", "0.5"),
        ("abs(-0.05)", "0.05"),
    ],
)
def test_constants(expression, printed):
    assert value(expression) == printed


@pytest.mark.parametrize("part", ["[5, 7][3 / 2]", "2 ** 0.5", "len(1..2.5)"])
def test_what_must_be_whole(part):
    assert "must be whole" in refusal(spec_of(f"x == {part}", x="0..3"))


@pytest.mark.parametrize(
    ("rule", "test"),
    [
        ("a / b == 2", lambda a, b: b and a == 2 * b),
        ("a / b < 0.5", lambda a, b: b and F(a, b) < F(1, 2)),
        ("a / b + b / a >= 2.5", lambda a, b: a and b and F(a, b) + F(b, a) >= F(5, 2)),
        ("[5, 7, 9][a / b] != 7", lambda a, b: b and F(a, b) in (1, 3)),
        ("2 ** (a / 2) <= b", lambda a, b: a in (0, 2) and 2 ** (a // 2) <= b),
        ("len(1..a / 2) == 0", lambda a, b: a in (-2, 0)),
        ("all_different([a / b, 0.5, 1])", lambda a, b: b and F(a, b) not in (F(1, 2), 1)),
    ],
)
def test_rules(rule, test):
    span = range(-3, 4)
    assert solutions(rule, a="-3..3", b="-3..3") == where(test, span, span)


@every_way
@pytest.mark.parametrize(
    ("skills", "size", "objective", "best"),
    [
        (SKILLS, "== 2", f"maximize: {TOTAL} / 2", F(17, 2)),
        (SKILLS, ">= 3", f"maximize: {TOTAL} / count(pick)", F(22, 3)),
        (SKILLS, ">= 0", f"minimize: ({TOTAL} + 10.5) / count(pick)", F(15, 2)),
        ("Ana: 30.55, Bo: 30.45, Cy: 12.25, Di: 18.4", "== 2", f"maximize: {TOTAL}", 61),
    ],
)
def test_the_best_need_not_be_whole(skills, size, objective, best, way):
    result = loads(TEAM % (skills, f"count(pick) {size}", objective)).solve(**way)
    assert (result.status, result.best, result.bound) == ("optimal", best, best)


@every_way
def test_a_share_is_not_rounded(way):
    rule = "a + b == 12 and a * 100 / 30 <= 25 and b * 100 / 20 <= 25"
    found = loads(spec_of(rule, a="0..12", b="0..12")).solve(None, **way).solutions
    assert [dict(solution) for solution in found] == [{"a": 7, "b": 5}]


def test_many_divisors_share_a_small_denominator():
    spec = "variables: {x: {over: 1..40, domain: 2..6}}\nmaximize: sum(1 / v for v in x)"
    assert loads(spec).solve().best == 20


def test_an_objective_ranks_fractions_exactly():
    objective = Objective(0, False, Origin(""), 4, 9)
    worths = sorted({F(top, 4 * bottom) for top in range(-20, 21) for bottom in range(1, 10)})
    levels = list(map(objective.level, worths))
    assert all(a < b for a, b in combinations(levels, 2))
    assert list(map(objective.worth, levels)) == worths


def test_a_domain_of_decimals():
    puzzle = loads(spec_of("x * 4 in 1..9 and x != 1", x="[2.25, 0.3, 1, 0.5]"))
    assert [s["x"] for s in puzzle.solutions(propagation="none")] == [2.25, 0.5]
    assert puzzle.solve(value_order="least").solution["x"] == 0.5


@pytest.mark.parametrize("given", ["2.5", 2.5, F(5, 2), "5/2"])
def test_a_whole_default_takes_a_decimal(given):
    spec = "parameters: {most: 3}\nvariables: {x: {domain: 0..9}}\nconstraints: [x <= most]"
    assert loads(spec, most=given).count().count == 3


def test_every_command_prints_fractions(tmp_path):
    spec = tmp_path / "team.yaml"
    extra = f"maximize: {TOTAL} / 3\nshow:\n  mean: {TOTAL} / 4\nexpect: [{{best: 22/3}}]"
    spec.write_text(TEAM % (SKILLS, "count(pick) == 3", extra))
    assert "mean: 5.5\nThe best is 22/3, proved." in clew("solve", spec).stdout
    assert clew("check", spec).exit_code == 0
    for command in ("solve", "count", "explain", "hint", "trace"):
        assert records(command, spec)[0]["best"] == 22 / 3
    assert json.dumps(22 / 3) in clew("compare", spec, "--json").stdout
    assert records("values", spec, "--of", "count(pick) / 2")[0]["values"] == [1.5]


DAYS = ["Mon", "Tue", "Wed", "Thu"]


@pytest.mark.parametrize(
    ("rule", "test"),
    [
        ("a < b", lambda a, b: a < b),
        ("a >= Wed and Tue > b", lambda a, b: a >= 2 and b < 1),
        ("increasing([a, Wed, b])", lambda a, b: a < 2 < b),
        ("([a, b] <= [Tue, Mon])", lambda a, b: [a, b] <= [1, 0]),
        ("max(a, b) == Wed", lambda a, b: max(a, b) == 2),
        ("min(a, b, Tue) < Tue", lambda a, b: min(a, b) < 1),
        ("Mon < Thu and a == b", lambda a, b: a == b),
    ],
)
def test_words_compare_by_their_places(rule, test):
    days = f"[{', '.join(DAYS)}]"
    wanted = [(DAYS[a], DAYS[b]) for a, b in product(range(4), repeat=2) if test(a, b)]
    assert solutions(rule, a=days, b=days) == sorted(wanted, key=repr)


def test_parts_of_one_list_keep_its_order():
    head = 'parameters: {times: ["9:00", "10:00", "11:00"]}\nshow: {earlier: a < b}\n'
    spec = spec_of("a < b", head, a='times - ["11:00"]', b='["9:00", "11:00", none]')
    found = list(loads(spec).solutions())
    assert [tuple(s.values()) for s in found] == [("9:00", "11:00"), ("10:00", "11:00")]
    assert "earlier: true" in str(found[0])


@pytest.mark.parametrize(
    ("other", "said"), [("[y, x]", "more than one order"), ("[y, z]", "no list puts")]
)
def test_words_with_no_one_order(other, said):
    assert said in refusal(spec_of("a < b", a="[x, y]", b=other))


def test_a_part_of_a_list_does_not_overturn_its_order():
    head = "parameters: {days: [Mon, Tue, Wed]}\n"
    assert "more than one order" in refusal(spec_of("a < Wed", head, a="[Wed, Mon]"))
    assert loads(spec_of("a < Wed", head, a="[Wed, Mon, Tue]")).count().count == 0


def test_a_condition_between_decimals_is_not_taken_case_by_case():
    prices = "[0.99, 14.49, 250.01]"
    spec = spec_of("true", "minimize: a * b if a < b else b\n", a=prices, b=prices)
    result = loads(spec).count()
    assert (result.best, result.count) == (Fraction(99, 100), 3)


@pytest.mark.parametrize("quotes", ["“”", "‘’", "„“"])
def test_curly_quotes_are_quotes(quotes):
    ann, five, wall = (quotes[0] + word + quotes[1] for word in ("Ann", "5", "x"))
    head = f"parameters:\n  staff: [{ann}, {five}, Bob]\n  age: {{{ann}: 3}}\n"
    head += f"  g: {{type: grid, legend: {{wall: {wall}}}, default: [[x]]}}\n"
    rule = f"x != {ann} and age[Ann] == 3 and g[r1c1] == wall"
    assert solutions(rule, head, x="staff") == [("5",), ("Bob",)]


def test_a_curly_quote_that_yaml_cut():
    assert "not closed" in refusal("parameters:\n  staff: [“Smith, Ann”, Bob]")
