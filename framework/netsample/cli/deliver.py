"""The commands that give a result, and getting it to where the user asked for it."""

import inspect
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import Annotated

import netsample as ns
from netsample.cli.command import show
from netsample.options.flags import Flag, Heading
from netsample.options.jobs import CompareJob, Job, RunJob
from netsample.runtime.guard import check_outputs, expanded


@dataclass(frozen=True)
class Printing:
    as_json: Annotated[bool | None, Flag(Heading.OUTPUT, "", "--json")] = None
    """Print JSON instead of tables."""


@dataclass(frozen=True)
class Output(Printing):
    """Where a result goes."""

    details: Annotated[bool | None, Flag(Heading.OUTPUT)] = None
    """Print every table, and how the run was made."""
    out: Annotated[str | None, Flag(Heading.OUTPUT, "DIR")] = None
    """Write result.json and CSV tables to this folder."""
    reports: Annotated[
        list[str] | None, Flag(Heading.OUTPUT, "FILE", "--report", repeated=True)
    ] = None
    """Write an .html page, or its figures as .png, .svg or .pdf."""


def delivering(job: type[Job]) -> Callable[..., None]:
    """``deliver``, with the options of one kind of job."""

    def invoke(job: Job, output: Output) -> None:
        deliver(job, output)

    invoke.__annotations__["job"] = job
    return invoke


def deliver(job: Job, output: Output) -> None:
    """Check that no output would replace an input or another output. Then work, save and print."""
    from netsample.results.folder import check_folder
    from netsample.results.presentable import checked_path
    from netsample.results.result import files_of_job

    reports = [checked_path(path) for path in output.reports or ()]
    files = [*reports, expanded(job.given["output"])] if "output" in job.given else reports
    folder = None if isinstance(job, CompareJob) else output.out  # which saves there itself
    if output.out:
        names = files_of_job(job.command) if folder else _compared()
        check_folder(expanded(output.out), names, job.inputs, files)
    else:
        check_outputs(files, job.inputs)
    if output.out and isinstance(job, RunJob):
        read = {**(job.read or {}), "edge_attributes": True}  # for edges.csv
        job = replace(job, read=read, recipe=job.stored or None)  # a pipe can be read only once
    result = inspect.unwrap(getattr(ns, job.command))(job)
    # These run from the last to the first, each even if the one before it failed. Printing comes
    # last, as a pager may hold it up.
    with ExitStack() as steps:
        steps.callback(
            lambda: show(result.to_json() if output.as_json else result.view(bool(output.details)))
        )
        for path in reports:
            steps.callback(result.report, path)
        if folder:
            steps.callback(result.save, folder)


def _compared() -> tuple[str, ...]:
    from netsample.comparison.result import FILES

    return FILES
