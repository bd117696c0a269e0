"""A spec's `link` section."""

from __future__ import annotations

import re
from collections.abc import Mapping

from ...formats.document import Node
from ...formats.grids.legend import Marks
from ...formats.links.form import ENCODINGS, Form, Step
from ...formats.types import INT, Parameter, Type
from ...formats.yaml.values import from_node
from ...model.errors import InputError, did_you_mean
from ...model.values import Value
from .formulas import entries, listed, text
from .keys import KEYS


def read_forms(node: Node, parameters: Mapping[str, Parameter]) -> list[Form]:
    return [_form(each, parameters) for each in listed(node)]


def _form(node: Node, parameters: Mapping[str, Parameter]) -> Form:
    settings = entries(node, "`link`", KEYS["link"])

    def each(key: str) -> list[Node]:
        return listed(settings[key]) if key in settings else []

    if not (each("name") and each("body")):
        mend = "write `link: {name: GENRE, body: {hex: clues}}`"
        raise InputError("`link` needs a `name` and a `body`", node.place, mend)
    for name in each("name"):
        if not re.fullmatch("[a-z0-9-]+", text(name, "a genre's name")):
            raise InputError("a genre's name is small letters, digits and `-`", name.place)
    steps: list[Step] = []
    for part in each("body"):
        step = _step(part, parameters)
        if step.encoding == "room-numbers" and not any(s.encoding == "borders" for s in steps):
            raise InputError("`room-numbers` needs `borders` before it", part.place)
        is_filled = any(set(s.parameters) & set(step.parameters) for s in steps)
        if is_filled and not (step.encoding == "bits" and step.codes):
            mend = "only `bits` adds to a grid, and it must then list its `codes`"
            raise InputError("this parameter is filled already", part.place, mend)
        steps.append(step)
    fixed = {}
    for key, value in entries(settings["with"], "`with`").items() if each("with") else ():
        fixed[key] = from_node(_named(key, value, parameters), value)
    side = [_parameter(name, "number", parameters).name for name in each("side")]
    size = Parameter("sizes", node.place, INT, least=1)
    return Form(
        tuple(text(name, "a genre's name") for name in each("name")),
        tuple(steps),
        fixed,
        "".join(text(flag, "a flag") for flag in each("flags")),
        side[0] if side else "",
        tuple(from_node(size, number) for number in each("sizes")),
    )


def _step(node: Node, parameters: Mapping[str, Parameter]) -> Step:
    settings = entries(node, "an encoding", KEYS["encoding"])
    encoding, *others = [key for key in settings if key in ENCODINGS] or [""]
    if others or not encoding:
        mend = "write `body: [{borders: rooms}, {hex: clues}]`"
        raise InputError("each entry of `body` names one encoding", node.place, mend)
    holds, target = ENCODINGS[encoding], settings[encoding]
    if len(listed(target)) != len(holds.kinds):
        raise InputError(f"`{encoding}` fills a {' and a '.join(holds.kinds)}", target.place)
    filled = [_parameter(*x, parameters) for x in zip(listed(target), holds.kinds, strict=True)]
    if tuple(part.kind for part in filled[0].notation.parts) != holds.parts:
        kinds = f"the `parts` {', '.join(holds.parts)}" if holds.parts else "no `parts`"
        raise InputError(f"`{encoding}` is for a grid with {kinds}", target.place)
    has_marks = holds.kinds == ("grid",) and not holds.parts
    takes = ["strays"] if encoding == "borders" else ["codes", "labels"] * has_marks
    for key in sorted(settings.keys() - {encoding, *takes}):
        raise InputError(f"`{encoding}` takes no `{key}`", settings[key].place)
    listing = entries(settings["codes"], "`codes`") if "codes" in settings else {}
    codes = {code: _values(marks, filled[0]) for code, marks in listing.items()}
    labels, strays = (
        key in settings and from_node(Parameter(key, node.place, Type("bool")), settings[key])
        for key in ("labels", "strays")
    )
    return Step(encoding, tuple(p.name for p in filled), codes, labels, strays)


def _values(node: Node, parameter: Parameter) -> tuple[Value, ...]:
    marks = Marks(parameter.notation)
    try:
        if values := tuple(marks[text(mark, "a mark")] for mark in listed(node)):
            return values
        raise InputError("a code needs a mark")
    except InputError as error:
        raise error.at(node.place) from None


def _named(name: str, node: Node, parameters: Mapping[str, Parameter]) -> Parameter:
    if name not in parameters:
        mend = did_you_mean(name, parameters)
        raise InputError(f"the spec has no parameter `{name}`", node.place, mend)
    return parameters[name]


def _parameter(node: Node, kind: str, parameters: Mapping[str, Parameter]) -> Parameter:
    parameter = _named(text(node, "a parameter's name"), node, parameters)
    if parameter.type.kind.replace("int", "number") != kind:
        raise InputError(f"`{parameter.name}` must be of type {kind} to stand here", node.place)
    return parameter
