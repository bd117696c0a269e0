"""Runs an experiment, or what is left of it, and reports on it."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import cache, partial
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ...formats.document import Source
from ...model.errors import InputError, Place
from ...model.packages import needed_for
from ...solving.registry import open_pool
from ...spec.catalogue import catalogue
from ...view.output import check_output, write_file
from ..runner import Row
from .analysis import Pair, Score, disagreements, pairs, trials_of
from .anytime import Quality, best_known, qualities
from .costs import Trial
from .experiment import Experiment, find_experiment, read_experiment, shipped
from .plan import Planned, content_of, job_of, plan, source_digest
from .report import columns_of, write_report
from .results import appending, read_results
from .runs import supervise, supervise_apart

__all__ = ["Row", "Study", "bench", "read_results"]


class Study(NamedTuple):
    """An experiment, and the rows that belong to it as it now stands, in the order planned."""

    experiment: Experiment
    rows: list[Row]
    planned: int  # runs in all
    added: int  # rows, by this call
    outdated: int  # other rows in the file, which are kept and not used
    disagreements: list[str]
    results: Path
    report: Path

    @property
    def trials(self) -> list[Trial]:
        return trials_of(self.rows, list(self.experiment.strategies))

    def scores(self) -> dict[str, Score]:
        """For each strategy, and for the virtual best."""
        columns = columns_of(self.trials, list(self.experiment.strategies))
        return {name: Score.of(rows) for name, rows in columns.items()}

    def pairs(self) -> list[Pair]:
        """Each strategy against each earlier one."""
        return pairs(self.trials, list(self.experiment.strategies), best_known(self.rows))

    def qualities(self) -> dict[str, Quality]:
        """For each strategy, how well it optimised. Empty if no run has an objective's value."""
        return qualities(self.trials, best_known(self.rows))

    def notes(self) -> list[str]:
        notes = []
        if missing := self.planned - len(self.rows):
            notes += [
                f"Runs still to do: {missing:,}. Only what every strategy has run is compared."
            ]
        if self.outdated:
            notes += [
                f"Rows of an earlier state of the experiment, kept but unused: {self.outdated:,}."
            ]
        return notes


def bench(
    experiment: str | Path,
    folder: str | Path | None = None,
    *,
    workers: int = 1,
    scheduler: str | None = None,
    run: bool = True,
    on_row: Callable[[Row, int, int], object] | None = None,
) -> Study:
    """Do the runs that `folder` has no row for yet, and write the report there.

    `experiment` is a file, or the name of one that comes with clew. With `run=False` only the
    report is made. `on_row` gets each new row, the number of rows so far, and the number planned.
    """
    if workers < 1:
        raise InputError("there must be at least one worker")
    path = find_experiment(experiment)
    wanted = read_experiment(path)
    with needed_for("an experiment's report"):  # said now, and not after the runs
        import_module(".figures", __package__)
    if folder is None:
        stem = Path(path.parent.name) if path in shipped().values() else path.with_suffix("")
        folder = f"{stem}-results"
    runs, results = list(plan(wanted)), Path(folder, "results.csv")
    report = Path(folder, "report.html")
    if run:
        _prepare(report)
        _prepare(Path(folder, "figures", "cactus.pdf"))
        with appending(results) as (stored, add):
            before, have = len(stored), {row.run for row in stored}
            left = [each for each in runs if each.key not in have]
            with closing(_perform(wanted, left, Path(folder), workers, scheduler)) as fresh:
                for done, row in enumerate(fresh, len(runs) - len(left) + 1):
                    stored.append(add(row))
                    if on_row:
                        on_row(stored[-1], done, len(runs))
    else:
        before = len(stored := read_results(results))
    by_key = {row.run: row for row in reversed(stored)}
    rows = [by_key[each.key] for each in runs if each.key in by_key]
    counts = len(runs), len(stored) - before, len(stored) - len(rows)
    study = Study(wanted, rows, *counts, disagreements(rows), results, report)
    write_report(wanted, rows, study.disagreements, study.notes(), study.report)
    return study


def _prepare(file: Path) -> None:
    """Make sure now that a file can be written after the runs."""
    try:
        os.makedirs(file.parent, exist_ok=True)
    except OSError as error:
        message = f"cannot make this folder: {error.strerror}"
        raise InputError(message, Place(str(file.parent)), "choose one with --folder") from None
    check_output(file, [file.suffix])


def _perform(
    experiment: Experiment, runs: list[Planned], folder: Path, workers: int, scheduler: str | None
) -> Generator[Row, None, None]:
    if not runs:
        return
    with needed_for("measuring an experiment's runs"):
        import_module("psutil")
    waiting: Iterator[tuple[int, Planned]] = enumerate(runs)
    is_shared = cache(partial(_is_shared, experiment.path.parent))
    work, unfinished = supervise if scheduler is None else supervise_apart, 0
    with open_pool(work, workers, scheduler) as pool:
        while True:
            # Jobs hold their files' contents, so only a few are made ahead.
            for ticket, run in islice(waiting, 4 * pool.size - unfinished):
                job, sources = job_of(experiment, run)
                for source in sources:
                    if is_shared(source.name):
                        _keep(source, folder)
                pool.submit(ticket, job)
                unfinished += 1
            if not unfinished:
                return
            rows = pool.collect(0.2)
            unfinished -= len(rows)
            yield from rows.values()


def _is_shared(folder: Path, name: str) -> bool:
    """Results are passed on, and an experiment can name any file, also through a link."""
    file = Path(os.path.realpath(name))
    homes = folder, *{spec.parents[1] for spec in catalogue().values()}
    return file.is_file() and any(file.is_relative_to(os.path.realpath(home)) for home in homes)


def _keep(source: Source, folder: Path) -> None:
    """Save a copy under its digest, so that a row can be repeated after the file has changed."""
    copy = folder / "sources" / source_digest(source) / Path(source.name).name
    if not copy.exists():
        copy.parent.mkdir(parents=True, exist_ok=True)
        write_file(copy, content_of(source))
