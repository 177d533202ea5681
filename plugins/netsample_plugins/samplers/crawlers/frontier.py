"""The nodes that a crawl has seen and not queried, and the choice among them."""

from math import ceil
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

import netsample as ns
from netsample_plugins.samplers.crawlers.evidence import (
    AHEAD,
    Evidence,
    Gains,
    credit,
    read_lists,
)
from netsample_plugins.samplers.crawlers.features import Features, features_of

JITTER = 1e-4
"""Noise that breaks ties, so that the order of ids does not."""
RUNNER_UP = 0.6
"""Scales the scores of all but each parent's best node, to spread a batch over the graph."""
SHORTLIST, SWEEP = 48, 32
"""For each query of a batch: how many runners-up, and how many other nodes, are scored next."""


class CrawlFrontier:
    """Works in the local numbers of ``probe.seen()``, so its cost follows the sample."""

    def __init__(self, probe: ns.Probe) -> None:
        self.knows_degrees = "degrees" in probe.access
        self._probe = probe
        self._evidence = Evidence.empty()
        self._likely: ns.NodeArray = np.zeros(0, np.int32)
        self._seen_count = self._query_count = self._entry_count = self._batch = 0

    def catch_up(self) -> Gains:
        """Take in the queries made since the last call, and return what each one found."""
        seen = self._probe.seen()
        rows, found = seen.rows, Gains(*np.zeros((3, len(seen.queried) - self._query_count)))
        self._evidence = self._evidence.fitted(seen)
        read_lists(rows, seen.queried, self._query_count, self._evidence, found)
        if self.knows_degrees:
            newcomers = np.arange(self._seen_count, len(seen.nodes), dtype=np.int32)
            self._evidence.nodes["degree"][newcomers] = self._probe.seen_degrees(newcomers)
        self._likely = np.concatenate([self._likely, rows.indices[self._entry_count :]])
        self._seen_count, self._query_count = len(seen.nodes), len(seen.queried)
        self._entry_count = len(rows.indices)
        return found

    def candidates(self, count: int) -> ns.NodeArray:
        """The nodes worth scoring for a batch of ``count``: more than that, if there are more.

        Most scores are low and stay low, so scoring the whole frontier would waste time. The
        candidates are the last batch's runners-up, the nodes listed since, and a rotating part
        of the rest.
        """
        self._batch += 1
        nodes, size = self._unqueried(self._likely), self._seen_count - self._query_count
        if len(nodes) < size:
            stride = ceil(size / (SWEEP * count)) if len(nodes) > count else 1
            sweep = np.arange(self._batch % stride, self._seen_count, stride, dtype=np.int32)
            nodes = np.concatenate([nodes, self._unqueried(sweep)])
        self._likely = nodes.copy()
        return nodes

    def features(self, nodes: ns.NodeArray) -> Features:
        return features_of(nodes, self._evidence, self._query_count)

    def expected_gains(self, nodes: ns.NodeArray) -> Gains:
        """What querying each of these would find, from its degree. Needs ``degrees``."""
        records = self._evidence.nodes.take(nodes)
        degrees = records["degree"].astype(float)
        unseen = np.maximum(degrees - records["parent_count"], 0)
        novelty = self._evidence.parents["novelty"][records["parent"]]
        return Gains(degrees, unseen, unseen * novelty)

    def best(
        self, count: int, nodes: ns.NodeArray, scores: ns.FloatArray, rng: Generator
    ) -> ns.IntArray:
        """Where in ``nodes`` the ``count`` with the highest scores are, best first."""
        scores = scores + JITTER * rng.random(len(scores))
        parents, highest = self._evidence.nodes["parent"][nodes], np.zeros(self._query_count)
        np.maximum.at(highest, parents, scores)
        scores *= np.where(scores == highest[parents], -1, -RUNNER_UP)  # so the best sort first
        kept = min(SHORTLIST * count, len(nodes))
        top = np.argpartition(scores, kept - 1)[:kept]
        top = top[np.argsort(scores[top])]
        self._likely = nodes[top[count:]]
        return top[:count]

    def count_via_jumps(self, nodes: ns.NodeArray) -> int:
        """How many of these were last listed by a random node or a start node."""
        parents = self._evidence.nodes["parent"][nodes]
        return int(np.count_nonzero(self._evidence.parents["chosen"][parents] == 0))

    def credit(self, chosen: ns.NodeArray, rewards: ns.FloatArray) -> None:
        credit(chosen, rewards, self._evidence)

    def listed(self) -> ns.Trace | None:
        """Every seen node with its degree, if the lists showed degrees."""
        if not self.knows_degrees:
            return None
        degrees = self._probe.seen_degrees(np.arange(self._seen_count, dtype=np.int32))
        return ns.Trace(self._probe.seen().nodes, degrees=degrees)

    def _unqueried(self, nodes: ns.NodeArray) -> ns.NodeArray:
        return nodes[: _admit(nodes, self._evidence.nodes, self._batch)]


@ns.kernel(borrow=True)
def _admit(nodes: ns.NodeArray, records: NDArray[Any], batch: int) -> int:
    """Move to the front the unqueried nodes that are new to this batch, and count them."""
    count = 0
    for index, node in enumerate(nodes):
        ns.kit.prefetch(records, nodes[min(index + AHEAD, len(nodes) - 1)])
        record, nodes[count] = records[node], node
        count += (record.query == 0) & (record.batch != batch)
        record.batch = batch
    return count
