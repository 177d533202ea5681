"""Which column of a sample holds what, by its heading."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

import netsample as ns

_ID = "( ?(id|code|number|num|nr|no))?"
_PERSON = "(respondent|participant|subject|person)"
_RECORD = "(study|survey|record|case|unique|rds|user) ?(id|code|number|no)"
_OWN = "(own|my|in|incoming|recruit|recruitment|redeemed|received|returned|submitted|used|r)"
_OUT = "(out|outgoing|given|issued|handed|handed out|distributed|referral|recruit|recruitment)"
_COUPON = "(coupon|coup|voucher)"
ROLES = {
    "degree": ("(personal )?net(work)? ?size( variable)?", "degree", r"(\w+ )*net(work)? ?size.*",
               "(network|(self )?reported|personal|social|node|rds) degree|deg"),
    "recruiter": (f"(recruiter|recruited ?by|referrer|referred ?by)( s)?{_ID}", "parent ?id|rid"),
    "own_coupon": (f"({_OWN}|{_PERSON}) ?{_COUPON}{_ID}", f"{_COUPON}{_ID} ?{_OWN}",
                   f"{_COUPON}{_ID}"),
    "id": ("id|node", "(node|vertex) ?id|vertex|[pu]id", f"{_PERSON}{_ID}|{_RECORD}", "name"),
    "walker": ("(walker|walk|chain)( ?id)?",),
    "probability": ("probability",),
    "slope": ("slope",),
    "round": (f"(recruitment )?(round|wave|step){_ID}",),
    "seed": (f"(is ?)?seed{_ID}",),
}  # fmt: skip
"""The spellings of each role's heading, the surest first."""
HANDED_OUT = (
    rf"({_OUT} ?)?{_COUPON}{_ID} ?({_OUT} ?)?(\d+|(?<= )[a-h])( {_OUT})?{_ID}",
    rf"(first|second|third|fourth|fifth) {_COUPON}{_ID}",
    rf"{_COUPON}s|{_COUPON}s? {_OUT}|{_OUT} {_COUPON}s?",
)
ROW_NAMES = r"|index|unnamed \d+|row ?(names?|id)?"
NO_ANSWER = (
    rf".*(coupon|voucher).*|recruiter.*|(.* )?(id|uuid|date)|date .*|time(stamp)?|tree{_ID}|"
    "weights|(rds|sampling|survey) ?weights?"
)
MANY_ROWS = 20
"""Text that differs in every one of this many rows is a name or a remark, and no answer."""
NO_REPLY = re.compile(
    r"d/?k|(do ?n.?t|do not) know|not sure|unknown|(refuse|decline|prefer not).*|no answer|missing",
    re.IGNORECASE,
)
"""Among numbers, these are gaps. Among words, they are categories like any other."""
NUMERAL = re.compile(r"[-+]?[.,]?\d[\d.,\s']*([eE][-+]?\d+)?")


