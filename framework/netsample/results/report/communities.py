"""The original and the reconstruction side by side, coloured by community."""

from collections.abc import Callable
from functools import partial
from textwrap import fill, shorten

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from netsample.data.arrays import IntArray
from netsample.data.graph import Graph
from netsample.data.partition import Partition
from netsample.interfaces.chart import Chart
from netsample.results.report.canvas import GREY, INK, PALETTE
from netsample.results.report.layout import MOST_COMMUNITIES, Layout, layout
from netsample.runtime.terminal import text

MOST_EDGES, LABELLED, PALE = 6000, 10, "#d3d9df"
OTHER, UNSEEN = -1, -2
"""In place of a colour's number."""


def chart_alone(
    title: str, graph: Graph, found: Partition, described: Callable[[int], str]
) -> Chart:
    """A graph's communities. The largest are labelled with their numbers, and as ``described``."""
    plan = layout(graph, found)
    largest = np.argsort(-found.sizes, kind="stable")[:LABELLED].tolist()
    labels = [f"{each}: {described(each)}".removesuffix(": ") for each in largest]

    def draw(axes: Axes) -> None:
        _draw(axes, plan, plan.graph, plan.discs)
        _label(axes, plan, labels)

    return Chart(title, _caption(plan, graph, found), draw)


def charts_beside(
    graph: Graph, found: Partition, original: Graph, reference: Partition
) -> list[Chart]:
    """The original's own communities, and those of a sample on the same picture."""
    plan = layout(original, reference)
    positions = graph.find(plan.graph.ids)
    seen = positions >= 0
    colors = np.full(plan.graph.node_count, UNSEEN)
    colors[seen] = _matched(plan.discs[seen], found.labels[positions[seen]])
    first = partial(_draw, plan=plan, edges=plan.graph, colors=plan.discs)
    second = partial(_draw, plan=plan, edges=graph.subgraph(positions[seen]), colors=colors)
    same = (
        "The same nodes in the same places, coloured by the communities found in the sample. Each "
        "colour goes to the one community that matches it best, so a split disc turns dark."
    )
    caption = _caption(plan, original, reference)
    return [Chart("The full graph", caption, first), Chart("From the sample", same, second)]


def _caption(plan: Layout, graph: Graph, communities: Partition) -> str:
    caption = "Each disc is a community, with its hubs in the middle."
    if (drawn := plan.graph.node_count) < graph.node_count:
        caption += f" Drawn, with edges among them: {drawn:,} of the {graph.node_count:,} nodes"
        some = f", from the largest {MOST_COMMUNITIES} of {communities.count:,} communities."
        caption += some if communities.count > MOST_COMMUNITIES else "."
    return f"{caption} Colours repeat." if communities.count > len(PALETTE) else caption


def _label(axes: Axes, plan: Layout, labels: list[str]) -> None:
    backing = {"boxstyle": "round,pad=0.2", "fc": "white", "lw": 0, "alpha": 0.8}
    for disc, label in enumerate(labels):
        if len(points := plan.points[plan.discs == disc]):
            words = fill(shorten(text(label.partition("; ")[0]).plain, 48, placeholder="…"), 16)
            middle = points.real.mean(), points.imag.mean()
            axes.text(
                *middle, words, size=7, ha="center", va="center", bbox=backing, parse_math=False
            )


def _matched(discs: IntArray, labels: IntArray) -> IntArray:
    """Pair each disc with at most one found community, the largest overlaps first."""
    pairs, overlaps = np.unique(np.column_stack([discs, labels]), axis=0, return_counts=True)
    disc_of: dict[int, int] = {}
    for disc, label in pairs[np.argsort(-overlaps, kind="stable")].tolist():
        if label not in disc_of and disc not in disc_of.values():
            disc_of[label] = disc
    return np.array([disc_of.get(label, OTHER) for label in labels.tolist()], np.int64)


def _draw(axes: Axes, plan: Layout, edges: Graph, colors: IntArray) -> None:
    share = MOST_EDGES / max(plan.graph.edge_count, MOST_EDGES)
    points = np.column_stack([plan.points.real, plan.points.imag])
    ends = plan.graph.find(edges.ids)[np.column_stack(edges.edges()[:2])]
    # Both charts draw the same share of their edges, so that they can be compared.
    ends = ends[np.random.default_rng(0).random(len(ends)) < share]
    faded = min(0.6, 10 / np.sqrt(share * plan.graph.edge_count + 1))
    lines = LineCollection(list(points[ends]), colors=GREY, lw=0.5, alpha=faded, rasterized=True)
    axes.add_collection(lines)
    area = min(120, (280 / (np.ptp(points, axis=0).max() + 2)) ** 2 * 1.7)
    dots = partial(axes.scatter, lw=0, zorder=2, rasterized=True)
    x, y, chosen = plan.points.real, plan.points.imag, colors >= 0
    dots(x[chosen], y[chosen], s=area, c=np.take(PALETTE, colors[chosen], mode="wrap"))
    for kind, shade, label in (OTHER, INK, "in another community"), (UNSEEN, PALE, "not seen"):
        if (colors == kind).any():
            dots(x[colors == kind], y[colors == kind], s=area * 0.6, c=shade)
            axes.plot([], "o", color=shade, label=label)
    if (colors < 0).any():  # inside the axes, so that both charts keep one scale
        axes.legend(loc="lower center", ncols=2, frameon=False, borderaxespad=0, borderpad=0)
    (left, bottom), (right, top) = points.min(axis=0) - 1, points.max(axis=0) + 1
    axes.set(xlim=(left, right), ylim=(bottom - 0.08 * (top - bottom), top), aspect="equal")
    axes.set_anchor("NW")
    axes.set_axis_off()
