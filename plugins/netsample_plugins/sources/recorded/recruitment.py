"""Who recruited whom, from a recruiter column or from coupons."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from unicodedata import normalize

import numpy as np

import netsample as ns
from netsample_plugins.sources.recorded.columns import SampleColumns

NOBODY = re.compile(r"|#?n/?a|<na>|nan|null|\\N|none|-+|\.[a-z]?|(0+|-1)(\.0+)?|seeds?", re.I)
"""What stands for no recruiter or no coupon."""
YES = re.compile(r"1(\.0+)?|y|yes|true|seed", re.IGNORECASE)


class Index:
    """Finds the rows that hold a text. Failing that, 7, 007 and 7.0 match each other."""

    def __init__(self, cells: Iterable[tuple[int, str]]) -> None:
        self.exact: defaultdict[str, set[int]] = defaultdict(set)
        self._alike: defaultdict[str, set[int]] = defaultdict(set)
        for row, text in cells:
            self.exact[text].add(row)
            self._alike[_loosely(text)].add(row)

    def rows(self, text: str) -> list[int]:
        found = self.exact.get(text) or self._alike.get(_loosely(text), set())
        return sorted(found) if text else []


def by_recruiter(columns: SampleColumns) -> ns.IntArray:
    """The first row of each row's recruiter, or -1 for a seed."""
    ids, texts = Index(enumerate(columns.ids)), columns["recruiter"]
    found = {text: next(iter(ids.rows(text)), -1) for text in set(texts)}
    absent = sorted(text for text, row in found.items() if row < 0 and not NOBODY.fullmatch(text))
    if len(absent) > max(1, len(found) / 2):
        raise ns.InputError(
            f"Most recruiters, such as {absent[0]!r}, have no row in the sample. Give each "
            "recruiter as that person's own id, and not as a coupon. If the ids are in another "
            "column, name it with --id. To link by coupons, give --own-coupon and --coupons."
        )
    if absent:
        ns.note(
            f"These recruiters have no row, so their recruits count as seeds: {listed(absent)}."
        )
    rows, own = np.array([found[text] for text in texts]), np.array(columns.ids)
    return np.where(own[rows] == own, -1, rows)  # a seed may be given as their own recruiter


def by_coupons(columns: SampleColumns) -> tuple[ns.IntArray, list[str]]:
    """The row that handed out each row's own coupon, or -1 for a seed, and the coupons' faults."""
    ids = columns.ids
    givers = Index(
        (row, coupon)
        for name in columns.handed_out
        for row, cell in enumerate(columns.cells[name])
        for coupon in map(str.strip, re.split("[;,|]", cell))
        if not NOBODY.fullmatch(coupon)
    )
    # With no column for it, a respondent's id is the coupon that they came with.
    own = columns.get("own_coupon") or ids
    used = {row: coupon for row, coupon in enumerate(own) if not NOBODY.fullmatch(coupon)}
    sources = {row: givers.rows(coupon) for row, coupon in used.items()}
    seeds, unissued = _marked_seeds(columns), [row for row in used if not sources[row]]
    if len(set(unissued) - seeds) > max(1, len(used) / 2):
        fault = (
            "Most respondents came with a coupon that was never handed out, such as "
            f"{own[unissued[-1]]!r}. Name the columns with --own-coupon and --coupons. If those "
            "are seeds, mark them with 1 in a column called seed."
        )
        return np.full(len(ids), -1), [fault]
    if strays := [ids[row] for row in unissued if row not in seeds]:
        ns.note(
            f"Those whose coupon no respondent handed out count as seeds: {listed(strays)}. If one "
            "of them was recruited, correct their coupon."
        )
    recruiters, faults = np.full(len(ids), -1), []
    users = defaultdict(list)
    for row, coupon in used.items():
        if rows := sources[row]:
            recruiters[row] = rows[0]
            users[rows[0], _loosely(coupon)].append(row)
    for coupon, holders in ((own[rows[0]], sources[rows[0]]) for rows in users.values()):
        if len(holders) > 1:
            times = "twice" if len(holders) == 2 else f"{len(holders)} times"
            faults.append(
                f"The coupon {coupon!r} was given {times}, to respondents "
                f"{listed(ids[row] for row in holders)}. Correct all but one."
            )
    if reused := [own[rows[0]] for rows in users.values() if len(rows) > 1]:
        ns.note(
            f"These coupons were used more than once: {listed(reused)}. All who came with one "
            "count as its holder's recruits."
        )
    return recruiters, faults


def cycles(recruiters: ns.IntArray) -> Iterator[list[int]]:
    """The rows of each chain of recruiters that leads back to itself."""
    above, reached_from = recruiters.tolist(), [-1] * len(recruiters)
    for start in range(len(above)):
        path, row = [], start
        while row >= 0 and reached_from[row] < 0:
            reached_from[row] = start
            path.append(row)
            row = above[row]
        if row >= 0 and reached_from[row] == start:
            yield path[path.index(row) :]


def listed(items: Iterable[object], most: int = 10) -> str:
    """The first few, for a message."""
    shown = [repr(item) for item in items]
    if len(shown) > most:
        shown[most:] = [f"{len(shown) - most:,} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))


def _marked_seeds(columns: SampleColumns) -> set[int]:
    """The rows of wave 0, or with a yes under a heading such as seed."""
    if "round" in columns:
        waves = np.nan_to_num(columns.numbers("round"), nan=np.inf)
        return set(np.flatnonzero(waves == waves.min()).tolist())
    if len(set(marks := columns.get("seed"))) > 2:  # it names each respondent's tree
        return set()
    return {row for row, mark in enumerate(marks) if YES.fullmatch(mark)}


def _loosely(text: str) -> str:
    return re.sub(r"^0*(\d+)(\.0+)?$", r"\1", normalize("NFKC", text)).casefold()
