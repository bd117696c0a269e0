"""How good an optimisation's solutions are, and how soon: the primal gap and its integral."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, pairwise
from statistics import fmean
from typing import NamedTuple, TypeAlias

from ...model.numbers import Ranks, Worth
from ..runner import Row
from ..verdict import best_value, by_instance
from .costs import Trial

Known: TypeAlias = Mapping[tuple[str, str], Worth]  # the best value, by family and instance


def best_known(rows: Iterable[Row]) -> Known:
    bests = {key: best_value(runs) for key, runs in by_instance(rows).items()}
    return {key: best for key, best in bests.items() if best is not None}


def primal_gap(value: Worth | None, best: Worth) -> float:
    """Berthold's (2013), from 0 to 1. Ranks share that range in equal bands, the weightiest at the
    top, so that a better solution never has a greater gap."""
    if value is None:
        return 1
    values, bests = (worth if isinstance(worth, Ranks) else [worth] for worth in (value, best))
    for rank, (a, b) in enumerate(zip(values, bests, strict=False), 1):
        if a != b:
            gap = 1 if a * b < 0 else max(a - b, b - a) / max(a, -a, b, -b)
            return (len(bests) - rank + float(gap)) / len(bests)
    return 0


def has_history(row: Row) -> bool:
    """An older results file has only the last value."""
    return bool(row.history) or row.best is None


def gaps(row: Row, known: Known) -> list[tuple[float, float]]:
    """Its gap from each moment on, up to the time limit, however soon it ended."""
    best, limit = known[row.family, row.instance], row.time_limit or 0
    steps = [(at, primal_gap(value, best)) for at, value, _ in row.history if at < limit]
    return [(0, 1), *steps, (limit, steps[-1][1] if steps else 1)]


def primal_integral(row: Row, known: Known) -> float:
    return sum(gap * (end - start) for (start, gap), (end, _) in pairwise(gaps(row, known)))


def mean_gaps(rows: Sequence[Row], known: Known) -> list[tuple[float, float]]:
    """The mean of their `gaps`, from each moment at which it changes."""
    changes = defaultdict[float, float](float, {0: len(rows)})
    for row in rows:
        for (_, before), (at, after) in pairwise(gaps(row, known)):
            changes[at] += after - before
    times = sorted(changes)
    totals = accumulate(changes[at] for at in times)
    return [(at, max(total, 0) / len(rows)) for at, total in zip(times, totals, strict=True)]


class Quality(NamedTuple):
    """A strategy's runs on the instances that have a best known value."""

    runs: int
    found: int  # runs with a solution
    best: int  # runs that reached the best known value
    proved: int
    gap: float  # the mean, at the end
    integral: float | None  # the mean, in seconds, over the trials that have their histories


def scored(trials: Iterable[Trial], known: Known) -> list[Trial]:
    return [t for t in trials if all((row.family, row.instance) in known for row in t.values())]


def timed(trials: Iterable[Trial], known: Known) -> list[Trial]:
    return [trial for trial in scored(trials, known) if all(map(has_history, trial.values()))]


def qualities(trials: Sequence[Trial], known: Known) -> dict[str, Quality]:
    """For each strategy; empty if nothing was optimised."""
    trials, whole, table = scored(trials, known), timed(trials, known), {}
    for name in trials[0] if trials else ():
        ends = [(trial[name], known[trial[name].family, trial[name].instance]) for trial in trials]
        table[name] = Quality(
            len(ends),
            sum(row.best is not None for row, _ in ends),
            sum(row.best == best for row, best in ends),
            sum(row.best == row.bound == best for row, best in ends),
            fmean(primal_gap(row.best, best) for row, best in ends),
            fmean(primal_integral(trial[name], known) for trial in whole) if whole else None,
        )
    return table
