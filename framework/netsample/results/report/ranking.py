"""The top nodes' values, with their intervals."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes

from netsample.data.ranking import Ranking
from netsample.interfaces.chart import Chart
from netsample.results.report.canvas import INK, color, legend

MOST_DRAWN, LONGEST_ID = 25, 30


def ranking_chart(title: str, ranking: Ranking) -> Chart:
    caption = "Nodes whose intervals overlap may be in either order. An exact value has none."
    if ranking.low is None:
        caption = "The values are those within the part of the network that was seen."
    return Chart(f"The top nodes by {title}", caption, partial(_draw, title=title, ranking=ranking))


def _draw(axes: Axes, title: str, ranking: Ranking) -> None:
    top, certain = ranking.leaders[:MOST_DRAWN], ranking.certain[:MOST_DRAWN]
    rows, word = np.arange(len(top)), "stable" if ranking.low is None else "certain"
    if ranking.low is not None and ranking.high is not None and ranking.error:
        axes.hlines(rows, ranking.low[top], ranking.high[top], INK, label="95% interval", zorder=3)
    for shown, shade, label in (certain, 0, f"{word} in the top"), (~certain, 1, f"not {word}"):
        if shown.any():
            axes.plot(ranking.value[top][shown], rows[shown], "o", c=color(shade), label=label)
    axes.set_yticks(rows, [str(node)[:LONGEST_ID] for node in ranking.ids[top].tolist()])
    axes.set(xlabel=title[:1].upper() + title[1:], ylim=(len(top) - 0.4, -0.6))
    legend(axes)
