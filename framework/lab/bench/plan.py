"""The runs of an experiment, each known by a digest of all that could change its result."""

from __future__ import annotations

import inspect
import json
import os
import shlex
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import NamedTuple

from ...engine.loader import COMPILED
from ...formats.document import Source
from ...formats.sources import Workbook, read_bytes
from ...model.errors import InputError, Place
from ...model.options import STRATEGY, Options, flag, resolve
from ...model.plugins import GROUPS, Plugin, find_plugin, installed
from ...solving.registry import solver_named
from ..runner import Row
from .experiment import Experiment
from .instances import Case, digest_of
from .runs import Job

_LIBRARIES = {"auto": "ortools", "cpsat": "ortools", "python-constraint": "python-constraint2"}


class Planned(NamedTuple):
    key: str
    case: Case
    strategy: str
    options: Options


def plan(experiment: Experiment) -> Iterator[Planned]:
    """An instance's runs come together, so that half an experiment is a fair comparison too."""
    limits, known = experiment.limits, dict[object, tuple[Options, str]]()
    for case in experiment.cases:
        for seed in experiment.seeds:
            for name, settings in experiment.strategies.items():
                if (which := (name, *case.search.items())) not in known:
                    options = resolve(case.search, settings)
                    if options.solver in ("auto", "backtrack"):
                        options = options._replace(node_limit=limits.nodes)
                    code = [source.text for source in _plugins(options)]
                    shown = _shown(options, experiment.path.parent), _versions(options.solver)
                    known[which] = options, digest_of(json.dumps([shown, code, options.node_limit]))
                options, how = known[which]
                terms = experiment.question, float(limits.seconds), limits.megabytes
                facts = case.family, case.name, case.digest, name, how, seed, terms
                key = "r" + digest_of(json.dumps(facts))
                yield Planned(key, case, name, options._replace(seed=seed))


def job_of(experiment: Experiment, run: Planned) -> tuple[Job, list[Source]]:
    """What to send to a worker, and the texts that it is made from."""
    case, options, folder = run.case, run.options, experiment.path.parent
    sources = [*case.sources, *_plugins(options)]
    files: dict[str, str] = {}
    for source in sources:
        name, digest = _name(source, folder), source_digest(source)
        files[name if files.get(name, digest) == digest else f"{digest}/{name}"] = digest
    problem = case.tree or read_bytes(case.path)
    if isinstance(problem, bytes):
        files[case.spec] = case.digest
        if digest_of(problem) != case.digest:
            message = "this file has changed since the experiment began"
            raise InputError(message, Place(str(case.path)), "run the experiment again")
    shown = _shown(options, folder)
    row = Row(
        case.family,
        case.name,
        run.strategy,
        options.seed,
        question=experiment.question,
        spec=case.spec,
        data=case.data,
        item=case.item,
        parameters=json.dumps(case.parameters),
        options=json.dumps(shown),
        time_limit=experiment.limits.seconds,
        node_limit=options.node_limit,
        memory_limit=experiment.limits.megabytes,
        files=json.dumps(files),
        command=_command(experiment, run, shown),
        versions=_versions(options.solver),
        run=run.key,
    )
    return Job(row, problem, case.arguments, options), sources


@lru_cache(maxsize=64)  # a data file may hold thousands of instances
def source_digest(source: Source) -> str:
    return digest_of(content_of(source))


def content_of(source: Source) -> str | bytes:
    return source.content if isinstance(source, Workbook) else source.text


def _name(source: Source, folder: Path) -> str:
    """A file's path from the experiment's folder; only its name, if it lies elsewhere."""
    path = Path(source.name)
    inside = Path(os.path.abspath(path)).is_relative_to(os.path.abspath(folder))
    return _relative(path, folder) if inside else path.name


def _relative(path: str | Path, folder: Path) -> str:
    """With `/` on every platform, as results are passed on."""
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # it is on another drive
        return Path(path).as_posix()


def _plugins(options: Options) -> list[Source]:
    found = [getattr(options, option) for option in GROUPS]
    return [_source_of(plugin) for plugin in found if not isinstance(plugin, str | None)]


def _source_of(plugin: object) -> Source:
    if isinstance(plugin, Plugin):
        return Source(plugin.file, plugin.source)
    module = inspect.getmodule(plugin)
    file = Path(getattr(module, "__file__", None) or "")
    if file.suffix == ".py":
        return Source(str(file), read_bytes(file).decode(errors="replace"))
    return Source(f"{file.name}.digest", digest_of(read_bytes(file)) if file.name else "")


def _shown(options: Options, folder: Path) -> dict[str, object]:
    """The options as the command line would have them."""
    shown: dict[str, object] = {"solver": options.solver}
    for name in STRATEGY if options.solver == "backtrack" else ():
        value = getattr(options, name)
        if isinstance(value, Plugin):
            value = f"{_relative(value.file, folder)}:{value.name}"
        elif callable(value):
            value = next(each for each in installed(name) if find_plugin(name, each) is value)
        if value is not None and name != "node_limit":
            shown[flag(name)[2:]] = value
    return shown


@cache
def _versions(solver: str) -> str:
    versions = {"clew": version("clew")}
    if library := _LIBRARIES.get(solver):
        try:
            versions[library] = version(library)
        except PackageNotFoundError:
            if solver != "auto":  # which does without
                solver_named(solver)  # says what is missing, before a row records a refusal
    return json.dumps({**versions, "compiled": COMPILED})


def _command(experiment: Experiment, run: Planned, shown: dict[str, object]) -> str:
    case, options = run.case, run.options
    words = ["clew", experiment.question, case.spec, *filter(None, [case.data])]
    for name, value in case.parameters.items():
        plain = isinstance(value, str) and "\n" not in value
        words += ["-p", f"{name}={value if plain else json.dumps(value, ensure_ascii=False)}"]
    for name, value in shown.items():
        switch = f"--{name}" if value else f"--no-{name}"
        words += [switch] if isinstance(value, bool) else [f"--{name}", str(value)]
    if options.node_limit and options.solver == "backtrack":
        words += ["--node-limit", str(options.node_limit)]
    words += ["--seed", str(options.seed), "--time-limit", f"{experiment.limits.seconds:g}"]
    return shlex.join(words)
