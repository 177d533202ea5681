"""``compare``, which runs a grid of samplers, sizes and repeats."""

from functools import partial
from pathlib import Path

from joblib import Parallel, delayed
from joblib.parallel import get_active_backend

from netsample.comparison.cell import Cell, Outcome, measure
from netsample.comparison.checkpoint import checkpoint
from netsample.comparison.grid import Grid
from netsample.comparison.plan import grid_for, loadable, shared_request
from netsample.comparison.result import FILES, Comparison
from netsample.comparison.subject import Subject
from netsample.errors import InputError, PluginError
from netsample.options.jobs import CompareJob
from netsample.options.keywords import keywords_of
from netsample.pipeline.load import load
from netsample.results.folder import check_folder
from netsample.runtime import threads
from netsample.runtime.blas import single_threaded
from netsample.runtime.cluster import cluster_map
from netsample.runtime.guard import expanded
from netsample.runtime.journal import journal, logger, note
from netsample.runtime.progress import progress

WORTH_THREADS = 2000
"""The mean size of a sample from which two threads estimate faster than one."""


@keywords_of(CompareJob)
def compare(job: CompareJob) -> Comparison:
    """Run each sampler at each size ``repeats`` times, and score every run.

    Sizes are ``budgets`` or ``draws``. The ``points`` of each of ``estimators`` also have the
    ``coverage`` and ``width`` of its reliable intervals. An interrupted comparison goes on where it
    stopped when it is called again.

    >>> found = compare("planted", samplers=["node", "node-by-edge"], budgets=1000, metrics="ks")
    >>> found.advice["ks"].sampler
    'node'
    """
    folder = None if job.out is None else expanded(job.out)
    if folder:
        check_folder(folder, FILES, job.inputs)
    with threads.using_jobs(job.jobs), journal() as said:
        samplers, shared = loadable("sampler", job.samplers), shared_request(job)
        read = {"attributes": job.attributes, "edge_attributes": False, **(job.read or {})}
        network = load(job.source, **read)
        if "whole" not in network.offers:
            raise InputError(
                "A comparison scores samples against the whole graph, which this source does not "
                "offer. Compare on a similar graph that you have, with --access crawl."
            )
        grid = grid_for(network, shared, samplers, job)
        outcomes = _measured(grid, Subject(network, grid.seed_of(0)), folder, job.scheduler)
        if not any(outcome.scores for outcome in outcomes.values()):
            first = next(iter(outcomes.values()))
            fault = InputError if first.refused else PluginError
            raise fault(f"Every run failed. {next(iter(first.errors.values()))}")
        found = Comparison(grid, outcomes, [*network.origin.notes, *said.notes])
        found.notes += found.remarks()
        for failure in found.remarks(errors_only=True):  # the others wait for --details
            note(failure)
    if folder:
        found.save(folder)
    return found


def _measured(
    grid: Grid, subject: Subject, folder: Path | None, scheduler: str | None
) -> dict[Cell, Outcome]:
    """Each cell's outcome, in the grid's order: from the checkpoint, or else by running it."""
    cells = grid.cells()
    with checkpoint(cells, subject, folder) as kept:
        waiting = [index for index, cell in enumerate(cells) if cell not in kept.outcomes]
        if resumed := len(cells) - len(waiting):
            logger.info("%s", f"Resuming: {resumed:,} of {len(cells):,} runs are done already.")
        workers = 1 if _too_brief_for_threads(grid) else max(1, min(threads.jobs(), len(waiting)))
        share = 1 if scheduler else threads.jobs() // workers
        tasks = (partial(_numbered, index, cells[index], jobs=share) for index in waiting)
        if scheduler:
            done = cluster_map(scheduler, tasks, subject)
        else:
            parallel = Parallel(workers, prefer="threads", return_as="generator_unordered")
            done = parallel(delayed(task)(subject) for task in tasks)
        # BLAS's own threads would compete with the runs', and spin while they wait.
        with single_threaded(), progress("Comparing", len(waiting)) as advance:
            for index, outcome in done:
                kept.add(cells[index], outcome)
                advance(1, f"Comparing: {len(kept.outcomes):,} of {len(cells):,} runs are saved")
        return {cell: kept.outcomes[cell] for cell in cells}


def _too_brief_for_threads(grid: Grid) -> bool:
    """Estimates from small samples are mostly Python, so threads would only wait for each other."""
    backend, _ = get_active_backend(prefer="threads")
    small = sum(grid.sizes) < WORTH_THREADS * len(grid.sizes)
    return small and not grid.shared.reconstructor and getattr(backend, "uses_threads", False)


def _numbered(index: int, cell: Cell, subject: Subject, jobs: int) -> tuple[int, Outcome]:
    with threads.using_jobs(jobs):
        return index, measure(cell, subject)
