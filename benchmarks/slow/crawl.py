"""Requests a second from a server that holds musae_git and takes 50 ms to answer."""

from collections.abc import Iterator
from time import perf_counter
from typing import Any

import netsample as ns
from benchmarks.graphs import graph
from benchmarks.harness import Row
from benchmarks.serving import START, answers_in, scratch, served


def rows() -> Iterator[Row]:
    follows = graph("musae_git")

    def throughput(sampler: str, budget: int, **options: Any) -> float:
        ns.estimate(follows, sampler=sampler, access="crawl", budget=100)
        with scratch("cache.sqlite") as cache:
            began = perf_counter()
            network = ns.load(START, api_url=url, cache=cache, **options)
            ns.estimate(network, sampler=sampler, budget=budget)
            return answers_in(cache) / (perf_counter() - began)

    with served(follows, latency=0.05) as url:
        throughput("random-walk", 10)  # so that imports do not slow the baseline
        sequential = throughput("random-walk", 30, concurrency=1)
        for sampler, budget in ("tours", 1000), ("tours", 2000), ("random-walk", 2000):
            case, ours = f"`{sampler}`, {budget:,} accounts", throughput(sampler, budget)
            yield Row(case, ours, "requests/s", "one at a time", sequential, 8, True)
