"""Records a search, or a race between several, to be replayed."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple, cast

from ...engine.solver import Backtrack
from ...model import limits
from ...model.errors import InputError, LimitError, OutOfTime, did_you_mean
from ...model.marks import Scene
from ...model.model import Assignment, Model
from ...model.options import PROPAGATION_LEVELS, STRATEGY, Options, Settings, flag, resolve
from ...model.solver import Clock, Run
from ...model.values import Value
from ...scene.show import scene_of
from ...solving.session import Session
from ...spec.compile.instance import Instance
from ...view.output import check_output, write_file
from ...view.replay.narration import Narrator
from ...view.replay.recording import Recording
from ...view.words import one_line
from ..ladder import LADDER, Rung
from .recorder import Recorder
from .tape import Tape

EXTENSIONS = (".html", ".txt", ".json")
TRACED = [name for name in LADDER if name != "full-learning"]
_SECONDS_TO_FINISH = 2  # for a search that was cut, to learn how it ends


class Trace(NamedTuple):
    """One recording for each strategy, and what is needed to draw them."""

    recordings: list[Recording]
    blank: Scene  # before any variable has a value
    scene: Callable[[Assignment], Scene]

    def save(self, path: str | Path) -> None:
        """Write the replay as `.html`, the sentences as `.txt`, or the totals as `.json`."""
        check_output(path := Path(path), EXTENSIONS)
        if path.suffix.lower() == ".html":
            write_file(path, self.to_html())
        else:
            lines = map(json.dumps, self.to_json()) if path.suffix.lower() == ".json" else None
            write_file(path, "".join(line + "\n" for line in lines or self.transcript()))

    def to_html(self) -> str:
        from ...view.replay.page import to_html

        return to_html(self.recordings, self.blank, self.scene)

    def to_json(self) -> list[dict[str, Value]]:
        return [
            {
                "strategy": recording.strategy,
                **recording.outcome.to_json(),
                "stats": recording.outcome.stats,
                "steps": len(recording.steps) - 1,
                "cut": recording.cut,
            }
            for recording in self.recordings
        ]

    def transcript(self) -> Iterator[str]:
        """Each strategy's name, and then a sentence for each of its steps."""
        for index, recording in enumerate(self.recordings):
            yield from [""] * (index > 0)
            yield recording.strategy
            narrator, digits = Narrator(recording), len(str(len(recording.steps) - 1))
            for number in range(len(recording.steps)):
                yield f"{number:>{digits}}  {narrator.sentence(number)}"

    def _repr_html_(self) -> str:
        from html import escape

        page = escape(self.to_html())
        return (
            f'<iframe sandbox="allow-scripts" width="100%" height="800" srcdoc="{page}"></iframe>'
        )


def race(choices: Mapping[str, Sequence[object]]) -> list[Settings]:
    """Every combination of the values that some options are given."""
    given = {name: list(dict.fromkeys(values)) for name, values in choices.items() if values}
    combinations = product(*given.values()) if given else ()
    return [cast(Settings, dict(zip(given, values, strict=True))) for values in combinations]


def trace(
    source: Instance | Model,
    defaults: Mapping[str, object],
    strategies: Sequence[Settings],
    settings: Settings,
    limit: int | None,
    steps: int,
    on_progress: Callable[[Run], None] | None = None,
) -> Trace:
    """With no strategy named anywhere, the three levels of propagation race. `defaults` are
    the spec's own `search`."""
    model = source.model if isinstance(source, Instance) else source
    chosen: dict[str, Any] = {**defaults, **{k: v for k, v in settings.items() if v is not None}}
    if not strategies:
        named = any(name in chosen for name in STRATEGY if name != "node_limit")
        named = named or chosen.get("solver") in LADDER
        strategies = [{}] if named else race({"propagation": PROPAGATION_LEVELS})
    if not 1 <= steps <= limits.TRACE_STEPS or (limit is not None and limit < 1):
        most = f"{limits.TRACE_STEPS:,}"
        raise InputError(f"a trace has from 1 to {most} steps, and a limit must be at least 1")
    lanes = _lanes(defaults, [{**settings, **strategy} for strategy in strategies])
    if len(lanes) > limits.RACERS:
        raise LimitError(f"a race holds up to {limits.RACERS} strategies, not {len(lanes)}")
    if limit != 1 and any(lane.options.solver != Backtrack.name for lane in lanes):
        raise InputError("local search finds one solution", mend="leave out `--all` and `--limit`")
    recordings = []
    for lane in lanes:
        recordings.append(_record(model, lane, limit, steps, on_progress))
        if recordings[-1].outcome.interrupted:
            break
    return Trace(recordings, scene_of(source, {}, True), partial(scene_of, source))


