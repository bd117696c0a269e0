"""Primitives as SVG."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from itertools import islice

from ...model.marks import Scene
from ..palette import PAPER, channels
from .shapes import Bitmap, Circle, Drawing, Group, Item, Shape, Text, number
from .sheet import draw, draw_sheet

_LARGEST = 2400  # pixels a side at which a picture opens; it can still be zoomed
_PREVIEWED = 24
FONTS = "'DejaVu Sans',Verdana,sans-serif"


def to_svg(scene: Scene) -> str:
    return document(draw(scene))


def preview(scenes: Iterable[Scene], count: int) -> str:
    """A contact sheet light enough for a notebook. Its title says when some are left out."""
    shown = list(islice(scenes, _PREVIEWED))
    if count > len(shown):
        shown = [s._replace(title=f"{s.title}: the first {len(shown)} of {count:,}") for s in shown]
    return document(draw_sheet(shown))


def document(drawing: Drawing, defined: set[str] | None = None) -> str:
    """An `svg` element, fit for a file or a page. The pictures of a page may share `defined`."""
    width, height = number(drawing.width), number(drawing.height)
    scale = min(1, _LARGEST / max(drawing.width, drawing.height, 1))
    title = f"<title>{escape(drawing.title)}</title>" if drawing.title else ""
    defined = set() if defined is None else defined
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"'
        f' width="{drawing.width * scale:.0f}" height="{drawing.height * scale:.0f}" role="img"'
        f' font-family="{FONTS}" text-anchor="middle" stroke-linecap="round"'
        f' stroke-linejoin="round">{title}\n'
        f'<rect width="{width}" height="{height}" fill="{PAPER}"/>\n'
        + "".join(element(item, defined) for item in drawing.items)
        + "</svg>\n"
    )


def element(item: Item, defined: set[str]) -> str:
    """One primitive. `defined` holds the names of the groups that have been written already."""
    if isinstance(item, Group):
        return _group(item, defined)
    if isinstance(item, Text):
        style = ' font-weight="bold"' * item.bold
        style += f' text-anchor="{item.anchor}"' * (item.anchor != "middle")
        baseline = item.y + 0.36 * item.size
        return (
            f'<text x="{number(item.x)}" y="{number(baseline)}"'
            f' font-size="{number(item.size)}" fill="{item.colour}"{style}>'
            f"{escape(item.text)}</text>\n"
        )
    if isinstance(item, Circle):
        place = f'cx="{number(item.x)}" cy="{number(item.y)}" r="{number(item.radius)}"'
        return f"<circle {place}{_paint(item)}/>\n"
    if isinstance(item, Bitmap):
        return _image(item)
    style = ' stroke-linecap="square" stroke-linejoin="miter"' * item.sharp
    if item.dash:
        dashes = f"{number(item.dash)} {number(item.dash * 0.75)}"
        style = f' stroke-linecap="butt" stroke-dasharray="{dashes}"'
    return f'<path d="{item.path}"{_paint(item)}{style}/>\n' if item.path else ""


def _paint(item: Shape | Circle) -> str:
    stroke = f' stroke="{item.stroke}" stroke-width="{number(item.width)}"' if item.stroke else ""
    opacity = f' opacity="{item.opacity}"' if item.opacity < 1 else ""
    return f' fill="{item.fill or "none"}"{stroke}{opacity}'


def _group(group: Group, defined: set[str]) -> str:
    scale = f" scale({group.scale:.4g})" * (group.scale != 1)
    scale += f" rotate({group.turn} 50 50)" * bool(group.turn)
    transform = f'transform="translate({number(group.x)} {number(group.y)}){scale}"'
    use = f'<use href="#clew-{group.name}" {transform}/>\n'
    if group.name in defined:
        return use
    inner = "".join(element(item, defined) for item in group.items)
    if not group.name:
        return f"<g {transform}>\n{inner}</g>\n"
    defined.add(group.name)
    return f'<defs><g id="clew-{group.name}">\n{inner}</g></defs>\n{use}'


def _image(bitmap: Bitmap) -> str:
    """A PNG with a palette, and one pixel for each square."""
    from base64 import b64encode
    from struct import pack
    from zlib import compress, crc32

    columns, side, indexes, colours = bitmap
    rows = [b"\0" + indexes[start : start + columns] for start in range(0, len(indexes), columns)]
    chunks = (
        b"IHDR" + pack(">2I5B", columns, len(rows), 8, 3, 0, 0, 0),
        b"PLTE" + bytes(part for colour in colours for part in channels(colour)),
        b"IDAT" + compress(b"".join(rows)),
        b"IEND",
    )
    data = b"\x89PNG\r\n\x1a\n"
    for chunk in chunks:
        data += pack(">I", len(chunk) - 4) + chunk + pack(">I", crc32(chunk))
    width, height = number(columns * side), number(len(rows) * side)
    return (
        f'<image width="{width}" height="{height}" style="image-rendering:pixelated"'
        f' href="data:image/png;base64,{b64encode(data).decode()}"/>\n'
    )
