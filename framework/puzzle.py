"""A puzzle, loaded and ready for questions. Each command of `clew` is a call here."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, Unpack

from .formats.document import Node, Source
from .formats.links.detection import is_address
from .formats.sources import read_source
from .formats.types import Table
from .formats.yaml.reader import parse_yaml
from .model import limits
from .model.errors import InputError, OutOfTime
from .model.marks import Scene
from .model.model import Assignment, Model
from .model.options import STRATEGY, Options, Settings, resolve
from .model.solver import Clock, Run
from .model.values import Value, to_json
from .result import Interrupted, Picture, Result, Solution
from .solving.outcome import Outcome
from .solving.registry import reader_for
from .solving.session import Question, Session
from .spec.catalogue import find_spec
from .spec.compile.instance import Instance, read_arguments
from .spec.data import address_of, kept_note, read_instances
from .spec.reading.parameters import check_complete
from .spec.reading.spec import Spec
from .view.gap import gap

if TYPE_CHECKING:
    from .author.explain.explanation import Explanation
    from .author.generate.collection import Collection, Wish
    from .author.hint.tell import Hints
    from .author.inquiry import Inquiry
    from .author.narrative import Narrative
    from .lab.check import Check
    from .lab.compare.report import Comparison
    from .lab.compare.table import Asked
    from .lab.trace.replay import Trace

_F = TypeVar("_F", bound="Narrative")


class Puzzle:
    """Make one with `load`. `settings` are the command line's options: `solver="cpsat"`."""

    def __init__(self, source: Instance | Model, notes: list[str] | None = None) -> None:
        self._source = source
        self._instance = source if isinstance(source, Instance) else None
        self.model = source.model if isinstance(source, Instance) else source
        self._search = self._instance.spec.search if self._instance else {}
        self.notes = notes or []  # what its reader wants the user to know
        self.on_progress: Callable[[Run], None] | None = None
        self._sessions: dict[Options, Session] = {}
        self._asked: set[Options] = set()

    @property
    def instance(self) -> Instance:
        if self._instance is None:
            raise InputError("this works only on a YAML spec")
        return self._instance

    def solve(self, limit: int | None = 1, **settings: Unpack[Settings]) -> Result:
        """The first solution, or the best. With `limit=None`, all of them."""
        session, clock = self._session(settings, limit)
        outcome = session.solve(clock, limit, self.model)
        return Result.of(outcome, self._solutions(outcome))

    def count(self, limit: int | None = None, **settings: Unpack[Settings]) -> Result:
        """How many solutions there are, keeping none of them."""
        session, clock = self._session(settings, limit)
        return Result.of(session.count(clock, limit, self.model), [])

    def solutions(
        self, limit: int | None = None, **settings: Unpack[Settings]
    ) -> Iterator[Solution]:
        """Each solution, found when it is asked for. A time limit raises `OutOfTime`."""
        session, clock = self._session(settings, limit)
        question = Question(session, self.model, clock)
        for assignment in question.solutions(limit):
            yield self._solution(assignment, question.outcome)
        if Result.of(question.outcome, []).stopped:
            raise OutOfTime("the time limit passed before the last solution")

    def stream(
        self,
        each: Callable[[Solution], object],
        limit: int | None = None,
        **settings: Unpack[Settings],
    ) -> Result:
        """As `solve`, but the solutions go to `each` as they are found, and are not kept."""
        session, clock = self._session(settings, limit)
        question = Question(session, self.model, clock)
        with question.outcome.ending():
            for assignment in question.solutions(limit):
                each(self._solution(assignment, question.outcome))
        return Result.of(question.outcome, [])

    def values(self, of: str, **settings: Unpack[Settings]) -> Result:
        """The values that an expression takes over all solutions, with a solution for each."""
        from .author.values import values_of

        session, clock = self._session(settings)
        outcome, values = values_of(self.instance, of, session, clock)
        return Result.of(outcome, self._solutions(outcome), values)

    def draw(self) -> Picture:
        """The puzzle as it is set, with its clues and no answer. Nothing is solved."""
        from .author.canvas import Canvas
        from .author.facts import clues_of

        scene = Canvas(self._instance, self.model).question(clues_of(self.model))
        if not (scene.board or scene.graph or scene.marks or scene.panels):
            message = "there is nothing to draw unsolved: the puzzle has no board, graph or givens"
            raise InputError(message, mend="`solve` draws its answer")
        return Picture(scene)

    def link(self) -> str:
        """Its puzz.link address. It is an error if one cannot hold all of the puzzle."""
        return address_of(self.instance.spec, self.instance.values, self.model.board)

    def check(self, slow: bool = True, **settings: Unpack[Settings]) -> Check:
        """Run the spec's `expect` cases, holding the engine and CP-SAT against each other."""
        from .lab.check import check

        return check(self._source, self.options(settings), slow, self.on_progress)

    def compare(
        self,
        question: Asked | None = None,
        limit: int | None = None,
        solvers: Sequence[str] = (),
        vary: tuple[str, Sequence[int]] | None = None,
        why: bool = False,
        **settings: Unpack[Settings],
    ) -> Comparison:
        """Put one question to several solvers; with `vary`, for each value of a parameter."""
        from .lab.compare.race import Case, compare, varied

        cases = varied(self.instance, *vary) if vary else [Case(None, self.model)]
        name = vary[0] if vary else ""
        asked = question, limit, solvers, self.on_progress
        return compare(cases, name, self._search, settings, *asked, why=why)

    def trace(
        self,
        strategies: Sequence[Settings] = (),
        limit: int | None = 1,
        steps: int = limits.TRACE_STEPS_BY_DEFAULT,
        **settings: Unpack[Settings],
    ) -> Trace:
        """Record up to `steps` of the search, once for each strategy, to be replayed."""
        from .lab.trace.replay import trace

        return trace(
            self._source, self._search, strategies, settings, limit, steps, self.on_progress
        )

    def up_to_symmetry(self, limit: int | None = None, **settings: Unpack[Settings]) -> Result:
        """One solution of each class, under the turns and flips that keep all solutions valid."""
        from .author.symmetry.classes import up_to_symmetry

        outcome, symmetries = up_to_symmetry(self.instance, *self._session(settings, limit), limit)
        return Result.of(outcome, self._solutions(outcome), None, symmetries)

    def explain(
        self, answer: str | Path | Source | None = None, **settings: Unpack[Settings]
    ) -> Explanation:
        """Why there is no solution or several, or which clues are spare. With an `answer` file,
        whether that is right."""
        from .author.explain.tell import explain

        return _told(explain(self._inquiry(settings), _source(answer)))

    def hint(
        self,
        answer: str | Path | Source | None = None,
        every: bool = False,
        **settings: Unpack[Settings],
    ) -> Hints:
        """The simplest next deduction; or `every` one to the end, and the puzzle's grade."""
        from .author.hint.tell import hint

        return _told(hint(self._inquiry(settings), _source(answer), every))

    def generate(
        self,
        count: int = 1,
        size: tuple[int, int] | None = None,
        symmetric: bool = False,
        difficulty: str | None = None,
        tries: int | None = None,
        **settings: Unpack[Settings],
    ) -> Collection:
        """New puzzles of this kind, each with one solution. With no `seed`, one is drawn."""
        from .author.generate.collection import Wish

        wish, instance = Wish(size, symmetric, difficulty, tries), self.instance
        return new_puzzles(
            instance.spec, instance.arguments, count, wish, self.on_progress, **settings
        )

    def with_rules(
        self,
        rules: str | Sequence[object] | Mapping[str, object],
        *,
        minimize: str | Sequence[str] | None = None,
        maximize: str | Sequence[str] | None = None,
    ) -> Puzzle:
        """A new puzzle that also has these rules, written as under `constraints`: as YAML text,
        or as a list or a dict. `minimize` or `maximize` replaces the objective."""
        from .formats.objects import tree_of

        if self._instance is None:
            mend = "write them in the file's <constraints>, and load it again"
            raise InputError("only a puzzle from a spec takes more rules", mend=mend)
        aims = {"minimize": minimize, "maximize": maximize}
        sections = {key: tree_of(key, aim) for key, aim in aims.items() if aim is not None}
        sections["constraints"] = _tree("rules", rules, "constraints")
        puzzle = Puzzle(
            Instance(self._instance.spec.with_rules(sections), self._instance.arguments)
        )
        puzzle.on_progress = self.on_progress
        return puzzle

    def options(self, settings: Settings) -> Options:
        """The settings, over the spec's own `search`."""
        return resolve(self._search, settings)

    def _session(self, settings: Settings, limit: int | None = None) -> tuple[Session, Clock]:
        if limit is not None and limit < 1:
            raise InputError("a limit must be at least 1")
        options = self.options(settings)
        key = options._replace(time_limit=None)
        # A used solver's clauses watch other literals, so other rules fail first and a heuristic
        # learns other weights. A named strategy must repeat its run.
        if key in self._asked and any(getattr(key, name) is not None for name in STRATEGY):
            self._sessions.pop(key, None)
        self._asked.add(key)
        session = self._sessions.setdefault(key, Session(self.model, key))
        session.on_progress = self.on_progress
        return session, Clock(options.time_limit)

    def _inquiry(self, settings: Settings) -> Inquiry:
        from .author.inquiry import Inquiry

        session, clock = self._session(settings)
        return Inquiry(self._source, session.options, clock, self.on_progress)

    def _solutions(self, outcome: Outcome) -> list[Solution]:
        return [self._solution(assignment, outcome) for assignment in outcome.assignments]

    def _solution(self, assignment: Assignment, outcome: Outcome) -> Solution:
        doubt = ""
        if outcome.best is not None and outcome.best != outcome.bound:
            doubt = f"{outcome.best} is the best so far"
            if words := gap(outcome.best, outcome.bound):
                doubt += f", and the bound is {outcome.bound}: {words}"
        broken = None
        if self._instance and self._instance.spec.wishes:
            broken = [
                {"rule": wish.sentence, "for": to_json(dict(wish.loop)), "weight": to_json(weight)}
                for wish, weight in self._instance.broken(assignment)
            ]
        return Solution(self.model, assignment, self._scene, doubt, broken)

    def _scene(self, assignment: Assignment) -> Scene:
        from .scene.show import scene_of

        return scene_of(self._source, assignment)


