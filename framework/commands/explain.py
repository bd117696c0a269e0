from __future__ import annotations

from typing import Any

import click

from . import arguments
from .console import Console


@click.command(short_help="Say why there is no solution or several, or check an answer.")
@arguments.puzzle_arguments
@arguments.answer_option
@arguments.question_options
def command(**shared: Any) -> None:
    """With no solution, show a few rules and clues that clash. With several, show what is not
    settled, and clues that would settle it. With one, show the clues that are not needed.

    \b
    Examples:
      clew explain eight-bishops -p placed=a1,b1,c1
      clew explain sudoku puzzle.txt --answer mine.txt
    """
    console = Console(**shared)
    answer = console.answer()
    for puzzle in console.puzzles():
        console.tell(console.ask(puzzle.explain, answer))
    console.finish()
