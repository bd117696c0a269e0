"""One sentence for each step: what was tried, what it removed, and which rule failed."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from ...model.domain import Domain
from ...model.model import name_of
from ...model.values import Value, spell
from ...solving.outcome import Outcome
from ..words import counted, one_line
from .recording import DEAD_END, Decision, Recording, Removal, Step

_RULES = 3  # that one sentence quotes for its removals


def brief(value: Value, room: int = 32) -> str:
    text = one_line(spell(value))
    return text if len(text) <= room else text[: room - 1] + "…"


def _listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


class Narrator:
    """Every sentence is safe to print, and on one line."""

    def __init__(self, recording: Recording) -> None:
        self._recording, self._model = recording, recording.model
        self._name = cache(lambda x: one_line(name_of(self._model.variables[x])))
        self._value = cache(lambda x, value: brief(self._model.variables[x].label(value)))
        self._place = cache(lambda path, node: brief(recording.place(path, node)))
        self._rule = cache(self._quote)
        self._restarted = next(
            (i for i, step in enumerate(recording.steps) if step.action == "restart"), None
        )

    def sentence(self, number: int) -> str:
        step = self._recording.steps[number]
        if step.action == "start":
            return self._start()
        if step.action == "end":
            return self._end(step)
        if step.action == "solution":
            if self._model.objective:
                return f"Every rule holds: a solution of value {step.best}."
            return f"Every rule holds: this is solution {step.solutions:,}."
        if step.action == "back":
            return self._back(step)
        effects = [*self._removed(step.removals), *self._forced(step)]
        opening = self._opening(step)
        if step.action == "propagate":
            text = f"{opening} {_listed(effects)}" if effects else "Before any choice"
        else:
            text = f"{opening}, which {_listed(effects)}" if effects else opening
        if step.failed is None:
            return text + "."
        return f"{text}{'; then' if effects else ':'} {self._failure(step, number)}."

    def label(self, number: int) -> str:
        """A few characters for the step's node in the tree."""
        step = self._recording.steps[number]
        if step.decision is None or step.action == "back":
            return ""
        x, relation, value = step.decision
        if value is None:
            return "end"
        text = self._place(x, value) if relation == "move" else self._value(x, value)
        if relation == "<=":
            return ("≤" if step.action == "try" else ">") + text[:8]
        return "≠" * (step.action == "refute") + text[:8]

    def _start(self) -> str:
        model = self._model
        clues = len(model.givens)
        parts = [counted(len(model.variables) - clues, "variable")] if model.variables else []
        parts += [counted(len(model.paths), "route")] if model.paths else []
        given = f", {counted(clues, 'clue')}" if clues else ""
        return f"The start: {_listed(parts or ['nothing'])} to find{given}, nothing tried yet."

    def _end(self, step: Step) -> str:
        recording = self._recording
        cost = f"{counted(step.nodes, 'node')} and {counted(step.failures, 'failure')}"
        if not recording.cut:
            return f"{self._verdict(recording.outcome)}, after {cost}."
        text = f"The recording is cut here, at {counted(len(recording.steps) - 1, 'step')}"
        whole = recording.whole
        if whole is None or (nodes := int(whole.stats.get("nodes", 0))) < step.nodes:
            return f"{text}; the search goes on."
        if whole.stopped:
            return f"{text}; the search is still not over after {counted(nodes, 'node')}."
        return (
            f"{text}. Unrecorded, it ends: {self._verdict(whole)}, after {counted(nodes, 'node')}."
        )

    def _verdict(self, outcome: Outcome) -> str:
        if outcome.stopped:
            found = f" with {counted(outcome.count, 'solution')}" if outcome.count else ""
            return "Stopped" + (found if outcome.best is None else f" at the value {outcome.best}")
        if not outcome.count:
            return "No solution"
        best = "" if outcome.best is None else f"The best is {outcome.best}, proved"
        if not self._recording.counting:
            return best or "Solved"
        amount = counted(outcome.count, "solution") + (" in all" if outcome.complete else "")
        return f"{best}, in {amount}" if best else amount

    def _opening(self, step: Step) -> str:
        if step.decision is None:
            return "Start again" if step.action == "restart" else "Before any choice, propagation"
        tried = step.action == "try"
        if step.decision.relation == "move":
            move = self._move(step, step.decision)
            return move[0].upper() + move[1:] if tried else f"Rule out the choice to {move}"
        return f"{'Try' if tried else 'Go back and rule out'} {self._choice(step.decision)}"

    def _choice(self, decision: Decision) -> str:
        x, relation, value = decision
        return f"{self._name(x)} {'=' if relation == '==' else '≤'} {self._value(x, value)}"

    def _move(self, step: Step, decision: Decision) -> str:
        path, _, node = decision
        head = self._head(step, path)
        paths = self._model.paths
        which = f" {one_line(name_of(paths[path]))}" if len(paths) > 1 else ""
        if node is None:
            return f"end{which or ' the route'} at {self._place(path, head)}"
        if head < 0:
            return f"start{which} at {self._place(path, node)}"
        return f"move{which} from {self._place(path, head)} to {self._place(path, node)}"

    def _head(self, step: Step, path: int) -> int:
        """Where the route stood before the step; -1 if it had not begun."""
        recording = self._recording
        return recording.trail[recording.steps[step.parent].trails[path]][1]

    def _back(self, step: Step) -> str:
        assert step.decision
        x, relation, value = step.decision
        if relation != "move":
            return f"Nothing is left to try after {self._choice(step.decision)}, so take it back."
        head = self._head(step, x)
        if value is None:
            return f"Nothing is left to try with the route ending at {self._place(x, head)}."
        to = f"back out to {self._place(x, head)}" if head >= 0 else "take back that start"
        return f"No way on is left from {self._place(x, value)}, so {to}."

    def _removed(self, removals: Sequence[Removal]) -> list[str]:
        if not removals:
            return []
        rules = self._model.rules
        if len(removals) == 1:
            cause, x, before, after = removals[0]
            return [
                f"removes {self._values(x, before - after)} from {self._name(x)} {self._by(cause)}"
            ]
        totals: dict[str, list[int]] = {}
        for cause, _, before, after in removals:
            sentence = rules[cause].origin.sentence if cause >= 0 else ""
            totals.setdefault(sentence, [0, cause])[0] += before.size - after.size
        ranked = sorted(totals.values(), key=lambda entry: -entry[0])
        total = counted(sum(amount for amount, _ in ranked), "value")
        if len(ranked) == 1:
            return [f"removes {total} {self._by(ranked[0][1])}"]
        parts = [f"{amount:,} {self._by(cause)}" for amount, cause in ranked[:_RULES]]
        if ranked[_RULES:]:
            parts.append(f"{sum(amount for amount, _ in ranked[_RULES:]):,} by other rules")
        return [f"removes {total} ({', '.join(parts)})"]

    def _forced(self, step: Step) -> list[str]:
        decided = step.decision if step.decision and step.action == "try" else None
        forced = []
        for path, trail in enumerate(step.trails):
            before = self._recording.steps[step.parent].trails[path]
            back, node = self._recording.trail[trail]
            chosen = decided == (path, "move", node) and back == before
            if trail != before and not chosen:
                forced.append(f"forces the route on to {self._place(path, node)}")
        fixed = [r for r in step.removals if r.after.size == 1 and step.changes[r.variable].placed]
        if len(fixed) > 2:
            forced.append(f"fixes {len(fixed):,} variables")
        elif fixed:
            values = [f"{self._name(x)} = {self._value(x, after.low)}" for _, x, _, after in fixed]
            forced.append(f"fixes {', '.join(values)}")
        return forced

    def _values(self, x: int, values: Domain) -> str:
        if values.size > 3:
            return counted(values.size, "value")
        words = _listed([self._value(x, value) for value in values])
        return f"the value{'s' * (values.size > 1)} {words}"

    def _by(self, cause: int) -> str:
        if cause >= 0:
            return f"by {self._rule(cause, False)}"
        return "by the route" if self._model.paths else "by the search so far"

    def _quote(self, cause: int, with_loop: bool) -> str:
        origin = self._model.rules[cause].origin
        loop = [f"{name} = {brief(value, 24)}" for name, value in origin.loop]
        where = f" (for {one_line(', '.join(loop))})" if loop and with_loop else ""
        return f"“{brief(origin.sentence, 160)}”{where}"

    def _failure(self, step: Step, number: int) -> str:
        assert step.failed is not None
        if step.failed >= 0:
            rule = self._rule(step.failed, len(step.culprits) != 2)
            waiting = [x for x, state in step.culprits if not state.placed]
            if len(waiting) == 1:
                return f"{rule} leaves {self._name(waiting[0])} no value"
            values = [f"{self._name(x)} = {self._value(x, s.values.low)}" for x, s in step.culprits]
            return f"{rule} fails" + (f" with {_listed(values)}" if values else "")
        if step.failed == DEAD_END:
            return "it is a dead end"
        if step.decision and step.decision.relation == "move" and step.action == "try":
            path, _, node = step.decision
            if reason := self._illegal(step, path, node):
                return reason
        # Below full propagation nothing looks ahead of a route, so only a rule or a bound stops it.
        blocked = self._model.paths and (self._model.rules or not self._recording.textbook)
        reasons = ["the route cannot be finished"] if blocked else []
        if step.best is not None:
            reasons.append(f"nothing here can beat {step.best}, the best so far")
        elif self._restarted is not None and number >= self._restarted and not reasons:
            reasons.append("what is left here has been searched already")
        elif not reasons:
            clues = self._model.givens and not step.decision
            reasons.append("the clues cannot all hold" if clues else "a variable has no value left")
        return ", or ".join(reasons)

    def _illegal(self, step: Step, path: int, node: int | None) -> str:
        recording = self._recording
        before = recording.steps[step.parent].trails[path]
        if node is None or step.trails[path] != before:
            return ""
        trail = before
        while trail and recording.trail[trail][1] != node:
            trail = recording.trail[trail][0]
        closing = trail and self._model.paths[path].closed and not recording.trail[trail][0]
        if closing:
            return "the loop may not close like this"
        return f"the route has been at {self._place(path, node)} already" if trail else ""
