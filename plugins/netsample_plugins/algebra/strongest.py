"""The largest entries of ``B C Bᵀ``, a matrix too dense to hold in memory."""

from typing import NamedTuple

import numpy as np

import netsample as ns
from netsample_plugins.algebra import Matrix
from netsample_plugins.algebra.twins import Twins

ROUNDING = 1e-9
"""Values closer than this, relatively, are tied."""
WORK_PER_CALL = 100_000_000
WORK_PER_ENTRY = 200
"""The search ends after this much work for each entry of ``B``, or 20 calls' worth if more."""
AHEAD = 6
"""Rows between asking for one and scoring it."""


class _Sparse(NamedTuple):
    indptr: ns.IntArray
    indices: ns.NodeArray
    data: ns.FloatArray


class _Search(NamedTuple):
    rows: _Sparse  # the distinct rows of B, heaviest first
    columns: _Sparse
    core: _Sparse
    mass: ns.FloatArray  # the sum of each row
    ceiling: ns.FloatArray  # no pair of a row and a lighter one has a higher value
    later: ns.IntArray  # where, in each column, the rows from the present one on begin
    product: ns.FloatArray  # the present row of B C
    touched: ns.IntArray  # its columns
    column_mark: ns.IntArray  # the last row that touched each column
    row_mark: ns.IntArray  # the last row that each row was scored against
    pairs: ns.IntArray
    values: ns.FloatArray


def strongest_pairs(links: Matrix, core: Matrix, count: int) -> tuple[ns.IntArray, ns.FloatArray]:
    """Up to ``count`` pairs of different rows with the largest positive ``B C Bᵀ``, and its values.

    ``links`` is ``B``, which is non-negative, and ``core`` is ``C``, which is symmetric. Pairs
    that tie for the last place are all left out, so the numbering of rows decides nothing.
    """
    if links.nnz == 0:
        return np.empty((0, 2), np.int64), np.empty(0)
    floor = ROUNDING * links.data.min() ** 2 * core.data.max(initial=0)
    used = np.flatnonzero(np.diff(core.indptr) * np.bincount(links.indices, None, core.shape[0]))
    links, core = links[:, used], core[used][:, used]
    twins = Twins.of(links)
    search = _prepare(links[twins.firsts], core, count)
    pairs, values, height = search.pairs, search.values, len(search.mass)
    allowance = max(20 * WORK_PER_CALL, WORK_PER_ENTRY * len(search.rows.data))
    row = found = pruned = 0
    while row < height and allowance > 0:
        row, found, work = _scan(search, row, found, floor)
        allowance -= work
        goes_on = row < height and allowance > 0 and found + height <= len(values)
        if goes_on and found - pruned < count // 8:  # too few new pairs to repay a sort
            continue
        copies = twins.copies(pairs[:found])
        if copies.sum() > count:
            ranked = np.argsort(-values[:found])
            floor = values[ranked[copies[ranked].cumsum().searchsorted(count, "right")]]
            floor *= 1 + ROUNDING
        kept = np.flatnonzero((values[:found] > floor) & (copies > 0))
        found = pruned = len(kept)
        pairs[:found], values[:found] = pairs[kept], values[kept]
    if row < height:
        done, nodes = twins.bounds[[row, -1]]
        ns.note(
            f"Predicted edges only for the {done:,} best-connected of {nodes:,} nodes. "
            "A lower cap or --budget lets the search finish."
        )
    return twins.expanded(pairs[:found], values[:found])


def _prepare(links: Matrix, core: Matrix, count: int) -> _Search:
    height, width = links.shape
    rows, columns = _arrays(links), _arrays(links.T.tocsr())
    room = min(2 * count, height**2) + height  # one more row always fits
    mass: ns.FloatArray = links.sum(axis=1)
    peaks, filled = np.zeros(width), np.flatnonzero(np.diff(core.indptr))
    peaks[filled] = np.maximum.reduceat(core.data, core.indptr[filled]).clip(min=0)
    ceiling = np.asarray(mass * (links @ peaks))
    return _Search(
        rows, columns, _arrays(core), mass, ceiling, later=columns.indptr.copy(),
        product=np.zeros(width), touched=np.zeros(width + 1, np.int64),
        column_mark=np.full(width, -1), row_mark=np.full(height, -1),
        pairs=np.empty((room, 2), np.int64), values=np.empty(room),
    )  # fmt: skip


def _arrays(matrix: Matrix) -> _Sparse:
    indices = matrix.indices.astype(np.int32, copy=False)
    return _Sparse(matrix.indptr.astype(np.int64), indices, matrix.data)


@ns.kernel(borrow=True)
def _scan(search: _Search, row: int, found: int, floor: float) -> tuple[int, int, int]:
    """Pair each row with itself and with lighter rows, until the room or the work runs out.

    A pair's value is at most the lighter row's mass times the largest entry of ``product`` in
    its columns. Each column lists rows by falling mass, so its scan stops at the first
    row whose bound is below ``floor``.
    """
    (
        rows,
        columns,
        core,
        mass,
        ceiling,
        later,
        product,
        touched,
        column_mark,
        row_mark,
        pairs,
        values,
    ) = search
    work = 0
    while row < len(mass) and found + len(mass) <= len(values) and work < WORK_PER_CALL:
        if ceiling[row] * (1 + ROUNDING) <= floor:
            row += 1
            continue
        width = 0
        for link in range(rows.indptr[row], rows.indptr[row + 1]):
            through, strength = rows.indices[link], rows.data[link]
            first, last = core.indptr[through], core.indptr[through + 1]
            for entry in range(np.uint64(first), np.uint64(last)):
                # Without a branch on whether the column is new, which no CPU predicts.
                place = touched[np.uint64(width)] = np.uint32(core.indices[entry])
                width += column_mark[place] != row
                column_mark[place] = row
                product[place] += strength * core.data[entry]
            work += last - first
        for column in touched[:width]:
            if product[column] * mass[row] <= floor:
                continue
            end = columns.indptr[column + 1]
            while later[column] < end and columns.indices[later[column]] < row:
                later[column] += 1
            others = columns.indices[later[column] : end]
            for index, other in enumerate(others):
                _look_ahead(search, others, index)
                if product[column] * mass[other] <= floor:
                    break
                work += 1
                if row_mark[other] != row:
                    row_mark[other], value = row, 0.0
                    for link in range(rows.indptr[other], rows.indptr[other + 1]):
                        value += product[rows.indices[link]] * rows.data[link]
                        work += 1
                    if value > floor:
                        pairs[found, 0], pairs[found, 1], values[found] = row, other, value
                        found += 1
        for column in touched[:width]:
            product[column] = 0.0
        row += 1
    return row, found, work


@ns.kernel_helper
def _look_ahead(search: _Search, others: ns.NodeArray, index: int) -> None:
    last = len(others) - 1
    far, near = others[min(index + 2 * AHEAD, last)], others[min(index + AHEAD, last)]
    ns.kit.prefetch(search.mass, far)
    ns.kit.prefetch(search.row_mark, far)
    ns.kit.prefetch(search.rows.indptr, far)
    ns.kit.prefetch(search.rows.indices, search.rows.indptr[near])
    ns.kit.prefetch(search.rows.data, search.rows.indptr[near])
