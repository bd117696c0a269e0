"""A comparison's rows, by case and by solver."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from ...view.words import counted
from ..runner import Row

Asked: TypeAlias = Literal["first", "count", "best"]
_FATES = dict.fromkeys(("time", "nodes", "moves", "interrupted"), "stopped") | {"error": "refused"}


class Entry(NamedTuple):
    """A row in its place. Its seconds include translating the model, and no import."""

    value: int | None  # of the parameter that varies, or the instance's number
    solver: str
    outcome: Row
    work: float | None = None  # CP-SAT's deterministic time

    @property
    def fate(self) -> str:
        return _FATES.get(self.outcome.end, self.outcome.end)

    @property
    def finished(self) -> bool:
        """Under an objective, that takes a proof."""
        row = self.outcome
        return row.is_answered and (row.best is None or row.best == row.bound)

    @property
    def unit(self) -> str:
        """What it counts its steps in."""
        return next((unit for unit in ("branches", "moves") if unit in self.outcome.stats), "nodes")

    def amount(self, unit: str) -> float | None:
        return self.work if unit == "work" else self.outcome.stats.get(unit)

    @property
    def answer(self) -> str:
        """What the solver says, in a few words."""
        row = self.outcome
        if self.fate not in ("answered", "stopped"):
            return "WRONG" if self.fate == "wrong" else self.fate
        count = counted(row.count or 0, "solution")
        if self.fate == "stopped":
            return (
                f"stopped at {count if row.best is None else row.best}" if row.count else "stopped"
            )
        if row.question == "count":
            best = "" if row.best is None else f"best {row.best}, "
            return best + ("" if row.complete else "at least ") + count
        if not row.count:
            return "no solution"
        return "solved" if row.best is None else f"best {row.best}"


def work_units(entries: Sequence[Entry]) -> dict[str, str]:
    """Each solver, and what it counts."""
    others = {entry.solver: entry.unit for entry in entries if entry.unit != "nodes"}
    return {entry.solver: others.get(entry.solver, "nodes") for entry in entries}
