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
)
from netsample.runtime.terminal import number

BRIEF_GROUPS, BRIEF_DIFFERENCES = 8, 6


class Groups(RunSection):
    key = "groups"

    @property
    def title(self) -> str:
        return f"Groups by {self.run.recipe.by}"

    def applies(self) -> bool:
        return any(each.groups for each in self.run.estimates.values())

    def sentences(self) -> Sequence[str]:
        """Which differences are clear."""
        clear, tested, column = [], False, self.run.recipe.by
        for name, title in titles(self.run).items():
            if not (estimate := self.run.estimates[name]).reliable:
                continue
            found = [(pair, row) for pair, row in _differences(estimate) if row[2] is not None]
            tested |= bool(found)
            if gaps := [(abs(row[1]), row[1], pair) for pair, row in found if _is_clear(*row[2:])]:
                _, gap, pair = max(gaps)
                example = (
                    f" ({_in_words(pair, gap, estimate)})" if estimate.kind == "number" else ""
                )
                clear.append(uncapitalised(title) + example)
        if clear:
            return [f"The groups by {column} clearly differ in: {', '.join(clear)}."]
        if tested:
            return [f"The sample shows no clear difference by {column}. A larger one may."]
        return [f"The sample cannot tell whether the groups by {column} differ. A larger one may."]

    def tables(self, details: bool) -> Iterator[Table]:
        run, column = self.run, str(self.run.recipe.by)
        values: list[Row] = []
        gaps: list[Row] = []
        for name, title in titles(run).items():
            estimate = run.estimates[name]
            if not is_histogram(estimate):
                values += named_once(title, [*_group_rows(estimate, run.exact.get(name))])
            if details or name in run.asked or not is_histogram(estimate):
                gaps += named_once(title, [*_difference_rows(estimate)])
        by_group = Table(("By group", column, "At", "Value", "95% interval", "Exact"), values)
        between = Table(("Difference", column, "At", "Value", "Joint 95% interval", ""), gaps)
        yield by_group if details else by_group.cut(BRIEF_GROUPS)
        yield between if details else between.cut(BRIEF_DIFFERENCES)

    def frame(self) -> pl.DataFrame:
        return estimate_frame(self.run).drop_nulls("group")

    def to_dict(self) -> dict[str, Any]:
        return {}  # each estimate holds its own groups


def _group_rows(estimate: Estimate, exact: Estimate | None) -> Iterator[Row]:
    for group, each in estimate.groups.items():
        true = exact and exact.groups.get(group)
        known = {at: value for at, value, *_ in figures(true)} if true else {}
        for at, value, low, high in _informative(figures(each), estimate):
            yield group, at, *stated(each, value, low, high, known.get(at))


def _difference_rows(estimate: Estimate) -> Iterator[Row]:
    for pair, (at, value, low, high) in _differences(estimate):
        gap, ends, _ = stated(estimate.differences[pair], value, low, high, None)
        yield pair, at, gap, ends, "differs" if estimate.reliable and _is_clear(low, high) else ""


def _in_words(pair: str, gap: float, estimate: Estimate) -> str:
    first, second = next(
        each for each in permutations(estimate.groups, 2) if " - ".join(each) == pair
    )
    higher, lower = (first, second) if gap > 0 else (second, first)
    return f"{number(abs(gap))} higher in group {higher} than in group {lower}"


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
