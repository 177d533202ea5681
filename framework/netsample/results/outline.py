"""What every output shows of a result, and in what order: the answer first, the workings last."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from netsample.interfaces.section import Section, Table

OPENING_SENTENCES = 3


class Part(NamedTuple):
    """A section, with the sentences that the opening has not said already, and its tables."""

    section: Section
    sentences: Sequence[str]
    tables: Sequence[Table]


@dataclass(frozen=True, kw_only=True)
class Outline:
    title: str
    """The question, and the data that it is about."""
    sections: Sequence[Section]
    cost: str
    """One sentence."""
    workings: Mapping[str, str]
    """What ran, and what it made."""
    notes: Sequence[str]
    command_line: str
    warning: str = ""
    """That nothing in it can be trusted. It comes before the answer."""
    scope: str = ""
    """Words that go before the first sentence to say what it describes, as "In edges.csv"."""
    caveats: Sequence[str] = ()
    """What the answer leaves out. They follow its first sentence."""
    fallback: str = ""
    """What opens it if no section has a sentence."""

    @property
    def headline(self) -> list[str]:
        """The answer, in up to three sentences."""
        return self._framed(self._opening) or [self.fallback]

    @property
    def sentences(self) -> list[str]:
        """All that the sections say. Unlike the headline, a recipe alone decides it."""
        said = (each for section in self.sections for each in _all_said(section))
        return self._framed([*dict.fromkeys(said)])

    def shown(self, details: bool) -> list[Section]:
        """The leading sections and then, with ``details``, the others."""
        others = [section for section in self.sections if details and section.is_detail]
        return [*self._leading, *others]

    def parts(self, details: bool) -> Iterator[Part]:
        """Without ``details``, a section says one sentence, and none if it had its say already."""
        for section in self.shown(details):
            said = _all_said(section) if details else section.sentences()[:1]
            tables = [table for table in section.tables(details) if table.rows]
            yield Part(section, [each for each in said if each not in self._opening], tables)

    @cached_property
    def _leading(self) -> list[Section]:
        return [section for section in self.sections if not section.is_detail]

    @cached_property
    def _opening(self) -> list[str]:
        """The leading sections' first sentence, and as many more as there is room for."""
        offered = [each for section in self._leading for each in section.sentences()]
        chosen = offered[:1]
        for each in offered[1:]:
            if _count([self.warning, *self.caveats, *chosen, each]) > OPENING_SENTENCES:
                break
            chosen.append(each)
        return chosen

    def _framed(self, sentences: list[str]) -> list[str]:
        if not sentences:
            return [*self.caveats]
        first, *rest = sentences
        return [
            f"{self.scope}, {uncapitalised(first)}" if self.scope else first,
            *self.caveats,
            *rest,
        ]


def _all_said(section: Section) -> list[str]:
    return [*dict.fromkeys([*section.sentences(), *section.remarks()])]


def uncapitalised(words: str) -> str:
    """For the middle of a sentence. An abbreviation keeps its capitals."""
    return words if words[1:2].isupper() else words[:1].lower() + words[1:]


def _count(texts: Sequence[str]) -> int:
    return len(re.findall(r"[.?!](?: |$)", " ".join(texts)))
