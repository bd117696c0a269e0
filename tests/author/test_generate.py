import json
import os
import subprocess
import sys

import pytest
from support.cli import clew, records
from support.small_puzzles import Loops, Mines, clues_in, sudoku_solutions

from framework import InputError, load, load_all, loads
from framework.author.inquiry import Inquiry
from framework.model.errors import OutOfTime

SMALL = [("sudoku", 4, sudoku_solutions), ("slitherlink", 3, Loops.solutions)]
SMALL += [("minesweeper", 3, Mines.solutions)]


def spare_in(clues, solutions):
    fewer = ({c: n for c, n in clues.items() if c != cell} for cell in clues)
    return sum(len(solutions(rest)) == 1 for rest in fewer)


@pytest.mark.parametrize(("name", "size", "solutions"), SMALL)
def test_each_puzzle_is_unique_and_has_no_spare_clue(name, size, solutions):
    (record,) = records("generate", name, "--size", size, "--count", 6, "--seed", 1)
    texts = [puzzle["data"] for puzzle in record["puzzles"]]
    assert len(set(texts)) == 6
    for text in texts:
        assert len(solutions(clues_in(text))) == 1
        assert spare_in(clues_in(text), solutions) == 0
        assert load(name, clues=text).count(2, solver="cpsat").count == 1


@pytest.mark.parametrize(("name", "size", "solutions"), SMALL)
def test_symmetric_clues_and_an_honest_count_of_spare_ones(name, size, solutions):
    arguments = "--size", size, "--count", 3, "--seed", 2, "--symmetric", "--tries", 2
    for puzzle in records("generate", name, *arguments)[0]["puzzles"]:
        clues = clues_in(puzzle["data"])
        assert {(size + 1 - r, size + 1 - c) for r, c in clues} == clues.keys()
        assert len(solutions(clues)) == 1
        assert puzzle["spare"] == spare_in(clues, solutions)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("sudoku", []),
        ("sudoku", ["--size", 6, "-p", "box_height=3"]),
        pytest.param("skyscrapers", ["--size", 6], marks=pytest.mark.slow),
        ("latin-square", ["-p", "n=5"]),
        ("jigsaw-sudoku", []),
        ("futoshiki", ["-p", "less=[[r1c1, r1c2]]"]),
        ("masyu", ["--size", 5]),
        pytest.param("akari", [], marks=pytest.mark.slow),
        ("nonogram", ["--size", "4x6"]),
    ],
)
def test_solve_reads_every_kind_of_file_and_cpsat_finds_one_solution(tmp_path, name, options):
    files = tmp_path / "new.txt", tmp_path / "new.yaml"
    arguments = *options, "--seed", 3, "--count", 2, "-o", files[0], "-o", files[1]
    assert clew("generate", name, *arguments).stdout == files[0].read_text()
    hidden = records("generate", name, *arguments)[0]["solutions"]
    for file, solver in zip(files, ("backtrack", "cpsat"), strict=True):
        found = [puzzle.solve(2, solver=solver).solutions for puzzle in load_all(name, file)]
        assert [list(map(dict, solutions)) for solutions in found] == [[one] for one in hidden]


@pytest.mark.parametrize(
    "difficulty", ["easy", "medium", pytest.param("hard", marks=pytest.mark.slow)]
)
def test_the_difficulty_is_the_grade_that_hints_give(difficulty):
    (made,) = load("sudoku").generate(difficulty=difficulty, seed=2).puzzles
    puzzle = load("sudoku", **made.parameters)
    assert (made.grade, made.spare) == (difficulty, 0)
    assert puzzle.hint(every=True).grade == difficulty
    assert puzzle.explain().spare == []


def test_a_difficulty_that_does_not_turn_up_is_said_so():
    result = clew("generate", "sudoku", "--size", 4, "--difficulty", "fiendish", "--tries", 2)
    assert result.exit_code == 3
    assert "No fiendish puzzle turned up" in result.stderr


@pytest.mark.slow
def test_the_same_seed_gives_the_same_puzzle_in_any_process():
    command = [sys.executable, "-c", "import cli; cli.main()", "generate", "masyu", "--seed", "5"]
    printed = {
        subprocess.check_output(command, env={**os.environ, "PYTHONHASHSEED": salt}, text=True)
        for salt in ("1", "2")
    }
    assert printed == {clew(*command[3:]).stdout}
    assert clew("generate", "masyu", "--seed", 6).stdout not in printed


