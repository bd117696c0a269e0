"""Scenes as files, in the format that the extension names."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from ..model.errors import LimitError
from ..model.limits import PNG_SCENES
from ..model.marks import Scene
from .output import check_output, write_file
from .text.scene import matrix, render


def save(scenes: Sequence[Scene], path: Path) -> None:
    """Write in the format that the extension names. Several scenes make a contact sheet."""
    check_output(path)
    write_file(path, content(scenes, path.suffix.lower()))


def content(scenes: Sequence[Scene], extension: str) -> str | bytes:
    if extension == ".txt":
        return "\n".join((matrix(scene) or render(scene)) + "\n" for scene in scenes)
    if extension == ".csv":
        from .spreadsheet import to_csv

        return to_csv(scenes)
    if extension == ".html":
        from .page import to_html

        return to_html(scenes)
    from .picture.sheet import draw_sheet

    if extension == ".svg":
        from .picture.svg import document

        return document(draw_sheet(scenes))
    if len(scenes) > PNG_SCENES:
        raise LimitError(
            f"one PNG holds up to {PNG_SCENES:,} pictures, and there are {len(scenes):,}",
            mend="write an .html or .svg file, or ask for fewer with --limit",
        )
    from .picture.png import to_png

    return to_png(draw_sheet(scenes))
