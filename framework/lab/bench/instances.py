"""The instances of an experiment: specs with data and parameters, and files of other formats."""

from __future__ import annotations

import glob
import hashlib
import json
import os
import re
from collections.abc import Iterator, Mapping
from itertools import product
from math import prod
from pathlib import Path
from typing import NamedTuple

from ...formats.document import YAML_SUFFIXES, Entries, Items, Node, Scalar, Source
from ...formats.sources import read_bytes, read_source
from ...formats.yaml.values import from_node
from ...model import limits
from ...model.errors import InputError, LimitError, Place
from ...model.numbers import Exact
from ...model.values import Cell, Cells, Graph, Grid, Record, Value, spell
from ...solving.registry import reader_for
from ...spec.catalogue import catalogue, find_spec
from ...spec.compile.instance import parameter_named
from ...spec.data import read_instances
from ...spec.reading.extending import Merged, read_merged
from ...spec.reading.formulas import entries, listed, text
from ...spec.reading.parameters import check_complete
from ...spec.reading.spec import Spec

_RANGE = re.compile(r"(-?[0-9]{1,18})\s*\.\.\s*(-?[0-9]{1,18})(?:\s+step\s+([0-9]{1,18}))?")


class Case(NamedTuple):
    """One instance. `digest` changes whenever the problem does."""

    family: str
    name: str
    digest: str
    spec: str  # as a command in the experiment's folder would name it
    path: Path
    tree: Merged | None = None  # None for a file that is not a spec
    search: Mapping[str, object] = {}
    arguments: Mapping[str, Value] = {}
    parameters: Mapping[str, Value] = {}  # those that the experiment sets, as JSON
    data: str = ""
    item: int | None = None  # its place in a data file of several, from 1
    sources: tuple[Source, ...] = ()
    swept: str = ""  # the first parameter that its family varies


def digest_of(content: str | bytes) -> str:
    data = content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
    return hashlib.sha256(data).hexdigest()[:16]


def too_many(place: Place) -> LimitError:
    return LimitError(f"this makes more runs than the limit of {limits.RUNS:,}", place)


def choices(node: Node) -> list[Node]:
    """The members of a list, with each range such as `10..50 step 5` written out."""
    found: list[Node] = []
    for item in listed(node):
        if not isinstance(item, Scalar) or item.style or not re.match(r"-?\d+\s*\.\.", item.text):
            found.append(item)
            continue
        parts = _RANGE.fullmatch(item.text)
        numbers = parts and range(int(parts[1]), int(parts[2]) + 1, int(parts[3] or 1) or -1)
        if not numbers or numbers.step < 0:
            mend = "write it from low to high, as `1..10` or `10..50 step 5`"
            raise InputError(f"`{item.text}` is not a range", item.place, mend)
        if len(found) + len(numbers) > limits.RUNS:
            raise too_many(item.place)
        found += [item._replace(text=str(number)) for number in numbers]
    if not found:
        raise InputError("this list is empty", node.place)
    return found


def read_family(key: Scalar, node: Node, folder: Path, room: int) -> list[Case]:
    """At most `room` instances. A family that is not a map is short for its `spec`."""
    known = ("spec", "data", "with", "vary")
    parts: dict[str, Node] = {"spec": node}
    if isinstance(node, Entries):
        parts = entries(node, "a family", known)
    if "spec" not in parts:
        mend = "add `spec:` with a catalogue name, a file or a folder"
        raise InputError(f"the family `{key.text}` has no `spec`", key.place, mend)
    specs, cases = _files(parts["spec"], folder, True), list[Case]()
    for name, path in specs:
        if reader_for(path):
            for part in sorted(parts.keys() - {"spec"}):
                message = f"{name} is a whole instance: it takes no `{part}`"
                raise InputError(message, parts[part].place)
            cases.append(Case(key.text, name, digest_of(read_bytes(path)), name, path))
        else:
            base = Case(key.text, name if len(specs) > 1 else "", "", name, path)
            cases += _instances(base, parts, folder, room - len(cases), key.place)
    names = set()
    for case in cases:
        if case.name in names:
            raise InputError(f"the instance `{case.name}` comes twice in this family", key.place)
        names.add(case.name)
    return cases


def _files(node: Node, folder: Path, specs: bool) -> list[tuple[str, Path]]:
    """The files that names, folders and patterns stand for, each with a name to show."""

    def fits(path: Path) -> bool:
        readable = not specs or path.suffix.lower() in YAML_SUFFIXES or reader_for(path)
        return path.is_file() and bool(readable)

    found = []
    for item in choices(node):
        name = text(item, "a file's name")
        try:
            path = folder / Path(name).expanduser()
            is_pattern = not path.exists() and glob.escape(name) != name
            if is_pattern or (path.is_dir() and not (specs and name in catalogue())):
                pattern = name if is_pattern else str(Path(glob.escape(name), "**", "*"))
                matches = glob.glob(
                    str(Path(pattern).expanduser()), root_dir=folder, recursive=True
                )
                matches = [match.replace(os.sep, "/") for match in matches]
                files = [(match, folder / match) for match in sorted(matches, key=_natural)]
                if not (files := [file for file in files if fits(file[1])]):
                    kind = "specs or XCSP3 files" if specs else "files"
                    raise InputError(f"there are no {kind} in `{name}`")
                found += files
            elif specs:
                found.append((name, path if path.is_file() else find_spec(name, folder)))
            elif path.exists():
                found.append((name, path))
            else:
                mend = "a path starts from the experiment's own folder"
                raise InputError(f"there is no file called `{name}`", mend=mend)
        except InputError as error:
            raise error.at(item.place) from None
        except (OSError, RuntimeError, ValueError):
            raise InputError("this is not the name of a file", item.place) from None
    return found


