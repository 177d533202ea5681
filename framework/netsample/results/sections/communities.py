"""The largest communities, and the nodes of highest degree."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import asdict
from math import floor
from typing import Any

import numpy as np
import polars as pl

from netsample.interfaces.chart import Chart
from netsample.interfaces.section import Table
from netsample.interfaces.sparsifier import Sparsifier
from netsample.registry.specs import by_label
from netsample.results.findings import Findings
from netsample.results.highlights import Community, Share
from netsample.results.sections.base import RunSection, percent, said

UNTESTED = "Groups were found, but no metric tested them against chance."
REFINING = "Add --refine to give every node a community, and improve them on the full graph."
NUMBERS = "none one two three four five six seven eight nine ten".split()  # noqa: SIM905
MANY_LEFT_OUT = 0.1
"""Where at least this share of the nodes fits no community, the answer says so."""
FEW_BRIDGES = 5
"""Edges between communities, for each community."""


def is_about_communities(run: Findings) -> bool:
    """Whether the run's communities are its answer, and not just a means to score it."""
    if isinstance(run.recipe.sampler, Sparsifier) or not run.communities:
        return False
    return not run.recipe.hubs_by or bool(run.verdicts.against_communities)


def community_metrics(run: Findings) -> list[str]:
    """The metrics that judge the communities. Any that refute them stand alone."""
    metrics = by_label(run.recipe.metrics)
    judging = [name for name in run.metrics if metrics[name].reads == "partition"]
    return run.verdicts.against_communities or judging


class Communities(RunSection):
    key, title = "largest-communities", "The largest communities"

    def applies(self) -> bool:
        return bool(self.run.communities)

    @property
    def is_detail(self) -> bool:
        return not is_about_communities(self.run)

    def sentences(self) -> Sequence[str]:
        run = self.run
        if self.is_detail:
            return ()
        verdicts = said(run.verdicts.metrics[name] for name in community_metrics(run))
        first, *others = verdicts or [UNTESTED]
        return said([first, self._solidity(), self._shortfall(), *others])

    def _solidity(self) -> str:
        """How many of the listed communities to believe."""
        run = self.run
        if not (run.stability and run.partition) or run.verdicts.against_communities:
            return ""
        count, listed = run.partition.count, len(run.communities)
        solid = sum(bool(each.solid) for each in run.communities)
        found = f"{NUMBERS[listed]} found" if count == listed else f"ten largest of {count:,} found"
        if solid == listed:
            return f"The {found} {'is' if listed == 1 else 'are all'} solid."
        some = f"{NUMBERS[solid].capitalize()} of the {found} {'is' if solid < 2 else 'are'} solid"
        if run.recipe.refine or run.sample.is_complete:
            return f"{some}; {'the rest' if solid else 'they'} change from run to run."
        remedy = "a larger sample may" if run.recipe.sampled else "raise --budget to"
        return f"{some}; {remedy} settle {'the rest' if solid else 'them'}."

    def _shortfall(self) -> str:
        """What the groups leave out, and the remedy."""
        if self._can_be_refined():
            return REFINING
        rest = self.run.unassigned
        if self.run.verdicts.against_communities or not rest:
            return ""
        if (rest.share or 0) < MANY_LEFT_OUT:
            return self._few_bridges()
        share, ends, _ = _figures(rest)
        ends = ends and f" (95% interval: {ends})"
        return (
            f"About {share} of the nodes fit none of the groups{ends}: they are in communities "
            "that were not found, or too far from the sample to place."
        )

    def _few_bridges(self) -> str:
        """Communities that hang on few edges were found by luck, and others like them were not."""
        run = self.run.evaluation
        if "nodes" in run.sample.probe.access or run.sample.is_complete:
            return ""
        sources, targets, _ = run.reconstruction.edges()
        labels = run.partition.labels
        bridges = np.count_nonzero(labels[sources] != labels[targets])
        if bridges >= FEW_BRIDGES * run.partition.count:
            return ""
        return (
            f"Only {bridges:,} of the edges seen join two of them, so others may lie behind edges "
            "that the crawl has not met, and the shares may be far too high."
        )

    def _can_be_refined(self) -> bool:
        run, sample = self.run, self.run.sample
        if run.recipe.refine or run.verdicts.against_communities:
            return False
        in_part = sample.cost.queries < (sample.source.node_count or 0)
        return in_part and "whole" in sample.probe.access

    def tables(self, details: bool) -> Iterator[Table]:
        run = self.run
        if run.verdicts.against_communities:
            return
        hubs = 1 if any(each.traits for each in run.communities) else None  # to fit a terminal
        rows: list[tuple[object, ...]] = [
            (
                *(str(each.community), *_figures(each), each.nodes, _judged(each)),
                run.answer.described(each.community),
                ", ".join(map(_in_list, each.hubs[:hubs])),
            )
            for each in run.communities
        ]
        if (rest := run.unassigned) and (rest.share or rest.high):
            rows.append(("fits none", *_figures(rest), *[None] * 4))
        nodes = "Nodes" if run.recipe.refine or run.evaluation.is_unsampled else "Nodes seen"
        shares = "Share", "95% interval", "Exact", nodes
        yield Table(
            ("Community", *shares, "Stability", "Set apart by", "Hub" if hubs else "Hubs"), rows
        )

    def frame(self) -> pl.DataFrame:
        rows = self.to_dict()["communities"]
        for row in rows:
            if row.pop("traits", None):
                row["traits"] = self.run.answer.described(row["community"])
            row |= {f"hub_{rank}": hub for rank, hub in enumerate(row.pop("hubs"), 1)}
        return pl.DataFrame(rows, strict=False).cast({pl.Null: pl.Float64})

    def to_dict(self) -> dict[str, Any]:
        mark = {"no_better_than_chance": True} if self.run.verdicts.against_communities else {}
        rows = [
            {"community": c.community} | _known(c) | {"hubs": [*map(_plain, c.hubs)]} | mark
            for c in self.run.communities
        ]
        rest = self.run.unassigned
        return {"communities": rows} | ({"unassigned": _known(rest)} if rest else {})

    def charts(self) -> list[Chart]:
        from netsample.results.report.communities import chart_alone, charts_beside

        run, original = self.run.evaluation, self.run.original
        if self.run.verdicts.against_communities:
            return []
        found = run.refined or run.partition
        graph = original.graph if original and run.refined else run.reconstruction
        if original and run.wants_reference and not self.run.recipe.runs:
            return charts_beside(graph, found, original.graph, run.reference)
        title = "Communities" if run.refined or run.is_unsampled else "Communities in the sample"
        return [chart_alone(title, graph, found, self.run.answer.described)]


