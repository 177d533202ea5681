"""What is certain of a graph that is someone else's sample."""

from collections.abc import Iterator, Sequence
from typing import Any, cast

import numpy as np
import polars as pl

from netsample.inference.elsewhere.part import Part
from netsample.interfaces.section import Table
from netsample.results.sections.base import RunSection
from netsample.runtime.terminal import number

MEANINGS = {
    "nodes": "Nodes in the network, at least",
    "edges": "Edges in the network, at least",
    "largest_degree": "Its largest degree, at least",
    "queried": "Nodes that were queried",
    "mean_queried_degree": "Their mean degree",
    "median_queried_degree": "Their median degree",
}


class Certain(RunSection):
    key, title = "certain", "What is certain"

    def applies(self) -> bool:
        return isinstance(self.run.sample.source, Part)

    @property
    def part(self) -> Part:
        return cast(Part, self.run.sample.source)

    @property
    def is_detail(self) -> bool:
        """It leads only where the sample can give nothing better."""
        return self.part.method.kind != "crawl" or bool(self.run.partition or self.run.ranking)

    def sentences(self) -> Sequence[str]:
        if self.is_detail:
            return ()
        facts, name = self.to_dict()[self.key], self.part.name
        return [
            f"The network that {name} was crawled from has at least {facts['nodes']:,} nodes and "
            f"{facts['edges']:,} edges.",
            f"The {facts['queried']:,} queried nodes have a mean degree of "
            f"{number(facts['mean_queried_degree'])}, which need not be the network's, as a crawl "
            "favours hubs.",
        ]

    def tables(self, details: bool) -> Iterator[Table]:
        rows = [(MEANINGS[key], number(value)) for key, value in self.to_dict()[self.key].items()]
        legend = []
        if self.part.method.kind == "crawl":
            legend.append(
                "A new crawl of some 2,000 queries with `netsample estimate` would give the mean "
                "degree and the distribution, with 95% intervals."
            )
        yield Table(("Certain", "Value"), rows, legend=legend)

    def frame(self) -> pl.DataFrame:
        return pl.DataFrame([self.to_dict()[self.key]])

    def to_dict(self) -> dict[str, Any]:
        graph = self.part.graph
        facts: dict[str, float] = {"nodes": graph.node_count, "edges": graph.edge_count}
        facts["largest_degree"] = int(graph.degrees.max())
        if self.part.method.kind == "crawl":
            nodes = self.part.queried
            degrees = graph.directed_degrees[nodes, 1]
            facts |= {"queried": len(nodes), "mean_queried_degree": float(degrees.mean())}
            facts["median_queried_degree"] = float(np.median(degrees))
        return {self.key: facts}
