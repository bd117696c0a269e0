import json
import random
from itertools import combinations, product
from operator import eq, ge, le

import pytest
from support.cli import clew, records
from support.small_puzzles import (
    LATIN,
    Latin,
    Loops,
    Mines,
    cells_of,
    satisfying,
    sudoku_grids,
    sudoku_solutions,
    text_of,
)

from framework import Interrupted, load, loads
from framework.author import minimal
from framework.author.explain import conflict as conflicts
from framework.author.explain.counts import clash_of_counts
from framework.author.inquiry import Inquiry
from framework.author.shrinking import shrink
from framework.author.switches import FEW_RULES
from framework.model.errors import OutOfTime

SUDOKU = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
KINDS = [
    (Latin, lambda text: loads(LATIN, clues=text), (1, 2, 3), 8),
    (Mines, lambda text: load("minesweeper", clues=text), (0, 1, 2, 3), 20),
    (Loops, lambda text: load("slitherlink", clues=text), (0, 1, 2, 3), 20),
]


def assert_minimal(kind, conflict, clues):
    assert not satisfying(kind, conflict, clues)
    for at, cited in enumerate(conflict):
        if cited["kind"] != "declaration":
            assert satisfying(kind, conflict[:at] + conflict[at + 1 :], clues), cited


@pytest.mark.parametrize(("kind", "make", "marks", "wanted"), KINDS)
@pytest.mark.parametrize("few", [FEW_RULES, 0], ids=["compiled again", "behind switches"])
def test_each_conflict_is_unsatisfiable_and_minimal(kind, make, marks, wanted, few, monkeypatch):
    for module in (minimal, conflicts):
        monkeypatch.setattr(module, "FEW_RULES", few)
    chance, met = random.Random(1), 0
    while met < wanted:
        clues = {cell: chance.choice(marks) for cell in chance.sample(cells_of(3, 3), 4)}
        record = make(text_of(clues, 3, 3)).explain().to_json()
        if record["status"] == "unsolvable":
            met += 1
            assert record["minimal"]
            assert_minimal(kind, record["conflict"], clues)


@pytest.mark.parametrize("solver", ["backtrack", "cpsat"])
@pytest.mark.parametrize("few", [FEW_RULES, 0], ids=["compiled again", "behind switches"])
def test_a_conflict_that_only_search_finds_is_minimal(solver, few, monkeypatch):
    """Three bishops cannot cover a 4 x 4 board, whether or not one is on a1."""
    for module in (minimal, conflicts):
        monkeypatch.setattr(module, "FEW_RULES", few)
    puzzle = load("eight-bishops", n=4, pieces=3, placed="a1")
    conflict = puzzle.explain(solver=solver).to_json()["conflict"]

    def holds(cited, bishops):
        if not cited["for"]:
            return len(bishops) == 3
        r, c = cited["for"]["square"]
        if "placed" in cited["rule"]:
            return (r, c) in bishops
        return any(abs(r - y) == abs(c - x) for y, x in bishops)

    def solvable(some):
        sets = (s for size in range(9) for s in combinations(cells_of(4, 4), size))
        return any(all(holds(cited, bishops) for cited in some) for bishops in sets)

    assert not solvable(conflict)
    assert all(solvable([c for c in conflict if c is not left_out]) for left_out in conflict)


def test_a_repeated_clue_is_named_with_its_row_and_line():
    clues = SUDOKU[:25] + "9" + SUDOKU[26:]
    (record,) = records("explain", "sudoku", "-p", f"clues={clues}")
    assert [cited["text"] for cited in record["conflict"]] == [
        "a row repeats no digit, for row 3",
        "the 9 in r3c2",
        "the 9 in r3c8",
    ]
    rule = record["conflict"][0]
    with open(rule["file"]) as spec:
        assert spec.readlines()[rule["line"] - 1].strip() == "a row repeats no digit:"
    assert (record["status"], record["complete"]) == ("unsolvable", True)
    assert [cited["text"] for cited in record["mends"]] == ["the 9 in r3c8"]


def test_a_mistyped_clue_that_repeats_nothing_is_found_with_its_right_value():
    result = clew("explain", "sudoku", "-p", f"clues={SUDOKU[:36]}2{SUDOKU[37:]}")
    assert result.exit_code == 0
    assert "Without the 2 in r5c1 there is one solution, in which r5c1 is 4." in result.stdout


def test_two_mistyped_clues_are_mended_together():
    clues = {(1, 1): 1, (1, 2): 1, (4, 3): 2, (4, 4): 2, (2, 3): 3}
    found = load("sudoku", clues=text_of(clues, 4, 4)).explain()
    gone = {(cell.row, cell.column) for cited in found.remedy for cell in cited.cells}
    assert not found.mends and len(gone) == 2
    assert sudoku_solutions({cell: n for cell, n in clues.items() if cell not in gone})


