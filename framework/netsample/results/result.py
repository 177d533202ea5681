"""A run's answer."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from functools import cached_property, partial
from itertools import chain
from os import PathLike
from typing import TYPE_CHECKING, Any

from netsample.errors import PluginError
from netsample.interfaces.section import Section
from netsample.options.stored import FORMAT
from netsample.results import provenance
from netsample.results.findings import Findings
from netsample.results.outline import Outline
from netsample.results.presentable import Presentable
from netsample.results.sections.base import RunSection
from netsample.results.sections.communities import Communities, Hubs
from netsample.results.sections.estimates import Estimates
from netsample.results.sections.graphs import Draws, Edges, Memberships
from netsample.results.sections.groups import Groups
from netsample.results.sections.metrics import Metrics
from netsample.results.sections.ranking import TopNodes
from netsample.results.sections.sampled import Certain
from netsample.results.sections.stability import AllCommunities, Nodes, Resolutions
from netsample.results.versions import versions
from netsample.runtime.journal import note
from netsample.runtime.terminal import number

if TYPE_CHECKING:
    import polars

Kinds = tuple[type[RunSection], ...]
USUAL: Kinds = Communities, Groups, Estimates, Metrics, Hubs, Draws, Edges, Memberships
OF_A_JOB: dict[str, Kinds] = {"cluster": (Resolutions, AllCommunities, Nodes), "rank": (TopNodes,)}
SECTIONS: Kinds = Certain, USUAL[0], *chain(*OF_A_JOB.values()), *USUAL[1:]
OTHER_KEYS = "verdict", "unassigned", "files", "sha256"
"""Keys of ``result.json`` that no plugin's section may take, beside those of the record."""
MAIN_TABLES = "ranking", "nodes", "members", "metrics", "estimates", "sample"
COMMUNITY_GRAPH = "community-graph.gexf"


def files_of_job(command: str) -> list[str]:
    """What a job may write beside its record, apart from a plugin's sections."""
    sections: Kinds = Certain, *USUAL, *OF_A_JOB.get(command, ())
    return [*(f"{section.key}.csv" for section in sections), COMMUNITY_GRAPH]


@dataclass(frozen=True, eq=False, repr=False)
class Result(Findings, Presentable):
    """What ``run``, ``cluster``, ``rank``, ``estimate``, ``shrink`` and ``sparsify`` return.

    Print it to see what the command line shows. Each stage's output is a field, which is ``None``
    or empty if that stage did not run. ``save``, ``to_frame``, ``report`` and ``plot`` write it
    out.
    """

    def save(self, folder: str | PathLike[str]) -> None:
        """Write ``result.json``, each section as CSV, and the graph of communities."""
        from netsample.results.community_graph import write_community_graph

        graph_file = {COMMUNITY_GRAPH: partial(write_community_graph, self.answer)}
        self._save(folder, graph_file if self.partition else {}, files_of_job(self.command))
        if (graph := self.reconstruction) is not None and Edges.key in self.sections:
            if count := (graph.degrees == 0).sum():
                note(f"edges.csv leaves out {count:,} isolated node(s).")
            if self.sample.probe.network.directed and not graph.directed:
                note("edges.csv leaves out the directions, which this source gives only as counts.")

    def to_frame(self, table: str | None = None) -> polars.DataFrame:
        """One of the ``sections``, as a polars frame.

        ``table`` is ``ranking``, ``nodes``, ``members``, ``metrics``, ``estimates``, ``sample``,
        ``edges``, ``communities``, ``largest-communities``, ``all-communities``, ``resolutions``,
        ``hubs``, ``groups`` or a plugin's key. The default is the first of those that the run made.
        """
        return self._frame(table or next(key for key in MAIN_TABLES if key in self.sections))

    @cached_property
    def _outline(self) -> Outline:
        built_in = [section for kind in SECTIONS if (section := kind(self)).applies()]
        return Outline(
            title=provenance.question(self),
            sections=[*built_in, *self._added_sections()],
            cost=provenance.cost(self),
            workings=provenance.workings(self),
            notes=self.notes,
            command_line=self.command_line,
            warning=self.reason and f"This result is not reliable. {self.reason}",
            scope=provenance.scope(self),
            caveats=self.caveats,
            fallback=self._plainly(),
        )

    def _added_sections(self) -> list[Section]:
        taken = {*self._record(), *(kind.key for kind in SECTIONS), *OTHER_KEYS}
        for section in self.verdicts.sections:
            if section.key in taken:
                raise PluginError(f"The key {section.key!r} is in use. Give the section another.")
            taken.add(section.key)
        return self.verdicts.sections

    def _plainly(self) -> str:
        """For a run whose components have no wording of their own."""
        for name, score in self.metrics.items():
            if score.value is not None:
                return f"The metric {name} is {number(float(score.value))}."
        if self.is_smaller_graph and (graph := self.reconstruction):
            return f"The smaller graph has {provenance.size(graph.node_count, graph.edge_count)}."
        return f"The sample has {self.sample.cost.draws:,} draws."

    def _record(self) -> dict[str, Any]:
        source = self.sample.source
        return {
            "format": FORMAT,
            "recipe": self.recipe.to_dict(),
            "versions": dict(versions()),
            "graph": {"nodes": source.node_count, "edges": source.edge_count},
            "cost": asdict(self.sample.cost),
            **({"lookups": dict(self.lookups)} if self.lookups else {}),
            "population": self.population,
            "seconds": dict(self.seconds),
            "reliable": self.reliable,
            "notes": list(self.notes),
            "metrics": {},
            "estimates": {},
        }
