"""Edges as a reader finds them, kept in batches until the nodes are numbered."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from io import BytesIO
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from netsample.data.arrays import Bytes, FloatArray, IdArray, NodeArray
from netsample.data.edge_list import EdgeList
from netsample.data.graph import Graph
from netsample.data.merging import BATCH_EDGES, Batch, Keep, Kept, Merger

if TYPE_CHECKING:
    import polars


@dataclass
class EdgeCollector:
    """Takes edges a block at a time, between nodes that are known by codes."""

    directed: bool | None = None
    """What the user asked for. With ``None``, what the format declares decides."""
    mutual: bool = False
    keep: Keep = np.asarray

    def __post_init__(self) -> None:
        self.count = 0
        self._pending: list[Batch] = []
        self._pending_count, self._pending_undirected = 0, False
        self._batches: list[tuple[Batch, list[Kept], bool]] = []
        self._frames: list[Kept] = []

    def add(
        self,
        sources: NodeArray,
        targets: NodeArray,
        weights: FloatArray | None = None,
        attributes: polars.DataFrame | None = None,
        *,
        directed: bool | None = None,
    ) -> None:
        """Add edges, with ``attributes`` in every call or in none.

        ``directed`` is what the format declares of them, if anything. Among arcs, an edge that
        is declared undirected stands for one arc each way.
        """
        if directed and len(sources):
            self.declare_directed()
        if self._pending_undirected != (directed is False):
            self._flush()
            self._pending_undirected = directed is False
        self._pending.append(Batch(sources, targets, weights))
        if attributes is not None and attributes.width:
            self._frames.append(self.keep(packed(attributes)))
        self.count += len(sources)
        self._pending_count += len(sources)
        if self._pending_count >= BATCH_EDGES:
            self._flush()

    def declare_directed(self) -> None:
        """The format says that edges have directions. Keeping only mutual ones leaves none."""
        if self.directed is None and not self.mutual:
            self.directed = True

    def finish(
        self, ids: IdArray, positions: NodeArray, attributes: dict[str, NDArray[Any]]
    ) -> Collected:
        """``positions`` gives each code's place in the sorted ``ids``."""
        self._flush()
        directed = bool(self.directed)
        batches, frames = [], []
        for batch, its_frames, undirected in self._batches:
            batches.append(batch)
            frames += its_frames
            if undirected and (directed or self.mutual):
                batches.append(Batch(batch.targets, batch.sources, batch.weights))
                frames += its_frames
        self._batches = []  # so that the merger can free them as it goes
        given = list(batches) if directed or frames else []
        merger = Merger(len(ids), batches, positions, self.mutual, self.keep, directed)
        return Collected(ids, attributes, merger, positions, given, frames)

    def _flush(self) -> None:
        if self._pending:
            sources, targets, weights = zip(*self._pending, strict=True)
            joined = None
            if any(part is not None for part in weights):
                pairs = zip(sources, weights, strict=True)
                filled = [np.ones(len(ends)) if part is None else part for ends, part in pairs]
                joined = self.keep(np.concatenate(filled))
            ends = self.keep(np.concatenate(sources)), self.keep(np.concatenate(targets))
            self._batches.append((Batch(*ends, joined), self._frames, self._pending_undirected))
        self._pending, self._pending_count, self._frames = [], 0, []


@dataclass
class Collected:
    """All that a reader found. Making a graph or a store uses it up."""

    ids: IdArray
    attributes: dict[str, NDArray[Any]]
    merger: Merger
    positions: NodeArray
    given: list[Batch] = field(default_factory=list)
    """The user's own rows, if they have directions or attributes, which the lists do not hold."""
    frames: list[Kept] = field(default_factory=list)
    """Those rows' attributes, as ``packed`` gives them."""

    def sources(self) -> Iterable[NodeArray]:
        return (self.positions[batch.sources[:]] for batch in self.given)

    def targets(self) -> Iterable[NodeArray]:
        return (self.positions[batch.targets[:]] for batch in self.given)

    def weights(self) -> Iterable[FloatArray]:
        for batch in self.given if self.merger.weighted else ():
            yield np.ones(len(batch.sources)) if batch.weights is None else batch.weights[:]

    def graph(self) -> Graph:
        """The graph in memory, with a note of what was merged or dropped."""
        merger = self.merger
        first_column = merger.first_column()
        graph = Graph(self.ids, *merger.arrays(), self.attributes, trusted=True)
        merger.tell()
        graph.listing = merger.listing(first_column)
        if self.given or merger.directed:
            none = np.empty(0, np.int32)
            graph.given = EdgeList(
                graph.ids,
                np.concatenate([none, *self.sources()]),
                np.concatenate([none, *self.targets()]),
                np.concatenate([*self.weights()]) if merger.weighted else None,
                unpacked([frame[:] for frame in self.frames]),
                merger.directed,
            )
        if merger.directed:
            graph.directed_degrees = merger.directed_degrees
        return graph


def packed(frame: polars.DataFrame) -> Bytes:
    """A frame in Arrow's format, so that it can wait on disk like any array."""
    frame.write_ipc(data := BytesIO(), compression="lz4")
    return np.frombuffer(data.getvalue(), np.uint8)


def unpacked(frames: list[Bytes]) -> polars.DataFrame | None:
    """Packed frames, one below the other."""
    if not frames:
        return None
    import polars

    parts = [polars.read_ipc(frame.tobytes()) for frame in frames]
    # Numbers in one block and text in the next are all text, spelt as they were.
    kinds = {(c.name, c.dtype) for part in parts for c in part if c.null_count() < len(c)}
    mixed = [name for name, count in Counter(name for name, _ in kinds).items() if count > 1]
    parts = [part.cast({name: polars.String for name in mixed if name in part}) for part in parts]
    return polars.concat(parts, how="diagonal_relaxed")
