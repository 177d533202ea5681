"""What the page of a comparison says."""

from netsample.comparison import view
from netsample.comparison.standings import Standings
from netsample.options.jobs import CompareJob
from netsample.pipeline.command_line import command_line
from netsample.results.report.page import Page
from netsample.results.versions import versions
from netsample.runtime.terminal import facts


def comparison_page(found: Standings) -> Page:
    tables = {view.heading(found, name): view.scores(found, name) for name in found.points}
    tables[next(reversed(tables))] += view.legend(found)
    return Page(
        title="Which sampler, and how large a sample",
        subtitle=view.summary(found)["Graph"],
        source=found.grid.origin.location,
        verdict=[f"{name}: {advice.text}" for name, advice in found.advice.items()],
        warning="Some runs failed: the notes say why." if found.failures else None,
        scores=tables,
        details={"Cost and timings": [facts(view.summary(found))]},
        notes=found.notes,
        command=command_line(CompareJob, found.grid.keywords()),
        versions=versions(),
    )
