from __future__ import annotations

import re
import sys
from collections.abc import Sequence
from typing import Any

import click

from ..lab.compare.lineup import DEFAULT, ROWS
from ..lab.compare.race import SECONDS, Case, compare
from ..lab.compare.report import EXTENSIONS, to_text
from ..lab.compare.table import Asked
from ..model.errors import InputError
from ..solving.registry import reader_for
from ..spec.catalogue import find_spec
from ..spec.reading.spec import Spec
from ..view.words import one_line
from . import arguments
from .console import Console, Exit

_WHOLE = r"\s*(-?[0-9]{1,18})\s*"


@click.command(short_help="Put one question to several solvers, side by side.")
@arguments.puzzle_arguments
@click.option("--count", is_flag=True, help="Count the solutions; with an objective, the best.")
@click.option("--first", is_flag=True, help="Ask for any solution, even if there is an objective.")
@arguments.limit_option
@click.option(
    "--solver",
    "solvers",
    multiple=True,
    metavar="NAME",
    shell_complete=arguments.offering(lambda: ROWS),
    help=f"Only this row, or those from A..B, of {', '.join(ROWS)}. Repeatable. "
    f"The default is {', '.join(DEFAULT)}.",
)
@click.option(
    "--why",
    is_flag=True,
    help="Run CP-SAT without its presolve and its linear relaxation, and the engine with and "
    "without learning, and say which made the difference.",
)
@arguments.strategy_options()  # the levels of propagation are rows, which `--solver` picks
@arguments.seed_option
@arguments.time_limit_option(f"For each solver on each instance. The default is {SECONDS}.")
@arguments.workers_option
@arguments.json_option
@arguments.outputs_option("Also write a chart (.svg, .png), a page (.html), .csv, .json or .txt.")
def command(
    count: bool, first: bool, limit: int | None, solvers: tuple[str, ...], why: bool, **shared: Any
) -> None:
    """Ask several solvers, from naive backtracking to CP-SAT, for the first solution of SPEC, or
    the best, or a count. Compare what it costs them, and say who won.

    Give one whole-number parameter a range (-p n=4..12) or a list (-p n=8,16,32) to see growth.
    Strategy options apply to the engine's rows. If solvers disagree, the exit status is 4.

    \b
    Examples:
      clew compare queens -p n=20
      clew compare queens --count -p n=4..10 -o growth.svg -o growth.csv
      clew compare knapsack --why
    """
    console = Console(**shared, saves=EXTENSIONS)
    if first and (count or limit):
        raise InputError("--first cannot go with --count or --limit")
    question: Asked | None = "count" if count or limit else "first" if first else None
    settings, vary = console.given, _varied(console.spec, console.parameters)
    if vary:
        console.parameters[vary[0]] = str(vary[1][0])
    batch = console.batch()
    if vary and len(batch) != 1:
        raise InputError(f"a range needs one instance, and {console.data} holds {len(batch)}")
    puzzle = batch.puzzle(0)
    puzzle.on_progress = console.progress.show
    try:
        if len(batch) == 1:
            report = puzzle.compare(question, limit, solvers, vary, why, **settings)
        else:
            cases = (Case(i + 1, batch.puzzle(i).model) for i in range(len(batch)))
            asked = puzzle.instance.spec.search, settings, question, limit, solvers
            report = compare(cases, "instance", *asked, puzzle.on_progress, growing=False, why=why)
    finally:
        console.progress.clear()
    for output in console.outputs if report.entries else ():
        report.save(output)
    console.say(to_text(report, console.colour))
    for record in report.to_json():
        console.record(record.copy)
    for _, text in report.disagreements:
        console.raise_status(Exit.WRONG)
        if console.as_json:
            print(one_line(f"THE SOLVERS DISAGREE: {text}."), file=sys.stderr)
    if any(all(entry.fate != "answered" for entry in entries) for _, entries in report.cases()):
        stopped = any(entry.fate == "stopped" for entry in report.entries)
        console.raise_status(Exit.OUT_OF_TIME if stopped else Exit.BAD_INPUT)
    if report.interrupted:
        console.raise_status(Exit.INTERRUPTED)
    console.finish()


def _varied(spec: str, parameters: dict[str, str]) -> tuple[str, Sequence[int]] | None:
    """The whole-number parameter that has been given several values, if there is one."""
    several: dict[str, Sequence[int]] = {}
    for name, text in parameters.items():
        if span := re.fullmatch(rf"{_WHOLE}\.\.{_WHOLE}", text):
            several[name] = range(int(span[1]), int(span[2]) + 1)
        elif re.fullmatch(rf"{_WHOLE}(,{_WHOLE})+", text):
            several[name] = list(map(int, text.split(",")))
    if not several or reader_for(path := find_spec(spec)):
        return None
    declared = Spec.read(path).parameters
    numeric = [name for name, p in declared.items() if p.type.kind in ("int", "number")]
    names = [name for name in several if name in numeric]
    if names[1:]:
        raise InputError(f"only one parameter can vary, not {' and '.join(names)}")
    if names and not several[names[0]]:
        raise InputError(f"the range of `{names[0]}` is empty", mend="write it rising: `4..12`")
    return (names[0], several[names[0]]) if names else None
