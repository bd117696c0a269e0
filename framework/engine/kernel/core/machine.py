"""Python twins of the declarations in `_kernel.pyx`. This module is not compiled."""

from __future__ import annotations

from array import array
from collections.abc import MutableSequence
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from .propagation import Propagator
    from .store import Store

Bytes: TypeAlias = MutableSequence[int]
Ints: TypeAlias = MutableSequence[int]
Longs: TypeAlias = MutableSequence[int]
Words: TypeAlias = MutableSequence[int]
Reals: TypeAlias = MutableSequence[float]

# Shift ONE, never 1, which is a C int; and cut left shifts with FULL, as Python's do not wrap.
ONE, FULL = 1, 2**64 - 1
SMALL, WIDE, INTERVAL = range(3)  # how a domain is kept
FIXED, BOUNDS, ANY = range(3)  # events; each is also the ones after it
FREE, IN, OUT = range(3)  # a node or an edge of a route
MASK, LOWER, UPPER, HOLES = range(4)  # what a cell holds: a SMALL domain, a bound, or 64 WIDE bits
# The source of an event. It is a decision; or given for the rest of the search; or due to all the
# decisions so far; or to those that a refutation blames; or to the holes beside a bound.
DECIDED, GIVEN, BLIND, BLAMED, BY_HOLES = range(5)
BY_PAIR, BY_CLAUSE, BY_DIFFERENCE, BY_PROPAGATOR = range(5, 9)  # the last plus its number
EVENT_CELL, EVENT_OLD, EVENT_NEW, EVENT_PREVIOUS = range(4)  # the previous one on the same cell
EVENT_SOURCE, EVENT_HINT, EVENT_DEPTH, EVENT_ASKED = range(4, 8)


def as_ints(values: array[int]) -> Ints:
    return values


as_bytes = as_longs = as_words = as_ints


def as_reals(values: array[float]) -> Reals:
    return values


def popcount(word: int) -> int:
    return word.bit_count()


def lowest(word: int) -> int:
    return (word & -word).bit_length() - 1


def highest(word: int) -> int:
    return word.bit_length() - 1


def mirror(word: int) -> int:
    return int(f"{word:064b}"[::-1], 2)


def run_propagator(propagators: list[Propagator], p: int, s: Store) -> bool:
    return propagators[p].propagate(s)


def notify_propagator(propagators: list[Propagator], p: int, s: Store, tag: int, old: int) -> bool:
    return propagators[p].notify(s, tag, old)
