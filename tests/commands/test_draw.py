"""The unsolved puzzle, from the command line and from Python."""

import pickle
from textwrap import dedent

import pytest
from support.cli import clew

from framework import load, loads
from framework.solving.session import Session

CLUES = "1..4.4....1.4..2"
TURNED = """
board: {rows: 1, columns: 2}
variables:
  way: {over: cells, domain: [northwest, southeast]}
show:
  halves: {for: c in cells, at: c, piece: triangle, towards: "way[c]"}
  fleet: {shapes: [2, 1]}
"""


def marks_of(text):
    return "".join(c for c in text if c.isdigit() or c == ".")


def test_clues_are_drawn_without_a_search_even_if_they_clash(monkeypatch):
    monkeypatch.delattr(Session, "__init__")
    clashing = "11" + "." * 14
    result = clew("draw", "sudoku", "-", stdin=f"{CLUES}\n{clashing}\n")
    assert result.exit_code == 0 and marks_of(result.stdout) == CLUES + clashing


@pytest.mark.parametrize("name", ["a.svg", "a.html"])
def test_several_instances_make_a_sheet(tmp_path, name):
    assert clew("draw", "sudoku", "-", "-o", tmp_path / name, stdin=f"{CLUES}\n" * 3).exit_code == 0
    assert (tmp_path / name).read_text().count('font-weight="bold">4</text>') == 9


@pytest.mark.parametrize(
    ("arguments", "message"),
    [("sudoku -o a.json", "must end in"), ("zebra -o a.svg", "nothing to draw")],
)
def test_what_cannot_be_drawn_is_refused(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    result = clew("draw", *arguments.split())
    assert result.exit_code == 2 and message in result.stderr and not list(tmp_path.iterdir())


def test_a_picture_prints_saves_and_shows_in_a_notebook(tmp_path):
    picture = pickle.loads(pickle.dumps(load("sudoku", clues=CLUES).draw()))
    picture.save(tmp_path / "a.txt")
    assert (tmp_path / "a.txt").read_text() == f"{picture}\n" and marks_of(str(picture)) == CLUES
    assert picture._repr_svg_().count("<text") == 7  # with the title


def test_a_region_that_has_one_way_to_lie_is_not_given_away():
    assert str(load("shikaku", clues="1 . 2").draw()) == "1 . 2"


def test_a_galaxy_that_has_one_way_to_lie_is_not_given_away():
    assert str(load("galaxies", clues="0 0").draw()).split() == ["o", "o"]


@pytest.mark.parametrize("only", ["0", "7", "0.5", "true", "false", "red"])
def test_a_test_of_a_variable_with_one_value_gives_nothing_away(only):
    puzzle = loads(f"""
board: {{rows: 1, columns: 2}}
variables:
  x: {{over: cells, domain: "[{only}]"}}
show:
  clue: {{at: r1c1, text: 5}}
  answer: {{if: "x[r1c2] == {only}", at: r1c2, text: 6}}
""")
    assert (str(puzzle.draw()), str(puzzle.solve().solution)) == ("5 .", "5 6")


def test_clues_that_wait_on_the_answer_are_drawn():
    assert str(load("hitori", clues="1 1\n2 1").draw()) == "1 1\n2 1"


def test_a_maze_has_its_ends_and_a_graph_its_edges():
    maze = load("maze")
    first, *_, last = maze.solve().solution["route"]
    rows = [line.split() for line in str(maze.draw()).splitlines()]
    assert [rows[row - 1][column - 1] for row, column in (first, last)] == ["O", "F"]
    assert "Brazil" in str(load("graph-colouring").draw())


def test_shapes_stand_under_the_puzzle_and_under_its_answer():
    puzzle = loads(TURNED)
    assert dedent(str(puzzle.draw())) == ". .\n\nfleet:\n<> @"
    assert str(puzzle.solve().solution).endswith("fleet:\n<> @")


def test_a_replay_keeps_the_turns_of_a_piece_apart(tmp_path):
    loads(TURNED).trace().save(tmp_path / "a.html")
    page = (tmp_path / "a.html").read_text()
    assert page.count("data-candidate=") >= 4 and "rotate(-90 " in page and "rotate(90 " in page


def test_a_hint_does_not_cross_out_a_piece_whose_shape_is_open():
    puzzle = loads("""
board: {rows: 1, columns: 2}
variables:
  used: {over: cells, domain: bool}
constraints:
  the first is used: used[r1c1]
show:
  ship: {for: c in cells, if: "used[c]", at: c, piece: "ship if used[r1c2] else disc"}
""")
    assert "* ." in str(puzzle.hint())
