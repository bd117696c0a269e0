"""An experiment as one HTML page that needs nothing else, and as a table for the terminal."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean, median

from ...model.numbers import Ranks
from ...model.values import spell
from ...view.blocks import Block, Chart, Sentence, Table
from ...view.output import write_file
from ..runner import Row
from ..verdict import verdict_of
from .analysis import FEWEST, Pair, Score, best_of, by_family, by_instance, pairs, trials_of
from .anytime import Known, Quality, best_known, qualities, scored, timed
from .costs import COMPARED, Sample, Trial
from .experiment import VIRTUAL_BEST, Experiment

ENDS = {
    "time": "out of time",
    "nodes": "out of nodes",
    "moves": "gave up",
    "memory": "out of memory",
    "hang": "hung",
    "crash": "crashed",
    "error": "refused",
    "wrong": "wrong",
}
_NUMBERED = ("scatter", "sweep", "distribution", "tail")  # figures
_LISTED = 50  # mishaps or instances; the results file has them all


def columns_of(trials: Sequence[Trial], names: Sequence[str]) -> dict[str, list[Row]]:
    """Each strategy's rows, and those of the virtual best."""
    columns = {name: [trial[name] for trial in trials] for name in names}
    return {**columns, VIRTUAL_BEST: list(map(best_of, trials))} if len(names) > 1 else columns


def summary(trials: Sequence[Trial], names: Sequence[str]) -> Table:
    """How each strategy's runs ended, and its PAR2."""
    met = {row.end for trial in trials for row in trial.values()}
    ends = [end for end in ENDS if end in met]
    table = [["strategy", "answered", "PAR2", *map(ENDS.__getitem__, ends)]]
    for name, rows in columns_of(trials, names).items():
        score, ended = Score.of(rows), Counter(row.end for row in rows)
        counts = [f"{ended[end]:,}" * (name != VIRTUAL_BEST) for end in ends]
        table.append([name, f"{score.solved:,}/{score.runs:,}", _figure(score.par2), *counts])
    return _table("Summary", table, 1)


def optimisation(scores: dict[str, Quality]) -> Table:
    table = [["strategy", "solution", "best known", "proved", "mean gap", "primal integral"]]
    for name, (runs, found, best, proved, gap, integral) in scores.items():
        area = "-" if integral is None else _figure(integral)
        counts = (f"{amount:,}/{runs:,}" for amount in (found, best, proved))
        table.append([name, *counts, f"{_figure(100 * gap) if gap else 0}%", area])
    return _table("Optimisation", table, 1)


def write_report(
    experiment: Experiment, rows: list[Row], clashes: list[str], notes: list[str], page: Path
) -> None:
    """The page, and beside it a folder of its figures as PDF."""
    from ...view.page import report_html
    from .figures import drawings

    names, folder = list(experiment.strategies), page.with_name("figures")
    trials, known = trials_of(rows, names), best_known(rows)
    parts: list[Block | Chart] = [Sentence("", experiment.about)]
    parts.append(Sentence("", " ".join([_terms(experiment), *notes])))
    if clashes:
        parts.append(Sentence("", "The answers disagree. This is a fault in a solver.", "loud"))
        parts.append(Table("", ["instance and answers"], [[clash] for clash in clashes], False, 1))
    elif rows:
        parts.append(Sentence("", _agreement(rows)))
    charts = list(drawings(experiment, trials, known)) if trials else []
    parts += [*(_tables(trials, names, known) if trials else []), *charts, *_records(rows)]
    folder.mkdir(exist_ok=True)
    for pattern in ("cactus", "gap", *(f"{kind}-[0-9]*" for kind in _NUMBERED)):
        for old in folder.glob(f"{pattern}.pdf"):  # of an earlier state of the experiment
            old.unlink()
    for chart in charts:
        write_file(folder / f"{chart.name}.pdf", chart.pdf)
    write_file(page, report_html(experiment.title, parts))


