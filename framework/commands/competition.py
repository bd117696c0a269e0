"""`solve --competition`: the `c`, `o`, `s` and `v` lines of the XCSP3 competition."""

from __future__ import annotations

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from ..model.errors import LimitError, Unsupported
from ..model.numbers import Worth
from ..model.solver import Run
from ..model.verify import Evaluation
from ..puzzle import Puzzle
from ..result import Result
from ..view.words import safe
from .console import Console, Exit

_STATUS = {
    "solved": "SATISFIABLE",
    "optimal": "OPTIMUM FOUND",
    "unsolvable": "UNSATISFIABLE",
    "unknown": "UNKNOWN",
}


class Competition(Console):
    """All that a console would say becomes comments."""

    _told: Worth | None = None  # by the last `o` line
    _answered = False

    def solve(self) -> NoReturn:
        """However it ends, there is exactly one `s` line."""
        batch = self.batch()  # a mistake in the command line is no ending of a run
        try:
            for puzzle in self.puzzles(batch):
                if puzzle.model.instantiation is None:
                    raise Unsupported("--competition is for an XCSP3 instance")
                puzzle.on_progress = self._on_progress
                result = self.ask(puzzle.solve)
                with _undisturbed():
                    self._answer(puzzle, result)
                    self.report(result)
        except (Unsupported, LimitError):
            self._status("UNSUPPORTED")
            raise
        finally:
            self._status("UNKNOWN")
        self.finish()

    def say(self, text: str) -> None:
        self._write(*(f"c {line}" for line in text.splitlines()))

    def _on_progress(self, run: Run) -> None:
        self._cost(run.best)
        self.progress.show(run)

    def _cost(self, best: Worth | None) -> None:
        if best is not None and best != self._told:
            with _undisturbed():
                self._write(f"o {best}")
                self._told = best

    def _answer(self, puzzle: Puzzle, result: Result) -> None:
        model, values = puzzle.model, []
        if result.solution is not None:
            assert model.instantiation
            assignment, cost = result.solution.assignment, ""
            if model.objective:
                # Not `result.best`, which an interrupt can leave one solution behind.
                self._cost(int(Evaluation(assignment).of(model.objective.term)))
                cost = f' cost="{self._told}"'
            kind = "optimum" if result.status == "optimal" else "solution"
            content = [f"  {line}" for line in model.instantiation(assignment)]
            values = [f'<instantiation type="{kind}"{cost}>', *content, "</instantiation>"]
        self._status(_STATUS[result.status], *(f"v {line}" for line in values))
        if result.status == "unsolvable":
            self.raise_status(Exit.NO)

    def _status(self, status: str, *values: str) -> None:
        if not self._answered:
            self._answered = True
            self._write(f"s {status}", *values)

    def _write(self, *lines: str) -> None:
        self.progress.clear()
        sys.stdout.write("".join(f"{safe(line)}\n" for line in lines))
        sys.stdout.flush()


@contextmanager
def _undisturbed() -> Iterator[None]:
    """Ctrl-C and SIGTERM wait until the block ends: a line that is cut short counts for nothing."""
    waiting: list[int] = []
    handlers = {
        number: signal.signal(number, lambda caught, _: waiting.append(caught))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
    for caught in waiting[:1]:
        signal.raise_signal(caught)
