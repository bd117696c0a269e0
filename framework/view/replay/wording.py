"""A recording's variables, values, rules and clauses, in the puzzle's own terms."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from ...model.domain import Domain
from ...model.expressions import Var
from ...model.flat import NO_RULE, OBJECTIVE, PIECES, SEARCHED, SLITS
from ...model.model import name_of
from ...model.values import Value, spell
from ..words import counted, is_list, one_line, series
from .recording import CHOSEN, LEARNT, REFUTED, Recording

_MOST_LISTED = 8
_CAUSES = {
    NO_RULE: "the variable's own domain",
    OBJECTIVE: "the objective's bound",
    SEARCHED: "what was searched before a restart",
    SLITS: "the ban on walls inside a region",
    PIECES: "the shapes of the regions",
    CHOSEN: "this step's choice",
    REFUTED: "the search, which has tried it",
}


def brief(value: Value, room: int = 32) -> str:
    text = one_line(spell(value))
    return text if len(text) <= room else text[: room - 1] + "…"


def listed(words: Sequence[str], last: str = "and") -> str:
    if len(words) > _MOST_LISTED:
        words = [*words[: _MOST_LISTED - 1], f"{len(words) - _MOST_LISTED + 1:,} more"]
    return series(words, last)


def condition(variable: Var, values: Domain) -> str:
    """That the variable takes one of the values."""
    name, rest = one_line(name_of(variable)), variable.values - values
    if values.size == 1:
        return f"{name} = {brief(variable.label(values.low))}"
    if rest.size == 1:
        return f"{name} ≠ {brief(variable.label(rest.low))}"
    if rest and values and variable.labels is None:
        if values.high < rest.low:
            return f"{name} ≤ {values.high}"
        if values.low > rest.high:
            return f"{name} ≥ {values.low}"
    if 0 < values.size <= _MOST_LISTED:
        return f"{name} = {listed([brief(variable.label(value)) for value in values], 'or')}"
    return f"{name} = one of {counted(values.size, 'value')}"


def _loop_value(value: Value) -> str:
    """A long list, such as a row of cells, is known by its ends."""
    if is_list(value) and len(value) > 2 and len(spell(value)) > 24:
        return f"[{brief(value[0], 16)}, …, {brief(value[-1], 16)}]"
    return brief(value, 24)


class Wording:
    """Whatever it gives is safe to print, and on one line."""

    def __init__(self, recording: Recording) -> None:
        self._recording, self._model = recording, recording.model
        self.name = cache(lambda x: one_line(name_of(self._model.variables[x])))
        self.value = cache(lambda x, value: brief(self._model.variables[x].label(value)))
        self.place = cache(lambda path, node: brief(recording.place(path, node)))
        self.cause, self.clause = cache(self._cause), cache(self._clause)

    def _cause(self, cause: int, together: Sequence[int] = (), with_loop: bool = True) -> str:
        """A noun phrase, for the cause or for those that it stands for."""
        if cause <= LEARNT:
            name = f"clause {LEARNT - cause + 1:,}"
            return f"{name} ({self.clause(LEARNT - cause)})" if with_loop else name
        if together:
            kinds = [self._cause(kind, (), False) for kind in together]
            return listed(kinds) + " together" * (len(kinds) > 1)
        if cause < 0:
            return _CAUSES[cause]
        origin = self._model.rules[cause].origin
        loop = [f"{name} = {_loop_value(value)}" for name, value in origin.loop]
        where = f" (for {one_line(', '.join(loop))})" if loop and with_loop else ""
        return f"“{brief(origin.sentence, 160)}”{where}"

    def _clause(self, position: int) -> str:
        barred = self._recording.clauses[position].barred
        parts = [condition(self._model.variables[x], values) for x, values in barred]
        # A clause cut short would say something else, so it is given whole.
        return {1: "not ", 2: "not both "}.get(len(parts), "not all of ") + series(parts)
