"""New puzzles: hide a random solution, write down all its clues, and take away what can go."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from random import Random
from typing import NamedTuple

from ...model.errors import InputError
from ...model.model import Model
from ...model.values import Board, Cell, Value
from ...spec.reading.parameters import has_example, names_of
from ...spec.reading.spec import Spec
from ..deduction import GRADES, Deducer, Reasoning
from ..facts import clues_of, unknowns_of
from ..inquiry import Inquiry, at_best, by_sentence
from .chance import shuffled
from .clues import Clues, Sheet, Site, places_first
from .hiding import Ground
from .inventing import Inventor
from .mending import Hidden, Mender, hide
from .start import layout_entries, start
from .switches import Switches

_AMBIGUOUS = 12  # solutions that no mending singles out, before the spec is blamed
# Solutions to try for a wish that is not met at once: fewer where each costs more. Never timed,
# so that a seed gives the same puzzle on any machine.
_TRIES, _EFFORT, _LAYOUTS = 60, 480_000, 12
_FEW = 3
_NO_SITES = "no puzzle can be made: this spec does not say where its clues go"
_HOW = (
    "give a variable its clues with `given:` and the name of a grid or map parameter; or say how "
    "they follow from a solution:\n  generate:\n    clues:\n      for: c in cells\n"
    "      clue: count(mine[around(c)])"
)


class Wish(NamedTuple):
    size: tuple[int, int] | None = None
    symmetric: bool = False
    difficulty: str | None = None
    tries: int | None = None


class Draft(NamedTuple):
    """It has exactly one solution. `spare` is None until each clue has been tried."""

    sheet: Sheet
    clues: Clues
    solution: dict[str, Value]
    made: list[str]  # the parameters that are new
    grade: str | None = None
    spare: int | None = None

    @property
    def data(self) -> dict[str, Value]:
        values = self.sheet.instance.values | self.sheet.data(self.clues)
        return {name: values[name] for name in self.made}


class Generator:
    """`best` is the puzzle in hand that comes nearest to the wish, should time run out."""

    def __init__(
        self, spec: Spec, arguments: Mapping[str, Value], inquiry: Inquiry, wish: Wish
    ) -> None:
        self._inquiry, self._wish = inquiry, wish
        self.best: Draft | None = None
        self.on_step: Callable[[int, int], None] | None = None
        self._attempts = 0
        self._misses = 0  # layouts that no mending made easy enough
        if not spec.generated:  # before its needs complain of an empty board
            raise InputError(_NO_SITES, mend=_HOW)
        empty = start(
            spec, arguments, wish.size and Board(*wish.size), wish.symmetric, inquiry.clock
        )
        inventor, self._most = Inventor(empty, spec, inquiry), GRADES[wish.difficulty or "fiendish"]
        sheet = inventor.sheet(Random(0))
        self._inventor = inventor if empty.layouts else None
        self._made = list(dict.fromkeys([*sheet.parameters, *empty.layouts]))
        kept = {entry.sentence for entry in layout_entries(spec)} - empty.layouts.keys()
        self._is_laid_out = bool(kept)
        if kept and not self._made:
            message = f"the data gives `{min(kept)}`, so there is nothing left to make"
            raise InputError(message, mend="leave it out, and give --size")
        if not self._made:
            raise InputError(_NO_SITES, mend=_HOW)
        if (lost := set(sheet.standing).difference(sheet.derived)) and not empty.layouts:
            raise _no_places(spec, min(lost))
        sites = [site for site in sheet.blanks if site.parameter not in sheet.by_region]
        on_grid = all(type(site.key) is Cell for site in sites)
        if wish.symmetric and not (sites and on_grid):
            raise InputError("only the clues of a grid can be symmetric, and not those of regions")
        self._ground = Ground(sheet, inquiry)
        if not self._inventor:
            self._check_open()
        self._mender = Mender(
            inquiry, self._inventor, self._most if empty.layouts else Reasoning.SEARCH
        )
        self._deducer: Deducer | None = None
        self._deduced = self._ground.model

    def _check_open(self) -> None:
        solutions = self._inquiry.solve(self._ground.model, 2)
        if not solutions.count:
            sheet = self._ground.sheet
            spec = sheet.instance.spec
            for name in sorted(sheet.derived.intersection(spec.model_references)):
                if spec.parameters[name].type.kind == "grid" and name not in sheet.standing:
                    message = f"there is no solution to hide while `{name}` has no clues"
                    mend = f"if a rule counts them, {places_first(name)}"
                    raise InputError(message, spec.generated[name].place, mend)
            mend = "check that the rules, and those under `generate`, can hold on this board"
            raise InputError("even with no clues there is no solution to hide", mend=mend)
        if solutions.count == 1:
            places = " and ".join(f"`{name}`" for name in self._made)
            message = f"there is just one solution even with no clue filled into {places}"
            mend = (
                "give data that leaves more open, or say how its other clues follow, in `generate`"
            )
            raise InputError(message, mend=mend)

    def make(self, random: Random, taken: list[dict[str, Value]]) -> Draft | None:
        """None if every puzzle that turns up has been `taken` already. `best` must be None."""
        tries = ambiguous = repeats = 0
        sheet, unknowns = self._ground.sheet, len(unknowns_of(self._ground.model))
        cost = (len(sheet.blanks) + 1) * max(unknowns, 1) * (20 if sheet.compiles else 1)
        most = self._wish.tries or max(
            3, min(_LAYOUTS if self._inventor else _TRIES, _EFFORT // cost)
        )
        self._misses = 0
        while tries < most and repeats < _TRIES and not (self.best and self._meets(self.best)):
            before, draft = self.best, self._attempt(random)
            ambiguous, tries = ambiguous + (draft is None), tries + (draft is not None)
            if draft and draft.data in taken:
                self.best, tries, repeats = before, tries - 1, repeats + 1
            elif draft:
                self.best = min(filter(None, [before, draft]), key=self._distance)
            elif ambiguous >= _AMBIGUOUS and not self.best:
                if taken:  # so the clues are not to blame
                    return None
                message = f"in {ambiguous} tries, all the clues of a solution never singled it out"
                mend = "check that the clues under `generate` mean what the rules take them to"
                if self._mender.unsettled:
                    mend += f", and that they can settle {names_of(self._mender.unsettled)}"
                raise InputError(
                    message, mend=mend + "; a given layout may not allow it" * self._is_laid_out
                )
            if self.best and (ambiguous >= _AMBIGUOUS or self._will_do(self.best, tries)):
                break
        return self.best

    def _will_do(self, best: Draft, tries: int) -> bool:
        """Layouts cost too much to try many, just for fewer spare clues or an unlikely grade."""
        if self._wish.tries or not self._inventor:
            return False
        has_grade = self._wish.difficulty in (None, best.grade)
        return bool(self._misses or tries >= _FEW) if has_grade else self._misses >= _FEW

    def _meets(self, draft: Draft) -> bool:
        return self._distance(draft) == (0, 0)

    def _distance(self, draft: Draft) -> tuple[int, int]:
        grades, wanted = list(GRADES), self._wish.difficulty
        if draft.grade is None or draft.spare is None:
            return len(grades), len(draft.clues)
        return abs(grades.index(draft.grade) - grades.index(wanted or draft.grade)), draft.spare

    def _attempt(self, random: Random) -> Draft | None:
        """None if no solution turns up that all its clues single out."""
        self._attempts += 1
        self._step({})
        ground = self._inventor.ground(random) if self._inventor else self._ground
        hidden = hide(ground, ground.solution(random), random)
        if not (self._inventor or ground.sheet.standing) and (draft := self._dug(hidden, random)):
            return draft
        hidden = self._mender.mended(hidden, random)
        draft, givens = self._dug(hidden, random), ground.sheet.given_by(hidden.solution)
        is_fair = draft and draft.grade and GRADES[draft.grade] <= self._most
        self._misses += bool(self._inventor and draft and not is_fair)
        if is_fair or givens.keys() <= hidden.clues.keys():
            return draft
        return self._dug(hidden._replace(clues=givens | hidden.clues), random)

    def _dug(self, hidden: Hidden, random: Random) -> Draft | None:
        inquiry, (ground, solution, clues, _) = self._inquiry, hidden
        sheet, shown = ground.sheet.keeping(clues, inquiry.clock), ground.model.describe(solution)
        groups = self._groups(sheet, [site for site in clues if site in sheet.blanks], random)
        clues = {site: clues[site] for group in groups for site in group}
        most, rival = self._most, self.best
        switches = Switches(sheet, clues, inquiry.clock)

        def without(sites: Collection[Site], to_reason_on: bool = False) -> Model:
            kept = {s: v for s, v in clues.items() if s not in sites}
            return sheet.model(kept, inquiry.clock) if to_reason_on else switches.model(kept)

        def unique(model: Model) -> bool:
            return inquiry.is_only(model, solution, ground.model)

        def fair(model: Model) -> bool:
            """Reasoning that fills the whole board shows that there is no other solution."""
            if most is Reasoning.SEARCH:
                return unique(model)
            return self._reasoner(model).suffices(clues_of(model), most)

        model, thinning = without(()), True
        if not unique(model):
            return None
        self.best = rival or Draft(sheet, clues, shown, self._made)
        while thinning:
            thinning = False
            for group in (group for group in groups if group[0] in clues):
                if fair(fewer := without(group, most is not Reasoning.SEARCH)):
                    # Where a blank is itself a clue, one that had to stay may be spare by now.
                    thinning |= fewer.rules is not model.rules
                    model, clues = fewer, {s: v for s, v in clues.items() if s not in group}
                    self.best = rival or Draft(sheet, clues, shown, self._made)
                    self._step(clues)
        if not unique(model := without((), True)):
            return None
        draft = Draft(
            sheet, clues, shown, self._made, self._reasoner(model).needed(clues_of(model)).grade, 0
        )
        for site in clues if self._wish.symmetric or most is not Reasoning.SEARCH else ():
            if rival and self._distance(draft) >= self._distance(rival):
                break  # it has lost already
            draft = draft._replace(spare=(draft.spare or 0) + unique(without([site])))
        return draft

    def _step(self, clues: Clues) -> None:
        if self.on_step:
            self.on_step(self._attempts, len(clues))

    def _reasoner(self, model: Model) -> Deducer:
        if not self._deducer or model.objective or model.rules is not self._deduced.rules:
            best = self._inquiry.solve(model).best if model.objective else None
            self._deducer = Deducer(at_best(by_sentence(model), best), self._inquiry.clock)
            self._deduced = model
        return self._deducer

    def _groups(self, sheet: Sheet, sites: list[Site], random: Random) -> list[list[Site]]:
        """The clues that go or stay together. Those that give a value away are tried first."""
        groups = [[site] for site in sites]
        if self._wish.symmetric:
            pairs, known = ((site, _opposite(sheet, site)) for site in sites), set(sites)
            groups = [sorted({a, b}) for a, b in pairs if a <= b and b in known]
        return sorted(shuffled(groups, random), key=lambda group: group[0] not in sheet.givens)


def _no_places(spec: Spec, name: str) -> InputError:
    mark = next(entry for entry in spec.generate if entry.sentence == name).parts.get("mark")
    where = f", with `{mark.spot.text}` wherever a clue is to go" if mark else ""
    mend = f"this spec invents no layout, so give one as `{name}` in place of a size"
    mend += f" (in a terminal, `-p {name}=FILE`){where}"
    mend += "\nwith neither, the example's layout is kept" * has_example(spec.parameters[name])
    return InputError(f"this board has no place for a clue of `{name}`", mend=mend)


def _opposite(sheet: Sheet, site: Site) -> Site:
    rows, columns = sheet.instance.values[site.parameter].board
    return site._replace(key=Cell(rows + 1 - site.key.row, columns + 1 - site.key.column))