class Hubs(RunSection):
    key, title = "hubs", "The top nodes"

    def applies(self) -> bool:
        return self.run.command != "rank" and bool(self.run.hubs)

    @property
    def is_detail(self) -> bool:
        run = self.run
        has_another_answer = run.partition or run.metrics or run.estimates or run.is_smaller_graph
        return not run.recipe.hubs_by and bool(has_another_answer)

    def sentences(self) -> Sequence[str]:
        if self.is_detail:
            return ()
        top = self.run.hubs[0]
        node = top.node if isinstance(top.node, str) else f"node {top.node}"
        if self.run.recipe.hubs_by == "followers":
            return [f"No node whose count is known has more followers than {node}."]
        if top.estimated:
            return [f"The sample suggests that {node} has the highest degree, but cannot tell."]
        return [f"No node that was read has a higher degree than {node}, at {top.degree:,}."]

    def tables(self, details: bool) -> Iterator[Table]:
        rows = [
            (
                *(str(hub.node), hub.followers, hub.degree),
                "estimated" if hub.estimated else "read",
                None if self.run.verdicts.against_communities else hub.community,
            )
            for hub in self.run.hubs
        ]
        yield Table(("Top node", "Followers", "Degree", "Degree was", "Community"), rows)

    def frame(self) -> pl.DataFrame:
        return pl.DataFrame(self.to_dict()["hubs"], strict=False)

    def to_dict(self) -> dict[str, Any]:
        return {"hubs": [_known(hub) | {"node": _plain(hub.node)} for hub in self.run.hubs]}


def _known(row: Any) -> dict[str, Any]:
    """A dataclass without its empty figures. A share is given even if it is unknown."""
    return {key: each for key, each in asdict(row).items() if each is not None or key == "share"}


def _plain(node: Hashable) -> int | str:
    return node if isinstance(node, int) else str(node)


def _in_list(node: object) -> str:
    return f'"{node}"' if isinstance(node, str) and "," in node else str(node)


def _judged(community: Community) -> str:
    if community.stability is None:
        return ""
    rounded_down = floor(100 * community.stability + 1e-9) / 100  # so that 0.80 is always solid
    return f"{rounded_down:.2f} solid" if community.solid else f"{rounded_down:.2f}"


def _figures(of: Share) -> tuple[str, str, str]:
    interval = f"{percent(of.low)} to {percent(of.high)}" if of.low != of.high else ""
    return percent(of.share), interval, percent(of.exact)
