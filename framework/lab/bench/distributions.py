"""Run-time distributions and their tails. Nothing is assumed of a run that was stopped."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

from matplotlib.axes import Axes

from ...view.blocks import Chart
from .analysis import by_instance
from .costs import Sample, Trial
from .panels import drawn, label, logarithmic, series_style

_MANY = 20  # runs, for a tail to show
_APART = 6  # instances, at most, that have figures of their own
_STOPPED = (
    " A tick is a run that was stopped without an answer. Beyond the first, the line takes those "
    "runs never to answer, and the truth lies in the shade."
)


def distributions(trials: list[Trial], names: list[str]) -> Iterator[Chart]:
    """For each instance, if there are few and each has many seeds; else for all together."""
    instances = by_instance(trials)
    sizes = Counter(family for family, _ in instances)
    groups = {
        family if sizes[family] == 1 else f"{family}, {name}": group
        for (family, name), group in instances.items()
    }
    mixed = ""
    if len(groups) > _APART or min(map(len, groups.values())) < _MANY:
        mixed = " Instances are mixed here, so the spread is theirs too." * (len(groups) > 1)
        groups = {"all runs": trials}
    for number, (title, group) in enumerate(groups.items(), 1):
        samples = {
            measure: {name: Sample.of((trial[name] for trial in group), measure) for name in names}
            for measure in ("seconds", "failures", "moves")
        }
        panels = [partial(_curves, m, each) for m, each in samples.items() if any(each.values())]
        stopped = any(not row.is_answered for trial in group for row in trial.values())
        remarks = mixed + _STOPPED * stopped
        yield drawn(
            f"distribution-{number}-{title}",
            f"Run-time distribution: {title}",
            f"The share of {len(group):,} runs that answered within each cost.{remarks}",
            [partial(panel, False) for panel in panels],
        )
        if len(group) >= _MANY:
            yield drawn(
                f"tail-{number}-{title}",
                f"Tail: {title}",
                "The share of runs that need more than each cost, on logarithmic axes. A heavy "
                f"tail is a straight line, and a light one bends ever more steeply down.{remarks}",
                [partial(panel, True) for panel in panels],
            )


def _curves(
    measure: str, samples: dict[str, Sample | None], is_tail: bool, axes: Axes
) -> dict[str, Any]:
    least, handles = 1e-4 if measure == "seconds" else 1, {}
    costs = {
        name: sorted({max(cost, least) for cost in sample.answered + sample.stopped})
        for name, sample in samples.items()
        if sample
    }
    logarithmic(axes, "x", [cost for each in costs.values() for cost in each])
    left, right = axes.get_xlim()
    size = max(len(each.answered) + len(each.stopped) for each in samples.values() if each)

    def height(share: float) -> float:
        return 100 * (max(share, 0.1 / size) if is_tail else 1 - share)

    for index, (name, sample) in enumerate(samples.items()):
        if not sample:
            continue
        xs, style = [max(left, least), *costs[name]], {**series_style(index), "marker": ""}
        sure, most = ([height(sample.survival(x)[side]) for x in xs] for side in (0, 1))
        (handles[name],) = axes.step(xs, most, where="post", **style)
        if sample.stopped:
            band = [*xs, right], [*sure, sure[-1]], [*most, most[-1]]
            axes.fill_between(*band, step="post", color=style["color"], alpha=0.15, linewidth=0)
            stops = sorted({max(cost, least) for cost in sample.stopped})
            marks = [height(sample.survival(x)[1]) for x in stops]
            axes.plot(stops, marks, "|", color=style["color"], markersize=8)
    if is_tail:
        logarithmic(axes, "y", [100 / size, 100])
    else:
        axes.set_ylim(-3, 103)
    axes.set(
        xlabel=label(measure), ylabel=f"% of runs {'that need more' if is_tail else 'answered'}"
    )
    return handles
