"""A comparison in words and tables."""

import math
from collections.abc import Iterator
from statistics import median_low

from rich.console import Group, RenderableType

from netsample.comparison.curves import Point
from netsample.comparison.knee import FEWEST_POINTS
from netsample.comparison.standings import Standings
from netsample.registry.specs import label_of
from netsample.runtime.terminal import facts, table, text

MOST_COLUMNS = 4


def comparison_view(found: Standings, details: bool = False) -> RenderableType:
    parts: list[RenderableType] = [facts(summary(found)), ""] if details else []
    for name in found.points:
        parts.append(text(heading(found, name), "bold"))
        for part in scores(found, name):
            parts += [part, ""]
    parts += [text(line, "dim") for line in legend(found)]
    return Group(*parts, "", text("Advice", "bold"), facts(advice(found)))


def summary(found: Standings) -> dict[str, str]:
    grid, shared = found.grid, found.grid.shared
    size = f"{grid.nodes:,} nodes, {grid.edges:,} edges"
    lines = {"Graph": f"{grid.origin.location}: {size}" if grid.origin.location else size}
    if stages := [label_of(stage) for stage in (shared.reconstructor, shared.clusterer) if stage]:
        lines["After sampling"] = ", then ".join(stages)
    if shared.access:
        lines["Access"] = ",".join(shared.access)
    lines["Runs"] = f"{found.cost['runs']:,} in all, {grid.repeats:,} a size, seed {shared.seed}"
    lines["Seconds a run"] = ", ".join(f"{name} {took:.3f}" for name, took in found.seconds.items())
    return lines


def advice(found: Standings) -> dict[str, str]:
    return {name: given.text for name, given in found.advice.items()}


def heading(found: Standings, name: str) -> str:
    if name in found.grid.estimators:
        return f"{name}, against its exact value"
    own = next((p.reference for p in found.points[name] if p.reference is not None), None)
    beside = "" if own is None else f"; the full graph's own is {own:.3g}"
    return f"{name} ({found.grid.metrics[name].better} is better{beside})"


def scores(found: Standings, name: str) -> list[RenderableType]:
    """Sizes by samplers, in as many tables as it takes to fit a page."""
    grid, points = found.grid, found.points[name]
    if name in grid.estimators:
        return [_calibration(points, grid.unit)]
    typical = median_low([abs(point.mean) for point in points if abs(point.mean) > 1e-9] or [1])
    decimals = max(2 - math.floor(math.log10(typical)), 0)
    cells = {(point.sampler, point.size): _cell(point, decimals) for point in points}
    sizes: list[int | None] = [*grid.sizes, None]
    labels = [grid.unit.capitalize(), *(f"{size:,}" if size else "all" for size in sizes), "Knee"]
    lines = []
    for sampler, recipe in grid.recipes.items():
        sized = bool(recipe.sampler and recipe.sampler.budgeted)
        line = [cells.get((sampler, size), "failed" * (sized == bool(size))) for size in sizes]
        knee = found.knees[name].get(sampler)
        lines.append([sampler, *line, f"{knee.size:,}" if knee else ""])
    if len(grid.sizes) < min(len(lines), MOST_COLUMNS):
        return [table(labels, lines)]
    width = math.ceil(len(lines) / math.ceil(len(lines) / MOST_COLUMNS))
    tables: list[RenderableType] = []
    for first in range(0, len(lines), width):
        header, *rows = zip(labels, *lines[first : first + width], strict=True)
        tables.append(table(header, [row for row in rows if any(row[1:])]))
    return tables


def _calibration(points: list[Point], unit: str) -> RenderableType:
    header = "Sampler", unit.capitalize(), "Mean error", "Reliable", "Coverage", "Width"
    rows = [
        (
            *(point.sampler, point.size or "all", point.mean),
            f"{point.runs - point.unreliable} of {point.runs + point.failed}",
            None if point.coverage is None else f"{point.coverage:.0%}",
            point.width,
        )
        for point in points
    ]
    return table(header, rows)


def _cell(point: Point, decimals: int) -> str:
    spread = "" if point.sd is None else f" ± {point.sd:.{decimals}f}"
    marks = "*" * point.pareto + "?" * _doubted(point) + "!" * bool(point.failed)
    return f"{point.mean:.{decimals}f}{spread} {marks}".rstrip()


def _doubted(point: Point) -> bool:
    return 2 * point.unreliable > point.runs


def legend(found: Standings) -> Iterator[str]:
    if estimators := found.grid.estimators:
        yield "Coverage and median width are of the reliable 95% intervals."
    if len(estimators) == len(found.points):
        return
    sizes = found.grid.sizes
    points = [p for name, each in found.points.items() if name not in estimators for p in each]
    yield "Mean ± standard deviation. * is on the Pareto front: nothing as cheap is better."
    if any(map(_doubted, points)):
        yield "? Most of these runs called themselves unreliable."
    if any(point.failed for point in points):
        yield "! Some of these runs failed, and are left out of the mean."
    if 0 < len(sizes) < FEWEST_POINTS:
        yield f"Finding a knee takes {FEWEST_POINTS} sizes or more."
    elif any(point.knee for point in points):
        yield (
            f"Knees are for this grid, {len(sizes):,} sizes from {sizes[0]:,} to {sizes[-1]:,}, "
            "and move with it. Choose a size by --target-error."
        )
