"""A cache for the inner loops: a hit runs no Python."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

_V = TypeVar("_V")


class Memo(dict[Any, _V]):
    """Unlike `functools.cache`, it can be asked what it holds, and told more."""

    def __init__(self, work_out: Callable[[Any], _V]) -> None:
        self._work_out = work_out

    def __missing__(self, key: object) -> _V:
        value = self[key] = self._work_out(key)
        return value
