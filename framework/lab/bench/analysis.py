"""What an experiment's rows say: whether they agree, and how the strategies compare."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import combinations
from math import exp, log
from statistics import fmean
from typing import NamedTuple

from ..runner import Row
from ..verdict import verdict_of
from .anytime import Known, primal_integral, timed
from .costs import COMPARED, Trial, positive

FEWEST = 5  # instances, for an interval to mean anything
_RESAMPLES = 2000


def disagreements(rows: Iterable[Row]) -> list[str]:
    """A sentence for each instance on which some run must be wrong."""
    clashes = verdict_of(rows, lambda row: f"{row.strategy} (seed {row.seed})").clashes
    return [f"{family}, {name}: {clash}" for (family, name), clash in clashes.items()]


def trials_of(rows: Iterable[Row], strategies: Sequence[str]) -> list[Trial]:
    """Those that every strategy has run: only they make a fair comparison."""
    trials: dict[object, Trial] = defaultdict(dict)
    for row in rows:
        trials[row.family, row.instance, row.seed][row.strategy] = row
    return [trial for trial in trials.values() if len(trial) == len(strategies)]


def by_instance(trials: Iterable[Trial]) -> dict[tuple[str, str], list[Trial]]:
    instances = defaultdict(list)
    for trial in trials:
        row = next(iter(trial.values()))
        instances[row.family, row.instance].append(trial)
    return instances


def by_family(trials: Iterable[Trial]) -> dict[str, list[Trial]]:
    families = defaultdict(list)
    for trial in trials:
        families[next(iter(trial.values())).family].append(trial)
    return families


def penalised(row: Row) -> float:
    """Its seconds; or twice the time limit, if it gave no answer."""
    return max(row.seconds or 0, 1e-6) if row.is_answered else 2 * (row.time_limit or 0)


def best_of(trial: Trial) -> Row:
    """The run of the virtual best solver, which always picks the quickest strategy."""
    return min(trial.values(), key=penalised)


class Score(NamedTuple):
    runs: int
    solved: int
    par2: float

    @staticmethod
    def of(rows: Sequence[Row]) -> Score:
        return Score(
            len(rows),
            sum(row.is_answered for row in rows),
            fmean(map(penalised, rows)) if rows else 0,
        )


class MeanRatio(NamedTuple):
    """A geometric mean over instances, with a 95% interval if there are enough of them."""

    mean: float
    low: float | None
    high: float | None
    instances: int
    below: int  # instances whose own ratio is under 1
    above: int


class Pair(NamedTuple):
    """The ratios are the first strategy's cost over the second's."""

    first: str
    second: str
    wins: int  # instances on which the first is quicker, over all seeds
    losses: int
    seconds: MeanRatio | None  # penalised, where at least one answered
    nodes: MeanRatio | None  # these three: where both answered, and have that counter
    failures: MeanRatio | None
    checks: MeanRatio | None
    integral: MeanRatio | None  # the primal integral


def compare(trials: Sequence[Trial], first: str, second: str, known: Known) -> Pair:
    def ratio(some: Iterable[Trial], of: Callable[[Row], float | None]) -> MeanRatio | None:
        # Seeds of one instance are not independent, so they are averaged before anything else.
        logs = defaultdict(list)
        for trial in some:
            if (a := of(trial[first])) and (b := of(trial[second])):
                logs[trial[first].family, trial[first].instance].append(log(a / b))
        return _ratio(list(map(fmean, logs.values()))) if logs else None

    either = [t for t in trials if t[first].is_answered or t[second].is_answered]
    both = [t for t in either if t[first].is_answered and t[second].is_answered]
    seconds = ratio(either, penalised)
    nodes, failures, checks = (ratio(both, partial(positive, measure=m)) for m in COMPARED)
    integral = ratio(timed(trials, known), partial(primal_integral, known=known))
    wins, losses = (seconds.below, seconds.above) if seconds else (0, 0)
    return Pair(first, second, wins, losses, seconds, nodes, failures, checks, integral)


def pairs(trials: Sequence[Trial], strategies: Sequence[str], known: Known) -> list[Pair]:
    return [compare(trials, b, a, known) for a, b in combinations(strategies, 2)]


def _ratio(logs: list[float]) -> MeanRatio:
    """The interval is a percentile bootstrap (Efron 1979), seeded so that a report repeats."""
    sides = sum(each < 0 for each in logs), sum(each > 0 for each in logs)
    ratio = MeanRatio(exp(fmean(logs)), None, None, len(logs), *sides)
    if len(logs) < FEWEST:
        return ratio
    import numpy

    dice, sample = numpy.random.default_rng(0), numpy.array(logs)
    means = [sample[dice.integers(len(logs), size=len(logs))].mean() for _ in range(_RESAMPLES)]
    low, high = numpy.percentile(means, [2.5, 97.5])
    return ratio._replace(low=exp(low), high=exp(high))
