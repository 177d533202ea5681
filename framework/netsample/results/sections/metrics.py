"""The scorecard."""

from collections.abc import Iterator, Sequence
from typing import Any

import polars as pl

from netsample.interfaces.chart import Chart
from netsample.interfaces.section import Table
from netsample.registry.catalog import catalog
from netsample.registry.specs import by_label
from netsample.results.outline import uncapitalised
from netsample.results.sections.base import RunSection, said
from netsample.results.sections.communities import community_metrics, is_about_communities

COLUMNS = {
    "value": "“On the network” is how the sample's answer does on the real graph.",
    "reference": "“Without sampling” is what the same method achieves with the full graph.",
    "on_reconstruction": "“On the sample alone” flatters: a sample has few edges to disagree with.",
    "chance": "“Chance” is what a random answer would get.",
}
UNSEEN = "On the network, each node that the sample never saw counts as a community of its own."
AIMED = "“Aimed at” marks what the sampler searched for. Other properties may differ more."
HEADER = (
    *("Metric", "On the network", "95% interval", "Exact", "Without sampling"),
    *("On the sample alone", "Chance", "Better", "Aimed at"),
)


class Metrics(RunSection):
    key, title = "metrics", "Scorecard"

    def applies(self) -> bool:
        return bool(self.run.metrics) and self.run.command != "rank"

    @property
    def is_detail(self) -> bool:
        return self.run.asked.isdisjoint(self.run.metrics)

    def sentences(self) -> Sequence[str]:
        run, verdicts = self.run, self.run.verdicts.metrics
        refuting = run.verdicts.against_communities
        taken = community_metrics(run) if is_about_communities(run) else []
        names = [name for name in dict.fromkeys([*refuting, *run.metrics]) if name not in taken]
        return self._likeness() or said(verdicts[name] for name in names)

    def remarks(self) -> Sequence[str]:
        return said(self.run.verdicts.metrics.values()) if self._likeness() else ()

    def _likeness(self) -> Sequence[str]:
        """For a small copy, the worst of its gaps. The first alone could flatter it."""
        run = self.run
        gaps = {
            name: value
            for name, metric in by_label(run.recipe.metrics).items()
            if (metric.reads, metric.better) == ("reconstruction", "lower")
            and (value := run.metrics[name].value) is not None
        }
        if len(gaps) < 2 or run.partition:
            return ()
        worst, nodes = max(gaps, key=gaps.__getitem__), run.evaluation.reconstruction.node_count
        original = "the original" if run.original else "what was read of the original"
        overall = (
            f"The copy of {nodes:,} nodes differs from {original} by {gaps[worst]:.2f} at most, "
            f"on {len(gaps)} measures where 0 is alike."
        )
        example = run.verdicts.metrics[worst]
        return said([overall, example and f"It differs most in {worst}: {uncapitalised(example)}"])

    def tables(self, details: bool) -> Iterator[Table]:
        """The estimated scores and the others apart, so that each table fits a terminal."""
        run, aims = self.run, self.run.sample.design.aims
        estimated: list[Sequence[object]] = []
        measured: list[Sequence[object]] = []
        for name, metric in by_label(run.recipe.metrics).items():
            score = run.metrics[name]
            beside = score.reference, score.on_reconstruction
            if score.low is None and score.exact is None:
                aimed = ("yes" if name in aims else "no") if aims else ""
                measured.append(
                    (name, score.value, None, None, *beside, score.chance, metric.better, aimed)
                )
            else:
                ends = "" if score.low == score.high else f"{score.low:.3f} to {score.high:.3f}"
                value, *others = (_rounded(x) for x in (score.value, score.exact, *beside))
                estimated.append((name, value, ends, *others, None, None, None))
        if estimated and measured:
            yield Table(HEADER, estimated)
        yield Table(HEADER, measured or estimated, legend=[*self._legend()] if details else ())

    def _legend(self) -> Iterator[str]:
        run = self.run
        for figure, meaning in COLUMNS.items():
            if any(getattr(score, figure) is not None for score in run.metrics.values()):
                yield meaning
        if run.partition and len(run.partition.ids) != run.sample.source.node_count:
            yield UNSEEN
        if run.sample.design.aims:
            yield AIMED
        for name, metric in by_label(run.recipe.metrics).items():
            if summary := catalog().entry_of(metric).summary:
                yield f"{name}: {summary}"

    def frame(self) -> pl.DataFrame:
        rows = [{"metric": name} | score for name, score in self.to_dict()["metrics"].items()]
        return pl.DataFrame(rows).cast({pl.Null: pl.Float64})

    def to_dict(self) -> dict[str, Any]:
        scores = self.run.metrics
        aimed = [name for name in scores if name in self.run.sample.design.aims]
        plain = {"metrics": {name: score.to_dict() for name, score in scores.items()}}
        return plain | {"aimed_at": aimed} if aimed else plain

    def charts(self) -> Iterator[Chart]:
        from netsample.results.report.scorecard import scorecard_charts

        metrics = by_label(self.run.recipe.metrics)
        for name, metric in metrics.items():
            yield from metric.charts(self.run.metrics[name], self.run.evaluation)
        yield from scorecard_charts(metrics, self.run.metrics)


def _rounded(figure: float | None) -> float | None:
    return None if figure is None else round(figure, 3)
