"""What stands beside the editor: the board, how many solutions it has, and why."""

from __future__ import annotations

from ..author.explain.explanation import NO_SOLUTION, ONE_SOLUTION, SEVERAL_SOLUTIONS, Explanation
from ..author.explain.tell import explain
from ..author.inquiry import Inquiry
from ..model.errors import InputError
from ..model.marks import Scene
from ..model.solver import Clock
from ..result import Result, verdict
from .figures import figure, story
from .messages import Json, Report, located
from .progress import so_far
from .project import puzzle_of

_WORDS = {"none": NO_SOLUTION, "one": ONE_SOLUTION, "several": SEVERAL_SOLUTIONS}


def judge(request: Json, report: Report) -> Json:
    """It reports the unsolved `puzzle`, then the `verdict`, and replies with the reason. Each of
    the two searches may take `seconds`."""
    puzzle, seconds = puzzle_of(request["project"], report), request.get("seconds")
    model = puzzle.model
    try:
        unsolved = puzzle.draw().scene
    except InputError as error:
        if error.place:
            raise
        unsolved = Scene(model.title, None, (), ())  # there is nothing to draw yet
    report({"puzzle": figure(unsolved)})

    limit = 1 if model.objective else 2
    result = so_far(lambda: puzzle.solve(limit, solver="backtrack", time_limit=seconds))
    kind = _kind(result)
    sentence = _WORDS.get(kind) or verdict(result, limit > 1 and result.count > 0)
    if result.stopped:  # whoever pressed Stop need not wait for the picture
        report({"verdict": kind, "sentence": sentence})
    solution = figure(result.solutions[0].scene) if result.solutions else None
    report({"verdict": kind, "sentence": sentence, "solution": solution})
    if kind not in _WORDS:
        return {}

    options = puzzle.options({"solver": "backtrack"})
    inquiry = Inquiry(puzzle.instance, options, Clock(seconds), puzzle.on_progress)
    inquiry.conclude([solution.assignment for solution in result.solutions], result.complete)
    return _told(explain(inquiry, None))


def _told(reason: Explanation) -> Json:
    """Its last board is the `marked` one. What only repeats the verdict is left out."""
    parts = story(reason)
    if parts and parts[0].get("text") in _WORDS.values():
        del parts[0]
    boards = [part for part in parts if "figure" in part]
    marked = boards[-1] if len(boards) % 2 else None  # two are only the rival solutions
    return {
        "reason": [part for part in parts if part is not marked],
        "marked": marked and marked["figure"],
        "cited": [{"clue": c.kind == "clue", "place": located(c.place)} for c in reason.conflict],
        "cut": reason.stopped,
    }


def count(request: Json, report: Report) -> Json:
    """The fields of `clew count --json`, and its sentence."""
    puzzle, limit = puzzle_of(request["project"], report), request.get("limit")
    seconds = request.get("seconds")
    result = so_far(lambda: puzzle.count(limit, solver="backtrack", time_limit=seconds))
    return {**result.to_json(), "sentence": verdict(result, True)}


def _kind(result: Result) -> str:
    if result.stopped:
        return "stopped"
    if result.best is not None:
        return "best"
    return ("none", "one", "several")[result.count]
