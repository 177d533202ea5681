"""Groups and their differences, in tables and in words."""

from collections.abc import Iterator, Mapping
from itertools import permutations

import numpy as np
from rich.console import RenderableType

from netsample.data.estimate import Estimate
from netsample.registry.specs import by_label
from netsample.results.estimates_view import is_histogram, stated_interval
from netsample.results.recipe import Recipe
from netsample.runtime.terminal import number, table

Row = tuple[str, float, float | None, float | None]


def group_tables(
    estimates: Mapping[str, Estimate], exact: Mapping[str, Estimate], recipe: Recipe
) -> Iterator[RenderableType]:
    """A table of the groups' estimates, and one of their differences."""
    values: list[tuple[object, ...]] = []
    gaps, titles, column = [], _titles(recipe), recipe.by
    for name, estimate in estimates.items():
        true = exact[name].groups if name in exact else {}
        first = len(values)
        for group, each in () if is_histogram(estimate) else estimate.groups.items():
            known = {row[0]: row[1] for row in _rows(true[group])} if group in true else {}
            for at, value, low, high in _rows(each)[_mirrored(estimate) :]:
                shown = titles[name] * (len(values) == first)
                ends = stated_interval(each, low, high)
                values.append((shown, group, at, value, ends, known.get(at)))
        for index, (pair, (at, value, low, high)) in enumerate(_differences(estimate)):
            mark = "differs" if estimate.reliable and _is_clear(low, high) else ""
            ends = stated_interval(estimate.differences[pair], low, high)
            gaps.append((titles[name] * (index == 0), pair, at, value, ends, mark))
    if values:
        yield table(("By group", str(column), "At", "Value", "95% interval", "Exact"), values)
    if gaps:
        yield table(("Difference", str(column), "At", "Value", "Joint 95% interval", ""), gaps)


def group_verdict(estimates: Mapping[str, Estimate], recipe: Recipe) -> str:
    """Which differences are clear."""
    clear, tested, titles, column = [], False, _titles(recipe), recipe.by
    for name, estimate in estimates.items():
        if not estimate.reliable:
            continue
        found = [(pair, row) for pair, row in _differences(estimate) if row[2] is not None]
        tested |= bool(found)
        if gaps := [(abs(row[1]), row[1], pair) for pair, row in found if _is_clear(*row[2:])]:
            _, gap, pair = max(gaps)
            example = f" ({_in_words(pair, gap, estimate)})" if estimate.kind == "number" else ""
            clear.append(titles[name][:1].lower() + titles[name][1:] + example)
    if clear:
        return f"The groups by {column} clearly differ in: {', '.join(clear)}."
    return f"The sample shows no clear difference by {column}." if tested else ""


def _in_words(pair: str, gap: float, estimate: Estimate) -> str:
    first, second = next(
        each for each in permutations(estimate.groups, 2) if " - ".join(each) == pair
    )
    higher, lower = (first, second) if gap > 0 else (second, first)
    return f"{number(abs(gap))} higher in group {higher} than in group {lower}"


def _titles(recipe: Recipe) -> dict[str, str]:
    return {label: each.title for label, each in by_label(recipe.estimators).items()}


def _differences(estimate: Estimate) -> Iterator[tuple[str, Row]]:
    """The rows of the table of differences.

    Two histograms differ at many values, so only the clear gaps are shown, or else the widest. For
    degrees, it is the widest gap between the cumulative shares.
    """
    for pair, gap in estimate.differences.items():
        rows = _rows(gap)[_mirrored(estimate) :]
        if estimate.degrees is not None:
            at, *figures = max(rows, key=lambda row: abs(row[1]))
            rows = [(f"share up to {at}", *figures)]  # type: ignore[list-item]
        elif is_histogram(estimate):
            clear = [row for row in rows if _is_clear(*row[2:])]
            rows = clear or [max(rows, key=lambda row: abs(row[1]))]
        yield from ((pair, row) for row in rows)


def _mirrored(estimate: Estimate) -> bool:
    """Whether it has just two shares, so that the first follows from the second and is not
    shown."""
    return len(estimate.categories or ()) == 2 and all(
        each.axis == estimate.axis for each in estimate.groups.values()
    )


def _rows(estimate: Estimate) -> list[Row]:
    figures = (np.array(each, ndmin=1) for each in (estimate.value, estimate.low, estimate.high))
    columns = (each.tolist() for each in np.broadcast_arrays(*figures))
    return list(zip([*map(number, estimate.axis)] or [""], *columns, strict=True))


def _is_clear(low: float | None, high: float | None) -> bool:
    return low is not None and high is not None and (low > 0 or high < 0)
