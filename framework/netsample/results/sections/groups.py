"""With ``--by``: the groups' estimates, and their differences."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Any

import polars as pl

from netsample.data.estimate import Estimate
from netsample.interfaces.section import Table
from netsample.results.histograms import is_histogram
from netsample.results.outline import uncapitalised
from netsample.results.sections.base import RunSection
from netsample.results.sections.estimates import (
    Row,
    estimate_frame,
    figures,
    named_once,
    stated,
    titles,
    values_by_place,
)
from netsample.runtime.terminal import number

BRIEF_GROUPS, BRIEF_DIFFERENCES = 8, 6


class Groups(RunSection):
    key = "groups"

    @property
    def title(self) -> str:
        return f"Groups by {self.run.recipe.by}"

    def applies(self) -> bool:
        return bool(self.run.recipe.by and self.run.estimates)

    def sentences(self) -> Sequence[str]:
        """Which differences are clear, with the size of the first."""
        run, column, names = self.run, self.run.recipe.by, titles(self.run)
        if differing := self._differing():
            first, *others = (uncapitalised(names[name]) for name in differing)
            listed = ", ".join([f"{first} ({_widest_gap(run.estimates[differing[0]])})", *others])
            return [f"The groups by {column} clearly differ in: {listed}."]
        if all(len(each.groups) < 2 for each in run.estimates.values()):
            return [f"The sample has no two groups by {column} that are large enough to compare."]
        sound = [each for each in run.estimates.values() if each.reliable]
        if any(row[2] is not None for each in sound for _, row in _differences(each)):
            return [f"The sample shows no clear difference by {column}. A larger one may."]
        remedy = "" if run.reason else " A larger one may."
        return [f"The sample cannot tell whether the groups by {column} differ.{remedy}"]

    def _differing(self) -> list[str]:
        return [name for name, each in self.run.estimates.items() if _clear_gaps(each)]

    def tables(self, details: bool) -> Iterator[Table]:
        run, column, names = self.run, str(self.run.recipe.by), titles(self.run)
        values: list[Row] = []
        gaps: list[Row] = []
        differing = self._differing()
        for name in dict.fromkeys([*differing, *names]):
            estimate, title = run.estimates[name], names[name]
            if not is_histogram(estimate):
                values += named_once(title, [*_group_rows(estimate, run.exact.get(name))])
            if details or name in (*differing, *run.asked) or not is_histogram(estimate):
                rows = sorted(_difference_rows(estimate), key=lambda row: not (details or row[-1]))
                gaps += named_once(title, rows)
        by_group = Table(("By group", column, "At", "Value", "95% interval", "Exact"), values)
        between = Table(("Difference", column, "At", "Value", "Joint 95% interval", ""), gaps)
        yield by_group if details else by_group.cut(BRIEF_GROUPS)
        yield between if details else between.cut(BRIEF_DIFFERENCES)

    def frame(self) -> pl.DataFrame:
        rows = estimate_frame(self.run)
        return rows.drop_nulls("group") if "group" in rows else rows.clear()

    def to_dict(self) -> dict[str, Any]:
        return {}  # each estimate holds its own groups


def _group_rows(estimate: Estimate, exact: Estimate | None) -> Iterator[Row]:
    for group, each in estimate.groups.items():
        known = values_by_place(exact and exact.groups.get(group))
        for at, value, low, high in _informative(figures(each), estimate):
            yield group, at, *stated(each, value, low, high, known.get(at))


def _difference_rows(estimate: Estimate) -> Iterator[Row]:
    for pair, (at, value, low, high) in _differences(estimate):
        gap, ends, _ = stated(estimate.differences[pair], value, low, high, None)
        yield pair, at, gap, ends, "differs" if estimate.reliable and _is_clear(low, high) else ""


def _clear_gaps(estimate: Estimate) -> list[tuple[str, Row]]:
    found = _differences(estimate) if estimate.reliable else ()
    return [(pair, row) for pair, row in found if _is_clear(*row[2:])]


def _widest_gap(estimate: Estimate) -> str:
    """The widest clear difference, in words."""
    pair, (at, gap, *_) = max(_clear_gaps(estimate), key=lambda each: abs(each[1][1]))
    first, second = next(
        each for each in permutations(estimate.groups, 2) if " - ".join(each) == pair
    )
    higher, lower = (first, second) if gap > 0 else (second, first)
    size = f"{100 * abs(gap):.1f} points" if estimate.kind == "shares" else number(abs(gap))
    words = f"{size} higher in group {higher} than in group {lower}"
    return f"{at}: {words}" if at else words


def _differences(estimate: Estimate) -> Iterator[tuple[str, Row]]:
    """The rows of the table of differences.

    Two histograms differ at many values, so only the clear gaps are shown, or else the widest. For
    degrees, it is the widest gap between the cumulative shares.
    """
    for pair, gap in estimate.differences.items():
        rows = _informative(figures(gap), estimate)
        if estimate.degrees is not None:
            at, *widest = max(rows, key=lambda row: abs(row[1]))
            rows = [(f"share up to {at}", *widest)]
        elif is_histogram(estimate):
            clear = [row for row in rows if _is_clear(*row[2:])]
            rows = clear or [max(rows, key=lambda row: abs(row[1]))]
        yield from ((pair, row) for row in rows)


def _informative(rows: list[Row], estimate: Estimate) -> list[Row]:
    """Of just two shares only the second, as the first follows from it."""
    are_two = len(estimate.categories or ()) == 2
    are_alike = all(each.axis == estimate.axis for each in estimate.groups.values())
    return rows[1:] if are_two and are_alike else rows


def _is_clear(low: float | None, high: float | None) -> bool:
    return low is not None and high is not None and (low > 0 or high < 0)
