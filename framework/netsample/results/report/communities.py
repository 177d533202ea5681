"""The original and the reconstruction side by side, coloured by community."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from netsample.data.arrays import IntArray
from netsample.data.graph import Graph
from netsample.data.partition import Partition
from netsample.interfaces.chart import Chart
from netsample.results.report.canvas import GREY, INK, PALETTE
from netsample.results.report.layout import MOST_COMMUNITIES, Layout, layout

MOST_EDGES, PALE = 6000, "#d3d9df"
OTHER, UNSEEN = -1, -2
"""In place of a colour's number."""


def community_charts(
    graph: Graph, found: Partition, original: tuple[Graph, Partition] | None
) -> list[Chart]:
    """With no ``original``, as on a crawl, the reconstruction is drawn alone."""
    laid_out, communities = original or (graph, found)
    plan = layout(laid_out, communities)
    share = MOST_EDGES / max(plan.graph.edge_count, MOST_EDGES)
    draw = partial(_draw, plan=plan, share=share)
    first = partial(draw, edges=plan.graph, colors=plan.discs)
    caption = "Each disc is a community, with its hubs in the middle."
    if (drawn := plan.graph.node_count) < laid_out.node_count:
        caption += f" Drawn, with edges among them: {drawn:,} of the {laid_out.node_count:,} nodes"
        some = f", from the largest {MOST_COMMUNITIES} of {communities.count:,} communities."
        caption += some if communities.count > MOST_COMMUNITIES else "."
    if communities.count > len(PALETTE):
        caption += " Colours repeat."
    if original is None:
        return [Chart("Communities in the sample", caption, first)]
    positions = graph.find(plan.graph.ids)
    seen = positions >= 0
    colors = np.full(drawn, UNSEEN)
    colors[seen] = _matched(plan.discs[seen], found.labels[positions[seen]])
    second = partial(draw, edges=graph.subgraph(positions[seen]), colors=colors)
    same = (
        "The same nodes in the same places, coloured by the communities found in the sample. Each "
        "colour goes to the one community that matches it best, so a split disc turns dark."
    )
    return [Chart("The full graph", caption, first), Chart("From the sample", same, second)]


def _matched(discs: IntArray, labels: IntArray) -> IntArray:
    """Pair each disc with at most one found community, the largest overlaps first."""
    pairs, overlaps = np.unique(np.column_stack([discs, labels]), axis=0, return_counts=True)
    disc_of: dict[int, int] = {}
    for disc, label in pairs[np.argsort(-overlaps, kind="stable")].tolist():
        if label not in disc_of and disc not in disc_of.values():
            disc_of[label] = disc
    return np.array([disc_of.get(label, OTHER) for label in labels.tolist()], np.int64)


def _draw(axes: Axes, plan: Layout, share: float, edges: Graph, colors: IntArray) -> None:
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
