"""The weighted backbones, against their definitions."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import beta

import netsample as ns
from helpers import cli, graphs, seeds


def backbone(network, sampler, keep, seed=0):
    result = ns.sparsify(network, sampler=sampler, keep=keep, metrics=[], seed=seed)
    return result.reconstruction.to_networkx()


def test_the_command_keeps_the_heaviest_edges(tmp_path):
    source, output = tmp_path / "heaviest.csv", tmp_path / "kept.csv"
    source.write_text("source,target,weight\na,b,9\nb,c,8\nc,a,7\nc,d,1\nd,e,2\n")
    assert cli("sparsify", source, output, "--keep", 3, "--sampler", "heaviest").exit_code == 0
    assert sorted(ns.load(output).edges()[2]) == [7, 8, 9]


def test_weights_that_differ_in_the_last_digit_are_told_apart():
    path = nx.Graph((n, n + 1, {"weight": 10**12 + n}) for n in range(50))
    assert list(backbone(path, "heaviest", 2).edges) == [(48, 49), (49, 50)]


def test_ties_are_broken_by_the_seed():
    path = nx.Graph((n, n + 1, {"weight": 5 if n else 9}) for n in range(4))
    kept = {tuple(backbone(path, "heaviest", 2, seed).edges) for seed in range(20)}
    assert kept == {((0, 1), (n, n + 1)) for n in (1, 2, 3)}


@given(network=graphs(weighted=True), data=st.data())
def test_disparity_keeps_the_most_significant_edges(network, data):
    def p_value(*edge):
        """A share of a uniformly broken stick follows a beta distribution."""
        weight, strengths = network.edges[edge]["weight"], network.degree(weight="weight")
        ends = [end for end in edge if network.degree[end] > 1]
        return min([1, *(beta.sf(weight / strengths[v], 1, network.degree[v] - 1) for v in ends)])

    network.add_edge("u", "v", weight=3.0)
    network = nx.convert_node_labels_to_integers(network)
    size = data.draw(st.integers(1, network.number_of_edges() - 1))
    kept = backbone(network, "disparity", size)
    dropped = [edge for edge in network.edges if not kept.has_edge(*edge)]
    assert kept.number_of_edges() == size
    assert max(p_value(*e) for e in kept.edges) <= min(p_value(*e) for e in dropped) + 1e-9


@pytest.mark.parametrize("sampler", ["heaviest", "disparity"])
def test_a_graph_without_weights_is_refused(sampler):
    with pytest.raises(ns.InputError, match="has none"):
        backbone(nx.path_graph(5), sampler, 2)


def test_disparity_tests_an_arc_at_its_sources_exits_and_its_targets_entries(tmp_path):
    source, output = tmp_path / "flows.csv", tmp_path / "kept.csv"
    rows = "a,h,1000 b,h,1000 c,h,1000 h,x,100 h,y,1 h,z,1 p,q,6 p,r,2 p,s,2"
    source.write_text("\n".join(["source,target,weight", *rows.split()]))
    ns.convert(source, tmp_path / "flows.nsg", directed=True)
    for each in source, tmp_path / "flows.nsg":
        cli("sparsify", each, output, "--directed", "--sampler", "disparity", "--keep", 1)
        assert list(ns.load(output, directed=True).to_networkx().edges) == [("h", "x")]


@pytest.mark.parametrize("sampler", ["heaviest", "disparity"])
@given(seed=seeds, size=st.integers(1, 10))
def test_a_directed_backbone_keeps_the_pairs_with_the_best_arcs(sampler, seed, size):
    rng, rows = np.random.default_rng(seed), nx.gnm_random_graph(8, 30, seed, directed=True)
    rows = nx.MultiDiGraph([*rows.edges, *list(rows.edges)[::3]])
    network = nx.DiGraph()
    for source, target, row in rows.edges(data=True):
        row["weight"] = rng.lognormal(0, 2)
        earlier = network.get_edge_data(source, target, {"weight": 0})["weight"]
        network.add_edge(source, target, weight=earlier + row["weight"])

    def rank(source, target):
        weight = network.edges[source, target]["weight"]
        sides = (network.out_degree, source), (network.in_degree, target)
        tests = [(weight / side(v, "weight"), 1, side(v) - 1) for side, v in sides if side(v) > 1]
        return -weight if sampler == "heaviest" else min([1, *(beta.sf(*each) for each in tests)])

    pairs = dict.fromkeys(frozenset(arc) for arc in sorted(network.edges, key=lambda a: rank(*a)))
    assert set(map(frozenset, backbone(rows, sampler, size).edges())) == set(list(pairs)[:size])
