from __future__ import annotations

import json
import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..model.errors import InputError
from ..model.solver import Clock, Run
from ..model.values import to_json
from ..view.output import check_output, write_file
from ..view.text.progress import ProgressBar
from ..view.text.scene import table_text
from ..view.words import counted, one_line, safe
from . import arguments
from .console import Exit

if TYPE_CHECKING:
    from ..lab.bench.study import Row, Study


@click.command(short_help="Run instances x strategies x seeds, to a results file and a report.")
@click.argument("experiment", type=click.Path(readable=False))
@click.option(
    "--folder",
    type=click.Path(path_type=Path, readable=False),
    metavar="FOLDER",
    help="Where the results go. The default is NAME-results, beside the experiment.",
)
@click.option("--report-only", is_flag=True, help="Run nothing: report on the rows so far.")
@arguments.workers_option
@arguments.scheduler_option
@click.option("--json", "as_json", is_flag=True, help="Print each row as a JSON object.")
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Also write the report to this .html file.",
)
def command(
    experiment: str,
    folder: Path | None,
    report_only: bool,
    workers: int | None,
    scheduler: str | None,
    as_json: bool,
    output: Path | None,
) -> None:
    """Run EXPERIMENT, a YAML file of instances, strategies, seeds and limits.

    Each run adds a row to results.csv. Running again does only the runs that have no row, or whose
    spec, data, plug-in or limits have changed. An experiment can load plug-ins, which are code:
    run only those that you trust.

    \b
    Examples:
      clew bench phase-transition
      clew bench mine.yaml --workers 4
    """
    from ..lab.bench.study import bench

    if output and output.suffix.lower() != ".html":
        mend = "name a folder for all the results with --folder"
        raise InputError(one_line(f"cannot write {output}: the report is an .html file"), mend=mend)
    if output:
        check_output(output)
    bar, progress = ProgressBar("the runs"), Run(Clock())

    def show(_: Row, done: int, planned: int) -> None:
        progress.share, progress.stats = done / planned, {f"of {planned:,} done": done}
        bar.show(progress)

    try:
        study = bench(
            experiment,
            folder,
            workers=workers or 1,
            scheduler=scheduler,
            run=not report_only,
            on_row=show,
        )
    except KeyboardInterrupt:
        bar.clear()
        print("Interrupted. The finished runs are kept: run it again to go on.", file=sys.stderr)
        raise click.exceptions.Exit(Exit.INTERRUPTED) from None
    finally:
        bar.clear()
    if output:
        write_file(output, study.report.read_bytes())
    for line in (
        (json.dumps(to_json(row._asdict())) for row in study.rows) if as_json else _lines(study)
    ):
        print(safe(line))
    _warn(study)
    refused = study.rows and all(row.end == "error" for row in study.rows)
    status = Exit.WRONG if study.disagreements else Exit.BAD_INPUT if refused else Exit.ANSWERED
    sys.stdout.flush()
    raise click.exceptions.Exit(status)


def _lines(study: Study) -> list[str]:
    from ..lab.bench.report import optimisation, summary

    table = summary(study.trials, list(study.experiment.strategies))
    title, qualities = one_line(study.experiment.title), study.qualities()
    return [
        f"{title}: {counted(study.planned, 'run')}, {study.added:,} new.",
        *study.notes(),
        table_text(table),
        *([table_text(optimisation(qualities))] if qualities else []),
        f"The results are in {study.results}, and the report is {study.report}.",
    ]


def _warn(study: Study) -> None:
    failed = [row for row in study.rows if row.end in ("hang", "crash", "error")]
    for (name, message), runs in Counter((r.strategy, r.message) for r in failed).most_common(5):
        print(safe(f"warning: {counted(runs, 'run')} of {name} failed: {message}"), file=sys.stderr)
    for clash in study.disagreements:
        print(safe(f"error: THE ANSWERS DISAGREE on {clash}"), file=sys.stderr)