class _Lane(NamedTuple):
    name: str
    options: Options


def _lanes(defaults: Mapping[str, object], strategies: Sequence[Settings]) -> list[_Lane]:
    """Local search passes over the strategy options that are meant for the other lanes."""
    lanes: list[_Lane] = []
    rungs = [LADDER.get(own.get("solver") or "") for own in strategies]
    for own, rung in zip(strategies, rungs, strict=True):
        given: dict[str, Any] = {key: value for key, value in own.items() if value is not None}
        name = given.pop("solver", "auto")
        if not rung and name not in ("auto", Backtrack.name):
            mend = did_you_mean(name, LADDER) or f"choose from {', '.join(TRACED)}"
            message = (
                f"only the solver `backtrack` and the ladder's rungs can be traced, not `{name}`"
            )
            raise InputError(message, mend=mend)
        if given.get("workers", 1) > 1 or given.get("scheduler"):
            raise InputError("a trace follows one search, so it takes no workers or scheduler")
        if rung and not rung.backtracks:
            if any(not other or other.backtracks for other in rungs):
                given = {key: value for key, value in given.items() if key not in STRATEGY}
            seed = {"seed": defaults.get("seed", 0)}
            options = resolve(seed, cast(Settings, given | rung.settings))
            if (lane := _Lane(_name(options, rung), options)) not in lanes:
                lanes.append(lane)
            continue
        for key, value in rung.settings.items() if rung else ():
            if given.setdefault(key, value) != value:
                raise InputError(f"`{name}` has {flag(key)} {value}, not {given[key]}")
        options = resolve(defaults, cast(Settings, {**given, "solver": Backtrack.name}))
        if options.look_back == "learn" and options.propagation in (None, "full"):
            mend = "set `propagation` to `forward`, or `look-back` to `backjump`"
            raise InputError("learning under full propagation cannot be traced", mend=mend)
        lanes.append(_Lane(_name(options, rung), options))
    return lanes


def _record(
    model: Model,
    lane: _Lane,
    limit: int | None,
    steps: int,
    on_progress: Callable[[Run], None] | None,
) -> Recording:
    name, options = lane
    local = options.solver != Backtrack.name
    recording = Recording(model, name, options.propagation in ("none", "forward"), local)
    clock = Clock(options.time_limit)
    recording.counting = limit != 1
    session = Session(model, options, on_progress)
    try:
        with session.lend(options.solver, clock) as solver:
            if isinstance(solver, Backtrack):
                tape: Tape = Recorder(recording, solver, steps)
            else:
                from ...engine.min_conflicts import MinConflicts
                from .repairs import RepairRecorder

                assert isinstance(solver, MinConflicts)
                tape = RepairRecorder(recording, solver, steps)
    except OutOfTime:
        raise OutOfTime("the time limit passed before the search began") from None
    recording.outcome = session.solve(clock, limit)
    recording.outcome.assignments.clear()
    tape.finish()
    if recording.cut:
        clock = Clock(max(0, min(clock.remaining, _SECONDS_TO_FINISH)))
        again = Session(model, options, on_progress)
        recording.whole = again.solve(clock) if local else again.count(clock, limit)
        recording.outcome.interrupted = recording.whole.interrupted
    return recording


def _name(options: Options, rung: Rung | None) -> str:
    """The rung's title, or else that of the level of propagation, and then the other options."""
    level = {"propagation": options.propagation or "full"}
    rung = rung or next(other for other in LADDER.values() if other.settings == level)
    words = [rung.title]
    for option in (*STRATEGY, "seed"):
        value = getattr(options, option)
        if (
            option not in (*rung.settings, "node_limit")
            and value != Options._field_defaults[option]
        ):
            text = getattr(value, "name", None) or getattr(value, "__name__", value)
            words.append(f"{flag(option)[2:]} {str(text).lower() if type(text) is bool else text}")
    return one_line(", ".join(words))
