"""What the page of a run says."""

from collections.abc import Iterator

from rich.console import RenderableType

from netsample.results.answer_view import community_tables, hub_tables
from netsample.results.estimates_view import estimate_tables, is_histogram
from netsample.results.findings import Findings
from netsample.results.groups_view import group_tables
from netsample.results.report.page import Page
from netsample.results.versions import versions
from netsample.results.view import metric_tables, summary, warning
from netsample.runtime.terminal import facts, number

TITLES = {
    "run": "What a sample shows",
    "estimate": "Estimates from a sample",
    "shrink": "How alike a small graph is",
    "sparsify": "What a smaller graph keeps",
}
COLUMNS = {
    "value": "“On the network” is how the sample's answer does on the real graph. Trust this one.",
    "reference": "“Without sampling” is what the same method achieves with the full graph.",
    "on_reconstruction": "“On the sample alone” flatters: a sample has few edges to disagree with.",
    "chance": "“Chance” is what a random answer would get.",
}


def result_page(result: Findings) -> Page:
    verb, lines = result.command, summary(result)
    # A long table of degrees or ages stays above the figures only if it was asked for first.
    later = list(result.estimates.items())[1:]
    degrees = {name: each for name, each in later if is_histogram(each)}
    leading = {name: each for name, each in result.estimates.items() if name not in degrees}
    return Page(
        title=TITLES[verb],
        subtitle=f"Graph: {lines['Graph']}. Sample: {lines['Sample']}.",
        source=result.sample.source.origin.location,
        verdict=result.sentences
        or [*_plainly(result)]
        or ["A sample was drawn, and nothing was scored."],
        warning=warning(result),
        scores={
            "Scorecard": [*_scorecard(result)],
            "Groups": [*group_tables(result.estimates, result.exact, result.recipe)],
            "Estimates": [*estimate_tables(leading, result.exact)],
        },
        details={
            "The largest communities": [*community_tables(result.answer)],
            "The top nodes": [*hub_tables(result.answer)],
            "Distributions": [*estimate_tables(degrees, result.exact)],
            "Cost and timings": [facts(lines)],
        },
        notes=result.notes,
        command=result.command_line,
        versions=versions(),
    )


def _plainly(result: Findings) -> Iterator[str]:
    """For metrics and estimators that have no wording of their own."""
    for name, each in (*result.metrics.items(), *result.estimates.items()):
        if isinstance(value := getattr(each, "value", None), float):
            yield f"{name} is {number(value)}."


def _scorecard(result: Findings) -> Iterator[RenderableType]:
    yield from metric_tables(result, explained=True)
    for figure, meaning in COLUMNS.items():
        if any(getattr(score, figure) is not None for score in result.metrics.values()):
            yield meaning
    if result.sample.design.aims:
        yield "“Aimed at” marks what the sampler searched for. Other properties may differ more."
