"""The table of built-ins. Each takes the scope, then its arguments' values."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from ...model.values import Board, Value

_F = TypeVar("_F", bound=Callable[..., Value])


class Builtin(NamedTuple):
    usage: str
    function: Callable[..., Value]
    lifted: int  # this many leading arguments go case by case when they vary
    is_rule: bool  # a condition, so it is false where an argument has no value
    is_indexed: bool  # it does not go through its first argument at each call

    def accepts(self, arguments: int) -> bool:
        code = self.function.__code__
        most = code.co_argcount - 1
        takes_more = bool(code.co_flags & 0x04)
        least = most - len(self.function.__defaults__ or ())
        return least <= arguments and (takes_more or arguments <= most)


FUNCTIONS: dict[str, Builtin] = {}
BOARD_LISTS: dict[str, Callable[[Board], Value]] = {}


def builtin(
    usage: str, lifted: int = 0, is_rule: bool = False, is_indexed: bool = False
) -> Callable[[_F], _F]:
    """Register a function under the name that `usage` starts with."""

    def register(function: _F) -> _F:
        FUNCTIONS[usage.partition("(")[0]] = Builtin(usage, function, lifted, is_rule, is_indexed)
        return function

    return register


def board_list(function: _F) -> _F:
    BOARD_LISTS[function.__name__] = function
    return function
