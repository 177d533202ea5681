"""The most central nodes, and how sure their order is."""

import json
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import ceil
from typing import Any

import numpy as np
import polars as pl

from netsample.data.arrays import IntArray
from netsample.data.ranking import Ranking
from netsample.interfaces.centrality import Centrality
from netsample.interfaces.chart import Chart
from netsample.interfaces.known_nodes import known_followers
from netsample.interfaces.section import Table
from netsample.io.tables.writing import node_frame
from netsample.registry.specs import label_of
from netsample.results.outline import uncapitalised
from netsample.results.sections.base import RunSection

SHOWN_ATTRIBUTES = 2


class TopNodes(RunSection):
    """Of the run's first centrality. Any other adds a column to the frame."""

    key, title = "ranking", "The most central nodes"

    def applies(self) -> bool:
        return bool(self.run.evaluation.rankings)

    @property
    def centrality(self) -> Centrality:
        return self._centralities[0]

    @property
    def _centralities(self) -> list[Centrality]:
        ranked = self.run.evaluation.rankings
        return [
            m
            for m in self.run.recipe.metrics or ()
            if isinstance(m, Centrality) and repr(m) in ranked
        ]

    @property
    def ranking(self) -> Ranking:
        return self.run.evaluation.rankings[repr(self.centrality)]

    def sentences(self) -> Sequence[str]:
        if self.ranking.low is None:
            return [self._leader_seen(), self._stability(), self._basis()]
        return [self._leader(), self._certainty(), self._basis()]

    def _leader(self) -> str:
        ranking, title = self.ranking, self.centrality.title
        first, rivals = self._top.row(0, named=True), ranking.rivals
        figure = _figure(first["value"])
        if rivals == 1:
            ends = _ends(first) and f" (95% interval: {_ends(first)})"
            return f"Node {first['node']} has the highest {title}, {figure}{ends}."
        if ranking.error == 0:
            return f"No node has the highest {title} alone: {rivals:,} tie, at {figure}."
        return f"No node clearly has the highest {title}: any of {rivals:,} may, at about {figure}."

    def _certainty(self) -> str:
        ranking, error = self.ranking, self.ranking.error
        listed = _of_the_top(ranking, "certain to be in it")
        if error == 0:
            tied = "" if ranking.certain.all() else ", as others tie"
            return f"{listed}{tied}, and the values are exact."
        reached = f"are within {ceil(1000 * error) / 10:g}%" if error < 1 else "are barely known"
        if error > self.centrality.error:
            reached += ": the work ran out before the target was met"
        return f"{listed}, and the values {reached}."

    def _leader_seen(self) -> str:
        seen, rivals = len(self.ranking.ids), self.ranking.rivals
        leading = f"node {self._top['node'][0]} has" if rivals == 1 else f"{rivals:,} tie for"
        return (
            f"Among the {seen:,} nodes that were seen, {leading} the highest "
            f"{self.centrality.title}; the whole network's order may differ."
        )

    def _stability(self) -> str:
        ranking, found = self.ranking, self.run.metrics[label_of(self.centrality)].value
        stable = _of_the_top(ranking, "stable when half of the sample is left out")
        if ranking.stability is None:
            stable = f"Too few lists were read to test a top of {ranking.top:,} for stability"
        if (thinning := self.run.sample.thinning) and thinning.node_chance < 1:
            return f"{stable}, but about {1 - thinning.node_chance:.0%} of the true top were lost."
        if found is None:
            return f"{stable}."
        return f"{stable}; of the full graph's top, it holds {found * ranking.top:,.0f}."

    def _basis(self) -> str:
        graph, centrality = self.run.evaluation.reconstruction, self.centrality
        directions = "are followed" if graph.directed else "play no part"
        weights = "" if graph.weights is None else f", and {uncapitalised(centrality.weights)}"
        return f"The edges' directions {directions}{weights}."

    def tables(self, details: bool) -> Iterator[Table]:
        attributes = self._top.columns[self._top.width - len(self.run.node_attributes) :]
        attributes = attributes[: None if details else SHOWN_ATTRIBUTES]
        directed = self.run.evaluation.reconstruction.directed
        rows = [
            (
                *(_rank(row), str(row["node"]), _figure(row["value"]), _ends(row)),
                "" if self.ranking.stability is None else f"{row['stability']:.2f}",
                *(row["degree"], row["followers"] if directed else None, *map(row.get, attributes)),
            )
            for row in self._top.iter_rows(named=True)
        ]
        title = self.centrality.title
        figures = title[:1].upper() + title[1:], "95% interval", "Stability", "Degree", "Followers"
        yield Table(("Rank", "Node", *figures, *attributes), rows)

    def frame(self) -> pl.DataFrame:
        """Every node, the most central first."""
        return self._frame_of(self.ranking.order)

    def to_dict(self) -> dict[str, Any]:
        return {self.key: json.loads(self._top.write_json())}

    def charts(self) -> list[Chart]:
        from netsample.results.report.ranking import ranking_chart

        return [ranking_chart(self.centrality.title, self.ranking)]

    @cached_property
    def _top(self) -> pl.DataFrame:
        return self._frame_of(self.ranking.leaders)

    def _frame_of(self, places: IntArray) -> pl.DataFrame:
        run, ranking = self.run.evaluation, self.ranking
        unknown = pl.lit(None, pl.Float64)
        columns: dict[str, Any] = {"rank": np.arange(1, len(places) + 1)}
        for name, values in ("value", ranking.value), ("low", ranking.low), ("high", ranking.high):
            columns[name] = unknown if values is None else values[places]
        columns["best_rank"], columns["worst_rank"] = ranking.ranks(places) or (unknown, unknown)
        if ranking.stability is not None:
            columns["stability"] = ranking.stability[places]
        for other in self._centralities[1:]:
            columns[label_of(other)] = run.rankings[repr(other)].value[places]
        graph, degrees, read = self.run.answer.known
        known = graph.find(ranking.ids[places])
        links, is_read = degrees[known], read[known] & (known >= 0)
        if run.reconstruction.directed:  # as in the centrality, a mutual pair counts twice
            links = links + run.reconstruction.directed_degrees[places, 2]
        columns["degree"] = pl.when(pl.Series(is_read)).then(pl.Series(links))
        if run.reconstruction.directed:
            columns["followers"] = pl.Series(known_followers(run, graph)[known]).replace(-1, None)
        attributes = {name: values[places] for name, values in self.run.node_attributes.items()}
        return node_frame(ranking.ids[places], columns, attributes)


def _of_the_top(ranking: Ranking, quality: str) -> str:
    count = int(ranking.certain.sum())
    some = "all are" if count == ranking.top > 1 else f"{count:,} are"
    some = {0: "none is", 1: "one is"}.get(count, some)
    return f"Of the top {ranking.top:,}, {some} {quality}"


def _figure(value: float) -> str:
    return np.format_float_positional(value, 4, fractional=False, trim="-")


def _ends(row: dict[str, Any]) -> str:
    return "" if row["low"] == row["high"] else f"{_figure(row['low'])} to {_figure(row['high'])}"


def _rank(row: dict[str, Any]) -> str:
    best, worst = row["best_rank"], row["worst_rank"]
    return f"{row['rank']:,}" if best == worst else f"{row['rank']:,} ({best:,} to {worst:,})"
