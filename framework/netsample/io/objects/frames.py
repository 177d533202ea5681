"""Tables in memory: pandas and polars frames, and what they share with arrays."""

from collections.abc import Callable, Iterable, Sequence
from itertools import compress
from numbers import Integral
from typing import Any

import numpy as np
import polars as pl

from netsample.data.arrays import BoolArray, integers_if_possible
from netsample.data.building import graph_from_edges, graph_from_nodes, numbered_ids
from netsample.data.edge_list import attribute_frame
from netsample.data.graph import Graph
from netsample.data.ids import as_ids
from netsample.data.node_set import FIRST_EDGES, Origin
from netsample.errors import InputError
from netsample.io import sides, spellings
from netsample.io.builder import without_negative
from netsample.io.coding import Coder
from netsample.io.tables import headings, matrix, watching
from netsample.io.tables.cells import are_numeric, gaps
from netsample.io.tables.columns import ChosenColumns, layout_of
from netsample.io.tables.head import HEAD_CELLS, HEAD_ROWS, Head
from netsample.io.tables.lists import Lists
from netsample.io.tables.options import Shape
from netsample.io.tables.weights import zero_refusal
from netsample.io.text.fields import Fields
from netsample.runtime.forks import refuse_broken_fork
from netsample.runtime.journal import note

ROWS_WANTED = "Give edges as (source, target) or (source, target, weight)."
Column = Callable[[int], Any]
"""Gives a whole column of a table, by its position."""


class TableInMemory(Shape):
    """Makes the graph of a table whose cells are Python values, which keep their types as ids."""

    drop_negative: bool = False
    """Drop the edges whose weights are negative."""

    def _read(
        self,
        names: Sequence[Any],
        sample: Sequence[Sequence[Any]],
        column: Column,
        index: Any = None,
        *,
        ordered: bool = False,
    ) -> Graph:
        """The graph of a table, given its first rows and any labels that all its rows have."""
        if not len(sample):
            raise InputError(f"There are no edges. {ROWS_WANTED}")
        labels = [] if index is None else _texts(index[: len(sample)])
        head = Head(_texts(names), list(map(_texts, sample)), labels, ordered=ordered)
        match layout_of(head, self.asked):
            case matrix.Grid(across, label, entries):
                values = np.column_stack([_plain(column(c)) for c in entries])
                down = index if label in (None, -1) else _ids(column(label)).tolist()
                headed = across and len(names)
                return self._matrix(values, down, [names[c] for c in entries] if headed else None)
            case Lists() as lists:
                return self._lists(lists, column)
            case chosen:
                graph = self._edges(head, chosen, self._complete(column, chosen))
        rows = (tuple(row[c] for c in chosen[:3] if c is not None) for row in sample[:FIRST_EDGES])
        graph.origin = Origin(first_edges=tuple(rows))
        return graph

    def _complete(self, column: Column, chosen: ChosenColumns) -> Column:
        """The columns without the rows that lack an end or a weight, if those may be skipped."""
        if not self.skip_incomplete:
            return column
        kept = ~np.logical_or.reduce([_gaps(column(c)) for c in chosen[:3] if c is not None])
        note(f"Skipped {np.count_nonzero(~kept):,} incomplete row(s).")
        return lambda at: _taken(column(at), kept)

    def _edges(self, head: Head, chosen: ChosenColumns, column: Column) -> Graph:
        if self.drop_negative and chosen.weight is None:
            raise InputError("drop_negative needs weights. Name their column with weight.")
        ends = column(chosen.source), column(chosen.target)
        end_names = [head.name(end) for end in chosen[:2] if head.names]
        if head.names and any(_gaps(end[:HEAD_ROWS]).any() for end in ends):
            raise InputError(f"An id is missing. {spellings.SKIP}")
        if head.names and not self.two_mode:
            _refuse_mixed_types([node for end in ends for node in end[:HEAD_ROWS]])
        if self.two_mode is None and chosen.two_kinds is not False:
            coder, counts = Coder(), watching.EndCounts()
            counts.add(*(coder.codes(Fields.of(_ids(end))) for end in ends))
            watching.refuse_two_kinds(end_names, counts, numbers=are_numeric(head[chosen.source]))
        weights = None if chosen.weight is None else _plain(column(chosen.weight))
        is_guess = chosen.guessed and not self.drop_negative
        if chosen.weight is not None and is_guess and not np.all(weights):
            raise zero_refusal(head, chosen.weight, f"Its {head.label(chosen.weight)} holds a 0")
        others = headings.other_columns(head.names, head.width, chosen[:3])
        attributes = {name: column(c) for c, name in others.items() if self.edge_attributes}
        return self._joined(ends, weights, end_names or ["first", "second"], attributes)

    def _lists(self, lists: Lists, column: Column) -> Graph:
        nodes = _plain_list(_ids(column(lists.node)))
        # A neighbour is the node that is spelt so, though gaps or lists have changed its type.
        own = dict(zip(_texts(nodes), nodes, strict=True))
        sources, targets = [], []
        for values in map(column, lists.neighbors):
            cells = [c.tolist() if isinstance(c, np.ndarray) else c for c in _plain(values)]
            texts, rows = lists.split(pl.Series(_texts(cells), dtype=pl.String))
            named = ~gaps(Fields.of(texts), among=list(own)[:HEAD_ROWS])
            sources += [nodes[row] for row in rows[named]]
            targets += texts.filter(named).to_list()
        are_integers = all(isinstance(node, Integral) for node in nodes)
        others = [own.get(t, int(t) if are_integers and t.isdecimal() else t) for t in targets]
        if self.two_mode:
            return self._joined((sources, others), None, ["first", "second"], {})
        return graph_from_edges(sources, others, nodes=nodes, **self._options())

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

    def _is_square(self, table: Any) -> bool:
        """Whether numbers without labels are an adjacency matrix. 3 by 3 needs a zero diagonal."""
        is_told = self.source or self.target or self.neighbors or self.matrix is False
        if is_told or not 2 < table.shape[0] == table.shape[1]:
            return False
        values = _plain(table)
        return values.dtype.kind in "biuf" and (len(values) > 3 or not values.diagonal().any())

    def _options(self) -> dict[str, Any]:
        return {"mutual": self.mutual, "directed": bool(self.directed)}


