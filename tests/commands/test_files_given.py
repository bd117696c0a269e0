"""What the commands do with the files that they are given to read and to write."""

import json
from pathlib import Path

import pytest
from support.cli import clew, records

from framework import InputError, load, loads

EMPTY = "......\n" * 6
LATIN = """\
parameters:
  clues: {type: grid, default: "1.\\n.."}
board: clues
variables:
  x: {over: cells, domain: 1..2, given: clues}
constraints:
  - all(all_different(x[line]) for line in rows + columns)
"""
FILES = {
    "parent.yaml": LATIN,
    "child.yaml": "extends: parent.yaml\n",
    "clues.txt": "2.\n..\n",
    "clues.json": '{"clues": [[2, "."], [".", "."]]}',
    "answer.txt": "1 2\n. .\n",
}


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)
    Path("link.txt").symlink_to("clues.txt")


@pytest.mark.parametrize(
    "command",
    [
        "generate child.yaml -o child.yaml",
        "generate child.yaml -o parent.yaml",
        "solve child.yaml clues.txt -o ./clues.txt",
        "solve child.yaml clues.txt -o link.txt",
        "count child.yaml clues.json -o clues.json",
        "solve child.yaml -p clues=clues.txt -o clues.txt",
        "hint child.yaml --answer answer.txt -o answer.txt",
        "trace child.yaml clues.txt -o clues.txt",
        "compare child.yaml clues.txt -o clues.txt",
    ],
)
def test_an_input_is_never_overwritten(command):
    result = clew(*command.split())
    assert result.exit_code == 2
    assert "this command reads that file" in result.stderr
    assert {name: Path(name).read_text() for name in FILES} == FILES


@pytest.mark.parametrize("command", ["solve", "count", "explain", "trace"])
def test_every_output_is_written(command):
    assert clew(command, "child.yaml", "-o", "a.html", "-o", "a.json", "-o", "a.txt").exit_code == 0
    assert "<html" in Path("a.html").read_text()
    assert json.loads(Path("a.json").read_text().splitlines()[0])
    assert Path("a.txt").read_text()[0] not in "{<"


@pytest.mark.parametrize("output", ["folder.svg", "missing/a.json"])
def test_a_hopeless_output_is_refused_before_the_search(output):
    Path("folder.svg").mkdir()
    result = clew("solve", "queens", "-o", output)
    assert (result.exit_code, result.stdout) == (2, "")


@pytest.mark.parametrize(
    ("spec", "missing"),
    [
        ("killer-sudoku", "`cages` and `sums`"),
        ("jigsaw-sudoku", "`shapes`"),
        ("thermo-sudoku", "`thermometers`"),
        ("futoshiki", "`less`"),
        ("kenken", "`targets`"),
    ],
)
def test_a_grid_is_not_solved_with_the_rest_of_the_example(spec, missing):
    result = clew("solve", spec, "-", stdin=EMPTY)
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"but not {missing}" in result.stderr


def test_the_library_refuses_half_a_puzzle_too():
    with pytest.raises(InputError, match="but not `total`"):
        load("cryptarithm", words=["SEND", "MORE"])
    with pytest.raises(InputError, match="but not `b`"):
        loads("parameters: {a: 1, b: {default: 2, goes_with: a}}", a=3)
    with pytest.raises(InputError, match="no parameter `c`"):
        loads("parameters: {a: 1, b: {default: 2, goes_with: c}}")


@pytest.mark.parametrize("spec", ["thermo-sudoku", "jigsaw-sudoku"])
def test_a_generated_puzzle_brings_its_other_parts(spec):
    assert clew("generate", spec, "--seed", 1, "-o", "new.txt").exit_code == 0
    assert records("count", spec, "new.txt")[0]["count"] == 1


def test_a_plain_file_is_told_what_it_left_to_the_spec():
    Path("odd.yaml").write_text(
        "extends: parent.yaml\nparameters: {odd: {type: cells, default: [r2c1]}}\n"
        "constraints: ['all(x[c] == 1 for c in odd)']\n"
    )
    assert "`odd` is the spec's own" in clew("solve", "odd.yaml", "clues.txt").stderr
    assert not clew("solve", "odd.yaml").stderr
    assert not clew("solve", "child.yaml", "clues.txt").stderr


@pytest.mark.parametrize(
    ("command", "mend"),
    [
        ("solve queens n=8", "`-p n=8`"),
        ("solve queens 8", "`-p NAME=8`"),
        ("solve clues.txt sudoku", "the spec comes first"),
        ("solve sudoku " + "1." * 8, "put the clues in a file"),
        ("solve child", "did you mean `child.yaml`"),
    ],
)
def test_misplaced_arguments(command, mend):
    assert mend in clew(*command.split()).stderr


@pytest.mark.parametrize("spec", ["sudoku", "graph-colouring"])
def test_a_markdown_fence_is_no_data(spec):
    assert "Markdown fence" in clew("solve", spec, "-", stdin="```\na b\n```\n").stderr


@pytest.mark.parametrize("symbols", ["123456789ABCDEFG", "0123456789abcdef", "ABCDEFGHIJKLMNOP"])
@pytest.mark.parametrize(("gap", "end"), [("", "\n"), (" ", "\n"), (",", "\n"), ("", "")])
@pytest.mark.parametrize("every", [1, 2, 5])
def test_a_sudoku_in_letters_is_read_as_numbers(symbols, gap, end, every):
    def mark(r, c):
        return "." if (r * 3 + c) % every else symbols[(r * 4 + r // 4 + c) % 16]

    text = end.join(gap.join(mark(r, c) for c in range(16)) for r in range(16))
    (record,) = records("solve", "sudoku", "-", stdin=text)
    for r, row in enumerate(record["solutions"][0]["digit"]):
        assert all(mark(r, c) in (".", symbols[digit - 1]) for c, digit in enumerate(row))


def test_a_comment_in_json_is_named():
    Path("clues.json").write_text('// mine\n{"clues": [[2, "."], [".", "."]]}')
    assert "`//` starts no comment" in clew("solve", "child.yaml", "clues.json").stderr


def test_letters_that_a_png_cannot_draw_are_named():
    Path("title.yaml").write_text("extends: parent.yaml\ntitle: Zoë 山\n", encoding="utf-8")
    assert "has no 山;" in clew("solve", "title.yaml", "-o", "a.png").stderr
    assert not clew("solve", "child.yaml", "-o", "a.png").stderr


def test_a_hint_speaks_of_brackets_only_where_it_draws_them():
    assert "[ ] is new" in clew("hint", "sudoku").stdout
    assert "[ ]" not in clew("hint", "nonogram").stdout
