"""Each stage of a run: call its component, time it, and check what it returns."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import perf_counter

from numpy.random import Generator

from netsample.access.attributes import Attributes
from netsample.data.estimate import Estimate
from netsample.data.graph import Graph, Network
from netsample.data.node_set import NodeSet
from netsample.data.score import Score
from netsample.errors import NetsampleError
from netsample.inference.checks import check
from netsample.inference.elsewhere.part import Part
from netsample.inference.elsewhere.samples import sample_of
from netsample.inference.hubs import count_hubs
from netsample.inference.neighborhoods import read_neighbors
from netsample.inference.recorded import Recorded
from netsample.inference.sample import Sample
from netsample.interfaces.clusterer import Clusterer
from netsample.interfaces.component import Component
from netsample.interfaces.estimator import Estimator
from netsample.interfaces.evaluation import Evaluation, Original
from netsample.pipeline import defaults, outputs
from netsample.pipeline.clustering import Replicated, refined, replicated
from netsample.pipeline.estimating import estimated
from netsample.pipeline.exact import reached_part
from netsample.pipeline.groups import with_exact_groups, with_groups
from netsample.pipeline.holding_back import check_communities
from netsample.pipeline.planning.plan import Plan
from netsample.pipeline.sampling import sampled
from netsample.pipeline.stopping import held_to
from netsample.registry.blame import blamed_on
from netsample.registry.specs import by_label, create, label_of
from netsample.runtime.blas import single_threaded
from netsample.runtime.journal import note
from netsample.runtime.progress import progress
from netsample.runtime.seeds import stream


@dataclass
class Stages:
    """A method for each stage, which does nothing if the plan leaves the stage out."""

    plan: Plan
    original: Original | None
    seconds: defaultdict[str, float]

    def sample(self, source: NodeSet, attributes: Attributes) -> Sample:
        if isinstance(source, Recorded):
            return Sample(source, source.trace, attributes)
        if isinstance(source, Part):
            with single_threaded():
                return sample_of(source, attributes, stream(self.plan.recipe.seed, "sampler"))
        assert self.plan.sampler is not None and isinstance(source, Network)
        with self._running(self.plan.sampler):
            return sampled(self.plan, source, attributes)

    def estimate(
        self, sample: Sample, estimators: list[Estimator]
    ) -> tuple[dict[str, Estimate], dict[str, Estimate]]:
        """The estimates, and the true values where the original is at hand."""
        if not estimators:
            return {}, {}
        with single_threaded():  # its matrices are so small that BLAS's threads only wait
            return self._estimate(sample, estimators)

    def _estimate(
        self, sample: Sample, estimators: list[Estimator]
    ) -> tuple[dict[str, Estimate], dict[str, Estimate]]:
        estimates: dict[str, Estimate] = {}
        exact: dict[str, Estimate] = {}
        count_hubs(sample)
        sound = sample.is_given or check(sample)
        original = self.original and reached_part(sample, self.original)
        if sample.has_lists and self.plan.limits.queries_neighbors:
            budget = self.plan.limits.with_neighbors(sample.probe.cost)
            read_neighbors(sample, budget, stream(self.plan.recipe.seed, "neighbors"))
        for estimator in estimators:
            label = label_of(estimator)
            with self._running(estimator):
                estimates[label], notes = estimated(estimator, sample)
                if sound and (reason := estimates[label].reason) not in ("", *notes):
                    notes.append(f"{label} is not reliable. {reason}")
                for text in notes:
                    note(text)
                if original and (true := original.exact(estimator)):
                    exact[label] = true.without_interval()
        if target := self.plan.target:
            estimates |= held_to(target.for_sample(sample), estimates, sample.probe, sound=sound)
        if column := self.plan.recipe.by:
            began, labelled = perf_counter(), by_label(estimators)
            estimates = with_groups(estimates, labelled, sample, column)
            if original:
                exact = with_exact_groups(exact, labelled, original.graph, column)
            self.seconds["estimator"] += perf_counter() - began
        return estimates, exact

    def reconstruct(self, sample: Sample) -> Graph | None:
        if (reconstructor := self.plan.reconstructor) is None:
            return None
        with self._running(reconstructor) as rng:
            graph = reconstructor.reconstruct(sample, rng)
            return graph if sample.made(graph) else outputs.checked_graph(graph)

    def cluster(self, sample: Sample, graph: Graph | None) -> list[Replicated]:
        """The communities at each resolution."""
        if graph is None:
            return []
        return [self._cluster(clusterer, sample, graph) for clusterer in self.plan.clusterers]

    def _cluster(self, clusterer: Clusterer, sample: Sample, graph: Graph) -> Replicated:
        recipe, original = self.plan.recipe, self.original
        with self._running(clusterer) as rng:
            if recipe.runs:
                return replicated(clusterer, sample, graph, recipe.runs, rng)
            if original and graph is original.graph and recipe.seed == original.seed:
                partition = original.communities(clusterer)
            else:
                partition = clusterer.cluster(graph, rng)
            return Replicated(clusterer, outputs.checked_partition(partition, graph), [])

    def refine(self, found: Replicated) -> Replicated:
        if not (self.plan.recipe.refine and self.original):
            return found
        with self._running(found.clusterer, "refine") as rng:
            return refined(found, self.original.graph, self.plan.recipe.runs or 1, rng)

    def check(self, run: Evaluation, network: NodeSet) -> dict[str, int]:
        """Spend what was held back, and tell how all the run's look-ups ended."""
        if not isinstance(network, Network):
            return {}
        if self.plan.limits.hold_back:
            with self._running(create("sampler", defaults.HOLD_BACK_SAMPLER), "check"):
                check_communities(self.plan, run)
        return network.review(run.last_probe.log)

    def score(self, run: Evaluation, failures: dict[str, str] | None) -> None:
        scores = run.scores
        for metric in self.plan.metrics:
            label = label_of(metric)
            try:
                with self._running(metric):
                    scores[label] = outputs.checked_score(metric.measure(run), metric)
                lacking = run.original is None and metric.loads_original and not metric.estimable
                if lacking and scores[label] == Score():
                    note(f"{label} needs the full graph, which this source lacks.")
            except NetsampleError as error:
                if failures is None:
                    raise
                failures[label] = str(error)

    @contextmanager
    def _running(self, component: Component, stage: str = "") -> Iterator[Generator]:
        """Show, time and guard a component's work, and give it its random numbers."""
        began = perf_counter()
        with progress(f"Running {label_of(component)}"), blamed_on(component):
            yield stream(self.plan.recipe.seed, component.kind)
        self.seconds[stage or component.kind] += perf_counter() - began
