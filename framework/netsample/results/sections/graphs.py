"""The draws, edges and memberships: a row for each, in files and frames but never on a page."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import polars as pl

from netsample.inference.designs import Independent
from netsample.interfaces.chart import Chart
from netsample.interfaces.section import Table
from netsample.io.tables.writing import edge_frame, id_series
from netsample.results.sections.base import RunSection

MOST_DIAGNOSTICS = 9


class Listing(RunSection):
    @property
    def is_detail(self) -> bool:
        return True

    def tables(self, details: bool) -> Iterable[Table]:
        return ()

    def to_dict(self) -> dict[str, Any]:
        return {}


class Draws(Listing):
    key, title = "sample", "The sample"

    def applies(self) -> bool:
        return not self.run.only_repeats_input

    def frame(self) -> pl.DataFrame:
        sample = self.run.sample
        columns = {
            "node": id_series(sample.ids),
            "degree": sample.degrees,
            "probability": sample.probabilities,
        }
        for name, values in sample.design.columns().items():
            columns[name] = None if values is None else np.broadcast_to(values, len(sample))
        if type(sample.design) is Independent:  # without the column, a reader would assume one walk
            columns["walker"] = sample.design.labels(len(sample))
        if sample.probabilities is None:  # without the column, a reader would assume a walk's
            columns["probability"] = pl.repeat(None, len(sample), dtype=pl.Float64, eager=True)
        return pl.DataFrame({k: v for k, v in columns.items() if v is not None})

    def charts(self) -> Iterator[Chart]:
        from netsample.results.report.degrees import degrees_chart

        run = self.run
        drawn = {c.title: c for e in run.recipe.estimators or () for c in e.diagnostics(run.sample)}
        yield from [*drawn.values()][:MOST_DIAGNOSTICS]
        if all(estimate.degrees is None for estimate in run.estimates.values()):
            graph = run.reconstruction
            own = {"reconstruction": graph.degrees} if graph else {"draws": run.sample.degrees}
            full = {"full graph": run.original.graph.degrees} if run.original else {}
            caption = "Counted as they are, with no correction for the sampler."
            yield degrees_chart(own | full, caption)


class Edges(Listing):
    key = "edges"

    def applies(self) -> bool:
        run = self.run
        return run.reconstruction is not None and not (run.only_repeats_input or run.recipe.sampled)

    def frame(self) -> pl.DataFrame:
        """The user's own rows, if they have directions or attributes."""
        edges = self.run.evaluation.reconstruction.edge_list()
        table = edge_frame(edges)
        if edges.weights is None:
            table.insert_column(2, pl.Series("weight", np.ones(len(edges), np.int8)))
        else:
            table = table.cast({"weight": pl.Float64})
        if (reconstructor := self.run.recipe.reconstructor) and reconstructor.marks_predictions:
            table = table.with_columns(predicted=~edges.are_in(self.run.sample.observed))
        return table


class Memberships(Listing):
    key = "communities"

    def applies(self) -> bool:
        return self.run.partition is not None

    def frame(self) -> pl.DataFrame:
        partition = self.run.partition
        assert partition is not None
        first = pl.DataFrame({"node": id_series(partition.ids), "community": partition.labels})
        nodes, communities = partition.overlaps.T
        return first.vstack(first[nodes].with_columns(community=communities))
