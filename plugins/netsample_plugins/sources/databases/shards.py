"""An edge table, sorted once into ranges of ids that stay on the workers."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from pathlib import Path
from typing import Any

import dask
import dask.dataframe as dd
import numpy as np
import pandas as pd
from pandas.api.types import is_integer_dtype, is_string_dtype

import netsample as ns
from netsample_plugins.sources.databases.edge_table import (
    Arc,
    EdgeTableSource,
    RankedTable,
    zero_refusal,
)


def read_edges(path: str, options: EdgeTableSource, client: Any) -> Any:
    """The table as a Dask frame of ``node``, ``other`` and, if it has one, ``weight``."""
    try:
        where = path if "://" in path else str(Path(path).expanduser().absolute())
        table = dd.read_parquet(where, index=False)
        sample = _first_rows(table, client).astype(str)
    except (OSError, ValueError) as error:
        raise ns.InputError(
            f"Cannot read {path} as Parquet: {error}. Every worker must see it under that name."
        ) from error
    names, cells = list(table.columns), sample.fillna("").to_numpy().tolist()
    chosen = ns.edge_columns(names, cells, options.source, options.target, options.weight)
    places = {"node": chosen.source, "other": chosen.target, "weight": chosen.weight}
    renamed = {names[place]: name for name, place in places.items() if place is not None}
    edges = _with_one_type(table[list(renamed)].rename(columns=renamed), path, client)
    if chosen.two_kinds:
        options.check_kinds(list(renamed), lambda: _share_ids(edges, client))
    is_guess = chosen.weight is not None and chosen.guessed
    if is_guess and (edges.weight == 0).any().compute(scheduler=client):
        raise zero_refusal(list(renamed)[2])
    return edges


def _first_rows(table: Any, client: Any) -> Any:
    return table.partitions[0].to_delayed()[0].head(100).compute(scheduler=client)


def _share_ids(edges: Any, client: Any) -> bool:
    """Whether some of either column's first ids are in the other."""
    first = _first_rows(edges, client)
    shared = edges.node.isin(list(first.other)) | edges.other.isin(list(first.node))
    return bool(shared.any().compute(scheduler=client))


def _with_one_type(edges: Any, path: str, client: Any) -> Any:
    kinds = [edges.dtypes[end] for end in ("node", "other")]
    if all(map(is_integer_dtype, kinds)):
        kind = _integer_kind(edges[["node", "other"]], path, client)
        return edges.astype({"node": kind, "other": kind})
    if all(is_string_dtype(kind) or kind == "category" for kind in kinds):
        return edges.astype({"node": "string", "other": "string"})
    raise ns.InputError(
        f"The ids in {path} are {kinds[0]} and {kinds[1]}, and must all be integers or all text. "
        "Choose other columns with --source and --target."
    )


def _integer_kind(ends: Any, path: str, client: Any) -> str:
    """The type that holds these ids. As in a file, they are text if any is too large for int64."""
    gaps, largest = dask.compute(
        ends.map_partitions(lambda part: part.isna()).sum(), ends.max(), scheduler=client
    )
    if gaps.any():
        raise ns.InputError(
            f"{path} has nothing in place of a node's id, {gaps.sum():,} time(s). Complete or "
            "remove those rows."
        )
    return "string" if max(largest.dropna(), default=0) >= 2**63 else "int64"


