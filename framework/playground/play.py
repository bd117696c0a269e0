"""Solving by hand: what can be entered, the board with the entries on it, and check and hint."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from functools import lru_cache
from hashlib import sha256

from ..author.answers.entries import Answer
from ..author.answers.sheet import Sheet
from ..author.answers.tools import Tool
from ..author.facts import Fact
from ..author.inquiry import Inquiry
from ..author.narrative import Narrative
from ..author.wording import Wording
from ..model.marks import Mark, Scene
from ..model.model import Partition
from ..model.paths import Path
from ..model.solver import Clock, Run
from ..model.values import Board, Cell
from ..spec.compile.instance import Instance
from ..view.picture.geometry import CELL, centre
from ..view.words import one_line, safe
from .figures import figure, story
from .messages import Json, Report
from .project import puzzle_of

_sheet = lru_cache(1)(Sheet)


def play_open(request: Json, report: Report) -> Json:
    """Progress is kept under `key`, which changes with any of the project's text."""
    instance = puzzle_of(project := request["project"]).instance
    sheet, texts = _sheet(instance), [project["spec"], project.get("files", {})]
    return {
        "key": sha256(json.dumps(texts, sort_keys=True).encode()).hexdigest()[:32],
        "title": one_line(instance.spec.title),
        "about": safe(instance.spec.about),
        "rules": _rules(instance),
        "tools": [_tool(sheet, tool) for tool in sheet.tools],
    }


def play_draw(request: Json, report: Report) -> Json:
    """If the entries are `whole`, a check may find the puzzle solved."""
    sheet, answer = _entered(request)
    return {"picture": figure(sheet.scene(answer)), "whole": answer.whole and bool(answer.facts)}


def play_check(request: Json, report: Report) -> Json:
    """It reports a wrong `answer` at once, since the reason may take long."""
    from ..author.explain.explanation import Explanation
    from ..author.explain.tell import judge

    sheet, answer = _entered(request)

    news = [{"answer": "wrong"}]

    def tell(run: Run) -> None:
        if news and found.answer == "wrong":
            report(news.pop())

    inquiry = _inquiry(request, sheet, answer, tell)
    judge(inquiry, found := Explanation(inquiry), answer)
    return {**_told(found), "answer": found.answer}


def play_hint(request: Json, report: Report) -> Json:
    """`entries` are those that the hint finds."""
    from ..author.hint.tell import hint

    sheet, answer = _entered(request)
    found = hint(_inquiry(request, sheet, answer), answer, False)
    facts = [c.reason for one in found.hints for c in one.found if isinstance(c.reason, Fact)]
    return {**_told(found), "answer": found.answer, "entries": sheet.entries(facts)}


def _entered(request: Json) -> tuple[Sheet, Answer]:
    sheet = _sheet(puzzle_of(request["project"]).instance)
    return sheet, sheet.answer(request["entries"])


def _inquiry(
    request: Json, sheet: Sheet, answer: Answer, on_progress: Callable[[Run], None] | None = None
) -> Inquiry:
    options = puzzle_of(request["project"]).options({"solver": "backtrack"})
    return sheet.inquiry(answer, options, Clock(), on_progress)


def _told(found: Narrative) -> Json:
    """Its board takes the place of the player's."""
    parts = story(found)
    pictures = [part["figure"] for part in parts if "figure" in part]
    sentences = [part for part in parts if "text" in part]
    return {"story": sentences, "picture": pictures[-1] if pictures else None}


def _rules(instance: Instance) -> list[str]:
    model = instance.model
    unsaid: list[Path | Partition] = (
        [] if instance.spec.about else [*model.paths, *model.partitions]
    )
    shown = (declared for declared in unsaid if declared.name not in model.helpers)
    sentences = [Wording(instance, model).cite(declared).sentence for declared in shown]
    sentences += (rule.origin.sentence for rule in model.rules)
    if aim := model.objective:
        sentences.append(f"{aim.origin} is as {'large' if aim.maximise else 'small'} as it can be")
    return list(map(safe, dict.fromkeys(sentences)))


def _tool(sheet: Sheet, tool: Tool) -> Json:
    """Points are in cells from the top left corner. A spot's `choice` is one of the `choices`."""
    lists = {id(spot.codes): spot.codes for spot in tool.spots}
    choices = list(dict.fromkeys(map(frozenset, lists.values())))
    numbers = {key: choices.index(frozenset(codes)) for key, codes in lists.items()}
    spots = [
        {"key": key, "choice": numbers[id(spot.codes)]}
        | {"points": [[length / CELL for length in centre(place)] for place in spot.places]}
        for key, (its, spot) in sheet.spots.items()
        if its is tool
    ]
    looks = dict(tool.looks)
    if looks and tool.blank:
        looks[tool.blank] = [Mark("", "piece", (), "dot")]
    return {
        **{"name": tool.name, "kind": tool.kind, "options": tool.options, "blank": tool.blank},
        "choices": [[option for option in tool.options if option in some] for some in choices],
        "icons": [_icon(looks[option]) if option in looks else None for option in tool.options],
        "spots": spots,
    }


def _icon(marks: Sequence[Mark]) -> Json:
    placed = [mark._replace(places=(Cell(1, 1),)) for mark in marks]
    return figure(Scene("", Board(1, 1), placed, ()))
