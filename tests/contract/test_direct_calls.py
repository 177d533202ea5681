import networkx as nx
import numpy as np
import pytest

import netsample as ns

MATRIX = nx.to_scipy_sparse_array(nx.karate_club_graph())
GRAPH = ns.load(MATRIX).whole()


class Scatter(ns.Clusterer):
    def cluster(self, network, stream):
        return ns.Partition(network.ids, stream.integers(9, size=network.node_count))


class Broken(ns.Clusterer):
    def cluster(self, graph, rng):
        return graph.communities


@pytest.mark.parametrize("clusterer", ["leiden", Scatter])
def test_a_seed_stands_for_its_generator(clusterer):
    made = ns.create("clusterer", clusterer)
    expected = made.cluster(GRAPH, np.random.default_rng(3)).labels.tolist()
    assert made.cluster(GRAPH, 3).labels.tolist() == expected


def test_a_seed_may_be_given_by_keyword():
    sparsifier = ns.create("sampler", "random-edges")
    expected = sparsifier.sparsify(GRAPH, 20, np.random.default_rng(3))
    assert (sparsifier.sparsify(GRAPH, 20, rng=3).to_scipy() != expected.to_scipy()).nnz == 0


@pytest.mark.parametrize(
    ("kind", "name", "method", "rest", "remedy"),
    [
        ("clusterer", "leiden", "cluster", [0], r"ns.load\(data\).whole\(\)"),
        ("sampler", "local-degree", "sparsify", [20, 0], r"ns.load\(data\).whole\(\)"),
        ("sampler", "random-walk", "sample", [0], "sampler=component"),
        ("reconstructor", "observed", "reconstruct", [0], "reconstructor=component"),
        ("metric", "modularity", "measure", [], r"metrics=\[component"),
        ("estimator", "mean-degree", "estimate", [], r"estimators=\[component"),
    ],
)
def test_another_librarys_object_is_refused_with_the_remedy(kind, name, method, rest, remedy):
    with pytest.raises(ns.InputError, match=f"csr_array.*{remedy}"):
        getattr(ns.create(kind, name), method)(MATRIX, *rest)


def test_a_components_own_fault_is_not_blamed_on_its_input():
    with pytest.raises(AttributeError, match="communities"):
        Broken().cluster(GRAPH, 0)