def test_a_false_sentence_is_quoted(tmp_path):
    spec = tmp_path / "false.yaml"
    spec.write_text(
        "extends: zebra\nconstraints:\n"
        "  the Ukrainian has the dog: house[Ukrainian] == house[dog]\n"
    )
    assert clew("explain", spec).stdout.splitlines()[2:5] == [
        "  each house has one thing of each kind, for kind owner (zebra.yaml, line 23)",
        "  the Spaniard has the dog (zebra.yaml, line 27)",
        "  the Ukrainian has the dog (false.yaml, line 3)",
    ]


def test_bishops_are_grouped_by_sentence_and_shown_on_the_board():
    text = clew("explain", "eight-bishops", "-p", "placed=a1,b1,c1").stdout
    assert text.count("every square is covered, for") == 1
    assert "a placed piece stays, for a1, b1, c1" in text
    assert "1  B B B" in text


def test_a_walled_in_route_shows_what_it_can_reach():
    text = clew("explain", "maze", "-p", "maze=[[1,0,x],[0,x,0],[x,0,2]]").stdout
    assert "route is one path" in text
    assert "y y #\ny # .\n# . ." in text


def test_an_empty_domain_is_the_conflict():
    found = loads(
        "variables: {x: {domain: 1..0}, y: {domain: 1..2}}\nconstraints: [y > 1]"
    ).explain()
    assert [str(cited) for cited in found.conflict] == ["x has a value"]


