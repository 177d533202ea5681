"""Followers, following and reciprocity, against networkx."""

from collections import Counter

import networkx as nx
import numpy as np
import pytest

import netsample as ns


def follow_graph(nodes, seed):
    """Popular nodes gain followers, and three links in ten are returned."""
    rng, graph = np.random.default_rng(seed), nx.DiGraph()
    for old, new in nx.barabasi_albert_graph(nodes, 4, seed=seed).edges:
        graph.add_edge(max(old, new), min(old, new))
        if rng.random() < 0.3:
            graph.add_edge(min(old, new), max(old, new))
    return graph


FOLLOWS = follow_graph(3000, 1)


def oracle(**options):
    return ns.Oracle(FOLLOWS.successors, followers=FOLLOWS.predecessors, start=[5], **options)


def shares(degrees):
    counts = Counter(degree for _, degree in degrees)
    return {degree: count / len(degrees) for degree, count in counts.items()}


def as_dict(estimate):
    return dict(zip(estimate.axis, estimate.value, strict=True))


def test_a_whole_crawl_gives_the_true_values():
    estimates = ns.estimate(oracle(), budget=4000).estimates
    assert list(estimates) == ["in-degree-distribution", "out-degree-distribution", "reciprocity"]
    assert estimates["reciprocity"].value == pytest.approx(nx.reciprocity(FOLLOWS))
    assert as_dict(estimates["in-degree-distribution"]) == pytest.approx(shares(FOLLOWS.in_degree))
    assert as_dict(estimates["out-degree-distribution"]) == pytest.approx(
        shares(FOLLOWS.out_degree)
    )


@pytest.mark.parametrize("access", ["crawl", "degrees", "nodes", "nodes,edges,degrees"])
def test_a_directed_graph_is_estimated_with_every_access(access):
    result = ns.estimate(FOLLOWS, access=access, budget=800)
    reciprocity = result.estimates["reciprocity"]
    assert result.exact["reciprocity"].value == pytest.approx(nx.reciprocity(FOLLOWS))
    assert reciprocity.value == pytest.approx(nx.reciprocity(FOLLOWS), abs=0.03)
    found = as_dict(result.estimates["in-degree-distribution"])
    assert found[1] == pytest.approx(shares(FOLLOWS.in_degree)[1], abs=0.06)


def test_profiles_are_fetched_in_one_batch_and_only_for_the_draws():
    class Service(ns.Remote):
        directed, profile_fields, start_ids = True, ("in-degree", "posts"), (5,)

        def look_up(self, ids):
            return [ns.Listing(list(nx.all_neighbors(FOLLOWS, node))) for node in ids]

        def look_up_profiles(self, ids):
            batches.append(ids)
            return [{"in-degree": FOLLOWS.in_degree(node), "posts": node % 7} for node in ids]

    batches, names = [], ["in-degree-distribution", "attribute-mean:column=posts"]
    result = ns.run(Service(), estimators=names, budget=600)
    assert len(batches) == 1 and sorted(batches[0]) == sorted(set(result.sample.ids))
    assert result.estimates[names[1]].value == pytest.approx(3, abs=0.4)


def test_a_function_is_called_once_for_each_node_drawn():
    calls = Counter()

    def is_bot(node):
        calls[node] += 1
        return node % 5 == 0

    result = ns.estimate(FOLLOWS, attributes={"is_bot": is_bot, "age": float}, budget=600)
    assert calls == Counter(set(result.sample.ids.tolist()))
    bots = result.estimates["attribute-shares:column=is_bot"]
    assert bots.categories == ["False", "True"] and bots.low[1] < 0.2 < bots.high[1]
    assert result.estimates["attribute-mean:column=age"].value == pytest.approx(1500, rel=0.1)


def counted(asked):
    return lambda node: asked.append(node) or FOLLOWS.successors(node)


def uniform(rng):
    return int(rng.integers(len(FOLLOWS)))


def test_out_links_alone_stop_a_crawl_early():
    asked = []
    with pytest.raises(ns.InputError, match=r"not symmetric.*followers="):
        ns.estimate(ns.Oracle(counted(asked), start=[2999]), budget=2000)
    assert len(asked) == 100
    with pytest.raises(ns.InputError, match="only out-links"):
        ns.estimate(ns.Oracle(counted(asked), start=[2999], directed=True))
    assert len(asked) == 100


@pytest.mark.parametrize("declared", [True, False])
def test_out_links_and_uniform_nodes_give_what_they_can(declared):
    asked = []
    network = ns.Oracle(counted(asked), random_node=uniform, directed=declared)
    result = ns.estimate(network, budget=1500)
    following, reciprocity = result.estimates.values()
    assert result.reliable and len(asked) <= 1500
    assert as_dict(following)[4] == pytest.approx(shares(FOLLOWS.out_degree)[4], abs=0.05)
    assert reciprocity.value == pytest.approx(nx.reciprocity(FOLLOWS), abs=0.07)
    with pytest.raises(ns.InputError, match="followers="):
        ns.estimate(network, estimators=["in-degree-distribution"], budget=100)


def test_finding_one_way_lists_leaves_the_oracle_as_it_was():
    network = ns.Oracle(counted([]), random_node=uniform)
    first, second = (ns.estimate(network, budget=800).to_dict() for _ in range(2))
    assert (first["estimates"], first["notes"]) == (second["estimates"], second["notes"])
    assert not network.directed


@pytest.mark.parametrize("source", [FOLLOWS, oracle()], ids=["held", "crawled"])
def test_hubs_can_be_ranked_by_followers(source):
    hubs = ns.run(source, hubs_by="followers", budget=900, metrics=[]).answer.hubs
    assert [hub.followers for hub in hubs] == [FOLLOWS.in_degree(hub.node) for hub in hubs]
    assert [hub.followers for hub in hubs[:5]] == sorted(dict(FOLLOWS.in_degree).values())[:-6:-1]
