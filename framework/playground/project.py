"""A project is what the page edits: `name` and `spec`, and the `files` that the spec extends."""

from __future__ import annotations

import re
from contextlib import chdir
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from ..model.errors import InputError
from ..puzzle import Puzzle
from ..spec.compile.instance import Instance
from ..spec.reading.parameters import check_complete
from ..spec.reading.spec import Spec
from .messages import Json, Report
from .progress import standing, throttled

_Files = tuple[tuple[str, str], ...]  # the spec comes first
_UNNAMED = "puzzle.yaml"


def spec_of(project: Json) -> Spec:
    return _spec(_files(project))


def puzzle_of(project: Json, report: Report | None = None) -> Puzzle:
    """Its model is shared with earlier calls, but no solver is: one may have been interrupted."""
    puzzle = Puzzle(_instance(_files(project)))
    puzzle.on_progress = throttled(report, standing) if report else None
    return puzzle


def _files(project: Json) -> _Files:
    name = project.get("name", _UNNAMED)
    others = (file for file in project.get("files", {}).items() if file[0] != name)
    return (name, project["spec"]), *others


@lru_cache(2)
def _spec(files: _Files) -> Spec:
    with TemporaryDirectory() as folder, chdir(folder):  # so that places have the bare names
        for name, text in files:
            if not re.fullmatch(r"(?!\.)[^/\\\x00-\x1f\ud800-\udfff]{1,60}", name):
                raise InputError(f"{name!r} cannot be the name of a file")
            Path(name).write_text(text, "utf-8", "replace")
        return Spec.read(Path(files[0][0]))


@lru_cache(1)
def _instance(files: _Files) -> Instance:
    spec = _spec(files)
    check_complete(spec.parameters, {})
    return Instance(spec, {})
