"""An experiment's figures: sweeps, the gap over time, the cactus plot and scatter plots."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from statistics import fmean, median
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ...model.values import Value, spell
from ...view.blocks import Chart
from ...view.palette import FAINT, INK, RULE
from ...view.words import one_line
from .analysis import best_of, by_family
from .anytime import Known, mean_gaps, timed
from .costs import COMPARED, Sample, Trial, positive
from .distributions import distributions
from .experiment import VIRTUAL_BEST, Experiment
from .panels import Panel, drawn, label, logarithmic, series_style, short, tick


def drawings(experiment: Experiment, trials: list[Trial], known: Known) -> Iterator[Chart]:
    names, families = list(experiment.strategies), by_family(trials)
    if whole := timed(trials, known):
        lines = {name: mean_gaps([trial[name] for trial in whole], known) for name in names}
        yield drawn(
            "gap",
            "Gap over time",
            f"The mean primal gap of {len(whole):,} runs, on linear and logarithmic axes. On the "
            "linear ones, the area under a line is its mean primal integral.",
            [partial(_gap, lines, magnified) for magnified in (False, True)],
        )
    swept = defaultdict[tuple[str, str], dict[str, Value]](dict)
    for case in experiment.cases:
        if case.swept and case.family in families:
            swept[case.family, case.swept][one_line(case.name)] = case.parameters[case.swept]
    for number, ((family, parameter), values) in enumerate(swept.items(), 1):
        sweep = _Sweep(families[family], names, parameter, values)
        yield drawn(
            f"sweep-{number}-{family}",
            f"{family}, by {parameter}",
            "Medians over all runs at each value. A hollow mark is a least value: runs were cut "
            "short.",
            sweep.panels(_measures(families[family], names, any)),
            sweep.foot,
        )
    yield from distributions(trials, names)
    yield drawn(
        "cactus",
        "Cactus plot",
        "Each strategy's answered runs, from its cheapest up. Lower and further right is better.",
        [partial(_cactus, trials, names, measure) for measure in _measures(trials, names, any)],
    )
    for number, name in enumerate(names[1:], 1):
        measures = _measures(trials, [names[0], name], all)
        yield drawn(
            f"scatter-{number}-{name}",
            f"{name} against {names[0]}",
            f"One mark for each instance and seed. Below the diagonal, {name} is better. "
            "A run without an answer lies on a dashed line.",
            [partial(_scatter, families, names[0], name, measure) for measure in measures],
        )


def _measures(trials: list[Trial], names: list[str], of: Callable[[Any], bool]) -> list[str]:
    return [
        measure
        for measure in ("seconds", *COMPARED)
        if of(any(positive(trial[name], measure) for trial in trials) for name in names)
    ]


def _gap(
    lines: dict[str, list[tuple[float, float]]], magnified: bool, axes: Axes
) -> dict[str, Any]:
    handles, limit = {}, max(line[-1][0] for line in lines.values())
    for index, (name, line) in enumerate(lines.items()):
        times, shares = [at for at, _ in line], [100 * gap for _, gap in line]
        style = {**series_style(index), "markevery": [-1], "clip_on": magnified}
        (handles[name],) = axes.step(times, shares, where="post", **style)
    if magnified:
        falls = [at for line in lines.values() for at, gap in line if at and gap < 1]
        logarithmic(axes, "x", [*falls, limit])
        axes.set_yscale("symlog", linthresh=0.1, linscale=0.5)  # which has room for 0
        axes.set(ylim=(-0.02, 150), yticks=[0, 0.1, 1, 10, 100])
        axes.yaxis.set_major_formatter(tick)
    else:
        axes.set(xlim=(0, limit), ylim=(0, 103))
    axes.set(xlabel=label("seconds"), ylabel="mean gap, %")
    return handles


def _cactus(trials: list[Trial], names: list[str], measure: str, axes: Axes) -> dict[str, Any]:
    costs = [
        {name: c for name, row in t.items() if row.is_answered and (c := positive(row, measure))}
        for t in trials
    ]
    lines = {name: [trial[name] for trial in costs if name in trial] for name in names}
    if len(names) > 1:
        lines[VIRTUAL_BEST] = [min(trial.values()) for trial in costs if trial]
    handles = {}
    for index, (name, line) in enumerate(lines.items()):
        style = {**series_style(index), "markevery": slice(-1, None, -1 - len(trials) // 12)}
        if name == VIRTUAL_BEST:
            style = {"color": RULE, "linewidth": 5, "zorder": 1.9}  # shows from under the others
        (handles[name],) = axes.plot(range(1, len(line) + 1), sorted(line), **style)
    logarithmic(axes, "y", [cost for trial in costs for cost in trial.values()])
    axes.set(xlabel=f"runs answered, of {len(trials):,}", ylabel=label(measure))
    axes.set_xlim(0, len(trials) * 1.03)
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    return handles


def _scatter(
    families: dict[str, list[Trial]], across: str, up: str, measure: str, axes: Axes
) -> dict[str, Any]:
    rows = [t[name] for trials in families.values() for t in trials for name in (across, up)]
    costs = [cost for row in rows if (cost := positive(row, measure))]
    handles, edge = {}, 3 * max(costs)  # where the runs without an answer are drawn
    for index, (family, trials) in enumerate(families.items()):
        points = [
            [positive(row, measure) if row.is_answered else edge for row in (t[across], t[up])]
            for t in trials
        ]
        xs, ys = ([point[i] or 0 for point in points if None not in point] for i in (0, 1))
        style = {**series_style(index), "linestyle": "", "markersize": 4.5, "alpha": 0.65}
        (handles[family],) = axes.plot(xs, ys, **style)
    if not all(row.is_answered for row in rows):
        costs.append(edge)
        for line in (axes.axhline, axes.axvline):
            line(edge, color=FAINT, linestyle="--", linewidth=0.8, zorder=1.9)
    logarithmic(axes, "xy", costs)
    axes.plot(axes.get_xlim(), axes.get_xlim(), color=FAINT, linewidth=0.8, zorder=1.9)
    axes.set(xlabel=short(across), ylabel=short(up), box_aspect=1)
    axes.set_title(label(measure), fontsize="medium", y=1)
    return handles


class _Sweep:
    def __init__(
        self, trials: list[Trial], names: list[str], parameter: str, values: dict[str, Value]
    ) -> None:
        self.names, self.parameter = names, parameter
        numeric = all(type(value) is int for value in values.values())
        groups: dict[Any, list[Trial]] = defaultdict(list)
        for trial in trials:
            value = values[best_of(trial).instance]
            groups[value if numeric else one_line(spell(value))].append(trial)
        self.groups = dict(sorted(groups.items()) if numeric else enumerate(groups.values()))
        self.labels = [] if numeric else list(map(short, groups))
        self.foot = 0.085 * max(map(len, self.labels), default=0)  # for them, written upwards

    def panels(self, measures: list[str]) -> list[Panel]:
        panels: list[Panel] = [partial(self._medians, measure) for measure in measures]
        shares = {
            x: fmean(known) for x, group in self.groups.items() if (known := _solvable(group))
        }
        return panels + [partial(self._shares, shares)] * (len(set(shares.values())) > 1)

    def _medians(self, measure: str, axes: Axes) -> dict[str, Any]:
        handles, heights = {}, list[float]()
        for index, name in enumerate(self.names):
            points = {
                x: sample.statistic(median)
                for x, group in self.groups.items()
                if (sample := Sample.of((trial[name] for trial in group), measure))
            }
            ys = {x: y or (1e-4 if measure == "seconds" else 1) for x, (y, _) in points.items()}
            style, cut = series_style(index), [x for x, (_, exact) in points.items() if not exact]
            (handles[name],) = axes.plot(list(ys), list(ys.values()), **style)
            axes.plot(cut, [ys[x] for x in cut], **{**style, "linestyle": ""}, mfc="white")
            heights += ys.values()
        logarithmic(axes, "y", heights)
        self._name(axes, f"median {label(measure)}")
        return handles

    def _shares(self, shares: dict[int, float], axes: Axes) -> dict[str, Any]:
        axes.plot(list(shares), [100 * share for share in shares.values()], color=INK, marker=".")
        axes.set_ylim(-4, 104)
        self._name(axes, "% solvable")
        return {}

    def _name(self, axes: Axes, height: str) -> None:
        axes.set(xlabel=short(self.parameter), ylabel=height)
        axes.xaxis.set_major_locator(MaxNLocator(7, integer=True))
        if self.labels:
            axes.set_xticks(list(self.groups), self.labels, rotation=90)


def _solvable(trials: list[Trial]) -> list[bool]:
    """For each instance that some run settled, whether it has a solution."""
    rows = [row for trial in trials for row in trial.values() if row.status != "unknown"]
    return list({row.instance: bool(row.count) for row in rows}.values())
