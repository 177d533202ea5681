"""What a run found. Its sections are made from this."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from netsample.data.estimate import Estimate
from netsample.data.graph import Graph
from netsample.data.partition import Partition
from netsample.data.ranking import Ranking
from netsample.data.score import Score
from netsample.data.stability import Stability
from netsample.inference.elsewhere.part import Part
from netsample.inference.sample import Sample
from netsample.interfaces.evaluation import Evaluation, Original
from netsample.interfaces.sparsifier import Sparsifier
from netsample.results.clustering import Clustering
from netsample.results.highlights import Community, Highlights, Hub, Share
from netsample.results.recipe import Recipe
from netsample.results.verdicts import Verdicts

MANY_HIDDEN = 0.05
"""Where this share of the lists cannot be read, the answer says how many."""
UNDETERMINED = (
    "The number of nodes, their mean degree and its distribution are not determined without "
    "--population."
)


@dataclass(frozen=True, eq=False, repr=False)
class Findings:
    """Each stage's output, and the recipe that gives them again."""

    recipe: Recipe
    """All the run's options, defaults included. ``run(recipe=...)`` repeats it."""
    sample: Sample
    """The nodes that were drawn, and their ``cost`` in queries."""
    reconstruction: Graph | None
    """The graph built from the sample: for ``shrink`` and ``sparsify``, the smaller graph."""
    clusterings: list[Clustering]
    """The ``resolution``, ``partition`` and ``stability`` for each resolution."""
    node_attributes: Mapping[str, NDArray[Any]]
    """With ``runs`` or a centrality, the attributes of the nodes that were clustered or ranked."""
    estimates: Mapping[str, Estimate]
    """Each estimator's output, under its name and any options, as in ``"mean-degree"``."""
    exact: Mapping[str, Estimate]
    """The true values behind the estimates, when the whole graph is in memory."""
    metrics: Mapping[str, Score]
    """Each metric's score, under its name and any options, as in ``"modularity"``."""
    verdicts: Verdicts
    """What ``sentences`` are made from."""
    asked: frozenset[str]
    """The estimators and metrics that the user named. They are shown without ``--details``."""
    evaluation: Evaluation
    """What the metrics looked at, and what they worked out."""
    seconds: Mapping[str, float]
    """The time that each stage took."""
    notes: list[str]
    """What the run assumed or found on the way, and any reason not to trust it."""
    reliable: bool
    """False if a check found that the sample missed much. The notes then say why."""
    reason: str = ""
    """Why nothing in it is reliable, with the remedy. It is empty if any estimate is."""
    lookups: Mapping[str, int] = field(default_factory=dict)
    """From a remote source, how many lists were complete, partial, hidden and missing."""
    inputs: frozenset[Path] = frozenset()
    command: str = "run"
    """The job that gave it: run, cluster, rank, estimate, shrink or sparsify."""
    command_line: str = ""
    """What to type to get it again."""

    @property
    def partition(self) -> Partition | None:
        """The communities of the reconstruction's nodes or, with ``refine``, of every node."""
        return self.clusterings[0].partition if self.clusterings else None

    @property
    def stability(self) -> Stability | None:
        """How far to believe each community of ``partition``, if ``runs`` measured that."""
        return self.clusterings[0].stability if self.clusterings else None

    @property
    def ranking(self) -> Ranking | None:
        """Each node's centrality, if the run has one."""
        return next(iter(self.evaluation.rankings.values()), None)

    @property
    def original(self) -> Original | None:
        """The full graph, if the run had it."""
        return self.evaluation.original

    @property
    def is_smaller_graph(self) -> bool:
        """Whether the ``reconstruction`` is what was asked for."""
        return self.command == "shrink" or isinstance(self.recipe.sampler, Sparsifier)

    @property
    def only_repeats_input(self) -> bool:
        """Whether a job that samples only if it must had no need to, so its sample is no result."""
        sampler = self.recipe.sampler
        return self.command in ("cluster", "rank") and not (sampler and sampler.budgeted)

    @property
    def population(self) -> str:
        """The nodes that the estimates describe, in words."""
        held_out = self.evaluation.held_out
        return (held_out.draws if held_out and not self.estimates else self.sample).population

    @cached_property
    def answer(self) -> Highlights:
        """What ``communities``, ``unassigned`` and ``hubs`` are worked out from."""
        found = self.partition, self.stability, self.node_attributes
        return Highlights(self.evaluation, *found, self.recipe.hubs_by == "followers")

    @property
    def communities(self) -> list[Community]:
        """The ten largest communities, with their shares of the network and their hubs."""
        return self.answer.communities

    @property
    def unassigned(self) -> Share | None:
        """The share of the network that fits no community, if that is known."""
        return self.answer.unassigned

    @property
    def hubs(self) -> list[Hub]:
        """The ten nodes of highest degree."""
        return self.answer.hubs

    @property
    def caveats(self) -> list[str]:
        """Whom the estimates leave out, where a reader could otherwise be misled."""
        sample, left_out = self.sample, self.sample.source.origin.left_out
        if isinstance(part := sample.source, Part):
            is_open = sample.thinning and self.estimates and not part.node_count
            return [UNDETERMINED] if is_open else []
        if sample.attributes.table and sample.design.reach == "all":
            left_out = "Any ids in the table of nodes that the source lacks are left out."
        said = [left_out] if left_out else []
        if sample.hidden_share >= MANY_HIDDEN:
            said.append(
                "This describes only the nodes whose lists can be read: "
                f"{sample.hidden_share:.0%} of those asked for could not."
            )
        return said if self.estimates else []
