"""Tables in memory: pandas and polars frames, and what they share with arrays."""

from collections.abc import Callable, Sequence
from numbers import Integral
from typing import Any

import numpy as np
import polars as pl

from netsample.data.arrays import whole_if_possible
from netsample.data.building import graph_from_edges, graph_from_nodes, numbered_ids
from netsample.data.edge_list import attribute_frame
from netsample.data.graph import Graph
from netsample.data.ids import as_ids
from netsample.data.network import FIRST_EDGES, Origin
from netsample.errors import InputError
from netsample.io import sides
from netsample.io.builder import without_negative
from netsample.io.coding import Coder
from netsample.io.tables import headings, matrix, watching
from netsample.io.tables.columns import edge_columns
from netsample.io.tables.dialect import SAMPLE_FIELDS, SAMPLE_ROWS
from netsample.io.tables.options import EdgesOrMatrix
from netsample.io.text.fields import Fields

ROWS_WANTED = "Give edges as (source, target) or (source, target, weight)."


class TableInMemory(EdgesOrMatrix):
    """Makes the graph of a table whose cells are Python values, which keep their types as ids."""

    drop_negative: bool = False
    """Drop the edges whose weights are negative."""

    def _edges(
        self, names: Sequence[str], sample: Sequence[Sequence[Any]], column: Callable[[int], Any]
    ) -> Graph:
        """The graph of a table of edges, given its first rows and a way to get a whole column."""
        if not len(sample):
            raise InputError(f"There are no edges. {ROWS_WANTED}")
        ordered = not names and len(sample[0]) < 4  # pairs and triples mean what they always do
        texts, given = as_texts(sample), (self.source, self.target, self.weight)
        chosen = edge_columns(names, texts, *given, doubting=not ordered)
        if self.drop_negative and chosen.weight is None:
            raise InputError("drop_negative needs weights. Name their column with weight.")
        ends = column(chosen.source), column(chosen.target)
        end_names = [names[end] for end in chosen[:2] if names]
        if names and not self.two_mode:
            _refuse_mixed_types([row[end] for row in sample for end in chosen[:2]])
        if self.two_mode is None and chosen.two_kinds is not False:
            coder, counts = Coder(), watching.EndCounts()
            counts.add(*(coder.codes(Fields.of(_ids(end))) for end in ends))
            watching.refuse_two_kinds(end_names, counts)
        weights = None if chosen.weight is None else _plain(column(chosen.weight))
        others = headings.other_columns(names, len(sample[0]), chosen[:3])
        attributes = {name: column(c) for c, name in others.items() if self.edge_attributes}
        graph = self._joined(ends, weights, end_names or ["first", "second"], attributes)
        first = (tuple(row[c] for c in chosen[:3] if c is not None) for row in sample[:FIRST_EDGES])
        graph.origin = Origin(first_edges=tuple(first))
        return graph

    def _joined(
        self, ends: tuple[Any, Any], weights: Any, side_names: list[str], columns: dict[str, Any]
    ) -> Graph:
        if all(isinstance(column, pl.Series) for column in columns.values()):
            attributes: pl.DataFrame | None = pl.DataFrame(columns)
        else:
            attributes = attribute_frame({k: _plain_list(v) for k, v in columns.items()})
        options: dict[str, Any] = self._options() | {"edge_attributes": attributes}
        weights = self._signed(weights, lambda row: f"Row {row + 1:,}")
        if self.two_mode:
            (first, sources), (second, targets) = (_numbered(end) for end in ends)
            ids, side = sides.side_by_side(first, second, side_names)
            return graph_from_nodes(ids, sources, targets + len(first), weights, side, **options)
        if all(_is_text(end) for end in ends):
            ids, places = _numbered(pl.concat(ends))
            sources, targets = np.split(places, 2)
            return graph_from_nodes(ids, sources, targets, weights, **options)
        return graph_from_edges(_ids(ends[0]), _ids(ends[1]), weights, **options)

    def _matrix(self, values: Any, down: Any = None, across: Any = None) -> Graph:
        """The graph of a matrix, whose rows and columns may have labels."""
        labels = [None if each is None else list(map(str, each)) for each in (down, across)]
        *texts, two_mode = matrix.nodes_of(labels[0], labels[1], values.shape, self.two_mode)
        given = [node for each in (across, down) if each is not None for node in each]
        own = {str(node): node for node in [*range(max(values.shape)), *given]}
        first, second = ([own[text] for text in side] for side in texts)
        try:
            values = np.nan_to_num(np.asarray(values, float), posinf=np.inf, neginf=-np.inf)
        except (TypeError, ValueError) as error:
            raise InputError(f"A matrix must hold numbers ({error}).") from None
        rows, columns = np.nonzero(values)
        weights = values[rows, columns]
        kept = None if self.weight == "none" or (weights == 1).all() else weights
        kept = self._signed(kept, lambda entry: f"Row {rows[entry] + 1:,}")
        ids, side = [*first, *second], None
        if two_mode:
            ids, side = sides.side_by_side(first, second, sides.OF_MATRIX)
        return graph_from_nodes(ids, rows, columns + len(first), kept, side, **self._options())

    def _signed(self, weights: Any, place: Callable[[int], str]) -> Any:
        if weights is None or (weights := np.asarray(weights)).dtype.kind not in "if":
            return weights
        return without_negative(weights, self.drop_negative, place)

    def _options(self) -> dict[str, Any]:
        return {"mutual": self.mutual, "directed": bool(self.directed)}