def _agreement(rows: list[Row]) -> str:
    _, answered, confirmed = verdict_of(rows)
    if not confirmed:
        return "No instance has two answers, so none is confirmed by another."
    if confirmed == answered:
        return "The answers were checked against each other, and none disagree."
    return (
        f"Of the {answered:,} instances that were answered, {confirmed:,} had two answers or "
        "more, and those agree. The others' answers are unconfirmed."
    )


def _terms(experiment: Experiment) -> str:
    seconds, nodes, megabytes = experiment.limits
    limits = [
        f"{seconds:g} s of CPU",
        nodes and f"{nodes:,} nodes",
        megabytes and f"{megabytes:,} MB",
    ]
    asked = "count the solutions" if experiment.question == "count" else "solve its instance"
    return (
        f"Instances: {len(experiment.cases):,}. Strategies: {len(experiment.strategies):,}. "
        f"Seeds: {len(experiment.seeds):,}. "
        f"Each run is to {asked} within {', '.join(str(limit) for limit in limits if limit)}."
    )


def _tables(trials: list[Trial], names: list[str], known: Known) -> Iterator[Block]:
    yield summary(trials, names)
    yield _note(
        "PAR2 is the mean of CPU seconds, where a run without an answer counts as twice the time "
        "limit. The virtual best takes the quickest strategy for each instance and seed."
    )
    table = [["family", "runs", *columns_of([], names)]]
    for family, members in by_family(trials).items():
        scores = map(Score.of, columns_of(members, names).values())
        cells = [f"{score.solved:,} ({_figure(score.par2)})" for score in scores]
        table.append([family, f"{len(members):,}", *cells])
    yield _table("By family", table, 1)
    yield _note("Runs answered, and in brackets PAR2.")
    if optimised := scored(trials, known):
        yield from _optimisation(optimised, known)
        yield from _best_values(optimised, names, known)
    yield from _counters(trials, names)
    yield from _paired(pairs(trials, names, known))


def _optimisation(trials: list[Trial], known: Known) -> Iterator[Block]:
    yield optimisation(qualities(trials, known))
    yield _note(
        "Runs that found a solution, reached the best value of any run here, and proved it best. "
        "The gap of a value v to that best b is |v - b| / max(|v|, |b|), and 100% with no solution "
        "or opposite signs. The primal integral is the area under a run's gap up to the time "
        "limit, in seconds; this is its mean, and lower is better. Instances on which no run found "
        "a solution are left out."
    )
    if any(isinstance(best, Ranks) for best in known.values()):
        yield _note(
            "Ranked objectives divide the gap's range into equal bands, the weightiest at the top. "
            "The first rank that differs from the best gives the band, and its gap the place in it."
        )
    if untold := len(trials) - len(timed(trials, known)):
        yield _note(
            f"The integral leaves out {untold:,} of each strategy's {len(trials):,} runs, where an "
            "older results file kept no history. Delete those lines to run them again."
        )


def _best_values(trials: list[Trial], names: list[str], known: Known) -> Iterator[Block]:
    instances = by_instance(trials)
    table = [["family", "instance", "best known", *names]]
    for key, group in list(instances.items())[:_LISTED]:
        is_proved = any(row.bound == known[key] for trial in group for row in trial.values())
        spans = (_span([trial[name] for trial in group]) for name in names)
        table.append([*key, f"{known[key]}{'*' * is_proved}", *spans])
    yield _table("Best values", table, 2)
    more = f" The results file has {len(instances) - _LISTED:,} more." * (len(instances) > _LISTED)
    yield _note(f"A star marks a proved optimum. A range is from the best seed to the worst.{more}")


def _span(rows: list[Row]) -> str:
    found = sorted(
        (row.best for row in rows if row.best is not None),
        key=lambda best: best if isinstance(best, Ranks) else [best],
        reverse=any(row.maximise for row in rows),
    )
    values = [*map(str, found), *["none"] * (len(found) < len(rows))]
    return " to ".join(dict.fromkeys((values[0], values[-1])))


