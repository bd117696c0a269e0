"""An experiment as one HTML page that needs nothing else, and as a table for the terminal."""

from __future__ import annotations

import json
from base64 import b64encode
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from ...model.values import spell
from ...view.html_shell import html_page
from ...view.output import write_file
from ...view.words import one_line, safe
from .analysis import FEWEST, Ratio, Score, Trial, best_of, is_solved, pairs, trials_of
from .experiment import VIRTUAL_BEST, Experiment
from .results import Row

ENDS = {
    "time": "out of time",
    "nodes": "out of nodes",
    "memory": "out of memory",
    "hang": "hung",
    "crash": "crashed",
    "error": "refused",
    "wrong": "wrong",
}
_LISTED = 50  # mishaps; the results file has them all
_STYLE = """
:root { color-scheme: light dark }
body { max-width: 62rem; margin: auto; padding: 1rem 1rem 3rem; overflow-wrap: anywhere;
  font: 1rem/1.5 system-ui, sans-serif }
h2 { margin: 2rem 0 .5rem; font-size: 1.2rem }
figure { margin: 0; break-inside: avoid }
img { max-width: 100%; border-radius: .5rem }
div { overflow-x: auto }
table { border-collapse: collapse; overflow-wrap: normal; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .75rem; text-align: right; border-bottom: 1px solid #8886 }
td { white-space: nowrap }
.text { text-align: left; white-space: normal }
figcaption, .note { margin: .5rem 0; font-size: .875rem; opacity: .8 }
.loud { padding: .5rem .75rem; font-weight: bold; color: #fff; background: #b3140a }
"""


def columns_of(trials: Sequence[Trial], names: Sequence[str]) -> dict[str, list[Row]]:
    """Each strategy's rows, and those of the virtual best."""
    columns = {name: [trial[name] for trial in trials] for name in names}
    return {**columns, VIRTUAL_BEST: list(map(best_of, trials))} if len(names) > 1 else columns


def summary(trials: Sequence[Trial], names: Sequence[str]) -> list[list[str]]:
    """A table, with its header: how each strategy's runs ended, and its PAR2."""
    met = {row.end for trial in trials for row in trial.values()}
    ends = [end for end in ENDS if end in met]
    table = [["strategy", "answered", "PAR2", *map(ENDS.__getitem__, ends)]]
    for name, rows in columns_of(trials, names).items():
        score, ended = Score.of(rows), Counter(row.end for row in rows)
        counts = [f"{ended[end]:,}" * (name != VIRTUAL_BEST) for end in ends]
        table.append([name, f"{score.solved:,}/{score.runs:,}", _figure(score.par2), *counts])
    return table


def write_report(
    experiment: Experiment, rows: list[Row], clashes: list[str], notes: list[str], page: Path
) -> None:
    """The page, and beside it a folder of its figures as PDF."""
    from .figures import drawings

    names, folder = list(experiment.strategies), page.with_name("figures")
    trials = trials_of(rows, names)
    parts = [f"<h1>{_text(experiment.title)}</h1>", f"<p>{_text(experiment.about)}</p>"]
    parts += [f"<p>{_text(_terms(experiment))} {_text(' '.join(notes))}</p>"]
    if clashes:
        parts += ['<p class="loud">The answers disagree. This is a fault in a solver.</p>']
        parts += [_table([["instance and answers"], *([clash] for clash in clashes)], 1)]
    elif rows:
        parts += [f"<p>{_agreement(rows)}</p>"]
    drawn = list(drawings(experiment, trials)) if trials else []
    parts += _tables(trials, names) if trials else []
    folder.mkdir(exist_ok=True)
    for pattern in ("cactus.pdf", "scatter-[0-9]*.pdf", "sweep-[0-9]*.pdf"):
        for old in folder.glob(pattern):  # of an earlier state of the experiment
            old.unlink()
    for name, heading, caption, svg, pdf in drawn:
        write_file(folder / f"{name}.pdf", pdf)
        parts.append(
            f"<h2>{_text(heading)}</h2>\n<figure>"
            f'<img alt="{_text(heading)}" src="{_inline("image/svg+xml", svg)}">\n'
            f"<figcaption>{_text(caption)} "
            f'<a download="{name}.pdf" href="{_inline("application/pdf", pdf)}">PDF</a>'
            "</figcaption></figure>"
        )
    parts += _records(rows)
    write_file(page, html_page(_text(experiment.title), _STYLE, "\n".join(parts), "en"))


