"""Cuts a list down to members that are all needed."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

_T = TypeVar("_T")


def shrink(items: list[_T], suffices: Callable[[list[_T]], bool]) -> None:
    """Drop all that can be dropped, from the front first, in runs that double while that works.

    What is left has always passed the test, so it is the best so far if the test raises.
    """
    at, run = 0, max(1, len(items) // 2)
    while at < len(items):
        run = min(run, len(items) - at)
        if suffices(items[:at] + items[at + run :]):
            del items[at : at + run]
            run *= 2
        elif run > 1:
            run //= 2
        else:
            at += 1


def shrink_by_cores(items: list[_T], blame: Callable[[list[_T]], list[_T] | None]) -> None:
    """As `shrink`, where a test that passes names the members that it needed."""
    core = list(items)

    def suffices(fewer: list[_T]) -> bool:
        if set(core).issubset(fewer):
            return True
        if (needed := blame(fewer)) is not None:
            core[:] = needed
        return needed is not None

    shrink(items, suffices)
