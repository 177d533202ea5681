"""A plugin's section, checked and copied during the run, so that showing it reads nothing."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import polars as pl

from netsample.interfaces.chart import Chart
from netsample.interfaces.section import Section, Table
from netsample.registry.blame import OutputError


class Added(Section):
    def __init__(self, section: Section) -> None:
        if not isinstance(section, Section):
            raise OutputError(f"one of its sections is a {type(section).__name__}. Give a Section")
        if not re.fullmatch(r"[a-z][a-z0-9-]*", key := str(getattr(section, "key", ""))):
            raise OutputError(f"a section's key is {key!r}. Give small letters, digits and hyphens")
        frame, self._sentences = section.frame(), section.sentences()
        if not isinstance(frame, pl.DataFrame) or any(t.is_nested() for t in frame.dtypes):
            raise OutputError(f"the frame of {key!r} is no polars frame of numbers and texts")
        if isinstance(self._sentences, str):
            raise OutputError(f"the sentences of {key!r} are a str. Put it in a list")
        self.key, self._frame, self._source = key, frame, section
        self._sentences, self._remarks = [*self._sentences], [*section.remarks()]
        self._tables = {details: [*section.tables(details)] for details in (False, True)}
        self._plain = section.to_dict()

    @property
    def title(self) -> str:
        return self._source.title

    @property
    def is_detail(self) -> bool:
        return self._source.is_detail

    def frame(self) -> pl.DataFrame:
        return self._frame

    def sentences(self) -> Sequence[str]:
        return self._sentences

    def remarks(self) -> Sequence[str]:
        return self._remarks

    def tables(self, details: bool) -> Iterable[Table]:
        return self._tables[details]

    def charts(self) -> Iterable[Chart]:
        return self._source.charts()

    def to_dict(self) -> dict[str, Any]:
        return self._plain