def _counters(trials: list[Trial], names: list[str]) -> Iterator[Block]:
    table = [["counter", "strategy", "median", "mean", "most"]]
    for measure in (*COMPARED, "moves"):
        for name in names:
            if sample := Sample.of((trial[name] for trial in trials), measure):
                figures = (sample.statistic(of) for of in (median, fmean, max))
                cells = ["≥ " * (not exact) + _amount(least) for least, exact in figures]
                table.append([measure, name, *cells])
    if table[1:]:
        yield _table("Counters", table, 2)
        yield _note(
            "Over all runs. A figure after ≥ would be greater had the stopped runs gone on. Checks "
            "are counted under the propagation levels none and forward, and by min-conflicts."
        )


def _paired(comparisons: list[Pair]) -> Iterator[Block]:
    table = [["A / B", "in", "ratio", "95% interval", "A lower", "B lower", "instances"]]
    for pair in comparisons:
        title = f"{pair.first} / {pair.second}"
        for measure, ratio in zip(("time", *COMPARED, "primal integral"), pair[4:], strict=True):
            if ratio:
                mean, low, high, instances, below, above = ratio
                interval = f"{_figure(low)} to {_figure(high)}" if low and high else "-"
                counts = (f"{amount:,}" for amount in (below, above, instances))
                table.append([title, measure, _figure(mean), interval, *counts])
                title = ""
    if not table[1:]:
        return
    yield _table("Paired comparisons", table, 2)
    yield _note(
        "Each ratio is a geometric mean over the instances, after one over each one's seeds; below "
        "1, A is better. Time is penalised as for PAR2, and leaves out what neither answered. A "
        "counter is compared where both answered, with 0 taken as 1. The interval is a bootstrap "
        f"over the instances, given from {FEWEST} of them up."
    )
    for a, b, _, _, _, nodes, failures, *_ in comparisons:
        if nodes and failures and (nodes.mean - 1) * (failures.mean - 1) < 0:
            fewer, more = (a, b) if nodes.mean < 1 else (b, a)
            yield Sentence(
                "Nodes and failures disagree",
                f"{fewer} takes fewer nodes than {more}, but fails more often. Under two-way "
                "branching most refutations are not nodes, so nodes alone can mislead.",
            )


def _records(rows: list[Row]) -> Iterator[Block]:
    if mishaps := [row for row in rows if row.message and not row.is_answered]:
        table = [["family", "instance", "strategy", "seed", "end", "message"]]
        for row in mishaps[:_LISTED]:
            table.append([*map(str, row[:4]), ENDS.get(row.end, row.end), row.message])
        yield _table("Runs that failed", table, 6)
        if len(mishaps) > _LISTED:
            yield _note(f"The results file has {len(mishaps) - _LISTED:,} more.")
    if rows:

        def spelt(text: str) -> str:
            return ", ".join(f"{key} {spell(value)}" for key, value in json.loads(text).items())

        settings = dict.fromkeys((r.strategy, r.options, r.versions, r.machine) for r in rows)
        table = [["strategy", "options", "versions", "machine"]]
        table += [[name, spelt(a), spelt(b), machine] for name, a, b, machine in settings]
        yield _table("What was run", table, 4)


def _figure(value: float) -> str:
    """Three digits or more, and no exponent."""
    return f"{value:,.{max(0, 2 - int(f'{value:e}'.partition('e')[2]))}f}"


def _amount(value: float) -> str:
    return f"{value:,.0f}" if value == int(value) else _figure(value)


def _table(heading: str, lines: list[list[str]], texts: int) -> Table:
    """The first line is the header, and the first columns hold text."""
    return Table(heading, lines[0], lines[1:], False, texts)


def _note(text: str) -> Sentence:
    return Sentence("", text, "note")