def _natural(name: str) -> list[str]:
    return [part.zfill(20) if part.isdigit() else part for part in re.split("([0-9]+)", name)]


def _instances(
    base: Case, parts: dict[str, Node], folder: Path, room: int, place: Place
) -> Iterator[Case]:
    tree = read_merged(base.path)
    spec, sources = Spec(tree, base.path.stem), tuple(dict.fromkeys(_sources(tree.tree)))
    texts = digest_of(json.dumps([source.text for source in sources]))
    options: dict[str, list[tuple[Value, Value]]] = {}  # each parameter's values, also as JSON
    for section in ("with", "vary"):
        holder = parts.get(section)
        for name, node in entries(holder, f"`{section}`").items() if holder else ():
            assert isinstance(holder, Entries)
            if name in options:
                raise InputError(f"`{name}` is set under `with` too", holder.keys[name].place)
            parameter = parameter_named(spec, name, holder.keys[name].place)
            nodes = [node] if section == "with" else choices(node)
            numeric = parameter.type.kind in ("int", "number")
            if section == "with" and numeric and len(choices(node)) > 1:
                mend = "move it under `vary:` to make an instance of each"
                raise InputError(f"`{name}` takes one number", node.place, mend)
            options[name] = [(from_node(parameter, each), _as_json(each)) for each in nodes]
    varied = list(entries(parts["vary"], "`vary`")) if "vary" in parts else []
    base = base._replace(tree=tree, search=spec.search, swept=varied[0] if varied else "")
    for filled in _with_data(base._replace(sources=sources), spec, parts.get("data"), folder):
        try:
            check_complete(spec.parameters, {**filled.arguments, **options})
        except InputError as error:
            raise error.at(place) from None
        if (room := room - prod(map(len, options.values()))) < 0:
            raise too_many(place)
        clues = digest_of(repr(_plain(filled.arguments)))
        for values in product(*options.values()):
            own = {name: value for name, (value, _) in zip(options, values, strict=True)}
            typed = {name: shown for name, (_, shown) in zip(options, values, strict=True)}
            label = [filled.name, *(f"{name}={spell(typed[name])}" for name in varied)]
            yield filled._replace(
                name=" ".join(filter(None, label)) or base.spec,
                digest=digest_of(repr((texts, clues, _plain(own)))),
                arguments={**filled.arguments, **own},
                parameters=typed,
            )


def _with_data(base: Case, spec: Spec, node: Node | None, folder: Path) -> Iterator[Case]:
    if node is None:
        yield base
        return
    for name, path in _files(node, folder, False):
        source = read_source(path)
        items = read_instances(source, spec)
        for number, arguments in enumerate(items, 1):
            item = number if len(items) > 1 else None
            yield base._replace(
                name=f"{base.name} {name}{f'#{item}' if item else ''}".lstrip(),
                arguments=arguments,
                data=name,
                item=item,
                sources=(*base.sources, source),
            )


def _sources(node: Node) -> Iterator[Source]:
    """The files that a merged spec draws on: its own, and those that it extends."""
    yield node.source
    if isinstance(node, Entries):
        yield from (key.source for key in node.keys.values())
    if not isinstance(node, Scalar):
        for member in node.items if isinstance(node, Items) else node.entries.values():
            yield from _sources(member)


def _as_json(node: Node) -> Value:
    if isinstance(node, Items):
        return list(map(_as_json, node.items))
    if isinstance(node, Entries):
        return {key: _as_json(member) for key, member in node.entries.items()}
    exact = not node.style and re.fullmatch("0|-?[1-9][0-9]{0,18}|true|false", node.text)
    return json.loads(node.text) if exact else node.text


def _plain(value: Value) -> object:
    """A value as something whose `repr` tells it from every other, in every process."""
    if isinstance(value, Grid):
        return "grid", tuple(value.board), list(value.values), *value.walls
    if isinstance(value, Graph):
        return "graph", value.weights, value.edges
    if isinstance(value, Record):
        return str(value), _plain(value.fields)
    if isinstance(value, Mapping):
        return "map", [(key, _plain(member)) for key, member in value.items()]
    if isinstance(value, tuple | list | Cells):
        return list(map(_plain, value))
    assert value is None or isinstance(value, int | Exact | str | range | Cell)
    return value