def new_puzzles(
    spec: Spec,
    arguments: Mapping[str, Value],
    count: int,
    wish: Wish,
    on_progress: Callable[[Run], None] | None = None,
    on_step: Callable[[int, int], None] | None = None,
    **settings: Unpack[Settings],
) -> Collection:
    """From data that need not be a puzzle yet. `on_step` hears which try it is, and how many
    clues are left."""
    from .author.generate.collection import generate, with_seed
    from .author.inquiry import Inquiry

    options = resolve(spec.search, with_seed(settings))
    nothing, clock = Model((), (), {}, title=spec.title), Clock(options.time_limit)
    inquiry = Inquiry(nothing, options._replace(time_limit=None), clock, on_progress)
    return _told(generate(spec, arguments, inquiry, count, wish, on_step))


def _source(file: str | Path | Source | None) -> Source | None:
    return read_source(Path(file)) if isinstance(file, str | Path) else file


def _told(finding: _F) -> _F:
    try:
        Result.of(finding.outcome, [])
    except Interrupted as interrupt:
        raise Interrupted(interrupt.result, finding) from None
    return finding


def load(spec: str | Path, data: str | Path | None = None, /, **parameters: object) -> Puzzle:
    """`spec` is a file or a catalogue name, and `data` an address or a file with one instance."""
    batch = Batch(spec, data, parameters)
    if len(batch) != 1:
        raise InputError(f"{data} holds {len(batch)} instances", mend="read it with `load_all`")
    return batch.puzzle(0)


