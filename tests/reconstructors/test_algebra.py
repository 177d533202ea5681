import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from threadpoolctl import threadpool_info, threadpool_limits

import netsample as ns
from helpers import seeds
from netsample_plugins.algebra import blocks, least_squares, spectrum, strongest


def random_matrix(rng, height, width, density):
    values = rng.integers(1, 4, (height, width)) * (rng.random((height, width)) < density)
    return values.astype(float)


@given(seeds, st.integers(1, 40), st.integers(1, 120), st.sampled_from([0.01, 0.05, 0.5]))
def test_least_squares_projects_as_the_pseudo_inverse_does(seed, height, width, density):
    rng = np.random.default_rng(seed)
    matrix, targets = random_matrix(rng, height, width, density), rng.random((height, 3))
    fit = least_squares.solve_normal(sparse.csr_array(matrix), sparse.csr_array(matrix.T @ targets))
    expected = matrix @ np.linalg.pinv(matrix, rtol=1e-10) @ targets
    assert np.allclose(matrix @ fit.toarray(), expected, atol=1e-6)


def test_ridge_with_more_targets_than_are_solved_at_once(monkeypatch):
    monkeypatch.setattr(least_squares, "TARGETS_AT_ONCE", 7)
    rng = np.random.default_rng(0)
    matrix, right = random_matrix(rng, 300, 200, 0.003), random_matrix(rng, 200, 30, 0.2)
    fit = least_squares.solve_normal(sparse.csr_array(matrix), sparse.csr_array(right), ridge=2)
    assert np.allclose(fit.toarray(), np.linalg.solve(matrix.T @ matrix + 2 * np.eye(200), right))


def test_a_large_block_is_cut_at_its_weak_links(monkeypatch):
    monkeypatch.setattr(least_squares, "LARGEST_BLOCK", 500)
    rng = np.random.default_rng(0)
    groups = sparse.block_diag(
        [sparse.csr_array(random_matrix(rng, 600, 200, 0.02)) for _ in range(3)]
    )
    shuffle = rng.permutation(600)
    matrix = sparse.vstack([groups, np.full((1, 600), 0.01)], format="csr")[:, shuffle]
    labels = blocks.column_blocks(matrix)
    assert len(set(labels)) == 1
    pieces = blocks.cut_blocks(matrix, labels, np.ones(600, bool))
    assert len(set(pieces)) == len(set(zip(pieces, shuffle // 200, strict=True))) == 3
    right = sparse.eye_array(600, format="csr")
    exact = np.linalg.inv((matrix.T @ matrix).toarray())
    fit = least_squares.solve_normal(matrix, right)
    assert fit.nnz <= least_squares.KEPT_PER_ENTRY * right.nnz
    assert np.allclose(fit.diagonal(), exact.diagonal(), rtol=1e-3)


@given(seeds, st.integers(1, 60), st.integers(0, 300), st.sampled_from([0.05, 0.3]))
def test_strongest_pairs_are_those_of_the_dense_product(seed, height, count, density):
    rng = np.random.default_rng(seed)
    links, half = random_matrix(rng, height, 12, density), rng.integers(-2, 3, (12, 12))
    core = (half + half.T).astype(float)
    dense = np.triu(links @ core @ links.T, 1)
    first_left_out = max(np.sort(np.append(dense, np.zeros(count)))[-count - 1], 0)
    pairs, values = strongest.strongest_pairs(*map(sparse.csr_array, (links, core)), count)
    assert sorted(np.sort(pairs).tolist()) == np.argwhere(dense > first_left_out).tolist()
    assert (values == dense[*np.sort(pairs).T]).all()


def test_a_hubs_billions_of_tied_pairs_are_not_listed():
    links = np.ones((200_000, 1))
    links[:2] = 3
    pairs, values = strongest.strongest_pairs(*map(sparse.csr_array, (links, [[1.0]])), 1000)
    assert (pairs.tolist(), values.tolist()) == ([[0, 1]], [9])


def test_equal_rows_are_searched_once(monkeypatch):
    monkeypatch.setattr(strongest, "WORK_PER_CALL", 10)
    monkeypatch.setattr(strongest, "WORK_PER_ENTRY", 0)
    links = np.ones((50_000, 2))
    links[-3:, 1] = 0.5
    core = [[3.0, -2], [-2, 1]]  # the equal rows' pairs come to 0, though their bound is high
    pairs, _ = strongest.strongest_pairs(*map(sparse.csr_array, (links, core)), 10)
    assert sorted(np.sort(pairs).tolist()) == [[49_997, 49_998], [49_997, 49_999], [49_998, 49_999]]


def test_blas_has_one_thread_until_the_last_user_leaves():
    def threads():
        return {each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}

    with threadpool_limits(2):
        first, second = ns.kit.single_threaded(), ns.kit.single_threaded()
        first.__enter__(), second.__enter__(), first.__exit__(None, None, None)
        assert threads() == {1}
        second.__exit__(None, None, None)
        assert threads() == {2}


@pytest.mark.parametrize("size", [5, 500])
def test_null_vectors_are_left_out_of_the_spectrum(size):
    matrix = nx.to_scipy_sparse_array(nx.complete_bipartite_graph(2, size), dtype=float)
    values, vectors = spectrum.leading_eigenpairs(matrix, 10, np.random.default_rng(0))
    assert np.allclose(sorted(values), np.sqrt(2 * size) * np.array([-1, 1]))
    assert np.allclose(matrix @ vectors, vectors * values)
