import copy
import pickle

import networkx as nx
import numpy as np
import pytest
import scipy.sparse
from hypothesis import given, settings
from hypothesis import strategies as st

import netsample as ns
from helpers import graphs
from netsample.data.parts import ComponentSubgraph


@given(graphs())
def test_a_graph_agrees_with_networkx(reference):
    graph = ns.load(reference)
    assert nx.utils.graphs_equal(graph.to_networkx(), reference)
    assert graph.degrees.tolist() == [degree for _, degree in reference.degree]
    assert np.array_equal(graph.to_scipy().toarray(), nx.to_numpy_array(reference))
    assert graph.components().max() + 1 == nx.number_connected_components(reference)


@given(graphs())
def test_a_subgraph_agrees_with_networkx(reference):
    kept = np.arange(0, len(reference), 2, dtype=np.int32)
    subgraph = ns.load(reference).subgraph(kept)
    assert nx.utils.graphs_equal(subgraph.to_networkx(), reference.subgraph(kept.tolist()))


def test_ids_of_any_type_come_back_as_given():
    graph = ns.graph_from_edges(["7", (0, 1), 2**70], [7, "a", 7])
    assert graph.ids.tolist() == [7, 2**70, "7", "a", (0, 1)]
    assert graph.find(ns.kit.as_ids(["a", 8, 7])).tolist() == [3, -1, 0]


def test_a_graph_stays_read_only_through_pickling():
    graph = pickle.loads(pickle.dumps(ns.load("planted:nodes=50")))
    assert graph.origin.location == "planted:nodes=50"
    with pytest.raises(ValueError, match="read-only"):
        graph.indices[0] = 1


def test_unseen_nodes_stand_alone_on_the_full_graph():
    partition = ns.Partition(ns.kit.as_ids([1, 2, 4]), [9, 9, 5], overlaps=np.array([[2, 9]]))
    lifted = partition.on(ns.load(nx.path_graph(5)))
    groups = {}
    for node, community in lifted.memberships().tolist():
        groups.setdefault(community, set()).add(node)
    assert sorted(groups.values(), key=sorted) == [{0}, {1, 2, 4}, {3}, {4}]


def test_generators_are_seeded_and_plant_their_communities():
    graph, again, other = (ns.load(f"planted:nodes=2000,seed={seed}") for seed in (1, 1, 2))
    assert np.array_equal(graph.indices, again.indices)
    assert not np.array_equal(graph.indptr, other.indptr)
    sources, targets, _ = graph.edges()
    community = graph.attributes["community"]
    assert np.mean(community[sources] == community[targets]) > 0.85


def test_callers_are_sparse_with_large_hubs():
    degrees = ns.load("callers:nodes=100000").degrees
    assert degrees.mean() == pytest.approx(12, rel=0.03)
    assert degrees.max() > 70 * degrees.mean()


def test_find_edges_gives_the_place_of_every_edge_and_of_nothing_else():
    graph = ns.load("planted:nodes=60,degree=4")
    sources, targets = np.indices((60, 60)).reshape(2, -1)
    expected = np.full(60 * 60, -1)
    expected[graph.to_scipy().toarray().ravel() > 0] = np.arange(len(graph.indices))
    assert np.array_equal(graph.find_edges(sources, targets), expected)


ORDERS = [sorted, lambda ends: sorted(ends, reverse=True), tuple, lambda ends: ends[::-1]]
arcs = st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5), st.integers(0, 3)))


@given(arcs, st.booleans(), arcs, st.sampled_from(ORDERS))
@settings(max_examples=200)
def test_edges_in_order_merge_like_any_others(edges, mirrored, strays, order):
    edges += [(b, a, weight) for a, b, weight in edges] * mirrored + strays[1:2]
    edges.sort(key=lambda edge: order(edge[:2]))
    sources, targets, weights = np.array(edges, int).reshape(-1, 3).T
    np.add.at(matrix := np.zeros((6, 6)), (sources, targets), weights)
    graph = ns.graph_from_positions(np.arange(6), sources, targets, weights.astype(float))
    expected = scipy.sparse.csr_array(np.maximum(matrix, matrix.T) * (1 - np.eye(6)))
    assert graph.indptr.tolist() == expected.indptr.tolist()
    assert graph.indices.tolist() == expected.indices.tolist()
    assert graph.weights.tolist() == expected.data.tolist()


@pytest.mark.parametrize("others", [[], [*range(300), 0.5, (1, 2)]])
def test_a_few_ids_are_found_as_many_are(others):
    ids = [*others, *map(str, range(300)), "é"]
    graph, texts = ns.graph_from_edges(ids[1:], ids[:-1]), ["", "7", "é", "ü", "77x"]
    graph.find(ns.kit.as_ids(texts))
    assert ("_positions" in vars(graph._index)) == bool(others)  # texts alone are bisected
    wanted, places = [*texts, 7, -1], {key: place for place, key in enumerate(graph.ids)}
    expected = [places.get(each, -1) for each in wanted]
    assert [graph.find(ns.kit.as_ids([each]))[0] for each in wanted] == expected
    assert graph.find(ns.kit.as_ids(wanted * 100)).tolist() == expected * 100


@pytest.mark.parametrize(
    ("arrays", "fault"),
    [
        (([0, 1], [0, 1, 2], [10**9, 0]), "not one of its nodes"),
        (([0, 1], [0, 1, 2], [-1, 0]), "not one of its nodes"),
        (([0, 1], [0, 10**9, 2], [1, 0]), "lengths disagree"),
        (([0, 1, 2], [0, 1, 2], [1, 0]), "lengths disagree"),
        (([0, 1], [0, 1, 2], [1, 0], [1.0]), "lengths disagree"),
        (([0, 1], [0, 1, 2], [[1, 0], [0, 1]]), "not one-dimensional"),
        (([0, 1], [0, 1, 1], [1]), "not symmetric"),
    ],
)
@pytest.mark.parametrize("use", [ns.run, ns.load, ns.Graph.components, ns.Graph.to_scipy])
def test_a_faulty_graph_made_by_hand_is_refused(arrays, fault, use):
    with pytest.raises(ns.InputError, match=fault):
        use(ns.Graph(*map(np.array, arrays)))


def test_a_sound_graph_made_by_hand_is_used():
    pair = ns.Graph(np.arange(3), np.array([0, 1, 2, 2]), np.array([1, 0]))
    assert ns.load(pair).components().tolist() == [0, 0, 1]


def test_whole_components_are_their_subgraph_and_copy_no_list_for_their_degrees():
    graph = ns.graph_from_edges([0, 1, 3, 5, 5], [1, 2, 4, 6, 7], [1, 2, 3, 4, 5])
    part = ComponentSubgraph(graph, graph.components() != 1)
    assert (part.edge_count, part.degrees.tolist()) == (4, [1, 2, 1, 2, 1, 1])
    assert "_copy" not in vars(part)
    expected = graph.to_networkx().subgraph([0, 1, 2, 5, 6, 7])
    for each in part, copy.copy(part), pickle.loads(pickle.dumps(part)):
        assert sorted(each.to_networkx().edges(data="weight")) == sorted(
            expected.edges(data="weight")
        )
