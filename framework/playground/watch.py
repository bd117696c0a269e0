"""Watch: the race of strategies on the spec in the editor, and their comparison.

A request has the `project`, the `rungs` of the ladder to run, the `orders` for them all, and
whether to go on to `every` solution.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import ceil, floor
from time import monotonic
from typing import cast

from ..lab.compare.report import Comparison, heading, to_blocks
from ..lab.compare.table import Asked
from ..lab.ladder import LADDER
from ..lab.trace.replay import TRACED
from ..model import limits
from ..model.errors import InputError, OutOfTime
from ..model.heuristics import CHOICES
from ..model.options import NOUNS, Settings, check_setting, resolve
from ..model.solver import Clock
from ..model.values import Value
from ..puzzle import Puzzle
from ..solving.session import Session
from ..view.blocks import Chart, Sentence, Table
from ..view.replay.recording import Recording
from ..view.words import counted
from .messages import Json, Report
from .project import puzzle_of

_ORDERS = ("var_order", "value_order")
_SECONDS = 2  # for each search
_NODES = 1_000_000  # a search that is stopped by this, and not by the clock, repeats its figures
_STEPS = 3000  # that are recorded of each lane
_VALUES = 12  # of a parameter; a longer range is sampled
_REPEATS, _REPEATING = 3, 0.7  # how many more runs a comparison may get, and within what seconds


def strategies() -> Json:
    """What there is to choose from. The rungs that are `usual` are the levels of propagation."""
    return {
        "rungs": [
            {"name": name, "title": rung.title, "usual": [*rung.settings] == ["propagation"]}
            for name, rung in LADDER.items()
        ],
        "orders": [{"name": o, "noun": NOUNS[o], "choices": CHOICES[o]} for o in _ORDERS],
    }


def race(request: Json, report: Report) -> Json:
    """The replay's `page`, what each of its `lanes` cost in all, and why any is `absent`."""
    puzzle = puzzle_of(request["project"], report)
    orders, every = _orders(request), request.get("every")
    able: list[str] = []
    absent = []
    for name in _rungs(request):
        if reason := _obstacle(puzzle, name, bool(every), len(able)):
            absent.append(f"{LADDER[name].title} is left out: {reason}.")
        else:
            able.append(name)
    if not able:
        return {"page": None, "lanes": [], "absent": absent}
    lanes: list[Settings] = [
        {**(orders if LADDER[name].backtracks else {}), **LADDER[name].settings, "solver": name}
        for name in able
    ]
    try:
        trace = puzzle.trace(lanes, None if every else 1, _STEPS, time_limit=_SECONDS)
    except OutOfTime:
        return {"page": None, "lanes": [], "absent": ["This is too large to replay in the page."]}
    if trace.recordings[-1].outcome.interrupted:
        raise KeyboardInterrupt
    costs = [_cost(*lane) for lane in zip(able, trace.recordings, strict=True)]
    return {"page": trace.to_html(), "lanes": costs, "absent": absent}


def compare(request: Json, report: Report) -> Json:
    """It first reports the `parameters` that can vary. With `vary`, one goes `from` one value `to`
    another. The `work` is the same for two runs that differ only in their seconds."""
    puzzle, vary = puzzle_of(request["project"], report), request.get("vary")
    report({"parameters": (parameters := _parameters(puzzle))})
    varied = None
    if vary and vary["name"] in parameters:  # an edit may have taken it away
        allowed = puzzle.instance.spec.parameters[vary["name"]].options
        varied = vary["name"], _spread(vary["from"], vary["to"], allowed)
    settings: Settings = {**_orders(request), "time_limit": _SECONDS, "node_limit": _NODES}
    question: Asked | None = "count" if request.get("every") else None
    comparison = _least_times(
        lambda: puzzle.compare(question, None, _rungs(request), varied, **settings)
    )
    if comparison.interrupted and not comparison.entries:
        raise KeyboardInterrupt
    return {
        "heading": heading(comparison),
        "blocks": list(map(_block, to_blocks(comparison))),
        "cut": comparison.interrupted,
        "work": {
            f"{e.value} {e.solver}": f"{e.answer} {e.amount(e.unit)} {e.amount('checks')}"
            for e in comparison.entries
        },
    }


def _least_times(run: Callable[[], Comparison]) -> Comparison:
    """A quick comparison is repeated. Warming up, or a worker's pause to look for an interrupt,
    takes longer than a small search, and would pick the winner."""
    end, best = monotonic() + _REPEATING, run()
    for _ in range(_REPEATS):
        if best.interrupted or monotonic() > end or (again := run()).interrupted:
            break
        pairs = zip(best.entries, again.entries, strict=True)
        best = best._replace(entries=[min(p, key=lambda e: e.outcome.seconds or 0) for p in pairs])
    return best


def _rungs(request: Json) -> list[str]:
    if not (names := [name for name in LADDER if name in request["rungs"]]):
        raise InputError("no strategy is chosen", mend="tick one or more")
    return names


def _orders(request: Json) -> Settings:
    orders = {name: request.get("orders", {}).get(name) or None for name in _ORDERS}
    for name, choice in orders.items():
        check_setting(name, choice)  # so that none names a plug-in
    return cast(Settings, orders)


def _obstacle(puzzle: Puzzle, name: str, every: bool, racers: int) -> str:
    """Why a rung cannot join the race, if it cannot. One such must not cost the others theirs."""
    if name not in TRACED:
        return "it can be compared, but not replayed"
    if racers == limits.RACERS:
        return f"a race holds {limits.RACERS} strategies"
    if LADDER[name].backtracks:
        return ""
    if every:
        return "it finds one solution"
    options = resolve({}, LADDER[name].settings)
    try:
        with Session(puzzle.model, options).lend(options.solver, Clock(_SECONDS)):
            return ""
    except InputError as error:
        return error.message
    except OutOfTime:
        return "this is too large for it"


def _cost(name: str, recording: Recording) -> Json:
    outcome, unit = recording.whole or recording.outcome, "move" if recording.local else "node"
    # A lane that was cut is run again unrecorded, but may have had no time left for that.
    amount = max(int(outcome.stats.get(f"{unit}s", 0)), recording.steps[-1].nodes)
    return {"name": name, "cost": "over " * outcome.stopped + counted(amount, unit)}


def _parameters(puzzle: Puzzle) -> dict[str, Json]:
    """Each whole number, with a range to start from: up to its own value, unless that is small."""
    ranges = {}
    for name, parameter in puzzle.instance.spec.parameters.items():
        if type(value := puzzle.instance.values.get(name)) is int:
            first, last = ((value + 1) // 2, value) if value > 5 else (value, value + 3)
            first = first if parameter.least is None else max(first, ceil(parameter.least))
            last = last if parameter.most is None else min(last, floor(parameter.most))
            allowed = [option for option in parameter.options if type(option) is int]
            ranges[name] = {"from": min(allowed, default=first), "to": max(allowed, default=last)}
    return ranges


def _spread(first: int, last: int, allowed: Sequence[Value]) -> list[int]:
    if allowed:
        return sorted(n for n in allowed if type(n) is int and first <= n <= last)[:_VALUES]
    step = max(1, ceil((last - first) / (_VALUES - 1)))
    return [*range(first, last, step), last] if first <= last else []


def _block(block: Sentence | Table | Chart) -> Json:
    """A table goes as its cells, so that the page can set the last run's beside them."""
    if isinstance(block, Table):
        return {"table": {**block._asdict(), "numeric": block.numeric()}}
    if isinstance(block, Chart):
        return {"chart": block.svg.decode()}
    return {"text": block.text, "tone": block.tone}
