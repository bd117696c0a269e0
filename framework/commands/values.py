from __future__ import annotations

from functools import partial
from typing import Any

import click

from ..model.marks import Mark, Panel, Scene
from ..model.model import Model
from ..model.values import Cell, Value
from ..result import verdict
from ..view.words import counted
from . import arguments
from .console import Console


@click.command(short_help="List the values that an expression takes over all solutions.")
@arguments.puzzle_arguments
@click.option("--of", "expression", required=True, metavar="EXPR", help="The expression.")
@arguments.question_options
def command(expression: str, **shared: Any) -> None:
    """List the values that an expression takes over all solutions. Cells are shown on the board.

    \b
    Example:
      clew values knights-tour -p n=5 --of 'first(tour)'
    """
    console = Console(**shared)
    for puzzle in console.puzzles():
        result = console.ask(puzzle.values, expression)
        answer = verdict(result) if not result.count else "The expression never has a value."
        if result.values:
            console.draw(partial(_scene, puzzle.model, expression, result.values))
            answer = counted(len(result.values), "value")
            answer = f"Stopped at {answer}; there may be more." if result.stopped else f"{answer}."
        console.report(result, answer)
    console.finish()


def _scene(model: Model, expression: str, values: list[Value]) -> Scene:
    cells = [value for value in values if type(value) is Cell] if model.board else []
    others = tuple(value for value in values if not cells or type(value) is not Cell)
    marks = [Mark(expression, "piece", cells, "disc")] if cells else []
    panels = [Panel(expression, others)] if others else []
    return Scene(model.title, model.board if cells else None, marks, panels)
