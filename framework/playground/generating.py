"""A new puzzle, as a new project."""

from __future__ import annotations

from contextlib import suppress

from ..author.generate.collection import Wish
from ..author.generate.start import Uncompiled
from ..author.setting.blank import sides
from ..formats.yaml.editing import is_same
from ..model.errors import InputError
from ..model.options import Settings
from ..model.values import Value
from ..puzzle import new_puzzles
from ..spec.rewriting import with_defaults
from ..view.words import counted
from .figures import story
from .messages import Json, Report
from .progress import so_far, throttled
from .project import spec_of
from .setting import size_of


def generate(request: Json, report: Report) -> Json:
    """The `project`, and the library's `sentence`. If it is stopped, the best so far."""
    spec = spec_of(request["project"])
    size, old = size_of(request) if request.get("size") else None, dict[str, Value]()
    with suppress(InputError):  # what is missing may be what is to be made
        now = Uncompiled(spec, {})
        # Without a size, a spec that cannot invent a layout keeps the one that it has.
        size, old = None if size == now.scope.board else size, now.values
    numbers = (size and sides(spec, size, {})) or {}
    wish = Wish(size, bool(request.get("symmetric")), request.get("difficulty"))
    settings: Settings = {"solver": "backtrack", "seed": request.get("seed")}
    tell = throttled(report, _step)
    made = so_far(lambda: new_puzzles(spec, numbers, 1, wish, on_step=tell, **settings))
    sentence = " ".join(part["text"] for part in story(made))
    if not made.puzzles:
        return {"project": None, "sentence": sentence}
    values = {n: v for n, v in made.values(0).items() if not is_same(v, old.get(n))}
    project = {**request["project"], "spec": with_defaults(spec, values)}
    return {"project": project, "sentence": sentence}


def _step(tries: int, clues: int) -> str:
    return f"try {tries:,}" + f", {counted(clues, 'clue')}" * bool(clues)
