"""A result as tables, and tables as CSV that is safe to open in a spreadsheet."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

import numpy as np
import polars as pl

from netsample.data.estimate import Estimate
from netsample.data.graph import Graph
from netsample.errors import unknown
from netsample.inference.designs import Independent
from netsample.io.tables.writing import edge_frame, id_series, table_text
from netsample.results.answer import Answer
from netsample.results.findings import Findings

Table = TypeVar("Table")


def tables(result: Findings) -> dict[str, pl.DataFrame]:
    """The sample, and the edges and communities if the run made them."""
    sample = result.sample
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
    made = {"sample": pl.DataFrame({k: v for k, v in columns.items() if v is not None})}
    if (graph := result.reconstruction) is not None:
        made["edges"] = _edge_table(graph, result)
    if (partition := result.partition) is not None:
        first = pl.DataFrame({"node": id_series(partition.ids), "community": partition.labels})
        nodes, communities = partition.overlaps.T
        made["communities"] = first.vstack(first[nodes].with_columns(community=communities))
    return made | _answer_tables(result.answer)


def _answer_tables(answer: Answer) -> dict[str, pl.DataFrame]:
    made, plain = {}, answer.to_dict()
    if rows := plain.get("communities"):
        for row in rows:
            row |= {f"hub_{rank}": hub for rank, hub in enumerate(row.pop("hubs"), 1)}
        made["largest-communities"] = pl.DataFrame(rows, strict=False).cast({pl.Null: pl.Float64})
    if rows := plain.get("hubs"):
        made["hubs"] = pl.DataFrame(rows, strict=False)
    return made


def _edge_table(graph: Graph, result: Findings) -> pl.DataFrame:
    """The user's own rows, if they have directions or attributes."""
    edges = graph.edge_list()
    table = edge_frame(edges)
    if edges.weights is None:
        table.insert_column(2, pl.Series("weight", np.ones(len(edges), np.int8)))
    else:
        table = table.cast({"weight": pl.Float64})
    if result.recipe.reconstructor and result.recipe.reconstructor.marks_predictions:
        table = table.with_columns(predicted=~edges.are_in(result.sample.observed))
    return table


def findings(result: Findings) -> dict[str, pl.DataFrame]:
    """The scores, and the estimates with a row for each number, if the run made them."""
    made = {}
    if scores := [{"metric": name} | score.to_dict() for name, score in result.metrics.items()]:
        made["metrics"] = pl.DataFrame(scores).cast({pl.Null: pl.Float64})
    if result.estimates:
        parts = (_estimate_table(k, v, result.exact.get(k)) for k, v in result.estimates.items())
        made["estimates"] = pl.concat(parts, how="diagonal")
    return made


def _estimate_table(name: str, estimate: Estimate, exact: Estimate | None) -> pl.DataFrame:
    """With its related numbers and, in a column ``group``, its groups and their differences."""
    parts = [_estimate_rows(name, estimate, exact)]
    for label, each in estimate.related.items():
        if each.kind == "number" or each.axis == estimate.axis:
            parts.append(
                _estimate_rows(f"{name}, {label}", each, exact and exact.related.get(label))
            )
    for group, each in {**estimate.groups, **estimate.differences}.items():
        rows = _estimate_rows(name, each, exact and exact.groups.get(group))
        parts.append(rows.with_columns(group=pl.lit(group)))
    return pl.concat(parts, how="diagonal")


def _estimate_rows(name: str, estimate: Estimate, exact: Estimate | None) -> pl.DataFrame:
    def figures(of: Estimate, **columns: Any) -> pl.DataFrame:
        points = None if of.points is None else of.points.astype(str)
        columns |= {"degree": of.degrees, "category": of.categories, "point": points}
        types = {"degree": pl.Int64, "category": pl.String, "point": pl.String}
        shape = np.size(of.value)
        return pl.DataFrame(
            pl.Series(key, np.broadcast_to(values, shape).tolist(), types.get(key, pl.Float64))
            for key, values in columns.items()
        )

    rows = figures(estimate, value=estimate.value, low=estimate.low, high=estimate.high)
    true = figures(exact or estimate, exact=exact and exact.value)
    keys = ["degree", "category", "point"]
    rows = rows.join(true, keys, "left", nulls_equal=True, maintain_order="left")
    named = pl.lit(name).alias("estimate")
    return rows.select(named, *keys, pl.exclude(keys), reliable=pl.lit(estimate.reliable))


def chosen(offered: Mapping[str, Table], name: str) -> Table:
    if name not in offered:
        raise unknown("table", name, offered)
    return offered[name]


def frame_of(rows: Sequence[Any]) -> pl.DataFrame:
    """Dataclasses as a table, whose columns have the fields' types even where all are empty."""
    return pl.DataFrame([vars(row) for row in rows], get_type_hints(type(rows[0])))


def write_csv(table: pl.DataFrame, path: Path) -> None:
    with path.open("wb") as file:
        file.writelines(table_text(table))