class Shards(RankedTable):
    """Answers each batch with one task on every shard that it concerns."""

    def __init__(self, edges: Any, client: Any, *, options: ns.EdgeSource) -> None:
        integers, weighted = is_integer_dtype(edges.dtypes["node"]), "weight" in edges.columns
        super().__init__(integers=integers, weighted=weighted, options=options)
        self._client = client
        edges = edges if weighted else edges.assign(weight=1)
        turned = edges.rename(columns={"node": "other", "other": "node"})
        arcs = dd.concat([edges.assign(incoming=0), turned.assign(incoming=1)])
        with dask.config.set({"scheduler": client} if client else {}):
            ranges = arcs.dropna(subset=["node"]).set_index("node").to_delayed()
            shards = dask.persist(*(dask.delayed(_Shard)(part, options.mutual) for part in ranges))
            sizes = dask.compute(*(shard.size() for shard in shards))
        self._shards = [shard for shard, size in zip(shards, sizes, strict=True) if size[1]]
        filled = [size for size in sizes if size[1]]
        self._first_ids = np.array([first for first, _, _ in filled], object)
        self._first_ranks = np.cumsum([0, *(nodes for _, nodes, _ in filled)])
        self._first_places = np.cumsum([0, *(entries for _, _, entries in filled)])

    @property
    def node_count(self) -> int:
        return int(self._first_ranks[-1])

    @property
    def edge_count(self) -> int:
        return int(self._first_places[-1]) // 2

    def arcs_of(self, ids: Sequence[Hashable]) -> Iterator[Arc]:
        wanted = np.array(ids, object)
        owners = (np.searchsorted(self._first_ids, wanted, "right") - 1).clip(0)
        for arcs in self._scan(_Shard.arcs_of, owners, wanted):
            yield from arcs

    def nodes_at(self, ranks: ns.IntArray) -> list[Hashable]:
        owners = np.searchsorted(self._first_ranks, ranks, "right") - 1
        return self._scan(_Shard.nodes_at, owners, ranks - self._first_ranks[owners])

    def entries_at(self, places: ns.IntArray) -> list[tuple[Hashable, int]]:
        owners = np.searchsorted(self._first_places, places, "right") - 1
        return self._scan(_Shard.entries_at, owners, places - self._first_places[owners])

    def _scan(self, ask: Callable[..., list[Any]], owners: ns.IntArray, keys: Any) -> list[Any]:
        """Each key's answer from the shard that owns it, in the order of the keys."""
        asked = np.unique(owners).tolist()
        tasks = [dask.delayed(ask)(self._shards[owner], keys[owners == owner]) for owner in asked]
        answers = dask.compute(*tasks, scheduler=self._client, optimize_graph=False)
        streams = dict(zip(asked, map(iter, answers), strict=True))
        return [next(streams[owner]) for owner in owners.tolist()]


class _Shard:
    """The rows of one range of ids, on a worker."""

    def __init__(self, part: pd.DataFrame, mutual: bool) -> None:
        arcs = part.sort_index().reset_index()
        firsts = np.flatnonzero(~arcs["node"].duplicated())
        self.ids, self.bounds = pd.Index(arcs["node"].iloc[firsts]), np.append(firsts, len(arcs))
        real = arcs["other"].notna() & (arcs["node"] != arcs["other"]) & (arcs["weight"] != 0)
        directions = arcs.loc[real.fillna(True), ["node", "other", "incoming"]].drop_duplicates()
        again = directions.duplicated(["node", "other"])
        degrees = directions["node"][again if mutual else ~again].value_counts()
        self.starts = np.append(0, degrees.reindex(self.ids, fill_value=0).to_numpy(int).cumsum())
        self.arcs = arcs[["other", "incoming", "weight"]]

    def __sizeof__(self) -> int:
        """Dask spills to disk by this."""
        return int(self.arcs.memory_usage(deep=True).sum()) + 3 * self.starts.nbytes

    def size(self) -> tuple[Hashable, int, int]:
        """Its first id, its nodes, and the entries of their lists."""
        return next(iter(self.ids), None), len(self.ids), int(self.starts[-1])

    def arcs_of(self, ids: ns.IdArray) -> list[list[Arc]]:
        ranks = self.ids.get_indexer(pd.Index(ids, dtype=self.ids.dtype))
        counts = np.where(ranks < 0, 0, self.bounds[ranks + 1] - self.bounds[ranks])
        stops = counts.cumsum()
        places = np.repeat(self.bounds[ranks] - stops + counts, counts) + np.arange(stops[-1])
        rows = self.arcs.iloc[places].to_numpy(object, na_value=None).tolist()
        spans = zip(ids.tolist(), (stops - counts).tolist(), stops.tolist(), strict=True)
        return [[(node, *row) for row in rows[start:stop]] for node, start, stop in spans]

    def nodes_at(self, ranks: ns.IntArray) -> list[Hashable]:
        return list(self.ids[ranks].tolist())

    def entries_at(self, places: ns.IntArray) -> list[tuple[Hashable, int]]:
        ranks = np.searchsorted(self.starts, places, "right") - 1
        return list(zip(self.nodes_at(ranks), (places - self.starts[ranks]).tolist(), strict=True))
