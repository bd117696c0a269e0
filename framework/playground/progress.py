"""News of a long search, and what it has found when it is stopped."""

from __future__ import annotations

from collections.abc import Callable
from time import monotonic
from typing import ParamSpec, TypeVar, cast

from ..model.solver import Run
from ..result import Interrupted
from ..view.words import counted
from .messages import Report

_P = ParamSpec("_P")
_A = TypeVar("_A")
_EVERY = 0.25  # seconds


def throttled(report: Report, news: Callable[_P, str]) -> Callable[_P, None]:
    """However often it is called, it reports only now and then."""
    last = monotonic()

    def tell(*args: _P.args, **kwargs: _P.kwargs) -> None:
        nonlocal last
        if monotonic() - last >= _EVERY:
            last = monotonic()
            report({"progress": news(*args, **kwargs)})

    return tell


def standing(run: Run) -> str:
    facts = [f"best so far {run.best}"] if run.best is not None else []
    facts += [counted(run.count, "solution")] if run.count > 1 and not facts else []
    facts += [counted(run.stats["nodes"], "node")] if run.stats.get("nodes") else []
    return ", ".join(facts)


def so_far(search: Callable[[], _A]) -> _A:
    try:
        return search()
    except Interrupted as interrupt:
        return cast(_A, interrupt.finding or interrupt.result)