class Frame(TableInMemory):
    """A pandas or polars frame with an edge in each row, a matrix, or lists of neighbours."""

    def open(self, location: Any) -> Graph:
        refuse_broken_fork()
        frame = location.collect() if hasattr(type(location), "collect") else location
        if not hasattr(frame, "columns"):
            raise InputError(f"A {type(location).__name__} is no table of edges. Give a frame.")
        if getattr(getattr(frame, "index", None), "nlevels", 1) > 1:  # as groupby leaves it
            frame = frame.reset_index()
        names, index = list(frame.columns), _row_labels(frame)
        head, is_pandas = frame.head(sample_height(len(names))), hasattr(frame, "iloc")
        numbered = headings.are_numbers(_texts(names)) or names[:2] == ["column_0", "column_1"]
        if numbered and index is None and self._is_square(frame):
            return self._matrix(frame.to_numpy())
        sample = list(head.itertuples(index=False)) if is_pandas else head.rows()
        is_array = numbered and index is None
        ordered = is_array and are_edge_rows(sample)
        if not is_pandas:
            return self._read(names, sample, frame.to_series, ordered=ordered)
        names = [] if is_array else names
        return self._read(
            names, sample, lambda c: _values(frame.iloc[:, c]), index, ordered=ordered
        )


def are_edge_rows(sample: Sequence[Sequence[Any]]) -> bool:
    """Whether an array's rows are two ends and perhaps a weight, and not just 0 and 1."""
    is_binary = {text for row in sample for text in _texts(row)} <= {"0", "1", "False", "True"}
    return all(len(row) < (3 if is_binary else 4) for row in sample)


def sample_height(width: int) -> int:
    """How many rows of a table the decisions about it are based on."""
    return max(5, min(HEAD_ROWS, HEAD_CELLS // max(width, 1)))


def _texts(cells: Iterable[Any]) -> list[str]:
    """Cells as a file would hold them. Frames turn integers with gaps into floats."""
    texts = ("" if cell is None else str(cell) for cell in cells)
    return [text.removesuffix(".0") for text in texts]


def _gaps(column: Any) -> BoolArray:
    cells = np.asarray(_plain(column), object)
    return np.array([cell is None or cell == "" or cell != cell for cell in cells], bool)


def _taken(column: Any, rows: BoolArray) -> Any:
    if isinstance(column, pl.Series):
        return column.filter(rows)
    return column[rows] if isinstance(column, np.ndarray) else list(compress(column, rows))


def _row_labels(frame: Any) -> Any:
    """A pandas frame's index if it holds labels, and ``None`` if it holds only row numbers."""
    index = getattr(frame, "index", None)
    if index is None or index.name or index.dtype.kind not in "iu":
        return index
    alike = len(index) == len(frame.columns) and list(index) == list(frame.columns)
    return index if alike and list(index) != list(range(len(index))) else None


def _refuse_mixed_types(ids: list[Any]) -> None:
    """Refuse 7 beside "7", which pandas gives if one end's column has a word in it."""
    numbers = {str(node) for node in ids if isinstance(node, Integral)}
    if twins := numbers.intersection(node for node in ids if isinstance(node, str)):
        raise InputError(
            f"The ids include both {min(twins)} and {min(twins)!r}. Give both columns one type."
        )


def _values(series: Any) -> Any:
    is_plain = not series.hasnans or series.dtype == float
    return series.to_numpy() if is_plain else series.to_numpy(object, na_value=None)


def _plain(column: Any) -> Any:
    return column.to_numpy() if hasattr(column, "to_numpy") else column


def _plain_list(column: Any) -> list[Any]:
    if getattr(column, "dtype", np.dtype(object)).kind == "M":  # nanoseconds would become integers
        column = column.astype("datetime64[us]")
    return column.tolist() if isinstance(column, np.ndarray) else list(column)


def _ids(column: Any) -> Any:
    """A column's ids, as integers again if an array with weights had turned them into floats."""
    column = _plain(column)
    return integers_if_possible(column) if isinstance(column, np.ndarray) else column


def _is_text(column: Any) -> bool:
    return isinstance(column, pl.Series) and column.dtype == pl.String and not column.has_nulls()


def _numbered(column: Any) -> tuple[list[Any], Any]:
    """A column's distinct values, and each cell's place among them."""
    if _is_text(column):  # without a Python object for each cell
        texts = column.unique().sort()
        return texts.to_list(), column.cast(pl.Enum(texts)).to_physical().to_numpy().astype(int)
    ids, places = numbered_ids(as_ids(_ids(column)))
    return ids.tolist(), places
