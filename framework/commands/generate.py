from __future__ import annotations

import json
import re
import sys
from typing import Any

import click

from ..author.deduction import GRADES
from ..author.generate.collection import Collection, Wish
from ..formats.document import YAML_SUFFIXES
from ..model.errors import InputError
from ..model.values import Value
from ..puzzle import new_puzzles
from ..spec.data import check_has_link
from ..view.output import EXTENSIONS, write_file
from ..view.text.scene import render
from ..view.words import safe
from . import arguments
from .console import Console, Exit


def _size(_: click.Context, __: click.Parameter, text: str | None) -> tuple[int, int] | None:
    sides = re.fullmatch(r"([0-9]{1,7})(?: *[xX×] *([0-9]{1,7}))?", text or "")
    if text is not None and not sides:
        raise InputError(
            f"--size takes a side, or rows and columns, not `{text}`", mend="write 7x10"
        )
    return sides and (int(sides[1]), int(sides[2] or sides[1]))


def _record(made: Collection, links: list[str]) -> dict[str, Value]:
    record = made.to_json()
    for puzzle, link in zip(record["puzzles"], links, strict=False):
        puzzle["link"] = link
    return record


@click.command(short_help="Make a new puzzle with one solution and no spare clue.")
@arguments.puzzle_arguments
@arguments.number_option("--count", click.IntRange(1), "N", "How many puzzles.", default=1)
@click.option("--size", callback=_size, metavar="ROWSxCOLUMNS", help="Of the board; or one side.")
@click.option("--symmetric", is_flag=True, help="Clues in a pattern that a half turn keeps.")
@click.option("--difficulty", type=click.Choice(list(GRADES)), help="As `hint --all` grades it.")
@arguments.number_option(
    "--tries",
    click.IntRange(1),
    "N",
    "Solutions to try, for a symmetric or graded puzzle with no spare clue.",
)
@arguments.link_option
@arguments.search_options
@arguments.json_option
@arguments.outputs_option(
    "Also write the data (.txt, .yaml), a picture (.svg, .png, .html) or .json."
)
def command(
    count: int,
    size: tuple[int, int] | None,
    symmetric: bool,
    difficulty: str | None,
    tries: int | None,
    link: bool,
    **shared: Any,
) -> None:
    """Make a new puzzle for SPEC, with exactly one solution and no spare clue.

    Sent to a file or a pipe, the output is a data file for `solve`. DATA gives the board's size
    and whatever is no clue, such as walls or rooms. The same seed gives the same puzzle.

    \b
    Examples:
      clew generate sudoku --seed 1 --symmetric -o puzzle.txt -o puzzle.svg
      clew generate kenken --size 6
      clew generate slitherlink --size 5 --difficulty easy --count 4 -o sheet.html
    """
    console = Console(**shared, saves=(*EXTENSIONS, ".json", *YAML_SUFFIXES))
    batch = console.batch(to_fill=True)
    if len(batch) != 1:
        raise InputError(
            f"{console.data} holds {len(batch)} instances", mend="give one to start from"
        )
    if link:
        check_has_link(batch.uncompiled(0)[0])
    wish = Wish(size, symmetric, difficulty, tries)
    made = console.ask(new_puzzles, *batch.uncompiled(0), count, wish, console.progress.show)
    links = made.links() if link else []
    for path in console.outputs:
        if path.suffix.lower() == ".json":
            write_file(path, json.dumps(_record(made, links)) + "\n")
        elif made.puzzles:
            made.save(path)
    console.record(lambda: _record(made, links))
    if links:
        console.say("\n".join(links))
    elif made.puzzles and sys.stdout.isatty():
        boards = (render(scene._replace(panels=()), console.colour) for scene in made.scenes())
        console.say("\n\n".join(boards))
    elif made.puzzles:
        console.say(safe(made.data()).removesuffix("\n"))
    if not console.as_json:
        sys.stdout.flush()
        print(made.text(), file=sys.stderr)
    if not made.fulfilled:
        console.raise_status(Exit.OUT_OF_TIME)
    console.finish()
