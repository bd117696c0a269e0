from __future__ import annotations

from functools import partial
from typing import Any

import click

from ..model.marks import Panel, Scene
from ..result import verdict
from . import arguments
from .console import Console


@click.command(short_help="Count the solutions.")
@arguments.puzzle_arguments
@arguments.limit_option
@arguments.symmetry_option
@arguments.question_options
def command(limit: int | None, up_to_symmetry: bool, **shared: Any) -> None:
    """Count the solutions of SPEC, keeping none of them. With an objective, count the best.

    \b
    Examples:
      clew count queens -p n=12
      clew count sudoku puzzles.txt --limit 2
    """
    console = Console(**shared)
    for puzzle in console.puzzles():
        count = puzzle.up_to_symmetry if up_to_symmetry else puzzle.count
        result = console.ask(count, limit)._replace(solutions=[])
        answer = verdict(result, counting=True)
        console.keep(partial(Scene, puzzle.model.title, None, (), [Panel("count", answer)]))
        console.report(result, answer)
    console.finish()
