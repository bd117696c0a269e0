from __future__ import annotations

import sys
from functools import partial
from typing import Any

import click

from ..lab.check import Check, Finding
from ..model.marks import Panel, Scene
from ..model.packages import MissingPackage
from ..model.values import Value, spell
from ..view.words import safe
from . import arguments
from .console import Console, Exit

_ENDINGS = {
    "confirmed": (Exit.ANSWERED, "The solvers agree, and every expectation is met."),
    "unconfirmed": (
        Exit.OUT_OF_TIME,
        "Unconfirmed: a solver ran out of time or of range.",
    ),
    "unmet": (Exit.NO, "An expectation is not met."),
    "disagreement": (Exit.WRONG, "THE SOLVERS DISAGREE. This is a fault in one of them."),
}


@click.command(short_help="Run a spec's expect cases on the engine and on CP-SAT.")
@arguments.puzzle_arguments
@click.option("--quick", is_flag=True, help="Leave out the cases that are marked slow.")
@arguments.question_options
def command(quick: bool, **shared: Any) -> None:
    """Read SPEC, run its `expect` cases, and hold the engine and CP-SAT against each other.

    With no cases, or with DATA or -p, it compares solvability, the optimum, and the count up to
    1,000. Without --time-limit each solver has a minute for each question.

    \b
    Example:
      clew check domination
    """
    console = Console(**shared)
    for puzzle in console.puzzles():
        report = puzzle.check(not quick, **console.settings)
        console.progress.clear()
        for doubt in report.doubts:
            print(safe(f"warning: {doubt}"), file=sys.stderr)
        status, ending = _ENDINGS[report.verdict]
        if report.verdict == "confirmed" and all(f.expected is None for f in report.findings):
            ending = "The solvers agree."
        if report.interrupted and report.verdict == "unconfirmed":
            ending = "Unconfirmed: it was interrupted."
        elif report.verdict == "unconfirmed" and MissingPackage in map(type, report.doubts):
            ending = "Unconfirmed: the second solver is not installed."
        elif not report.findings:
            ending = "Unconfirmed: no case was run."
        lines = [*map(_line, report.findings), ending]
        console.say(safe("\n".join(lines)))
        console.keep(partial(Scene, puzzle.model.title, None, (), [Panel("", t) for t in lines]))
        console.record(partial(_record, report))
        console.raise_status(Exit.INTERRUPTED if report.interrupted else status)
    console.finish()


def _line(finding: Finding) -> str:
    answers = ", ".join(
        f"{solver} {'gave no answer' if answer is None else spell(answer)}"
        for solver, answer in finding.answers.items()
    )
    case = f" with {finding.case}" if finding.case else ""
    expected = "" if finding.expected is None else f" expected {spell(finding.expected)},"
    verdict = "ok" if finding.verdict == "confirmed" else finding.verdict.upper()
    where = f" (line {finding.line})" if finding.line and verdict != "ok" else ""
    return f"{verdict}  {finding.question}{case}:{expected} {answers}{where}"


def _record(report: Check) -> dict[str, Value]:
    return {
        "verdict": report.verdict,
        "cases": [finding._asdict() for finding in report.findings],
        "warnings": [str(doubt) for doubt in report.doubts],
    }
