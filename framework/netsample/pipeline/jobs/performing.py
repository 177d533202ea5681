"""What every job does around its own work."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from netsample.data.building import graph_from_edges
from netsample.interfaces.evaluation import Original
from netsample.options.jobs import Job
from netsample.pipeline.command_line import command_line
from netsample.pipeline.convert import convert, output_path
from netsample.pipeline.execute import execute
from netsample.pipeline.opening import opened_for
from netsample.pipeline.planning.plan import JobDefaults, no_defaults, plan
from netsample.results.recipe import Recipe
from netsample.results.result import Result
from netsample.runtime.atomic import atomic_path
from netsample.runtime.guard import check_outputs, files_of
from netsample.runtime.journal import journal
from netsample.runtime.threads import using_jobs


def result_of(
    request: Recipe,
    source: Any,
    job_defaults: JobDefaults = no_defaults,
    *,
    original: Original | None = None,
    failures: dict[str, str] | None = None,
) -> Result:
    """Open, plan and execute."""
    opened = opened_for(request, source, job_defaults)
    return execute(plan(request, opened.facts, job_defaults), opened, original, failures)


def performed(job: Job, compute: Callable[[], Result]) -> Result:
    """The result, with the command that repeats it, and its graph in the job's ``output``."""
    given = job.given
    with using_jobs(job.jobs):
        if "output" in given:
            result = _written(compute, output_path(given["output"], job.source, *job.inputs))
        else:
            result = compute()
    recorded: dict[str, Any] = {"source": result.recipe.source, "read": result.recipe.read}
    if "attributes" in result.recipe.read and "attributes" not in given:
        # The graph was loaded with its table. As --attributes, that would choose other estimators.
        recorded["estimators"] = result.recipe.estimators
    return replace(
        result,
        inputs=result.inputs | files_of(*job.inputs),
        command=job.command,
        command_line=command_line(type(job), given | recorded),
    )


def _written(compute: Callable[[], Result], path: Path) -> Result:
    with atomic_path(path) as scratch:
        with journal(quiet=True):  # a name that cannot be written fails before the work
            convert(graph_from_edges([0], [1]), scratch)
        result = compute()
        check_outputs([path], result.inputs)  # some show only once the source is open
        with journal() as said:
            convert(result.reconstruction, scratch)
    return replace(result, notes=result.notes + said.notes)
