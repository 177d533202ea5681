"""Estimates of followers and following: what they describe, and what they cost in requests."""

import logging
import re
from collections import Counter
from urllib.parse import unquote

import networkx as nx
import numpy as np
import pytest
from scipy.stats import chisquare

import netsample as ns
from follows import Follows
from helpers import cli
from services import SERVICES, Bluesky, GitHub, Mastodon, Reply, crawl, numbers, realistic

FOLLOWS = Follows(accounts=6000, max_list=300)
SMALL = nx.gnp_random_graph(30, 0.15, seed=2, directed=True)


def start_in(population):
    return int(np.flatnonzero(population & ~FOLLOWS.hubs & (FOLLOWS.following > 20))[0])


@pytest.mark.parametrize("kind", SERVICES)
def test_the_default_describes_its_population_without_paging_a_hub(kind):
    service, population = realistic(kind, FOLLOWS)
    with service:
        network = crawl(service, start_in(population), max_list=FOLLOWS.max_list)
        result = ns.estimate(network, budget=250)
    for name, counts in ("in", FOLLOWS.followers), ("out", FOLLOWS.following):
        estimate = result.estimates[f"{name}-degree-distribution"]
        true = np.bincount(counts[population]) / population.sum()
        ours = np.bincount(estimate.degrees, estimate.value, len(true))
        assert np.abs(np.cumsum(ours - true)).max() < estimate.band < 0.16
        if kind is not GitHub and name == "in":
            assert 0.6 < ours[301:].sum() / true[301:].sum() < 1.6
    returned = FOLLOWS.reciprocity(population, service.deleted)
    assert result.estimates["reciprocity"].low < returned < result.estimates["reciprocity"].high
    assert result.reliable and population[numbers(result.sample.best.ids)].all()
    assert len(service.requests) < 250 * {GitHub: 2.1, Mastodon: 2.3, Bluesky: 3}[kind]
    paths = (unquote(request.path) for request in service.requests)
    owners = [int(re.search(r"[/:u](\d+)[/&]", path)[1]) for path in paths if "ollow" in path]
    assert not FOLLOWS.hubs[owners].any()
    assert set(owners).isdisjoint(getattr(service, "elsewhere", ()))


def test_short_walks_on_a_small_server_are_seldom_taken_for_trapped():
    service, population = realistic(Mastodon, FOLLOWS)
    with service:
        network = crawl(service, start_in(population), max_list=FOLLOWS.max_list)
        runs = [ns.estimate(network, budget=260, seed=seed) for seed in range(12)]
    assert sum(run.reliable for run in runs) >= 10


def test_accounts_of_other_servers_are_left_out_of_the_number_of_nodes():
    service, population = realistic(Mastodon, FOLLOWS)
    with service:
        network = crawl(service, start_in(population), max_list=FOLLOWS.max_list)
        result = ns.estimate(network, estimators=["node-count"], budget=250)
    assert result.estimates["node-count"].value == pytest.approx(population.sum(), rel=0.3)


def test_hubs_bring_the_mean_degree_of_a_plain_walk_up_to_the_truth():
    """Every account follows 4 others around a ring, and 2 of 8 hubs."""
    rng, ring = np.random.default_rng(0), nx.circulant_graph(600, [1, 2, 37, 201])
    follows = [
        *ring.edges,
        *((v, 600 + hub) for v in ring for hub in rng.permutation(8)[:2].tolist()),
    ]
    with GitHub(follows) as service:
        network = crawl(service, max_list=100)
        result = ns.run(network, sampler="non-backtracking", estimators=["mean-degree"], budget=80)
    mean = result.estimates["mean-degree"].value
    assert mean == pytest.approx(2 * len(follows) / 608, rel=0.01)
    assert "with the hubs" in result.sample.population


def test_github_accounts_are_uniform_across_gaps_and_no_organization_is_drawn():
    follows = [(v, v + 1) for v in (*range(10), *range(50, 55), 90)]
    with GitHub(follows, organizations={3, 51}, deleted={7}) as service:
        result = ns.estimate(crawl(service), draws=600)
    counts = Counter(numbers(result.sample.ids))
    assert set(counts) == service.nodes - {3, 51, 7}
    assert chisquare(list(counts.values())).pvalue > 0.001


def test_github_is_crawled_if_lists_are_needed_or_it_will_not_list_its_accounts():
    refuse = lambda path: path.startswith("/users?") and Reply(404)  # noqa: E731
    with GitHub(list(SMALL.edges)) as service:
        undirected = ns.estimate(crawl(service), estimators=["mean-degree"])
        jumping = ns.estimate(crawl(service), sampler="jumps", budget=10)
    with GitHub(list(SMALL.edges), intercept=refuse) as service:
        unlisted = ns.estimate(crawl(service))
    truth = 2 * SMALL.to_undirected().size() / len(SMALL)
    assert undirected.estimates["mean-degree"].value == pytest.approx(truth)
    assert jumping.sample.degrees.tolist() == [
        len({*nx.all_neighbors(SMALL, node)}) for node in numbers(jumping.sample.ids)
    ]
    assert unlisted.estimates["reciprocity"].value == pytest.approx(nx.reciprocity(SMALL))


