"""What is known about one question, during its search and after it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, TypeAlias

from ..model.errors import OutOfTime
from ..model.model import Assignment
from ..model.numbers import Worth
from ..model.values import Value, to_json
from .history import Point

Status: TypeAlias = Literal["solved", "optimal", "unsolvable", "unknown"]


class Outcome:
    def __init__(self, solver: str) -> None:
        self.solver = solver  # the one that answered last
        self.assignments: list[Assignment] = []
        self.count = 0
        self.complete = False  # `count` is the total (under an objective, of the best solutions)
        self.best: Worth | None = None
        self.bound: Worth | None = None
        self.history: list[Point] = []  # of those two
        self.core: list[int] | None = None  # with no solution: places of the givens to blame
        self.timed_out = self.interrupted = False
        self.stats: dict[str, float] = {}

    @property
    def stopped(self) -> bool:
        """A limit on time or nodes, or an interrupt, came before the answer or its proof."""
        return self.timed_out or self.interrupted

    @property
    def status(self) -> Status:
        if not self.count:
            return "unsolvable" if self.complete else "unknown"
        proved = self.best is not None and self.best == self.bound and not self.stopped
        return "optimal" if proved else "solved"

    def to_json(self) -> dict[str, Value]:
        """The fields that every record of `--json` starts with."""
        fields = "status", "complete", "count", "best", "bound", "solver"
        return {field: to_json(getattr(self, field)) for field in fields}

    @contextmanager
    def ending(self) -> Iterator[None]:
        """A time limit or Ctrl-C ends the block normally, and is marked here."""
        try:
            yield
        except OutOfTime:
            self.timed_out = True
        except KeyboardInterrupt:
            self.interrupted = True

    def absorb(self, part: Outcome) -> None:
        """Take in the cost and the fate of one of several searches that serve one question."""
        self.solver = part.solver
        self.timed_out |= part.timed_out
        self.interrupted |= part.interrupted
        for key, amount in part.stats.items():
            self.stats[key] = round(self.stats.get(key, 0) + amount, 6)
