"""The estimates: numbers, shares and curves in one table, and a table for each distribution."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any

import numpy as np
import polars as pl

from netsample.data.estimate import PARTS, Estimate, as_stated
from netsample.interfaces.chart import Chart
from netsample.interfaces.section import BRIEF_ROWS, Table
from netsample.registry.specs import by_label
from netsample.results.findings import Findings
from netsample.results.histograms import binned, is_histogram
from netsample.results.sections.base import RunSection, percent, said
from netsample.runtime.terminal import interval, number

BRIEF_BINS = 8
Row = tuple[Any, ...]


class Estimates(RunSection):
    key = "estimates"

    def applies(self) -> bool:
        return bool(self.run.estimates)

    @property
    def is_detail(self) -> bool:
        run = self.run
        if any(name in run.asked and not each.groups for name, each in run.estimates.items()):
            return False
        grouped = any(each.groups for each in run.estimates.values())
        return bool(run.metrics or run.partition or grouped)

    def sentences(self) -> Sequence[str]:
        return said(self.run.verdicts.estimators[name] for name in leading(self.run))

    def remarks(self) -> Sequence[str]:
        return said(self.run.verdicts.estimators.values())

    def tables(self, details: bool) -> Iterator[Table]:
        run, names = self.run, titles(self.run)
        shown = [*run.estimates] if details else leading(run)
        found = [(names[name], run.estimates[name], run.exact.get(name)) for name in shown]
        plain = [each for each in found if each[1].degrees is None]
        tables = [_values(plain, details)] if plain else []
        tables += [_distribution(*each, details) for each in found if each[1].degrees is not None]
        reasons = dict.fromkeys(said(estimate.reason for _, estimate, _ in found))
        legend = [
            *tables[0].legend,
            *(f"Not reliable. {reason}" for reason in reasons if reason != run.reason),
        ]
        yield from (replace(tables[0], legend=legend), *tables[1:])

    def frame(self) -> pl.DataFrame:
        return estimate_frame(self.run)

    def to_dict(self) -> dict[str, Any]:
        found, exact = self.run.estimates, self.run.exact
        plain = {name: _with_exact(each.to_dict(), exact.get(name)) for name, each in found.items()}
        return {"estimates": plain}

    def charts(self) -> Iterator[Chart]:
        from netsample.results.report.estimates import usual_charts

        for name, estimator in by_label(self.run.recipe.estimators).items():
            estimate, exact = self.run.estimates[name], self.run.exact.get(name)
            special = [*estimator.charts(estimate, exact)]
            for chart in special or usual_charts(estimator, as_stated(estimate), exact):
                doubted = replace(chart, title=f"{chart.title} (not reliable)")
                yield chart if estimate.reliable else doubted


def leading(run: Findings) -> list[str]:
    """The estimates that answer the question.

    Those are the ones that were named, or else those of the user's attributes, or else the usual
    numbers and the first distribution.
    """
    found = run.estimates
    if named := [name for name in found if name in run.asked]:
        return named
    estimators = by_label(run.recipe.estimators)
    if of_attributes := [*takewhile(lambda name: estimators[name].reads_attributes, found)]:
        return of_attributes
    later_histograms = [name for name in found if is_histogram(found[name])][1:]
    return [name for name in found if name not in later_histograms]


def titles(run: Findings) -> dict[str, str]:
    """Each estimate's name in words or, where two would be alike, its label."""
    named = {label: each.title for label, each in by_label(run.recipe.estimators).items()}
    counts = Counter(named.values())
    return {label: title if counts[title] == 1 else label for label, title in named.items()}


def stated(estimate: Estimate, value: object, low: object, high: object, exact: object) -> Row:
    """The cells for one of its values, that value's interval, and the exact value."""
    shown = percent if estimate.kind == "shares" else number
    ends = interval(*(None if end is None else shown(end) for end in (low, high)))
    return shown(value), ends if estimate.reliable else "not reliable", shown(exact)


def figures(estimate: Estimate) -> list[Row]:
    """A row for each value: its place on the axis, the value, and its interval's ends."""
    columns = (np.array(each, ndmin=1) for each in (estimate.value, estimate.low, estimate.high))
    values = (each.tolist() for each in np.broadcast_arrays(*columns))
    return list(zip([*map(number, estimate.axis)] or [""], *values, strict=True))


def values_by_place(estimate: Estimate | None) -> dict[str, Any]:
    """To put beside another estimate's ``figures``."""
    return {at: value for at, value, *_ in figures(estimate)} if estimate else {}


def named_once(name: str, rows: Sequence[Row]) -> list[Row]:
    """The rows with a first column, in which only the first of them has the name."""
    return [("" if index else name, *row) for index, row in enumerate(rows)]


