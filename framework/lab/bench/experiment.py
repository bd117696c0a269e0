"""Reads an experiment's file. Nothing of a plug-in runs here."""

from __future__ import annotations

import re
import symtable
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from ...formats.document import Entries, Node, Scalar
from ...formats.sources import read_source
from ...formats.yaml.reader import parse_yaml
from ...model import limits
from ...model.errors import InputError, Place, did_you_mean, raise_all
from ...model.options import SPEC_SETTINGS, Settings, read_setting, resolve
from ...model.plugins import GROUPS, Plugin, names_file, read_plugin
from ...solving.registry import solver_names
from ...spec.reading.formulas import entries, is_none, text
from .instances import Case, choices, read_family, too_many

_T = TypeVar("_T")

SECTIONS = ("instances", "strategies", "seeds", "limits", "question", "title", "about")
VIRTUAL_BEST = "virtual best"
# Each limit's units, the first being what a bare number means, and an example.
_UNITS: dict[str, tuple[dict[str, float], str]] = {
    "time": ({"s": 1, "ms": 0.001, "min": 60, "h": 3600}, "`10`, `0.5 s` or `2 min`"),
    "nodes": ({"": 1}, "`100000`"),
    "memory": ({"mb": 1, "gb": 1024}, "`500 MB` or `2 GB`"),
}


class Limits(NamedTuple):
    seconds: float = 60  # of CPU, for reading and solving
    nodes: int | None = None
    megabytes: int | None = None


class Experiment(NamedTuple):
    path: Path
    title: str
    about: str
    question: str  # solve or count
    cases: list[Case]
    strategies: dict[str, Settings]
    seeds: list[int]
    limits: Limits


def shipped() -> dict[str, Path]:
    """The experiments that come with clew. They lie a folder deeper than the catalogue's specs."""
    folder = Path(import_module("framework.specs").__path__[0], "experiments")
    return {path.parent.name: path for path in sorted(folder.glob("*/experiment.yaml"))}


def find_experiment(name: str | Path) -> Path:
    path = Path(name)
    if str(name) in shipped() and not path.is_file():
        return shipped()[str(name)]
    if not (path.suffix or path.exists()):
        mend = did_you_mean(str(name), shipped()) or f"clew comes with {', '.join(shipped())}"
        raise InputError(f"there is no file or experiment called `{name}`", mend=mend)
    return path


def read_experiment(path: Path) -> Experiment:
    """All mistakes in it are raised together."""
    root, errors = parse_yaml(read_source(path)), list[InputError]()
    if isinstance(root, Entries) and root.entries.keys() & {"variables", "extends"}:
        mend = f"name it in one, as in `instances: {{mine: {path.name}}}`"
        raise InputError("this is a spec, not an experiment", Place(str(path)), mend)
    sections = entries(root, "an experiment", SECTIONS)

    def section(name: str, read: Callable[[Node], _T], default: _T) -> _T:
        try:
            return read(sections[name]) if name in sections else default
        except InputError as error:
            errors.append(error.at(sections[name].place))
            return default

    def each(name: str, example: str, read: Callable[[Scalar, Node], _T]) -> dict[str, _T]:
        holder, found = sections.get(name), {}
        if not (isinstance(holder, Entries) and holder.entries):
            place, mend = holder.place if holder else Place(str(path)), f"{name}:\n  {example}"
            errors.append(
                InputError(f"an experiment needs a map of `{name}`, by name", place, mend)
            )
            return {}
        for key, node in holder.entries.items():
            try:
                if not (key.strip() and key.isprintable()) or key == VIRTUAL_BEST:
                    raise InputError("this cannot be a name", holder.keys[key].place)
                found[key] = read(holder.keys[key], node)
            except InputError as error:
                errors.append(error.at(holder.keys[key].place))
        return found

    def family(key: Scalar, node: Node) -> None:
        room = limits.RUNS // (len(seeds) * max(1, len(strategies))) - len(cases)
        cases.extend(found := read_family(key, node, path.parent, room))
        if len(found) > room:
            raise too_many(key.place)

    cases: list[Case] = []
    seeds = section("seeds", _seeds, [0])
    example = "first fail: {var-order: dom}"
    strategies = each("strategies", example, lambda _, node: _strategy(path.parent, node))
    each("instances", "queens: {spec: queens, vary: {n: 8..12}}", family)
    experiment = Experiment(
        path,
        section("title", lambda node: text(node, "`title`"), path.stem),
        section("about", lambda node: text(node, "`about`").strip(), ""),
        section("question", _question, "solve"),
        cases,
        strategies,
        seeds,
        section("limits", _limits, Limits()),
    )
    raise_all(errors)
    return experiment