def _agreement(rows: list[Row]) -> str:
    answers = Counter((row.family, row.instance) for row in rows if is_solved(row))
    checked = sum(amount > 1 for amount in answers.values())
    if not checked:
        return "No instance has two answers, so none is confirmed by another."
    if checked == len(answers):
        return "The answers were checked against each other, and none disagree."
    return (
        f"Of the {len(answers):,} instances that were answered, {checked:,} had two answers or "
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


def _tables(trials: list[Trial], names: list[str]) -> Iterator[str]:
    yield "<h2>Summary</h2>" + _table(summary(trials, names), 1)
    yield _note(
        "PAR2 is the mean of CPU seconds, where a run without an answer counts as twice the time "
        "limit. The virtual best takes the quickest strategy for each instance and seed."
    )
    families = defaultdict(list)
    for trial in trials:
        families[trial[names[0]].family].append(trial)
    table = [["family", "runs", *columns_of([], names)]]
    for family, members in families.items():
        scores = map(Score.of, columns_of(members, names).values())
        cells = [f"{score.solved:,} ({_figure(score.par2)})" for score in scores]
        table.append([family, f"{len(members):,}", *cells])
    yield "<h2>By family</h2>" + _table(table, 1) + _note("Runs answered, and in brackets PAR2.")
    if len(names) > 1:
        table = [["A", "B", "A quicker", "B quicker", "time, A / B", "nodes, A / B"]]
        for a, b, wins, losses, seconds, nodes in pairs(trials, names):
            table.append([a, b, f"{wins:,}", f"{losses:,}", _ratio(seconds), _ratio(nodes)])
        yield "<h2>Paired comparisons</h2>" + _table(table, 2)
        yield _note(
            "Each ratio is a geometric mean over n instances, after one over each one's seeds; "
            "below 1, A is better. Time is penalised as for PAR2, and leaves out what neither "
            "answered. Nodes are compared where both answered on the engine. The range is a 95% "
            f"bootstrap interval over the instances, given from {FEWEST} of them up."
        )


def _records(rows: list[Row]) -> Iterator[str]:
    if mishaps := [row for row in rows if row.message and not is_solved(row)]:
        table = [["family", "instance", "strategy", "seed", "end", "message"]]
        for row in mishaps[:_LISTED]:
            table.append([*map(str, row[:4]), ENDS.get(row.end, row.end), row.message])
        yield "<h2>Runs that failed</h2>" + _table(table, 6)
        if len(mishaps) > _LISTED:
            yield _note(f"The results file has {len(mishaps) - _LISTED:,} more.")
    if rows:

        def spelt(text: str) -> str:
            return ", ".join(f"{key} {spell(value)}" for key, value in json.loads(text).items())

        settings = dict.fromkeys((r.strategy, r.options, r.versions, r.machine) for r in rows)
        table = [["strategy", "options", "versions", "machine"]]
        table += [[name, spelt(a), spelt(b), machine] for name, a, b, machine in settings]
        yield "<h2>What was run</h2>" + _table(table, 4)


def _figure(value: float) -> str:
    """Three digits or more, and no exponent."""
    return f"{value:,.{max(0, 2 - int(f'{value:e}'.partition('e')[2]))}f}"


def _ratio(ratio: Ratio | None) -> str:
    if ratio is None:
        return "-"
    interval = (
        f"{_figure(ratio.low)} to {_figure(ratio.high)}, " if ratio.low and ratio.high else ""
    )
    return f"{_figure(ratio.mean)} ({interval}n = {ratio.instances:,})"


def _table(table: list[list[str]], texts: int) -> str:
    """The first line is the header, and the first columns hold text."""

    def line(cells: list[str], tag: str) -> str:
        kinds = [' class="text"' * (i < texts) for i in range(len(cells))]
        tagged = zip(kinds, map(one_line, cells), strict=True)
        return "<tr>" + "".join(f"<{tag}{kind}>{escape(cell)}</{tag}>" for kind, cell in tagged)

    lines = [line(table[0], "th"), *(line(cells, "td") for cells in table[1:])]
    return "\n<div><table>\n" + "\n".join(lines) + "\n</table></div>"


def _note(text: str) -> str:
    return f'<p class="note">{_text(text)}</p>'


def _text(text: str) -> str:
    return escape(safe(text))


def _inline(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"