def load_all(spec: str | Path, data: str | Path, /, **parameters: object) -> Iterator[Puzzle]:
    """A puzzle for each instance in a data file. Those that differ only in clues share a model."""
    batch = Batch(spec, data, parameters)
    return map(batch.puzzle, range(len(batch)))


def loads(spec: str | Mapping[str, object], /, **parameters: object) -> Puzzle:
    """A puzzle from a spec's text, or from the same as a dict."""
    parsed = Spec.of_tree(_tree("spec", spec))
    arguments = read_arguments(parsed, parameters)
    check_complete(parsed.parameters, arguments)
    return Puzzle(Instance(parsed, arguments))


def _tree(name: str, written: object, *under: str) -> Node:
    if isinstance(written, str):
        return parse_yaml(Source(name, written), under)
    from .formats.objects import tree_of

    return tree_of(name, written)


class Batch:
    """The instances of a spec and a data file. Each is compiled when it is asked for.

    Data `to_fill` may lack what `generate` makes.
    """

    def __init__(
        self,
        spec: str | Path,
        data: str | Path | Source | None,
        parameters: Mapping[str, object],
        to_fill: bool = False,
    ) -> None:
        self._path = find_spec(spec)
        self._reader = reader_for(self._path)
        self._last: Puzzle | None = None
        self._arguments: list[dict[str, Value]] = [{}]
        self.files: tuple[Path, ...] = (self._path,)  # those of the spec
        self.notes: list[str] = []  # on what its data may not have meant
        if self._reader:
            if data is not None or parameters:
                raise InputError(f"{spec} is a whole instance: it takes no data or parameters")
            return
        self._spec = Spec.read(self._path)
        if isinstance(data, str) and is_address(data.strip()):
            data = Source("the address", data.strip())
        self.files, source = self._spec.files, _source(data)
        if source is not None:
            self._arguments = read_instances(source, self._spec)
        overrides = read_arguments(self._spec, parameters)
        self._arguments = [{**arguments, **overrides} for arguments in self._arguments]
        made = self._spec.generated if to_fill else {}
        wanted = {
            name: p._replace(goes_with=(), default=None) if name in made else p
            for name, p in self._spec.parameters.items()
        }
        for arguments in self._arguments:
            check_complete(wanted, arguments)
        tables = (v for given in self._arguments for v in given.values() if type(v) is Table)
        self.notes = list(dict.fromkeys(note for table in tables for note in table.notes))
        if source and (kept := kept_note(source, wanted, self._arguments[0])):
            self.notes.append(kept)

    def __len__(self) -> int:
        return len(self._arguments)

    def uncompiled(self, index: int) -> tuple[Spec, dict[str, Value]]:
        if self._reader:
            raise InputError("this works only on a YAML spec")
        return self._spec, self._arguments[index]

    def puzzle(self, index: int, clock: Clock | None = None) -> Puzzle:
        if self._reader:
            return Puzzle(*self._reader(self._path, clock or Clock()))
        last, arguments = self._last, self._arguments[index]
        if last is None:
            self._last = Puzzle(Instance(self._spec, arguments, clock))
        else:
            self._last = Puzzle(last.instance.with_arguments(arguments, clock))
            if self._last.model.rules is last.model.rules and last.model.rules:
                self._last._sessions = last._sessions
        return self._last
