"""What a consensus adds: a row for each resolution, each community and each node."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import polars as pl

from netsample.data.ids import as_ids
from netsample.interfaces.section import Table
from netsample.io.tables.writing import id_series, node_frame
from netsample.results.clustering import Clustering
from netsample.results.sections.base import RunSection
from netsample.results.sections.graphs import Listing


class Resolutions(RunSection):
    key = "resolutions"

    def applies(self) -> bool:
        return len(self.run.clusterings) > 1

    def frame(self) -> pl.DataFrame:
        rows = list(map(_summary, self.run.clusterings))
        return pl.DataFrame(rows).cast({pl.Null: pl.Float64}).sort("resolution")

    def tables(self, details: bool) -> Iterator[Table]:
        rows = [
            (f"{resolution:g}", *counts, stability and f"{stability:.2f}")
            for resolution, *counts, stability in self.frame().rows()
        ]
        main = self.run.clusterings[0].resolution
        legend = f"Stability is a mean over the nodes. All else shown is for resolution {main:g}."
        yield Table(("Resolution", "Communities", "Solid", "Stability"), rows, legend=[legend])


def _summary(found: Clustering) -> dict[str, Any]:
    resolution, partition, stability = found
    return {
        "resolution": resolution,
        "communities": partition.count,
        "solid": stability and int(stability.solid.sum()),
        "stability": stability and float(stability.communities[partition.labels].mean()),
    }


class AllCommunities(Listing):
    key = "all-communities"

    def applies(self) -> bool:
        return bool(self.run.recipe.runs and self.run.partition)

    def frame(self) -> pl.DataFrame:
        _, partition, stability = self.run.clusterings[0]
        answer, labels = self.run.answer, range(partition.count)
        columns = {
            "community": labels,
            "nodes": partition.sizes,
            "stability": stability and stability.communities,
            "solid": stability and stability.solid,
            "hub": id_series(as_ids(answer.top_hubs[each] for each in labels)),
            "traits": [answer.described(each) or None for each in labels],
        }
        return pl.DataFrame(columns, schema_overrides={"traits": pl.String})


class Nodes(Listing):
    key = "nodes"

    def applies(self) -> bool:
        return bool(self.run.recipe.runs and self.run.partition)

    def frame(self) -> pl.DataFrame:
        (_, partition, stability), *others = self.run.clusterings
        graph, degrees, read = self.run.answer.known
        places, probe = graph.find(partition.ids), self.run.evaluation.last_probe
        queried = graph.find(probe.network.ids_of(probe.log))
        columns = {
            "community": partition.labels,
            "confidence": stability.confidence if stability else pl.lit(None, pl.Float64),
            "degree": pl.when(pl.Series(read[places])).then(pl.Series(degrees[places])),
            "queried": np.isin(places, queried),
        }
        columns |= {f"community_at_{each.resolution:g}": each.partition.labels for each in others}
        return node_frame(partition.ids, columns, self.run.node_attributes)