class Frame(TableInMemory):
    """A pandas or polars frame with an edge in each row, or a matrix."""

    def open(self, location: Any) -> Graph:
        frame = location.collect() if hasattr(type(location), "collect") else location
        if not hasattr(frame, "columns"):
            raise InputError(f"A {type(location).__name__} is no table of edges. Give a frame.")
        if getattr(getattr(frame, "index", None), "nlevels", 1) > 1:  # as groupby leaves it
            frame = frame.reset_index()
        names, is_pandas = [str(name) for name in frame.columns], hasattr(frame, "iloc")
        head = frame.head(sample_height(len(names)))
        sample = list(head.itertuples(index=False)) if is_pandas else head.rows()
        if sample and self.may_be_matrix and (graph := self._as_matrix(frame, names, sample)):
            return graph
        if not is_pandas:
            return self._edges(names, sample, frame.to_series)
        names = [] if headings.are_numbers(names) else names
        return self._edges(names, sample, lambda at: _values(frame.iloc[:, at]))

    def _as_matrix(self, frame: Any, names: list[str], sample: list[Any]) -> Graph | None:
        index = _row_labels(frame)
        numbered = headings.are_numbers(names) or names[:2] == ["column_0", "column_1"]
        if index is None and numbered and is_square_matrix(values := _square_values(frame)):
            return self._matrix(values)
        header, rows = [] if numbered and index is None else names, as_texts(sample)
        if index is not None:
            header, rows = (
                ["", *names],
                [[str(k), *row] for k, row in zip(index, rows, strict=False)],
            )
        layout = matrix.layout_of(header, rows, surely=bool(self.matrix), two_mode=self.two_mode)
        if layout is None:
            return None
        across = list(frame.columns) if header else None
        if index is not None or not layout.labelled:
            return self._matrix(frame.to_numpy(), index, across)
        values = frame.to_numpy()
        return self._matrix(values[:, 1:], _ids(values[:, 0]).tolist(), across and across[1:])


def sample_height(width: int) -> int:
    """How many rows of a table the decisions about it are based on."""
    return max(5, min(SAMPLE_ROWS, SAMPLE_FIELDS // max(width, 1)))


def as_texts(rows: Sequence[Sequence[Any]]) -> list[list[str]]:
    return [["" if cell is None else str(cell) for cell in row] for row in rows]


def is_square_matrix(array: Any) -> bool:
    """Whether an array is an adjacency matrix. A 3 by 3 one must have a zero diagonal."""
    square = array.shape[0] == array.shape[1] and array.dtype.kind in "biuf"
    return bool(square and (len(array) > 3 or (len(array) == 3 and not array.diagonal().any())))


def _row_labels(frame: Any) -> Any:
    """A pandas frame's index if it holds labels, and ``None`` if it holds only row numbers."""
    index = getattr(frame, "index", None)
    if index is None or index.name or index.dtype.kind not in "iu":
        return index
    alike = len(index) == len(frame.columns) and list(index) == list(frame.columns)
    return index if alike and list(index) != list(range(len(index))) else None


def _square_values(frame: Any) -> Any:
    return frame.to_numpy() if frame.shape[0] == frame.shape[1] else np.empty((0, 1))


def _refuse_mixed_types(ids: list[Any]) -> None:
    """pandas leaves one column as text and not the other, if one cell in it is no number."""
    numbers = {str(node) for node in ids if isinstance(node, Integral)}
    if twins := numbers.intersection(node for node in ids if isinstance(node, str)):
        raise InputError(
            f"The ids include both {min(twins)} and {min(twins)!r}. Give both columns one type."
        )


def _values(series: Any) -> Any:
    return series.to_numpy(object, na_value=None) if series.hasnans else series.to_numpy()


def _plain(column: Any) -> Any:
    return column.to_numpy() if hasattr(column, "to_numpy") else column


def _plain_list(column: Any) -> list[Any]:
    if getattr(column, "dtype", np.dtype(object)).kind == "M":  # nanoseconds would become integers
        column = column.astype("datetime64[us]")
    return column.tolist() if isinstance(column, np.ndarray) else list(column)


def _ids(column: Any) -> Any:
    """A column's ids, as integers again if an array with weights had turned them into floats."""
    column = _plain(column)
    return whole_if_possible(column) if isinstance(column, np.ndarray) else column


def _is_text(column: Any) -> bool:
    return isinstance(column, pl.Series) and column.dtype == pl.String and not column.has_nulls()


def _numbered(column: Any) -> tuple[list[Any], Any]:
    """A column's distinct values, and each cell's place among them."""
    if _is_text(column):  # without a Python object for each cell
        texts = column.unique().sort()
        return texts.to_list(), column.cast(pl.Enum(texts)).to_physical().to_numpy().astype(int)
    ids, places = numbered_ids(as_ids(_ids(column)))
    return ids.tolist(), places
