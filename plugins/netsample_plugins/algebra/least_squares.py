"""Least squares on sparse columns, one connected block at a time."""

from collections.abc import Iterator
from itertools import chain

import numpy as np
from scipy import sparse
from scipy.linalg import cho_solve, lapack

import netsample as ns
from netsample_plugins.algebra import Matrix
from netsample_plugins.algebra.blocks import PIECE, batches, column_blocks, cut_blocks

LARGEST_BLOCK = 2048
"""The most columns that are solved together: time grows with the cube of it."""
KEPT_PER_ENTRY = 16
"""In a cut block, the coefficients kept for each entry of the right-hand side."""
TARGETS_AT_ONCE = 2048
DEPENDENT = 1e-10
"""A unit column this close to the span of others, in squared distance, adds nothing to it."""

Entries = tuple[ns.IntArray, ns.IntArray, ns.FloatArray]


@ns.kit.single_threaded()
def solve_normal(matrix: Matrix, right: Matrix, ridge: float = 0.0) -> Matrix:
    """A ``Z`` with ``(XᵀX + ridge I) Z = right``, where ``X`` is ``matrix``.

    Columns that depend on others get no coefficients. ``X Z`` is the same for every solution,
    so this stands in for the pseudo-inverse, with no iteration that could fail to converge.
    A block past ``LARGEST_BLOCK`` is solved approximately, in pieces, with a note.
    """
    blocks = column_blocks(matrix)
    cut = np.bincount(blocks)[blocks] > LARGEST_BLOCK
    if cut.any():
        ns.note(
            f"Least squares is approximate here: over {LARGEST_BLOCK:,} sampled columns are "
            f"linked together, so they were solved in pieces of {PIECE}."
        )
        blocks = cut_blocks(matrix, blocks, cut)
    columns = matrix.T.tocsr()

    def solve(batch: ns.IntArray) -> list[Entries]:
        if (wanted := right[batch]).nnz == 0:
            return []
        part = columns[batch]
        gram = (part @ part.T).toarray() + ridge * np.eye(len(batch))
        solved = _solve_dense(gram, wanted, thin=cut[batch].all())
        return [(batch[rows], targets, values) for rows, targets, values in solved]

    nothing = np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0)
    found = chain([nothing], *ns.thread_map(solve, batches(blocks)))
    rows, targets, values = map(np.concatenate, zip(*found, strict=True))
    return sparse.csr_array((values, (rows, targets)), right.shape)


def _solve_dense(gram: ns.FloatArray, right: Matrix, thin: bool | np.bool_) -> Iterator[Entries]:
    """The solution's entries, by a Cholesky factorisation that pivots past dependent columns."""
    norms = np.sqrt(gram.diagonal())[:, None]
    norms[norms == 0] = 1
    factor, pivots, rank, _ = lapack.dpstrf(gram / norms / norms.T, tol=DEPENDENT)
    basis = pivots[:rank].astype(np.int64) - 1
    triangle, norms = (factor[:rank, :rank], False), norms[basis]
    # A piece is approximate anyway, and its inverse lets the right-hand side stay sparse.
    inverse = cho_solve(triangle, np.eye(rank)) / norms / norms.T if thin else None
    used, places = np.unique(right.indices, return_inverse=True)
    by_target = sparse.csr_array((right.data, places, right.indptr))[basis].T.tocsr()
    for first in range(0, len(used), TARGETS_AT_ONCE):
        wanted = by_target[first : first + TARGETS_AT_ONCE]
        if inverse is None:
            solution = (cho_solve(triangle, wanted.toarray().T / norms) / norms).T.ravel()
            kept = np.arange(len(solution))
        else:
            solution = (wanted @ inverse).ravel()
            most = min(KEPT_PER_ENTRY * wanted.nnz, len(solution))
            kept = np.sort(np.argpartition(-abs(solution), most - 1)[:most])
        kept = kept[solution[kept] != 0]
        targets, rows = np.divmod(kept, rank)
        yield basis[rows], used[first + targets].astype(np.int64), solution[kept]
