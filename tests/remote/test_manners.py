"""Rate limits, the limit on requests, and tokens."""

import time
from email.utils import formatdate
from pathlib import Path

import httpx
import networkx as nx
import numpy as np
import pytest

import netsample as ns
from helpers import cli
from netsample.web.credentials import authorization
from netsample.web.pace import Pace
from services import SERVICES, GitHub, Reply, crawl, numbers, walk

GRAPH = ns.load(nx.barabasi_albert_graph(60, 2, seed=1))
TOKEN = "s3cr3t-t0ken"


@pytest.mark.parametrize("kind", SERVICES)
def test_the_quota_in_the_headers_is_never_overrun(kind):
    with kind.of(GRAPH, quota=(12, 0.2), latency=0.005) as service:
        walk(crawl(service), budget=15)
    assert len(service.requests) > 24 and service.over_quota == 0
    assert service.most_in_flight > 2


def test_a_reset_in_whole_seconds_is_read_on_the_servers_clock():
    with GitHub.of(GRAPH, quota=(8, 0.5), dated=True) as service:
        walk(crawl(service), budget=5)
    assert len(service.requests) > 8 and service.over_quota == 0


def test_no_request_follows_a_refusal_before_its_time():
    with GitHub.of(GRAPH, failing=0.35, faults=["429", "403"], pause=0.05) as service:
        walk(crawl(service, concurrency=1, retries=12), budget=10)
    assert service.waits and not service.early_requests(grace=0)
    assert service.most_in_flight == 1


NOW = 1_900_000_000  # the server's clock, which is far from ours
SPENT = {"Date": formatdate(NOW, usegmt=True), "X-RateLimit-Remaining": "0"}


@pytest.mark.parametrize(
    ("status", "headers", "text", "wait"),
    [
        (429, {"Retry-After": "7"}, "", 7),
        (503, {"Date": SPENT["Date"], "Retry-After": formatdate(NOW + 9, usegmt=True)}, "", 9),
        (403, SPENT | {"X-RateLimit-Reset": str(NOW + 1800)}, "", 1800),
        (200, SPENT | {"X-RateLimit-Reset": "2030-03-17T17:51:40.000000Z"}, "", 300),
        (429, {"RateLimit-Remaining": "0", "RateLimit-Reset": "30"}, "", 30),
        (
            403,
            {"X-RateLimit-Remaining": "9", "X-RateLimit-Reset": "900"},
            "secondary rate limit",
            60,
        ),
        (429, {"Retry-After": "nan"}, "", 60),
        (403, {}, "Forbidden", 0),
    ],
)
def test_each_way_of_asking_for_a_wait_is_understood(status, headers, text, wait):
    pace = Pace(0)
    pace.heed(httpx.Response(status, headers=headers, text=text))
    assert pace.wait == pytest.approx(wait, abs=0.9)


@pytest.mark.parametrize(("delay", "message"), [(0, "keeps refusing"), (10**6, "278 hours")])
def test_refusals_without_end_are_an_error(delay, message):
    refuse = lambda path: Reply(429, None, [("Retry-After", delay)])  # noqa: E731
    with GitHub.of(GRAPH, intercept=refuse) as service, pytest.raises(ns.InputError, match=message):
        walk(crawl(service))
    assert len(service.requests) <= 7


def test_a_wait_outlasts_a_restart():
    with GitHub.of(GRAPH, failing=1, faults=["429"], pause=0.4) as service:
        for _ in range(2):
            with pytest.raises(ns.InputError, match="refusing"):
                walk(crawl(service, retries=0))
    assert len(service.requests) == 2 and not service.early_requests(grace=0)


def test_an_unstated_wait_doubles_until_a_request_succeeds():
    pace, waits = Pace(0), []
    for status in 429, 429, 429, 200, 429:
        for _ in range(3):  # as several are in flight
            pace.heed(httpx.Response(status))
        waits.append(round(pace.wait))
        pace._paused_until = 0
    assert waits == [60, 120, 240, 0, 60]


def test_requests_can_be_spaced_out():
    with GitHub.of(GRAPH) as service:
        began = time.time()
        walk(crawl(service, per_minute=3000), budget=5)
    assert service.requests[-1].time - began >= 0.02 * (len(service.requests) - 1)


def test_a_limit_on_requests_lowers_the_budget_and_the_next_run_goes_on():
    with GitHub.of(GRAPH) as service:
        short = walk(crawl(service, max_requests=40), sampler=None)
        assert len(service.requests) == 40
        rest = walk(crawl(service, max_requests=40), sampler=None)
    queries = short.sample.cost.queries
    assert 10 < queries < 20 and any("limit of 40 requests" in note for note in short.notes)
    for result, budget in (short, queries), (rest, 30):
        expected = walk(GRAPH, sampler=short.recipe.sampler, start=0, budget=budget)
        assert numbers(result.sample.ids) == expected.sample.ids.tolist()