class SampleColumns:
    """A table's cells as text. ``columns["degree"]`` is the column with that role."""

    def __init__(
        self, cells: dict[str, list[str]], named: Mapping[str, str | None], coupons: str | None
    ) -> None:
        self.cells = cells
        self.headings = {role: self._called(name) for role, name in named.items() if name}
        """The heading of each role that the table has."""
        self.handed_out = [self._called(name) for name in coupons.split(",")] if coupons else []
        """The headings of the coupons that respondents were given."""
        for role, spellings in ROLES.items():
            by_coupons = role == "recruiter" and (coupons or named.get("own_coupon"))
            if role not in self and not by_coupons and (found := self._unused(*spellings)):
                self.headings[role] = found[0]
        self.handed_out = self.handed_out or self._unused(*HANDED_OUT)
        if self.handed_out and not {"recruiter", "own_coupon"} & self.headings.keys():
            # Ids may match coupons by chance, so any other coupon column is tried before them.
            for heading in self._unused("(?!.*(date|count|expir)).*(coupon|voucher)(?!s).*")[:1]:
                self.headings["own_coupon"] = heading
        self.ids = self._ids()
        self.answers = [name for name in self._unused(".*") if self._is_answer(name)]
        self.skipped = [name for name in self._unused(".+") if name not in self.answers]

    def __contains__(self, role: str) -> bool:
        return role in self.headings

    def __getitem__(self, role: str) -> list[str]:
        return self.cells[self.headings[role]]

    def get(self, role: str) -> list[str]:
        """A role's column, which is empty if the table lacks it."""
        return self.cells[self.headings[role]] if role in self else []

    def numbers(self, role: str) -> ns.FloatArray:
        """A role's column as numbers, with NaN for every other cell."""
        numerals = [text if NUMERAL.fullmatch(text) else "" for text in self[role]]
        values = ns.typed(self.headings[role], numerals)
        if values.dtype == object:
            return pl.Series(self[role]).cast(pl.Float64, strict=False).to_numpy()
        return values

    def attributes(self) -> dict[str, NDArray[Any]]:
        """The answers, and the other columns as text, for a user who asks for one by name."""
        return {
            name: _answer(name, texts)
            if name in self.answers
            else np.array([text or None for text in texts], object)
            for name, texts in self.cells.items()
            if name
        }

    def _called(self, name: str) -> str:
        alike = [heading for heading in self.cells if _plain(heading) == _plain(name)]
        if name not in self.cells and not alike:
            headings = ", ".join(map(repr, filter(None, self.cells)))
            raise ns.InputError(f"The table has no column {name!r}. Choose from: {headings}.")
        return name if name in self.cells else alike[0]

    def _unused(self, *spellings: str) -> list[str]:
        """The headings without a role that match the first spelling to match any."""
        used = {*self.headings.values(), *self.handed_out}
        free = {name: _plain(name) for name in self.cells if name not in used}
        found = ([name for name in free if re.fullmatch(each, free[name])] for each in spellings)
        return next(filter(None, found), [])

    def _ids(self) -> list[str]:
        """The ids: in the column named so, or else in the first, or else the rows' numbers."""
        if "id" in self:
            return self["id"]
        first, *others = self.cells
        if re.fullmatch(ROW_NAMES, _plain(first)) and others and _plain(others[0]).endswith("id"):
            first = others[0]
        texts = self.cells[first]
        is_free = first in self._unused(".*") or first == self.headings.get("own_coupon")
        needed = "recruiter" in self or not self.handed_out
        if is_free and (needed or (all(texts) and len(set(texts)) == len(texts))):
            self.headings["id"] = first
            return texts
        if "recruiter" in self:
            raise ns.InputError("The table has recruiters but no ids. Name that column with --id.")
        return [str(row + 1) for row in range(len(texts))]

    def _is_answer(self, name: str) -> bool:
        roles = [spelling for role in ("id", "round", "seed") for spelling in ROLES[role]]
        if re.fullmatch("|".join([NO_ANSWER, ROW_NAMES, *roles, *HANDED_OUT]), _plain(name)):
            return False
        words = [text for text in self.cells[name] if text and not NUMERAL.fullmatch(text)]
        return not len(set(words)) == len(words) >= MANY_ROWS


def _answer(name: str, texts: list[str]) -> NDArray[Any]:
    """Numbers, if all who replied gave one, and else categories."""
    replies = ["" if NO_REPLY.fullmatch(text) else text for text in texts]
    values = ns.typed(name, replies)
    return ns.typed(name, texts) if values.dtype == object and replies != texts else values


def _plain(heading: str) -> str:
    """Without case, punctuation or a remark in brackets: ``RecruiterID`` is ``recruiter id``."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|\((?!\d+\)).*\)", " ", heading)
    return " ".join(re.findall(r"[^\W_]+", spaced.lower()))
