from __future__ import annotations

import sys
from typing import Any

import click

from ..lab.trace.replay import EXTENSIONS, TRACED, race
from ..model import limits
from ..model.errors import InputError
from ..model.packages import needed_for
from ..view.replay.narration import Narrator
from ..view.words import counted, one_line
from . import arguments
from .console import Console, Exit

_RACING = ("solver", "propagation", "var_order", "value_order", "look_back", "branching")


@click.command(short_help="Replay the search on the board, or race several strategies.")
@arguments.puzzle_arguments
@arguments.outputs_option("Write the replay (.html), its sentences (.txt) or its totals (.json).")
@click.option("--live", is_flag=True, help="Animate it in the terminal.")
@arguments.number_option(
    "--speed",
    click.FloatRange(0.1, 10**6),
    "N",
    "Steps a second, for --live. The default is 4, or what plays it all in a minute.",
)
@click.option("--all", "every", is_flag=True, help="Go on to every solution.")
@arguments.limit_option
@arguments.number_option(
    "--steps",
    click.IntRange(1, limits.TRACE_STEPS),
    "N",
    "Cut each recording at N steps.",
    default=limits.TRACE_STEPS_BY_DEFAULT,
    show_default=True,
)
@click.option(
    "--solver",
    multiple=True,
    metavar="NAME",
    shell_complete=arguments.offering(lambda: TRACED),
    help=f"A rung of the ladder: {', '.join(TRACED)}. Repeatable.",
)
@arguments.choice_option(
    "propagation",
    "Naive backtracking, forward checking, or to a fixpoint. Repeatable.",
    multiple=True,
)
@arguments.strategy_options(racing=True)
@arguments.seed_option
@arguments.time_limit_option()
@arguments.json_option
def command(
    live: bool, speed: float | None, every: bool, limit: int | None, steps: int, **shared: Any
) -> None:
    """Record the search for the first solution of SPEC, or the best, and replay it.

    With no strategy option, naive backtracking, forward checking and full propagation race side by
    side. Give --solver or --propagation once for one search. Repeat them, or --var-order,
    --value-order, --look-back or --branching, to race every combination. The time limit is for
    each search.

    \b
    Examples:
      clew trace queens -p n=6 -o queens.html
      clew trace queens --solver forward --solver learning --solver min-conflicts -o ladder.html
      clew trace sudoku --propagation forward --var-order input --var-order dom -o race.html
      clew trace maze --propagation forward --live
    """
    choices = {name: shared.pop(name) for name in _RACING}
    console = Console(**shared, saves=EXTENSIONS)
    outputs, as_json = console.outputs, console.as_json
    if not (outputs or live or as_json):
        raise InputError("say where the replay goes", mend="add `-o replay.html`, or `--live`")
    if live and as_json:
        raise InputError("--live and --json cannot share the output", mend="write `-o FILE.json`")
    if set(choices["solver"]) <= {"auto", "backtrack"}:  # which names no strategy
        del choices["solver"]
    batch = console.batch()
    if len(batch) != 1:
        raise InputError(f"{console.data} holds {len(batch)} instances, and a trace shows one")
    puzzle = batch.puzzle(0, console.clock)
    puzzle.on_progress = console.progress.show
    try:
        trace = puzzle.trace(race(choices), limit or (None if every else 1), steps, **console.given)
    finally:
        console.progress.clear()
    for output in outputs:
        trace.save(output)
    for recording, record in zip(trace.recordings, trace.to_json(), strict=True):
        console.record(record.copy)
        if recording.outcome.interrupted:
            console.raise_status(Exit.INTERRUPTED)
        elif recording.outcome.stopped and not recording.cut:
            console.raise_status(Exit.OUT_OF_TIME)
        if not live:
            last = len(recording.steps) - 1
            ending = Narrator(recording).sentence(last)
            console.say(f"{recording.strategy}, {counted(last, 'step')}: {ending}")
    if live and not sys.stdout.isatty():
        console.say("\n".join(trace.transcript()))
    elif live and console.status is not Exit.INTERRUPTED:
        with needed_for("--live"):
            from ..view.replay.live import play

        play(trace.recordings, trace.blank, speed, console.colour)
    for output in outputs:
        console.say(one_line(f"Wrote {output}."))
    console.finish()
