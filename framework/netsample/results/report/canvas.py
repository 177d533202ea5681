"""The look of every chart, and figures as files. It leaves pyplot and its state alone."""

import io
import math
import re
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import FuncFormatter, LogFormatter, LogLocator, NullFormatter

from netsample.interfaces.chart import Chart
from netsample.runtime.atomic import atomic_path
from netsample.runtime.journal import note
from netsample.runtime.terminal import text

INK, GREY, FAINT = "#1f2933", "#7b8794", "#e4e7eb"
PALETTE = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9"),  # colour-blind safe
    *("#6f4bb8", "#8c6d31", "#9bbb2f", "#b0254f", "#17858c", "#f08a8a"),
)
PANEL = 5.4, 4.3
"""A chart's width and height, in inches."""
# Without dates, the same result gives the same file.
METADATA: dict[str, dict[str, Any]] = {
    "png": {},
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
}
MISSING_LETTERS = re.compile(r"Glyph \d+|Matplotlib currently does not support")
STYLE: Any = {
    "text.parse_math": False,  # a $ in a name stays a $
    "font.size": 9.5,
    "svg.fonttype": "none",
    "svg.hashsalt": "netsample",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.titlesize": 10.5,
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.prop_cycle": f"cycler(color={list(PALETTE)})",
    "legend.handlelength": 1.2,
    "legend.columnspacing": 1.2,
    "grid.color": FAINT,
    **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), INK),
}


class _Figure(Figure):
    def _repr_png_(self) -> bytes:
        """A notebook shows a plain figure only once pyplot has been set up."""
        return rendered(self, "png", dpi=100)


def figure_of(charts: Sequence[Chart], path: Path | None = None, columns: int = 2) -> Figure:
    """The charts in rows. With a path, the figure is saved there too."""
    columns, rows = min(len(charts), columns), math.ceil(len(charts) / columns)
    with rc_context(STYLE):
        figure = _Figure((PANEL[0] * columns, PANEL[1] * rows), layout="constrained")
        for place, chart in enumerate(charts, 1):
            drawn_on(figure.add_subplot(rows, columns, place), chart)
    if path:
        save(figure, path)
    return figure


def drawn_on(axes: Axes, chart: Chart) -> Figure:
    """Draw one chart, and return the figure that holds it."""
    with rc_context(STYLE):
        axes.set_title(chart.title)
        chart.draw(axes)
        for which in "x", "y":  # the usual labels of a log axis are formulas, which are off
            if isinstance(getattr(axes, f"{which}axis").get_major_formatter(), LogFormatter):
                log_axis(axes, which)
        if axes.get_legend() is None:
            legend(axes)
        _spell_out_controls(axes)
    return axes.figure.figure


def _spell_out_controls(axes: Axes) -> None:
    """A label may hold an escape code, which no font draws and no SVG file may hold."""
    for axis in axes.xaxis, axes.yaxis:
        labels = [label.get_text() for label in axis.get_ticklabels()]
        if (plain := [text(label).plain for label in labels]) != labels:
            axis.set_ticks(axis.get_ticklocs(), plain)
    for label in axes.findobj(Text):
        label.set(text=text(label.get_text()).plain, parse_math=False)


def save(figure: Figure, path: Path) -> None:
    with atomic_path(path) as scratch:
        scratch.write_bytes(rendered(figure, path.suffix[1:].lower()))


def rendered(figure: Figure, kind: str, dpi: int = 160) -> bytes:
    """SVG leaves letters to the viewer's fonts. The other kinds can draw only matplotlib's."""
    with rc_context(STYLE), warnings.catch_warnings(record=True) as raised, io.BytesIO() as output:
        warnings.simplefilter("always")
        figure.savefig(output, format=kind, dpi=dpi, metadata=METADATA[kind])
        picture = output.getvalue()
    others = [each for each in raised if not MISSING_LETTERS.match(str(each.message))]
    for each in others:
        warnings.warn(each.message, stacklevel=2)
    if kind != "svg" and len(others) < len(raised):
        note("The figures' font lacks some letters. An .html or .svg report shows them.")
    return picture


def color(index: int) -> str:
    return PALETTE[index % len(PALETTE)]


def log_axis(axes: Axes, which: Literal["x", "y"]) -> None:
    """Make an axis logarithmic, with plain numbers. Call it after drawing."""
    axes.set(**{f"{which}scale": "log"})
    axis = axes.xaxis if which == "x" else axes.yaxis
    low, high = axis.get_view_interval()
    steps = (1,) if high > 500 * low else (1, 2, 5) if high > 5 * low else range(1, 10)
    axis.set_major_locator(LogLocator(subs=tuple(steps), numticks=12))
    axis.set_major_formatter(FuncFormatter(lambda v, _: f"{v:,.0f}" if v >= 1000 else f"{v:g}"))
    axis.set_minor_formatter(NullFormatter())


def legend(axes: Axes) -> None:
    """Under the chart, where it hides nothing."""
    if labels := axes.get_legend_handles_labels()[1]:
        columns = max(1, min(4, 72 // (max(map(len, labels)) + 6)))
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.16), ncols=columns, frameon=False)
