from __future__ import annotations

from typing import Any

import click

from ..model.errors import InputError
from ..result import Solution, verdict
from . import arguments
from .console import Console, Exit


@click.command(short_help="Find the first solution, or the best.")
@arguments.puzzle_arguments
@click.option("--all", "every", is_flag=True, help="Every solution; with an objective, every best.")
@arguments.limit_option
@arguments.symmetry_option
@arguments.question_options
@click.option("--competition", is_flag=True, help="Print the XCSP3 competition's s, o and v lines.")
def command(
    every: bool, limit: int | None, up_to_symmetry: bool, competition: bool, **shared: Any
) -> None:
    """Find the first solution of SPEC, or the best.

    SPEC is a file or a catalogue name. DATA is a file of clues or parameters, or - for standard
    input.

    \b
    Examples:
      clew solve five-queens
      clew solve queens -p n=6 --all -o queens.svg
    """
    if competition:
        from .competition import Competition

        others = {"--all": every, "--limit": limit, "--up-to-symmetry": up_to_symmetry}
        others |= {"--json": shared["as_json"], "--output": shared["outputs"]}
        for option, given in others.items():
            if given:
                raise InputError(f"--competition does not go with {option}")
        Competition(**shared).solve()
    console = Console(**shared)
    limit = limit or (None if every or up_to_symmetry else 1)
    kept: list[Solution] = []

    def show(solution: Solution) -> None:
        console.draw(lambda: solution.scene)
        if limit != 1:
            console.say("")
        if console.needs_records:
            kept.append(solution)

    for puzzle in console.puzzles():
        kept.clear()
        if up_to_symmetry:
            result = console.ask(puzzle.up_to_symmetry, limit)
            for solution in result.solutions:
                show(solution)
        else:
            result = console.ask(puzzle.stream, show, limit)
        console.report(
            result._replace(solutions=kept), verdict(result, limit != 1 and result.count > 0)
        )
        if result.status == "unsolvable":
            console.raise_status(Exit.NO)
    console.finish()
