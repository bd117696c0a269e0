from __future__ import annotations

from typing import Any

import click

from ..model.errors import InputError
from ..puzzle import Puzzle
from ..view.output import check_output
from . import arguments
from .console import Console


@click.command(short_help="Draw the puzzle unsolved.")
@arguments.puzzle_arguments
@arguments.link_option
@arguments.json_option
@arguments.outputs_option("Also write a file: .svg, .png, .html or .txt.")
def command(link: bool, **shared: Any) -> None:
    """Draw SPEC as it is set, with its clues and no answer. Nothing is solved.

    DATA is a file of clues or parameters, a puzz.link address, or - for standard input. Several
    instances make a sheet.

    \b
    Examples:
      clew draw sudoku
      clew draw kakuro -o kakuro.svg
      clew draw masyu --link
    """
    for output in shared["outputs"]:
        check_output(output)  # the console would allow .json
    console = Console(**shared)
    if console.as_json and not link:
        raise InputError("a picture has no JSON", mend="add `--link`, for the puzzle's address")
    for puzzle in console.puzzles(apart=not link):
        _show(puzzle, console, link)
    console.finish()


def _show(puzzle: Puzzle, console: Console, link: bool) -> None:
    if link:
        address = puzzle.link()
        console.record(lambda: {"link": address})
        console.say(address)
        console.keep(lambda: puzzle.draw().scene)
    else:
        scene = puzzle.draw().scene
        console.draw(lambda: scene)
