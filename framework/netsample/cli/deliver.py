"""Getting a result to where the user asked for it."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING

from netsample.cli.command import show
from netsample.cli.options import Output
from netsample.runtime.guard import check_outputs, expanded, inputs_in

if TYPE_CHECKING:
    from netsample.comparison.result import Comparison
    from netsample.results.result import Result


def deliver(
    work: partial[Result] | partial[Comparison],
    output: Output,
    *others: object,
    names: Iterable[str] | None = None,
) -> None:
    """Check that no output would replace an input or another output. Then work, save and print.

    ``work`` is a call such as ``partial(ns.run, location, ...)``. Its arguments show which files
    it reads and writes, and ``others`` are any further inputs. ``names`` are the files that
    ``--out`` may get, if they are not those of a run.
    """
    from netsample.results.folder import TABLES, check_folder
    from netsample.results.presentable import checked_path

    given = work.keywords
    tables = given.get("truth"), given.get("attributes")
    inputs = *work.args, *tables, *inputs_in(given["read"]), *others
    reports = [checked_path(path) for path in output.reports or ()]
    files = [*reports, expanded(given["output"])] if given.get("output") else reports
    if output.out:
        check_folder(expanded(output.out), names or TABLES, inputs, files)
    else:
        check_outputs(files, inputs)
    result = work()
    # These run from the last to the first, each even if the one before it failed. Printing comes
    # last, as a pager may hold it up.
    with ExitStack() as steps:
        steps.callback(
            lambda: show(result.to_json() if output.as_json else result.view(output.details))
        )
        for path in reports:
            steps.callback(result.report, path)
        if output.out and "out" not in given:  # a call that takes the folder saves there itself
            steps.callback(result.save, output.out)