def _values(found: Sequence[tuple[str, Estimate, Estimate | None]], details: bool) -> Table:
    """With ``details``, related curves are further columns, such as a survey's other estimators."""
    related = (item for _, estimate, _ in found for item in estimate.related.items())
    beside = [*dict.fromkeys(key for key, each in related if each.kind == "curve" and details)]
    rows: list[Row] = []
    for name, estimate, exact in found:
        own = _rows(estimate, exact, beside)
        own = own if details else _largest(estimate, exact, own, max(BRIEF_ROWS // len(found), 5))
        for label, each in estimate.related.items():
            if each.kind == "number" and label not in beside and (details or len(found) == 1):
                ((_, *cells),) = _rows(each, exact and exact.related.get(label), beside)
                own.append((label, *cells))
        rows += named_once(name, own)
    table = Table(("Estimate", "", "Value", "95% interval", "Exact", *beside), rows)
    return table if details else table.cut(BRIEF_ROWS + 2)


def _rows(estimate: Estimate, exact: Estimate | None, beside: Sequence[str]) -> list[Row]:
    true = values_by_place(exact)
    others = [values_by_place(estimate.related.get(label)) for label in beside]
    return [
        (at, *stated(estimate, value, low, high, true.get(at)), *(o.get(at) for o in others))
        for at, value, low, high in figures(estimate)
    ]


def _largest(estimate: Estimate, exact: Estimate | None, rows: list[Row], most: int) -> list[Row]:
    """Of too many shares, the largest. Exact values decide that, as they do in the sentence."""
    if estimate.kind != "shares" or len(rows) <= most:
        return rows
    shares = values_by_place(exact or estimate)
    order = np.argsort([-shares.get(at, 0) for at, *_ in rows], kind="stable")[: most - 1]
    return [*(rows[index] for index in order), (f"and {len(rows) - most + 1:,} more", "", "", "")]


def _distribution(name: str, estimate: Estimate, exact: Estimate | None, details: bool) -> Table:
    """Shares in bins that double in width: degree 0, 1, 2 to 3, 4 to 7 and so on."""
    degrees = [*estimate.axis, *(exact.axis if exact else ())]
    edges = np.append(0, 2 ** np.arange(int(max(degrees)).bit_length() + 1))
    edges = edges[int(min(degrees)).bit_length() :]
    labels = [
        f"{first:,}" if first == stop - 1 else f"{first:,} to {stop - 1:,}"
        for first, stop in zip(edges.tolist(), edges[1:].tolist(), strict=False)
    ]
    if not details and len(labels) > BRIEF_BINS:
        edges = np.append(edges[:BRIEF_BINS], edges[-1])
        labels[BRIEF_BINS - 1 :] = [f"{edges[-2]:,} or more"]
    shares, true = binned(estimate, edges).value, exact and binned(exact, edges).value
    tail, rows = estimate.tail, []
    for index, label in enumerate(labels):
        share, known = np.asarray(shares)[index], exact and np.asarray(true)[index]
        if share or known:
            place = min(np.searchsorted(tail.axis, edges[index]), len(tail.axis) - 1)
            above = tail.at(tail.axis[place])
            or_more, band, _ = stated(estimate, above.value, above.low, above.high, None)
            rows.append((label, percent(share), percent(known), or_more, band))
    return Table((name, "Share", "Exact", "This or more", "95% band"), rows)


def _with_exact(plain: dict[str, Any], exact: Estimate | None) -> dict[str, Any]:
    """An estimate's JSON with the true value beside it, and beside each of its parts."""
    if exact is None:
        return plain
    for key in PARTS:
        for name, part in plain.get(key, {}).items():
            _with_exact(part, getattr(exact, key).get(name))
    plain["exact"] = exact.to_dict()["value"] if exact.kind == "number" else exact.to_dict()
    return plain


def estimate_frame(run: Findings) -> pl.DataFrame:
    """A row for each number. Groups and their differences are named in a column ``group``."""
    parts = []
    for name, estimate in run.estimates.items():
        exact = run.exact.get(name)
        parts.append(_frame(name, estimate, exact))
        for label, each in estimate.related.items():
            if each.kind == "number" or each.axis == estimate.axis:
                parts.append(_frame(f"{name}, {label}", each, exact and exact.related.get(label)))
        for group, each in {**estimate.groups, **estimate.differences}.items():
            rows = _frame(name, each, exact and exact.groups.get(group))
            parts.append(rows.with_columns(group=pl.lit(group)))
    return pl.concat(parts, how="diagonal")


def _frame(name: str, estimate: Estimate, exact: Estimate | None) -> pl.DataFrame:
    def placed(of: Estimate, **columns: Any) -> pl.DataFrame:
        points = None if of.points is None else of.points.astype(str)
        columns |= {"degree": of.degrees, "category": of.categories, "point": points}
        types = {"degree": pl.Int64, "category": pl.String, "point": pl.String}
        shape = np.size(of.value)
        return pl.DataFrame(
            pl.Series(key, np.broadcast_to(values, shape).tolist(), types.get(key, pl.Float64))
            for key, values in columns.items()
        )

    rows = placed(estimate, value=estimate.value, low=estimate.low, high=estimate.high)
    true = placed(exact or estimate, exact=exact and exact.value)
    keys = ["degree", "category", "point"]
    rows = rows.join(true, keys, "left", nulls_equal=True, maintain_order="left")
    named = pl.lit(name).alias("estimate")
    return rows.select(named, *keys, pl.exclude(keys), reliable=pl.lit(estimate.reliable))