def test_a_drawn_seed_is_told_and_repeats():
    first = load("sudoku").generate(size=(4, 4))
    assert load("sudoku").generate(size=(4, 4), seed=first.seed).data() == first.data()


def test_clues_in_a_map():
    spec = """
parameters: {known: {type: map, default: {}}}
variables:
  pet: {over: [Ann, Bob, Cy], domain: [cat, dog, fish], given: known}
constraints: [all_different(pet)]
"""
    made = loads(spec).generate(seed=1)
    (known,) = made.puzzles[0].parameters.values()
    assert len(known) == 2 and known.items() <= made.solutions[0]["pet"].items()


def test_variables_may_depend_on_the_clues():
    spec = """
parameters: {clues: {type: grid, default: "...\\n...\\n..."}}
board: clues
define: {covered: "find(clues, none)"}
variables:
  mine: {over: covered, domain: bool}
constraints:
  a number counts mines:
    for: c in find(clues)
    require: count(mine[d] for d in around(c) if d in covered) == clues[c]
generate:
  clues:
    for: c in cells
    if: not mine[c]
    clue: count(mine[around(c)])
"""
    clues = clues_in(loads(spec).generate(seed=1).data())
    assert len(Mines.solutions(clues)) == 1
    assert spare_in(clues, Mines.solutions) == 0


def test_asking_for_more_puzzles_than_there_are():
    made = load("latin-square", n=2).generate(count=20, seed=1)
    assert (len(made.puzzles), made.fulfilled) == (8, False)  # two squares, by any one cell


def test_the_picture_shows_the_clues_and_not_the_solution(tmp_path):
    made = load("sudoku").generate(seed=1)
    drawn = [mark for mark in made.puzzles[0].scene.marks if mark.kind == "text"]
    assert {(c.row, c.column): m.value for m in drawn for c in m.places} == clues_in(made.data())
    made.save(tmp_path / "new.svg")
    assert made.puzzles[0].grade in (tmp_path / "new.svg").read_text()


@pytest.mark.parametrize(("error", "status"), [(OutOfTime(), 3), (KeyboardInterrupt(), 130)])
def test_a_stopped_run_gives_a_unique_puzzle_marked_as_unfinished(monkeypatch, error, status):
    solve, left = Inquiry.solve, iter(range(8))

    def limited(self, *args):
        if next(left, None) is None:
            raise error
        return solve(self, *args)

    monkeypatch.setattr(Inquiry, "solve", limited)
    result = clew("generate", "sudoku", "--size", 4, "--seed", 1, "--json")
    record = json.loads(result.stdout)
    (puzzle,) = record["puzzles"]
    assert (result.exit_code, record["stopped"], puzzle["spare"]) == (status, True, None)
    assert puzzle["clues"] < 16 and len(sudoku_solutions(clues_in(puzzle["data"]))) == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["zebra"], "does not say where its clues go"),
        (["galaxies", "--size", 5], "no puzzle can be made"),
        (["dominosa", "--size", 4], "as large as a full set"),
        (["futoshiki"], "just one solution even with no clue"),
        (["sudoku", "--size", 7], "`clues` cannot be 7 x 7"),
        (["sudoku", "--size", "big"], "--size takes a side"),
        (["nonogram", "--symmetric"], "only the clues of a grid can be symmetric"),
        (["magic-square", "-p", "n=2"], "no solution to hide"),
        (["sudoku", "-o", "new.doc"], "the name must end in"),
    ],
)
def test_what_cannot_be_generated_is_told_why(arguments, message):
    result = clew("generate", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize(
    ("section", "message"),
    [
        ("clue: {for: c in cells, clue: 1}", "did you mean `clues`"),
        ("clues: {for: c in cells}", "needs both `for` and `clue`"),
        ("clues: {for: c in cells, clue: mien}", "mien"),
        ("clues: {for: c in 1..2, clue: 1}", "needs one of its cells"),
        ("clues: {for: c in cells, clue: c}", "holds a number or a word"),
        ("clues: {for: c in cells, clue: 1}", "never singled it out"),
    ],
)
def test_mistakes_in_the_generate_section(section, message):
    spec = f"""
parameters: {{clues: {{type: grid, default: "..\\n.."}}}}
board: clues
variables: {{mine: {{over: cells, domain: bool}}}}
generate:
  {section}
"""
    with pytest.raises(InputError) as caught:
        loads(spec).generate(seed=1)
    assert message in str(caught.value)
