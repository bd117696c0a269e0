"""A figure of several panels: side by side for a page and a PDF, and in a column for a phone."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from io import BytesIO
from typing import Any, TypeAlias
from warnings import catch_warnings, filterwarnings

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullLocator

from ...view.blocks import Chart
from ...view.palette import FAINT, INK, PAPER, RULE, STRONG
from ...view.picture.plot import plain_number
from ...view.words import cut

# It draws on the axes, and gives its lines for the legend, by name.
Panel: TypeAlias = Callable[[Axes], dict[str, Any]]

# In inches. Fixed margins take a fraction of the time that measuring the labels does.
_WIDTH, _HEIGHT = 2.7, 2.5
_LEFT, _RIGHT, _ABOVE, _BELOW = 0.75, 0.2, 0.3, 0.55
_LETTER, _LINE = 0.085, 0.22
_MARKERS = "os^DvPX*"
_DASHES = ("-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)))
_STYLE: Any = {
    "text.parse_math": False,  # a `$` in a title is a dollar sign
    "text.usetex": False,
    "text.color": INK,
    "font.size": 10,
    "figure.facecolor": PAPER,
    "axes.edgecolor": FAINT,
    "axes.labelcolor": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": RULE,
    "grid.linewidth": 0.4,
    "legend.frameon": False,
    "pdf.fonttype": 42,  # publishers refuse the default, Type 3
    "svg.fonttype": "none",
    "svg.hashsalt": "clew",  # the same chart gives the same bytes
}


def drawn(name: str, heading: str, caption: str, panels: Sequence[Panel], foot: float = 0) -> Chart:
    """`foot` is more room under each panel, in inches."""
    with rc_context(_STYLE), catch_warnings():
        filterwarnings("ignore", "Glyph .* missing from")
        (figure := Figure()).set_layout_engine("none")
        handles: dict[str, Any] = {}
        for panel in panels:
            for label, handle in panel(figure.add_axes((0, 0, 1, 1))).items():
                handles.setdefault(label, handle)
        _arrange(figure, handles, 1, foot)
        narrow = _svg(figure) if len(panels) > 1 else b""
        _arrange(figure, handles, 2 if len(panels) == 4 else min(len(panels), 3), foot)
        figure.savefig(pdf := BytesIO(), format="pdf", metadata={"CreationDate": None})
        name = re.sub("[^a-z0-9]+", "-", name.lower())[:60].strip("-")
        return Chart(heading, _svg(figure), caption, pdf.getvalue(), name, narrow)


def series_style(index: int) -> dict[str, Any]:
    """Keywords for `plot`. Marks and dashes tell series apart without their colours."""
    return {
        "color": STRONG[index % len(STRONG)],
        "marker": _MARKERS[index % len(_MARKERS)],
        "linestyle": _DASHES[index % len(_DASHES)],
        "markersize": 5.5,
    }


def _svg(figure: Figure) -> bytes:
    figure.savefig(data := BytesIO(), format="svg", metadata={"Date": None, "Creator": None})
    return data.getvalue()


def _arrange(figure: Figure, handles: dict[str, Any], columns: int, foot: float) -> None:
    across, down = _LEFT + _WIDTH + _RIGHT, _ABOVE + _HEIGHT + _BELOW + foot
    width, rows = columns * across, -(-len(figure.axes) // columns)
    labels = list(map(short, handles))
    abreast = max(1, int(width / (0.7 + _LETTER * max(map(len, labels), default=0))))
    height = rows * down + _LINE * -(-len(labels) // abreast)
    figure.set_size_inches(width, height)
    for index, axes in enumerate(figure.axes):
        row, column = divmod(index, columns)
        left, bottom = column * across + _LEFT, (rows - 1 - row) * down + _BELOW + foot
        axes.set_position((left / width, bottom / height, _WIDTH / width, _HEIGHT / height))
    figure.legends.clear()
    if labels:
        figure.legend(list(handles.values()), labels, loc="upper center", ncols=abreast)


def short(name: str) -> str:
    return cut(name, 28)


def label(measure: str) -> str:
    return "CPU seconds" if measure == "seconds" else measure


def logarithmic(axes: Axes, which: str, values: Sequence[float]) -> None:
    low, high = min(values, default=1) / 1.5, max(values, default=1) * 1.5
    subs = (1,) if high > 40 * low else (1, 2, 5) if high > 5 * low else (1, 1.5, 2, 3, 5, 7)
    for letter in which:
        axes.set(**{f"{letter}scale": "log", f"{letter}lim": (low, high)})
        axis = getattr(axes, f"{letter}axis")
        axis.set_major_locator(LogLocator(subs=subs, numticks=8))
        axis.set_major_formatter(tick)
        axis.set_minor_locator(NullLocator())


def tick(value: float, _: object) -> str:
    for size, letter in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if value >= size:
            return f"{value / size:g}{letter}"
    return plain_number(value)