@pytest.mark.parametrize("seed", range(12))
def test_what_is_unsettled_or_spare_is_as_brute_force_says(seed):
    chance = random.Random(seed)
    clues = dict(chance.sample(sorted(chance.choice(sudoku_grids()).items()), 3 + seed // 2))
    found, solutions = load("sudoku", clues=text_of(clues, 4, 4)).explain(), sudoku_solutions(clues)

    def entries(citations):
        return {tuple(c.details["index"][0]): c.details["value"] for c in citations}

    def without(cells):
        return {cell: value for cell, value in clues.items() if cell not in cells}

    if len(solutions) > 1:
        loose = [cell for cell in cells_of(4, 4) if len({grid[cell] for grid in solutions}) > 1]
        assert found.unsettled == [f"r{r}c{c}" for r, c in loose]
        assert found.solutions[0] != found.solutions[1]
        more = entries(found.settling)
        assert len(sudoku_solutions(clues | more)) == 1
        for cell in more:
            assert len(sudoku_solutions(clues | {c: n for c, n in more.items() if c != cell})) > 1
    else:
        spare = {cell for cell in clues if len(sudoku_solutions(without([cell]))) == 1}
        assert entries(found.spare).keys() == spare
        assert len(sudoku_solutions(without(entries(found.removable)))) == 1


def test_a_loop_is_settled_by_numbers():
    clues = {(1, 1): 3, (3, 3): 3}
    found = load("slitherlink", clues=text_of(clues, 3, 3)).explain()
    more = {tuple(cited.details["index"][0]): cited.details["value"] for cited in found.settling}
    assert len(Loops.solutions(clues | more)) == 1
    loops = Loops.solutions(clues)
    assert len(found.unsettled) == len(frozenset.union(*loops) - frozenset.intersection(*loops))


def test_a_sentence_that_follows_from_the_others_is_spare():
    spec = "variables: {x: {domain: 1..5}}\nconstraints: {big: x > 3, odd: x % 2 == 1, some: x > 1}"
    assert [str(cited) for cited in loads(spec).explain().spare] == ["some"]


def test_under_an_objective_only_the_best_solutions_count():
    spec = "variables: {x: {domain: 1..3}, y: {domain: 1..2}}\nmaximize: x"
    found = loads(spec).explain()
    assert (found.status, found.unsettled) == ("optimal", ["y"])


def stop_after(monkeypatch, searches, error):
    solve, left = Inquiry.solve, [searches]

    def counted(self, *args, **named):
        left[0] -= 1
        if left[0] < 0:
            raise error
        return solve(self, *args, **named)

    monkeypatch.setattr(Inquiry, "solve", counted)


@pytest.mark.parametrize(("error", "status"), [(OutOfTime(), 3), (KeyboardInterrupt(), 130)])
@pytest.mark.parametrize("searches", [0, 1, 3])
def test_a_stopped_explanation_gives_its_best_and_says_so(monkeypatch, error, status, searches):
    arguments = "explain", "eight-bishops", "-p", "n=4", "-p", "pieces=3"
    stop_after(monkeypatch, searches, error)
    result = clew(*arguments, "--json")
    record = json.loads(result.stdout)
    assert (result.exit_code, record["stopped"], record["minimal"]) == (status, True, False)
    assert record["status"] == ("unsolvable" if searches else "unknown")
    assert bool(record["conflict"]) == bool(searches)
    assert "Stopped" in clew(*arguments).stdout


def test_an_interrupt_carries_the_finding(monkeypatch):
    stop_after(monkeypatch, 4, KeyboardInterrupt())
    with pytest.raises(Interrupted) as caught:
        load("sudoku", clues=SUDOKU).explain()
    assert "more may be spare" in str(caught.value.finding)


@pytest.mark.parametrize("suffix", [".svg", ".html", ".txt", ".json"])
def test_the_sentences_go_into_each_kind_of_file(tmp_path, suffix):
    path = tmp_path / f"why{suffix}"
    clew("explain", "queens", "-p", "placed=a1,b1", "-o", path)
    assert "each row has one queen" in path.read_text()


def test_shrinking_keeps_just_what_is_needed():
    for seed in range(30):
        needed, items = set(random.Random(seed).sample(range(40), seed)), list(range(40))
        shrink(items, needed.issubset)
        assert items == sorted(needed)


WARD = """
parameters:
  contract: {Ann: 5, Bob: 4, Cat: 5, Dan: 3, Eve: 4, Fay: 5, Gus: 5}
  needed: {early: 2, late: 2, night: 1}
  awake: [Ann, Bob, Cat, Dan, Eve, Fay, Gus]
variables:
  shift: {over: "p in contract, d in 1..7", domain: [early, late, night, off]}
constraints:
  a shift has its staff:
    for: d in 1..7, s in needed
    require: count(shift[p, d] == s for p in contract) >= needed[s]
  nobody works past the contract:
    for: p in contract
    require: 7.5 * count(shift[p, d] != off for d in 1..7) <= 7.5 * contract[p] + 2
  only some work nights:
    for: p in contract, d in 1..7
    require: p in awake or shift[p, d] != night
"""


def test_a_clash_of_counts_takes_a_few_lines():
    found = loads(WARD).explain()
    assert (found.needed, found.possible, len(found.conflict)) == (7 * 5, 31, 21 + 7)
    assert len(str(found).splitlines()) == 5 and "for all 21 cases" in str(found)


def test_a_clash_of_counts_among_some_cases():
    """Bob alone may work the seven nights, and his contract is for four."""
    found = loads(WARD, needed={"early": 1, "night": 1}, awake=["Bob"]).explain()
    assert (found.needed, found.possible) == (7, 4)
    cited = [one.details["for"] for one in found.conflict]
    assert {turn["s"] for turn in cited if "s" in turn} == {"night"}
    assert [turn["p"] for turn in cited if turn.keys() == {"p"}] == ["Bob"]


def test_a_clash_of_counts_along_long_rays():
    found = loads("""
board: {rows: 3, columns: 30}
variables:
  x: {over: cells, domain: bool}
constraints:
  rows need:
    for: c in columns[1]
    require: count(x[ray(c, east)]) >= 10
  columns allow:
    for: line in columns
    require: count(x[line]) <= 1
""").explain()
    assert (found.needed, found.possible) == (30, 29)


def test_counts_never_clash_where_there_is_a_solution():
    clashes = 0
    for seed in range(300):
        chance = random.Random(seed)
        rules, tests = [], []
        for number in range(2):
            groups = [chance.sample(range(4), chance.randint(2, 4)) for _ in range(3)]
            sign, value, bound = (
                chance.choice(["<=", ">=", "=="]),
                chance.randrange(3),
                chance.randint(1, 2),
            )
            rules.append(
                f"  r{number}: all(count(x[i] <= {value} for i in g) {sign} {bound} "
                f"for g in {groups})"
            )
            tests += [(g, value, {"<=": le, ">=": ge, "==": eq}[sign], bound) for g in groups]
        model = loads(
            "\n".join(["variables:\n  x: {over: 0..3, domain: 0..3}\nconstraints:", *rules])
        ).model
        if clash_of_counts(model.rules, [], lambda: None):
            clashes += 1
            assert not any(
                all(holds(sum(xs[i] <= v for i in g), bound) for g, v, holds, bound in tests)
                for xs in product(range(4), repeat=4)
            )
    assert clashes > 10


def test_a_line_is_named_by_its_kind_and_first_cell():
    found = loads("""
parameters:
  arrows: {type: list of cells, default: [[r3c2, r2c1, r2c2, r1c1]]}
board: {rows: 3, columns: 3}
variables:
  digit: {over: cells, domain: 1..2}
constraints:
  an arrow adds up: all(2 * digit[first(a)] == sum(digit[a]) for a in arrows)
""").explain()
    assert list(map(str, found.conflict)) == ["an arrow adds up, for the arrow from r3c2"]
