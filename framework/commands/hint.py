from __future__ import annotations

from typing import Any

import click

from . import arguments
from .console import Console


@click.command(short_help="Give the simplest next deduction, or grade the puzzle.")
@arguments.puzzle_arguments
@arguments.answer_option
@click.option("--all", "every", is_flag=True, help="Every deduction to the end, and the grade.")
@arguments.question_options
def command(every: bool, **shared: Any) -> None:
    """Give the simplest deduction from the clues, or from a partly filled answer, with the few
    rules and entries that force it.

    \b
    Examples:
      clew hint sudoku puzzle.txt --answer so-far.txt
      clew hint slitherlink --all -o steps.html
    """
    console = Console(**shared)
    answer = console.answer()
    for puzzle in console.puzzles():
        console.tell(console.ask(puzzle.hint, answer, every))
    console.finish()