@pytest.mark.parametrize("kind", [Bluesky, Mastodon])
def test_a_small_network_is_counted_exactly_with_its_profiles_other_counts(kind):
    with kind(list(SMALL.edges)) as service:
        result = ns.estimate(crawl(service), estimators=["attribute-mean:column=posts"])
    followers = result.estimates["in-degree-distribution"]
    true = Counter(degree for _, degree in SMALL.in_degree)
    assert dict(zip(followers.degrees, followers.value * 30, strict=True)) == pytest.approx(true)
    posts = next(iter(result.estimates.values()))
    assert posts.value == pytest.approx(np.mean([node % 7 for node in SMALL]))
    assert sum("getProfile" in request.path for request in service.requests) <= 6


@pytest.mark.parametrize("kind", SERVICES)
def test_a_limit_on_requests_gives_a_smaller_result_and_the_next_run_goes_further(kind):
    service, population = realistic(kind, FOLLOWS)
    options = {"start": start_in(population), "max_list": FOLLOWS.max_list, "max_requests": 150}
    with service:
        results = [ns.estimate(crawl(service, **options)) for _ in range(2)]
    assert len(service.requests) == len({request.path for request in service.requests}) == 300
    assert 20 < results[0].sample.cost.queries < results[1].sample.cost.queries
    assert any("limit of 150 requests" in note for note in results[1].notes)


@pytest.mark.parametrize("kind", SERVICES)
def test_the_default_repeats_offline(kind):
    service, population = realistic(kind, FOLLOWS)
    with service:
        networks = (
            crawl(service, start_in(population), max_list=FOLLOWS.max_list, offline=offline)
            for offline in (False, True)
        )
        first, again = (ns.estimate(each, budget=40).to_dict()["estimates"] for each in networks)
    assert first == again


@pytest.mark.parametrize("kind", [GitHub, Mastodon])
def test_a_target_error_is_for_followers_and_following(kind):
    service, population = realistic(kind, FOLLOWS)
    with service:
        network = crawl(service, start_in(population), max_list=FOLLOWS.max_list)
        result = ns.estimate(network, target_error=0.13)
    assert max(result.estimates[f"{way}-degree-distribution"].band for way in ("in", "out")) < 0.13
    assert result.reliable and result.sample.cost.queries < 1000


@pytest.mark.parametrize("token", ["", "secret"])
def test_the_cost_is_foretold_and_past_a_day_so_is_what_would_do(monkeypatch, token):
    monkeypatch.setenv("GITHUB_TOKEN", token)
    with GitHub(list(SMALL.edges)) as service:
        address = service.location(0), "--api-url", service.url
        said = " ".join(cli("estimate", *address, "--budget", 2000).stderr.split())
    assert f"about 3,200 requests and {'38 minutes' if token else '2 days'}" in said
    assert ("--budget 900 would finish within one, and with a token" in said) == (not token)


def test_a_long_crawl_logs_what_is_left(monkeypatch, caplog):
    monkeypatch.setattr("netsample.web.gauge.LINE_EVERY", 0)
    with Mastodon(list(SMALL.edges)) as service, caplog.at_level(logging.INFO, "netsample"):
        ns.estimate(crawl(service), budget=20)
    assert any("requests, about" in line and "more in" in line for line in caplog.messages)


def test_lists_are_read_for_the_few_accounts_that_have_follows():
    active = nx.gnp_random_graph(270, 0.03, seed=1, directed=True)
    active.add_edges_from([(v, u) for u, v in active.edges if u % 4 == 0])
    follows = nx.relabel_nodes(active, lambda node: 11 * node)
    follows.add_nodes_from(range(3000))
    with GitHub(follows.edges) as service:
        service.nodes = range(3000)
        result = ns.estimate(crawl(service), budget=400)
    drawn = {node for node in numbers(result.sample.ids) if follows.out_degree[node]}
    paths = (request.path for request in service.requests if "/following" in request.path)
    assert {int(re.search(r"u(\d+)/", path)[1]) for path in paths} == drawn
    share = result.estimates["reciprocity"]
    assert share.low < nx.reciprocity(follows) < share.high < share.low + 0.3


@pytest.mark.parametrize("kind", SERVICES)
@pytest.mark.parametrize(
    ("job", "options"), [(ns.run, {}), (ns.run, {"hubs_by": "followers"}), (ns.estimate, {})]
)
def test_showing_a_result_sends_no_request(kind, job, options):
    service, population = realistic(kind, FOLLOWS)
    with service:
        network = crawl(service, start_in(population), max_list=FOLLOWS.max_list)
        result = job(network, budget=40, **options)
        sent = len(service.requests)
        shown = repr(result), result.to_text(details=True), result._repr_html_(), result.to_json()
        result.save("out")
        result.report("r.html")
        assert all(shown) and len(service.requests) == sent > 0
