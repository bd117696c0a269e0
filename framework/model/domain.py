"""Sets of integers, kept as intervals so that `0..10**14` costs no more than `0..1`."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from threading import RLock
from weakref import WeakValueDictionary

FAR = 2**62  # beyond every number of a model, and within 64 bits
_INFINITY = 1 << 80
_made: WeakValueDictionary[object, Domain] = WeakValueDictionary()
_making = RLock()


class Domain:
    """An immutable set of integers. `low` and `high` are 0 when it is empty.

    Equal sets are one object, so that they hash and compare without running any Python.
    """

    __slots__ = ("__weakref__", "high", "intervals", "low", "size", "width")
    intervals: tuple[tuple[int, int], ...]
    low: int
    high: int
    size: int
    width: int  # how many integers lie from `low` to `high`, holes included

    def __new__(cls, intervals: Iterable[tuple[int, int]] = ()) -> Domain:
        """`intervals` include both ends, and are sorted, not empty and not adjacent."""
        spans = tuple(intervals)
        with _making:
            if (self := _made.get(spans)) is None:
                self = super().__new__(cls)
                self.low, self.high = (spans[0][0], spans[-1][1]) if spans else (0, 0)
                self.intervals, self.width = spans, self.high - self.low + 1
                self.size = sum([high - low + 1 for low, high in spans])
                _made[spans] = self  # last, since Ctrl-C may come at any line
        return self

    def __reduce__(self) -> tuple[type[Domain], tuple[object, ...]]:
        return Domain, (self.intervals,)

    @staticmethod
    @lru_cache(maxsize=4096)
    def span(low: int, high: int) -> Domain:
        return Domain([(int(low), int(high))] if low <= high else [])

    @staticmethod
    def of(values: Iterable[int]) -> Domain:
        listed = tuple(values)
        return (_of_few if len(listed) <= 8 else _of)(listed)

    @staticmethod
    def covering(intervals: Iterable[tuple[int, int]]) -> Domain:
        """The union of intervals that may overlap and come in any order."""
        merged: list[tuple[int, int]] = []
        for low, high in sorted(intervals):
            if merged and low <= merged[-1][1] + 1:
                merged[-1] = merged[-1][0], max(int(high), merged[-1][1])
            else:
                merged.append((int(low), int(high)))
        return Domain(merged)

    def __contains__(self, value: int) -> bool:
        if self.size == self.width:
            return self.low <= value <= self.high
        at = bisect_right(self.intervals, (value, _INFINITY))
        return at > 0 and value <= self.intervals[at - 1][1]

    def __iter__(self) -> Iterator[int]:
        return chain.from_iterable(range(low, high + 1) for low, high in self.intervals)

    def __bool__(self) -> bool:
        return self.size > 0

    def __and__(self, other: Domain) -> Domain:
        return _intersection(self, other)

    def __or__(self, other: Domain) -> Domain:
        return Domain.covering(self.intervals + other.intervals)

    def __sub__(self, other: Domain) -> Domain:
        return _difference(self, other)

    def shifted(self, offset: int) -> Domain:
        return Domain((low + offset, high + offset) for low, high in self.intervals)

    def __repr__(self) -> str:
        parts = (f"{low}..{high}" if low < high else f"{low}" for low, high in self.intervals)
        return "{" + ", ".join(parts) + "}"


def _of(values: tuple[int, ...]) -> Domain:
    return Domain.covering(zip(values, values, strict=True))


# Models repeat a few domains thousands of times, so these are worth remembering.
_of_few = lru_cache(maxsize=4096)(_of)


@lru_cache(maxsize=4096)
def _intersection(a: Domain, b: Domain) -> Domain:
    common, i, j = [], 0, 0
    while i < len(a.intervals) and j < len(b.intervals):
        (a_low, a_high), (b_low, b_high) = a.intervals[i], b.intervals[j]
        if max(a_low, b_low) <= min(a_high, b_high):
            common.append((max(a_low, b_low), min(a_high, b_high)))
        if a_high < b_high:
            i += 1
        else:
            j += 1
    return Domain(common)


@lru_cache(maxsize=4096)
def _difference(a: Domain, b: Domain) -> Domain:
    starts = [-_INFINITY] + [high + 1 for _, high in b.intervals]
    ends = [low - 1 for low, _ in b.intervals] + [_INFINITY]
    return a & Domain(zip(starts, ends, strict=True))


FALSE, TRUE, BOOLEAN = Domain.span(0, 0), Domain.span(1, 1), Domain.span(0, 1)