def _question(node: Node) -> str:
    if (question := text(node, "`question`")) not in ("solve", "count"):
        raise InputError("`question` must be `solve` or `count`")
    return question


def _seeds(node: Node) -> list[int]:
    seeds: dict[int, None] = {}
    for item in choices(node):
        if not re.fullmatch("[0-9]{1,9}", typed := text(item, "a seed")):
            mend = "write `seeds: 1..5` or `seeds: [1, 7]`"
            raise InputError("a seed is a whole number of at most nine digits", item.place, mend)
        if int(typed) in seeds:
            raise InputError(f"the seed {typed} comes twice", item.place)
        seeds[int(typed)] = None
    return list(seeds)


def _limits(node: Node) -> Limits:
    amounts: dict[str, float] = {}
    for name, value in entries(node, "`limits`", _UNITS).items():
        units, example = _UNITS[name]
        if is_none(value) and name != "time":
            continue
        typed = text(value, f"`{name}`").lower().replace("_", "")
        parts = re.fullmatch(r"([0-9]{0,15}\.?[0-9]{1,9}(?:e[0-9])?)\s*([a-z]*)", typed)
        amounts[name] = (
            float(parts[1]) * units.get(parts[2] or next(iter(units)), 0) if parts else 0
        )
        whole = name != "nodes" or amounts[name].is_integer() if amounts[name] else False
        if not whole or not (0.001 if name == "time" else 1) <= amounts[name] <= 1e15:
            message = f"the limit on {name} must be a positive amount"
            raise InputError(message, value.place, f"write it as {example}")
    nodes, memory = (
        int(amounts[name]) if name in amounts else None for name in ("nodes", "memory")
    )
    return Limits(amounts.get("time", Limits().seconds), nodes, memory)


def _strategy(folder: Path, node: Node) -> Settings:
    """A strategy that is not a map is short for its `solver`."""
    known = [name for name in SPEC_SETTINGS if name != "seed"]
    parts = {"solver": node} if isinstance(node, Scalar) else entries(node, "a strategy", known)
    settings: dict[str, Any] = {}
    for option, value in parts.items():
        try:
            settings[option.replace("-", "_")] = _setting(folder, option, value)
        except InputError as error:
            raise error.at(value.place) from None
    resolve({}, cast(Settings, settings))  # which refuses those that do not go together
    return cast(Settings, settings)


def _setting(folder: Path, option: str, node: Node) -> object:
    name, typed = option.replace("-", "_"), text(node, f"`{option}`")
    if name == "solver" and typed not in solver_names():
        others = f"choose from {', '.join(solver_names())}, or write `{{var-order: {typed}}}`"
        mend = did_you_mean(typed, solver_names()) or others
        raise InputError(f"there is no solver called `{typed}`", mend=mend)
    if name not in GROUPS:
        return read_setting(option, typed)
    if not names_file(typed):
        return getattr(resolve({}, cast(Settings, {name: typed})), name)
    try:
        plugin = read_plugin(typed, folder)
    except InputError as error:
        raise InputError(error.message, mend=error.mend) from None
    _check_defined(plugin)
    return plugin


def _check_defined(plugin: Plugin) -> None:
    try:
        names = symtable.symtable(plugin.source, plugin.file, "exec").get_identifiers()
    except (SyntaxError, ValueError) as error:
        line = getattr(error, "lineno", 0) or 0
        typed = "".join(plugin.source.splitlines()[line - 1 : line])
        place = Place(plugin.file, line, getattr(error, "offset", 0) or 0, typed)
        raise InputError(f"this is not Python: {error.args[0]}", place) from None
    if plugin.name not in names and "import *" not in plugin.source:
        message = f"{plugin.file} defines no `{plugin.name}`"
        raise InputError(message, mend=did_you_mean(plugin.name, names))
