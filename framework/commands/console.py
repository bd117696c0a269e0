"""What commands share: their input, the loop over instances, printing, and exit statuses."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn, TypeVar, Unpack, cast

import click

from ..formats.document import Source
from ..formats.links.detection import is_address
from ..formats.sources import decode_source, read_source
from ..model import limits
from ..model.errors import InputError, OutOfTime, Place
from ..model.marks import Scene
from ..model.meter import Meter
from ..model.options import Settings
from ..model.solver import Clock
from ..model.values import Value
from ..puzzle import Batch, Puzzle
from ..result import Interrupted, Result, verdict
from ..spec.catalogue import catalogue
from ..view.text.progress import ProgressBar
from ..view.words import safe

if TYPE_CHECKING:
    from ..author.narrative import Narrative

_A = TypeVar("_A", bound="Result | Narrative")


class Exit(IntEnum):
    ANSWERED = 0
    NO = 1
    BAD_INPUT = 2
    OUT_OF_TIME = 3
    WRONG = 4
    INTERRUPTED = 130


class Console:
    """One run of a command. The time limit is for all of it, reading included.

    A command that writes its `outputs` itself names the extensions that it `saves`.
    """

    def __init__(
        self,
        spec: str,
        data: str | None,
        parameters: dict[str, str],
        as_json: bool,
        outputs: Sequence[Path],
        answer: str | None = None,
        saves: Sequence[str] = (),
        **settings: Unpack[Settings],
    ) -> None:
        self.spec, self.data, self.parameters, self._answer_file = spec, data, parameters, answer
        self.given, self.clock = settings, Clock(settings.get("time_limit"))
        self.as_json, self.outputs = as_json, outputs
        self._files = () if saves else outputs
        self.colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        if sys.platform == "win32":  # its old console would print the codes
            self.colour &= bool(os.environ.keys() & {"WT_SESSION", "TERM", "TERM_PROGRAM"})
        self.status = Exit.ANSWERED
        self.progress = ProgressBar()
        self._kinds = {output.suffix.lower() for output in self._files}
        self._texts: dict[str, list[str]] = {".json": [], ".txt": []}
        self._scenes: list[Scene] = []
        for output in outputs:
            from ..view.output import EXTENSIONS, check_output

            check_output(output, saves or (*EXTENSIONS, ".json"))

    @property
    def settings(self) -> Settings:
        """The options for the next search, with the time that is left."""
        limited = self.given.get("time_limit") is not None
        return {**self.given, "time_limit": max(0, self.clock.remaining) if limited else None}

    @property
    def needs_records(self) -> bool:
        return self.as_json or ".json" in self._kinds

    def batch(self, to_fill: bool = False) -> Batch:
        data = self.data
        if data is not None and not (
            data == "-" or is_address(data.strip()) or os.path.exists(data)
        ):
            raise InputError("there is no such file", Place(data), _meant(data))
        source = _standard_input() if data == "-" else data
        # Files of an ordinary size are always read, so that each instance gets an answer.
        with Meter(Clock(self.given.get("time_limit")), free_steps=100_000).running():
            batch = Batch(self.spec, source, self.parameters, to_fill)
        inputs = [*batch.files, data, self._answer_file, *self.parameters.values()]
        for output in self.outputs:
            if any(_same_file(output, file) for file in inputs if file):
                reason = "this command reads that file, and it would be lost"
                raise InputError(f"cannot write {output}: {reason}", mend="choose another name")
        for note in batch.notes:
            click.echo(f"note: {note}", err=True)
        return batch

    def answer(self) -> Source | None:
        if self._answer_file != "-":
            return None if self._answer_file is None else read_source(Path(self._answer_file))
        if self.data == "-":
            raise InputError("the data and the answer cannot both come from standard input")
        return _standard_input()

    def puzzles(self, batch: Batch | None = None, apart: bool = True) -> Iterator[Puzzle]:
        """Each instance in turn. One that there is no time to read is answered `unknown`."""
        batch = batch or self.batch()
        for index in range(len(batch)):
            if self.status is Exit.INTERRUPTED:
                return
            if index and apart:
                self.say("")
            try:
                if index:
                    self.clock.check()
                puzzle = batch.puzzle(index, self.clock)
            except OutOfTime:
                solver = self.given.get("solver") or "backtrack"
                self.report(Result("unknown", False, 0, None, None, solver, [], {}, True))
                self.raise_status(Exit.OUT_OF_TIME)
                continue
            except KeyboardInterrupt:
                if not index:
                    raise
                self.raise_status(Exit.INTERRUPTED)  # the answers so far still reach their files
                return
            for note in puzzle.notes:
                if self.as_json:
                    print(safe(note), file=sys.stderr)
                self.say(safe(note))
            puzzle.on_progress = self.progress.show
            yield puzzle

    def ask(self, question: Callable[..., _A], *arguments: object) -> _A:
        """What a question finds with the time that is left, even if it is interrupted."""
        try:
            found = question(*arguments, **self.settings)
        except Interrupted as interrupt:
            self.raise_status(Exit.INTERRUPTED)
            found = cast(_A, interrupt.finding or interrupt.result)
        finally:
            self.progress.clear()
        if found.stopped:
            self.raise_status(Exit.OUT_OF_TIME)
        return found

    def say(self, text: str) -> None:
        """Print text that is safe already, unless the output is JSON."""
        if not self.as_json:
            self._print(text)

    def _print(self, text: str, flush: bool = False) -> None:
        self.progress.clear()
        try:
            print(text, flush=flush or bool(self._files))
        except BrokenPipeError:
            if not self._files:
                raise
            # The reader has seen enough, but the file is still wanted.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    def keep(self, scene: Callable[[], Scene]) -> None:
        """Put a scene in the output files, if there are any."""
        if self._kinds - {".json"}:
            self._scenes.append(scene())

    def tell(self, finding: Narrative) -> None:
        """It is more than its scenes: a text file gets its text."""
        self.record(finding.to_json)
        if ".txt" in self._kinds:
            self._texts[".txt"].append(finding.text())
        if self._kinds - {".json", ".txt"}:
            self._scenes += finding.scenes()
        if not self.as_json:
            figures = f"({finding.outcome.solver}, {finding.outcome.stats['seconds']:.3f} s)"
            self.say(f"{finding.text(self.colour)}\n{figures}")

    def draw(self, scene: Callable[[], Scene]) -> None:
        self.keep(scene)
        if not self.as_json:
            shown = scene()
            from ..view.text.scene import UNPROVED, render

            panels = [p for p in shown.panels if p.heading != UNPROVED]  # the verdict follows
            self.say(render(shown._replace(panels=panels), self.colour).rstrip("\n"))

    def record(self, record: Callable[[], dict[str, Value]]) -> None:
        if self.needs_records:
            import json

            line = json.dumps(record(), default=float)
            self._texts[".json"] += [line] if ".json" in self._kinds else []
            if self.as_json:
                self._print(line, flush=True)

    def report(self, result: Result, headline: str = "") -> None:
        self.record(result.to_json)
        self.say(f"{headline or verdict(result)} {_costs(result)}")

    def raise_status(self, status: Exit) -> None:
        self.status = max(self.status, status)

    def finish(self) -> NoReturn:
        self.progress.clear()
        for output in self._files:
            from ..view.files import save
            from ..view.output import write_file

            kind = output.suffix.lower()
            if kind == ".json" or self._texts.get(kind):
                write_file(output, "".join(line + "\n" for line in self._texts[kind]))
            elif self._scenes:
                save(self._scenes, output)
            else:
                print(f"There is nothing to draw, so {output} was not written.", file=sys.stderr)
        sys.stdout.flush()
        raise click.exceptions.Exit(self.status)


def _standard_input() -> Source:
    piped = sys.stdin.buffer.read(limits.FILE_BYTES + 1) if sys.stdin else b""
    return decode_source("standard input", piped)


def _same_file(one: Path, other: str | Path) -> bool:
    return os.path.isfile(one) and os.path.isfile(other) and os.path.samefile(one, other)


def _meant(data: str) -> str:
    """The mend for what stands in DATA's place and is no file."""
    if data in catalogue():
        return f"the spec comes first: `{data} FILE`"
    if re.match("https?://", data):
        return "clew opens no address, and decodes only those like https://puzz.link/p?GENRE/..."
    if re.fullmatch(r"[0-9.]{16,}", data):
        return "put the clues in a file, or pipe them in and write `-`"
    if "=" in data or data.isdecimal():
        return f"to set a parameter, write `-p {data if '=' in data else 'NAME=' + data}`"
    return ""


def _costs(result: Result) -> str:
    units = (unit for unit in result.stats if unit != "seconds")
    facts = [f"{unit} {result.stats[unit]:,}" for unit in units]
    facts += [f"{result.stats['seconds']:.3f} s"] if "seconds" in result.stats else []
    return f"({', '.join([result.solver, *facts])})"
