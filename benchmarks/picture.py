"""Draw the README's picture with the report's own charts: ``python -m benchmarks.picture``."""

import io
from dataclasses import replace
from pathlib import Path

from PIL import Image

import netsample as ns
from netsample.results.report.canvas import figure_of, rendered

GRAPH, BUDGET = "planted:nodes=2000,size=220", "10%"
PICTURE = Path(__file__).parents[1] / "docs" / "picture.png"

if __name__ == "__main__":
    graph = ns.load(GRAPH)
    found = ns.run(graph, sampler="discovery", metrics=["modularity"], budget=BUDGET)
    full, sampled, *_ = found.charts
    degrees, *_ = ns.estimate(graph, budget=BUDGET).charts
    titles = (
        f"A graph of {graph.node_count:,} nodes",
        f"Its communities, from querying {BUDGET}",
        f"Its degrees, from querying {BUDGET}",
    )
    charts = [replace(c, title=t) for c, t in zip((full, sampled, degrees), titles, strict=True)]
    figure = figure_of(charts, columns=3)
    figure.set_size_inches(11.5, 3.8)
    figure.axes[-1].legend(loc="lower center", frameon=False)
    image = Image.open(io.BytesIO(rendered(figure, "png", dpi=140))).convert("RGB")
    image.quantize(method=Image.Quantize.FASTOCTREE).save(PICTURE, optimize=True)  # smaller
