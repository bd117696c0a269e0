"""Whether runs agree. One that was stopped confirms nothing, but what it found can still refute."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ..model.numbers import Worth, is_better
from .runner import Row


class Verdict(NamedTuple):
    clashes: dict[tuple[str, str], str]  # a sentence, by family and instance, where a run is wrong
    answered: int  # instances that have an answer
    confirmed: int  # and those that have two


def verdict_of(rows: Iterable[Row], who: Callable[[Row], str] = lambda r: r.strategy) -> Verdict:
    instances = by_instance(rows)
    clashes = {key: next(_clashes(group, who), "") for key, group in instances.items()}
    answers = [sum(row.is_answered for row in group) for group in instances.values()]
    tallies = (sum(amount >= least for amount in answers) for least in (1, 2))
    return Verdict({key: clash for key, clash in clashes.items() if clash}, *tallies)


def by_instance(rows: Iterable[Row]) -> dict[tuple[str, str], list[Row]]:
    instances = defaultdict(list)
    for row in rows:
        instances[row.family, row.instance].append(row)
    return instances


def best_value(rows: Iterable[Row]) -> Worth | None:
    """Of the objective, among the runs on one instance."""
    best = None
    for row in rows:
        if row.best is not None and (best is None or is_better(row.best, best, bool(row.maximise))):
            best = row.best
    return best


def _clashes(rows: list[Row], who: Callable[[Row], str]) -> Iterator[str]:
    yield from (f"{who(row)}: {row.message}" for row in rows if row.end == "wrong")
    found = [row for row in rows if row.count]
    for none in (row for row in rows if row.status == "unsolvable" and found):
        yield f"{who(none)} finds no solution, and {who(found[0])} finds one"
    if (best := best_value(rows)) is not None:
        leader = next(row for row in rows if row.best == best)
        for row in rows:
            if row.bound is not None and is_better(best, row.bound, bool(leader.maximise)):
                yield f"{who(row)} proves a bound of {row.bound}, and {who(leader)} reaches {best}"
    most = max(rows, key=lambda row: row.count or 0)
    for row in rows:
        if row.complete and (row.count or 0) < (most.count or 0):
            yield f"{who(row)} counts {row.count:,} in all, and {who(most)} finds {most.count:,}"
