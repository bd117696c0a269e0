"""What the author's tools give back: sentences and boards, for a terminal, a picture or JSON."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from textwrap import fill
from typing import NamedTuple

from ..model.marks import Panel, Scene
from ..model.values import Value
from ..solving.outcome import Status
from ..view.text.scene import render
from ..view.words import safe
from .inquiry import Inquiry
from .wording import Citation, grouped

_WIDTH = 100
_LEGEND = {
    ("deduced", "fill"): "green or [ ] is new",
    ("cited", "fill"): "yellow or y is where the rules apply",
    ("cited", "piece"): "a ring or ( ) is an entry that takes part",
}


class _Key(NamedTuple):
    """What the marks on a board mean."""

    scene: Scene

    def sentence(self, colour: bool | None = None) -> str:
        """For a picture; or for text, which may have no room for a cell's colour."""
        scene, meanings = self.scene, []
        bracketed = any(type(m.value) is tuple and m.value[:1] == ("[",) for m in scene.marks)
        for key, meaning in _LEGEND.items():
            others = [mark for mark in scene.marks if (mark.layer, mark.kind) != key]
            if len(others) < len(scene.marks) and (
                colour is None
                or (bracketed and "[ ]" in meaning)
                or render(scene._replace(marks=others), colour) != render(scene, colour)
            ):
                meanings.append(meaning if bracketed else meaning.replace(" or [ ]", ""))
        if colour is None:  # a picture has no letters in place of colours and rings
            meanings = [m.replace(" or y", "").replace(" or ( )", "") for m in meanings]
        return f"On the board, {'; '.join(meanings)}." if meanings else ""


class Narrative:
    """It prints as text, and draws itself in a notebook."""

    def __init__(self, inquiry: Inquiry) -> None:
        self.outcome, self._model = inquiry.outcome, inquiry.model
        self._story: list[str | Scene | _Key] = []
        self._captions: list[str] = []
        self._pictures: list[Callable[[], Scene]] = []

    @property
    def status(self) -> Status:
        return self.outcome.status

    @property
    def stopped(self) -> bool:
        """A limit or an interrupt came first, so this is only the best so far."""
        return self.outcome.stopped

    @property
    def solutions(self) -> list[dict[str, Value]]:
        return list(map(self._model.describe, self.outcome.assignments))

    def say(self, sentence: str, citations: Iterable[Citation] = (), pictured: bool = True) -> None:
        lines = grouped(citations)
        self._story += [sentence, *("  " + line for line in lines)]
        self._captions += [sentence, *lines] * pictured

    def point(self, scene: Scene) -> None:
        """Show a board with citations marked on it, and say what the marks mean."""
        self.show(scene)
        if sentence := _Key(scene).sentence():
            self._story.append(_Key(scene))
            self._captions.append(sentence)

    def picture(self, scene: Callable[[], Scene]) -> None:
        """A board for pictures only, drawn if they are asked for."""
        self._pictures.append(scene)

    def forget(self) -> None:
        self._story, self._captions = [], []

    def show(self, scene: Scene) -> None:
        if scene.marks or scene.panels:
            self._story.append(scene)

    def text(self, colour: bool = False) -> str:
        story = (part.sentence(colour) if isinstance(part, _Key) else part for part in self._story)
        parts = [
            _wrapped(part) if isinstance(part, str) else f"\n{render(part, colour).rstrip()}\n"
            for part in story
            if part
        ]
        return "\n".join(parts).replace("\n\n\n", "\n\n").strip("\n")

    def parts(self) -> list[str | Scene]:
        """Its sentences and boards in order, for a page. Citations are indented."""
        return [part.sentence() if isinstance(part, _Key) else part for part in self._story]

    def scenes(self) -> list[Scene]:
        """The boards, with the sentences under the last of them."""
        boards = [part for part in self._story if isinstance(part, Scene)]
        *first, last = boards or [Scene(self._model.title, None, (), ())]
        last = last._replace(panels=[*last.panels, *(Panel("", text) for text in self._captions)])
        return [*(scene() for scene in self._pictures), *first, last]

    def save(self, path: str | Path) -> None:
        """Write it as `.svg`, `.png`, `.html` or `.txt`."""
        from ..view.files import save
        from ..view.output import write_file

        if Path(path).suffix.lower() == ".txt":
            write_file(Path(path), self.text() + "\n")
        else:
            save(self.scenes(), Path(path))

    def to_json(self) -> dict[str, Value]:
        more = {"solutions": self.solutions, "stats": self.outcome.stats, "stopped": self.stopped}
        return self.outcome.to_json() | more

    def __getstate__(self) -> dict[str, object]:
        """A copy's pictures are drawn already, since drawing needs the compiled spec."""
        return {**vars(self), "_pictures": [partial(Scene, *draw()) for draw in self._pictures]}

    def __str__(self) -> str:
        return self.text()

    def _repr_svg_(self) -> str:
        from ..view.picture.svg import preview

        return preview(iter(scenes := self.scenes()), len(scenes))


def _wrapped(sentence: str) -> str:
    indent = "    " if sentence.startswith("  ") or sentence[:1].isdigit() else ""
    return fill(
        safe(sentence),
        _WIDTH,
        subsequent_indent=indent,
        break_on_hyphens=False,
        break_long_words=False,
    )
