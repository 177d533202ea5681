"""Services whose profiles do not show how long each list is."""

import sqlite3
from contextlib import closing

import networkx as nx
import numpy as np
import pytest

import netsample as ns
from services import Bluesky, GitHub, Mastodon, crawl

FOLLOWS = nx.gnp_random_graph(30, 0.15, seed=2, directed=True)
ABSENT = object()


def hiding(service, changes, every=1):
    """Change the counts in the profile of one account in ``every``."""
    counts = service.counts

    def changed(node, *keys):
        shown = counts(node, *keys) | (changes if node % every == 0 else {})
        return {key: value for key, value in shown.items() if value is not ABSENT}

    service.counts = changed
    return service


def assert_true_degrees(result):
    for name, degrees in ("in", FOLLOWS.in_degree), ("out", FOLLOWS.out_degree):
        estimate = result.estimates[f"{name}-degree-distribution"]
        true = np.bincount(list(dict(degrees).values())) / len(FOLLOWS)
        assert np.bincount(estimate.degrees, estimate.value) == pytest.approx(true)
    assert result.reliable


@pytest.mark.parametrize(
    ("kind", "changes", "every"),
    [
        (Mastodon, {"followers_count": -1}, 1),
        (Mastodon, {"followers_count": None, "following_count": None}, 1),
        (Mastodon, {"followers_count": 0, "other_settings": {"hide_followers_count": True}}, 3),
        (Bluesky, {"followsCount": ABSENT}, 3),
        (Bluesky, {"followsCount": ABSENT, "followersCount": ABSENT}, 3),
    ],
)
def test_the_list_gives_a_hidden_count(kind, changes, every):
    with hiding(kind(FOLLOWS.edges), changes, every) as service:
        result = ns.estimate(crawl(service), budget=40)
    assert_true_degrees(result)
    assert any("hide a count" in note for note in result.notes)


def test_a_cache_that_holds_a_negative_count_gives_the_true_one():
    with hiding(Mastodon(FOLLOWS.edges), {"followers_count": -1}) as service:
        ns.estimate(crawl(service, cache="old.sqlite"), budget=40)
    with closing(sqlite3.connect("old.sqlite")) as cache, cache:
        change = "UPDATE answers SET accounts = replace(accounts, 'null]', '-1]')"
        assert cache.execute(f"{change} WHERE accounts LIKE '%null]%'").rowcount
    assert_true_degrees(ns.estimate(crawl(service, cache="old.sqlite", offline=True), budget=40))


def test_a_hub_that_hides_its_count_makes_the_result_unreliable():
    follows = [*FOLLOWS.edges, *((node, 30) for node in FOLLOWS)]
    with hiding(Mastodon(follows), {"followers_count": -1}) as service:
        result = ns.estimate(crawl(service, max_list=20), budget=40)
    assert not result.reliable and any("Raise --max-list" in note for note in result.notes)


def test_one_hidden_list_hides_the_account():
    with hiding(Mastodon(FOLLOWS.edges), {"pleroma": {"hide_followers": True}}, 29) as service:
        result = ns.run(crawl(service, start=1), sampler="breadth-first", budget=40)
    assert result.lookups["hidden"] == 2


def test_uniform_profiles_say_that_a_count_cannot_be_had_and_a_crawl_reads_it():
    with hiding(GitHub(FOLLOWS.edges), {"followers": None}, 3) as service:
        drawn = ns.estimate(crawl(service), budget=20)
        assert_true_degrees(ns.estimate(crawl(service), budget=40, access="crawl"))
    assert not drawn.reliable and any("add --access crawl" in note for note in drawn.notes)