def test_a_sampler_that_plans_for_its_whole_budget_is_not_cut_short():
    with (
        GitHub.of(ns.load("planted:nodes=500")) as service,
        pytest.raises(ns.InputError, match=r"limit of 99.*resumes"),
    ):
        ns.estimate(crawl(service, max_requests=99), sampler="tours", budget=100)


def test_the_token_goes_to_the_api_and_nowhere_else(monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", f"{TOKEN}\n")
    with GitHub.of(GRAPH) as other, GitHub.of(GRAPH, page=5) as service:
        service.link = other.link
        moved = Reply(302, None, [("Location", f"{other.url}/users/u0000002/following")])
        service.intercept = lambda path: moved if "u0000002/following" in path else None
        address = service.location(0), "--api-url", service.url
        outcome = cli("run", *address, "--sampler", "random-walk", "--budget", 40, "--out", "out")
    assert outcome.exit_code == 0 and "39 complete, 1 partial" in outcome.stderr
    assert {request.authorization for request in service.requests} == {f"Bearer {TOKEN}"}
    assert other.requests == []
    written = [path.read_bytes() for path in Path().rglob("*.*")]
    assert len(written) > 2 and TOKEN.encode() not in b"".join([*written, outcome.output.encode()])


class Echoing(GitHub):
    """Repeats the request's token in each link, and serves no later page without it."""

    token, broken = None, False

    def link(self, path, **query):
        return super().link(path, access_token=self.token, **query)

    def route(self, path, query):
        if "page" in query and (self.broken or query.get("access_token") != self.token):
            return Reply(429, {}, [("Retry-After", 0)])
        return super().route(path, query)


@pytest.mark.parametrize("token", [TOKEN, f"a+b/{TOKEN}=="])
def test_a_token_that_links_repeat_is_kept_nowhere_and_may_be_renewed(monkeypatch, token):
    with Echoing.of(GRAPH, page=3) as service:
        service.location = lambda node: f"github:{service.name(node)}"
        monkeypatch.setenv("GITHUB_TOKEN", token)
        service.token, service.broken = token, True
        with pytest.raises(ns.InputError, match=r"Gave up.*access_token") as stop:
            walk(crawl(service, retries=0))
        monkeypatch.setenv("GITHUB_TOKEN", f"{token}2")
        service.token, service.broken = f"{token}2", False
        result = walk(crawl(service))
    assert numbers(result.sample.ids) == walk(GRAPH, start=0).sample.ids.tolist()
    assert np.array_equal(walk(crawl(service, offline=True)).sample.ids, result.sample.ids)
    kept = b"".join(path.read_bytes() for path in Path().iterdir())
    assert b"access_token" in kept and TOKEN.encode() not in kept
    assert TOKEN not in str(stop.value) + result.to_json()


def test_a_proxy_never_sees_the_token_of_a_plain_request(monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", TOKEN)
    with GitHub.of(GRAPH) as proxy, GitHub.of(GRAPH) as service:
        monkeypatch.setenv("HTTP_PROXY", proxy.url)
        walk(crawl(service), budget=3)
    assert service.requests and not proxy.requests


def test_a_redirect_within_the_api_is_followed():
    moved = Reply(301, None, [("Location", "/users/u0000000")])
    with GitHub.of(GRAPH, intercept=lambda path: path == "/users/old" and moved) as service:
        result = walk(ns.load("github:old", api_url=service.url))
    assert numbers(result.sample.ids) == walk(GRAPH, start=0).sample.ids.tolist()


@pytest.mark.parametrize("token", [TOKEN, f"{TOKEN}\nmore"])
def test_a_bad_token_is_reported_without_being_shown(monkeypatch, token):
    monkeypatch.setenv("GITHUB_TOKEN", token)
    with GitHub.of(GRAPH, intercept=lambda path: Reply(401, f"bad {TOKEN}")) as service:
        outcome = cli("run", service.location(0), "--api-url", service.url)
    assert outcome.exit_code == 2 and "GITHUB_TOKEN" in outcome.stderr
    assert TOKEN not in outcome.output and len(service.requests) <= 1


@pytest.mark.parametrize(
    ("address", "named", "sent"),
    [
        ("https://issuer.test", None, True),
        ("http://issuer.test", None, False),
        ("https://other.test", None, False),
        ("https://other.test", "other.test", True),
    ],
)
def test_a_token_is_only_for_its_own_host(monkeypatch, address, named, sent):
    monkeypatch.setenv("MY_TOKEN", TOKEN)
    if named:
        monkeypatch.setenv("MY_TOKEN_HOST", named)
    assert bool(authorization("MY_TOKEN", "issuer.test", httpx.URL(address))) == sent


def test_an_address_with_a_password_is_refused_unshown():
    with GitHub.of(GRAPH) as service:
        address = service.url.replace("//", f"//me:{TOKEN}@")
        outcome = cli("run", service.location(0), "--api-url", address)
    assert outcome.exit_code == 2 and TOKEN not in outcome.output and not service.requests
