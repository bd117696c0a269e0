"""Local search for a solution that its clues single out: change things where a rival differs."""

from __future__ import annotations

from copy import copy
from random import Random
from typing import NamedTuple

from ...model.model import Assignment, Model
from ...model.values import Cell, Value
from ...model.verify import fault
from ..deduction import Deducer, Reasoning
from ..facts import clues_of
from ..inquiry import Inquiry, by_sentence
from .chance import pick
from .clues import Clues, Site
from .hiding import Ground, Label, cells_in, glance, labelled, values_in
from .inventing import Inventor

_MOST = 1000  # solutions that are counted
_NODES = 30_000  # of one count
_IDLE = 40  # steps without progress before it gives up, and two more for each cell


class Hidden(NamedTuple):
    """A solution, and a clue that is true of it for each site that can have one."""

    ground: Ground
    solution: Assignment
    clues: Clues
    luck: int


class _Doubt(NamedTuple):
    """What keeps it from being a puzzle: other solutions, or else what reasoning leaves open."""

    solutions: int
    unreasoned: int
    model: Model
    rivals: list[Assignment]
    loose: list[list[Label]]  # for each rival, where it differs

    @property
    def size(self) -> tuple[int, int]:
        return self.solutions, self.unreasoned


def hide(ground: Ground, solution: Assignment, random: Random, old: Hidden | None = None) -> Hidden:
    """Where there is a choice, an `old` clue stays. Clues that stand do without givens."""
    sheet, kept = ground.sheet, old.clues if old else {}
    luck = old.luck if old else int(copy(random).random() * 10**9)  # the other draws stay the same
    clues = {} if sheet.standing else sheet.given_by(solution)
    for site, true in sheet.true_of(solution, luck).items():
        if kept.get(site) in true:
            clues[site] = kept[site]
        else:
            clues[site] = pick(true, random) if len(true) > 1 else true[0]
    return Hidden(ground, solution, clues, luck)


class Mender:
    """It also wants `most` to be reasoning enough."""

    def __init__(self, inquiry: Inquiry, inventor: Inventor | None, most: Reasoning) -> None:
        self._inquiry, self._inventor, self._most = inquiry, inventor, most
        self.unsettled: list[str] = []  # the variables that the last mending left open

    def mended(self, hidden: Hidden, random: Random) -> Hidden:
        """The best that turns up, which may still have rivals."""
        doubt, board, idle = self._doubt(hidden, _MOST), hidden.ground.model.board, 0
        patience = _IDLE + 2 * (board.rows * board.columns if board else 0)
        while doubt.loose and idle < patience:
            idle += 1
            if trial := self._step(hidden, doubt, random):
                less = self._doubt(trial, min(doubt.solutions + 1, _MOST))
                if less.size <= doubt.size:
                    idle = 0 if less.size < doubt.size else idle
                    hidden, doubt = trial, less
        self.unsettled = sorted({label[0] for labels in doubt.loose for label in labels})
        return hidden

    def _doubt(self, hidden: Hidden, limit: int) -> _Doubt:
        ground, solution, clues, _ = hidden
        model = ground.sheet.model(clues, self._inquiry.clock)
        total, found = glance(self._inquiry, model, limit, _NODES)
        wanted = values_in(ground.model, solution)
        rivals = [(one, labels) for one in found if (labels := _differing(model, one, wanted))]
        loose = [labels for _, labels in rivals]
        if total == 1 and not rivals:
            left = self._unreasoned(model)
            return _Doubt(1, len(left), model, [], [left] if left else [])
        # With no solution at all, the clues do not mean what the rules take them to.
        count = max(total, 2) if total else _MOST + 1
        return _Doubt(count, 0, model, [one for one, _ in rivals], loose or [list(wanted)])

    def _unreasoned(self, model: Model) -> list[Label]:
        if self._most is Reasoning.SEARCH or model.objective:
            return []
        deducer = Deducer(by_sentence(model), self._inquiry.clock)
        everything = deducer.narrowing.everything
        state = deducer.narrowing.narrow(everything, deducer.state(clues_of(model))) or {}
        while self._most > Reasoning.FEW_RULES and (
            struck := list(deducer.refutations(state, self._most is Reasoning.NEAR_WHAT_IF))
        ):
            state = deducer.without(everything, state, struck) or {}
        left, slot = set(deducer.open(state)), deducer.narrowing.slot
        return [label for label, term in labelled(model) if slot(term) in left]

    def _step(self, hidden: Hidden, doubt: _Doubt, random: Random) -> Hidden | None:
        """Another choice of one clue, another layout, or another solution."""
        ground, solution, clues, _ = hidden
        which = pick(range(len(doubt.loose)), random)
        cells = cells_in(pick(doubt.loose[which], random))
        centres = [pick(cells, random)] if cells else []
        if doubt.rivals and random.random() < 0.5 and _is_alike(doubt.model, ground.model):
            if telling := _telling(hidden, doubt.rivals[which]):
                site, clue = pick(telling, random)
                return hidden._replace(clues={**clues, site: clue})
        if not self._inventor or (ground.sheet.derives and random.random() < 0.3):
            other = _nearby(hidden, ground, centres, random)
            is_new = other and ground.model.key(other) != ground.model.key(solution)
            return hide(ground, other, random, hidden) if other and is_new else None
        if not (new := self._inventor.changed(ground, centres[0] if centres else None, random)):
            return None
        fits = _is_alike(new.model, ground.model) and not fault(new.model, solution)
        other = solution if fits else _nearby(hidden, new, centres, random)
        return hide(new, other, random, hidden) if other else None


def _nearby(hidden: Hidden, new: Ground, centres: list[Cell], random: Random) -> Assignment | None:
    """A solution that differs only round these cells, and round unknowns that come or go."""
    old, reach = values_in(hidden.ground.model, hidden.solution), pick((1, 2, 3), random)
    centres = centres + cells_in(tuple(old.keys() ^ dict(labelled(new.model)).keys()))
    far = {label: value for label, value in old.items() if _is_far(label, centres, reach)}
    return new.solution_with(far, random)


def _differing(model: Model, rival: Assignment, wanted: dict[Label, Value]) -> list[Label]:
    values = values_in(model, rival).items()
    return [label for label, value in values if wanted.get(label, value) != value]


def _telling(hidden: Hidden, rival: Assignment) -> list[tuple[Site, Value]]:
    """The clues that were not chosen, and that the rival would break."""
    sheet = hidden.ground.sheet
    if not sheet.has_choices:
        return []
    theirs = sheet.true_of(rival, hidden.luck)
    ours = sheet.true_of(hidden.solution, hidden.luck).items()
    return [
        (site, clue) for site, true in ours for clue in true if clue not in theirs.get(site, ())
    ]


def _is_alike(a: Model, b: Model) -> bool:
    """Whether an assignment means the same in both."""
    shapes = (
        [
            *((x.name, x.key, x.values, x.labels) for x in model.variables),
            *((p.name, p.key, p.graph.labels, p.graph.present) for p in model.paths),
        ]
        for model in (a, b)
    )
    return next(shapes) == next(shapes)


def _is_far(label: Label, centres: list[Cell], reach: int) -> bool:
    pairs = [(a, b) for a in cells_in(label) for b in centres]
    gaps = (max(abs(a.row - b.row), abs(a.column - b.column)) for a, b in pairs)
    return min(gaps, default=0) > reach
