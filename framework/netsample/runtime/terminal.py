"""Building blocks for terminal output, in which users' text stays text."""

import io
import re
from collections.abc import Iterable, Mapping, Sequence

from rich import box
from rich.console import Console, JustifyMethod, RenderableType
from rich.table import Table
from rich.text import Text

LONGEST_NAME = 24
_FIGURE = re.compile(r"|-?\d[\d.,e-]*%?")
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def text(value: object, style: str = "") -> Text:
    """A value with no markup read into it, and its control characters spelt out."""
    return Text(_CONTROLS.sub(lambda found: ascii(found[0])[1:-1], str(value)), style)


def number(value: object) -> str:
    """Four significant digits for a float, separators for a count, and nothing for ``None``."""
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
    return "" if value is None else f"{value:,}" if type(value) is int else str(value)


def interval(low: object, high: object) -> str | None:
    """An interval's two ends or an upper bound, if there is either."""
    if low is None:
        return None if high is None else f"at most {number(high)}"
    return f"{number(low)} to {number(high)}"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Table:
    """A table with numbers to the right, and without its empty columns."""
    cells = list(rows)
    used = [i for i in range(len(header)) if any(number(row[i]) for row in cells)]
    made = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for i in used:
        numeric = any(isinstance(row[i], int | float) for row in cells) or (
            i != used[0] and all(_FIGURE.fullmatch(number(row[i])) for row in cells)
        )
        # In a narrow terminal, headings and prose give way before a name is cut in two.
        is_name = i == used[0] and max(len(number(row[i])) for row in cells) <= LONGEST_NAME
        side: JustifyMethod = "right" if numeric else "left"
        made.add_column(text(header[i]), justify=side, overflow="fold", no_wrap=is_name)
    for row in cells:
        made.add_row(*(text(number(row[i])) for i in used))
    return made


def facts(pairs: Mapping[str, object]) -> Table:
    """Names beside their values."""
    made = Table.grid(padding=(0, 2))
    made.add_column(style="bold")
    made.add_column(overflow="fold")
    for name, value in pairs.items():
        made.add_row(text(name), text(number(value)))
    return made


def as_text(view: RenderableType) -> str:
    output = io.StringIO()
    Console(file=output, width=100, force_terminal=False, force_jupyter=False).print(view)
    return "\n".join(line.rstrip() for line in output.getvalue().splitlines())
