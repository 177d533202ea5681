"""Formats that are not text."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from netsample.data.graph import Graph, Network
from netsample.errors import InputError
from netsample.interfaces.source import Source
from netsample.io.builder import GraphBuilder
from netsample.io.files import open_file
from netsample.io.formats import writing
from netsample.io.objects.frames import Frame
from netsample.io.objects.graphs import Scipy
from netsample.io.tables import parquet
from netsample.io.tables.writing import edge_frame
from netsample.runtime.journal import note
from netsample.store.store import Store

_EDGES = frozenset({"edges", "edge_index"})
_LABELS = "labels", "node_labels", "label", "y"


class StoreSource(Source):
    """A memory-mapped graph, written by ``netsample convert SOURCE OUTPUT.nsg``."""

    directed: bool | None = None
    """Whether to keep the directions. Default: if the store has them."""

    def open(self, location: Any) -> Network:
        return Store(location, undirected=self.directed is False)


class Parquet(Frame):
    """A Parquet file with an edge in each row."""

    holds = frozenset({"weights", "directions", "edge attributes"})

    def open(self, location: Any) -> Graph:
        with open_file(location) as file:
            return super().open(parquet.without_index(file))

    def write(self, graph: Graph, name: Path) -> Iterator[bytes]:
        edge_frame(graph.edge_list()).write_parquet(data := BytesIO())
        yield data.getvalue()


class Npz(Scipy):
    """A matrix from ``scipy.sparse.save_npz``, or a data set for graph learning, with its labels.

    The ids are 0 to n - 1.
    """

    holds = frozenset({"weights", "isolated nodes", "directions"})
    declares_directions = True

    def open(self, location: Any) -> Graph:
        with open_file(location) as file:
            data = b"".join(file.raw())
            try:
                arrays = np.load(BytesIO(data))
                labels = {name: arrays[name] for name in _LABELS if name in arrays}
                matrix = _sparse_matrix(arrays, data, max(map(len, labels.values()), default=0))
            except Exception:  # damage shows as errors of many kinds
                raise InputError(
                    "it is no sound matrix from scipy.sparse.save_npz, and has no sound arrays "
                    "called edges, edge_index or adj_indptr. Save its edges as a table."
                ) from None
            GraphBuilder.check_claim(max(matrix.shape), matrix.nnz)
            # Like a table, a list of edges does not say whether they have directions.
            directed = self.directed if _EDGES.isdisjoint(arrays) else bool(self.directed)
            graph = Scipy.open(self.model_copy(update={"directed": directed}), matrix)
            for name, values in labels.items():
                if values.size == len(values) == graph.node_count:
                    graph.attributes[name] = values.ravel()
                else:
                    note(f"Left out the array {name!r}, which has not one value for each node.")
            return graph

    def write(self, graph: Graph, name: Path) -> Iterator[bytes]:
        import scipy.sparse

        writing.numbering(graph, first=0)
        matrix = graph.to_scipy()
        if graph.directed:
            arcs = writing.simple_edges(graph)
            values = np.ones(len(arcs)) if arcs.weights is None else arcs.weights
            matrix = scipy.sparse.csr_array((values, (arcs.sources, arcs.targets)), matrix.shape)
        # Compressing would take fifty times as long.
        scipy.sparse.save_npz(data := BytesIO(), matrix, compressed=False)
        yield data.getvalue()


def _sparse_matrix(arrays: Any, data: bytes, labelled: int) -> Any:
    """The matrix in an archive. A list of edges has at least the ``labelled`` nodes."""
    import scipy.sparse

    if "adj_indptr" in arrays:
        parts = tuple(arrays[f"adj_{part}"] for part in ("data", "indices", "indptr"))
        matrix: Any = scipy.sparse.csr_array(parts, tuple(arrays["adj_shape"]))
    elif not _EDGES.isdisjoint(arrays):
        ends = arrays["edges"] if "edges" in arrays else arrays["edge_index"].T
        ends = ends.astype(int, casting="same_kind")
        sources, targets = ends.T if ends.shape[1] == 2 else ends
        weights = arrays["edge_weight"] if "edge_weight" in arrays else np.ones(len(sources))
        size = max(labelled, int(ends.max()) + 1)
        matrix = scipy.sparse.coo_array((weights, (sources, targets)), (size, size))
    else:
        matrix = scipy.sparse.load_npz(BytesIO(data))
    if hasattr(matrix, "check_format"):
        matrix.check_format()  # loading trusts the indices
    return matrix
