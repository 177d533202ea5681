"""The source that reads a table of draws or of respondents."""

from typing import Annotated, Any

import numpy as np
from pydantic import Field, field_validator

import netsample as ns
from netsample_plugins.sources.recorded.columns import SampleColumns
from netsample_plugins.sources.recorded.log import is_log, log_trace
from netsample_plugins.sources.recorded.recruitment import listed
from netsample_plugins.sources.recorded.survey import read_survey


class RecordedSample(ns.Source):
    """A respondent-driven survey, or a log with a row for each draw, in order and with repeats.

    It needs a `degree` column. A survey also has a `recruiter` column, or coupons. Draws are
    taken to be by degree, unless there is a `probability` column. Other columns are answers.
    """

    population: Annotated[int, ns.as_amount("population")] | None = Field(None, ge=1, le=10**11)
    """How many people a survey was drawn from. It selects successive sampling (Gile, 2011)."""
    id: str | None = None
    """The column of ids. Like the next four, it is found by its heading unless named here."""
    degree: str | None = None
    """The column of network sizes."""
    recruiter: str | None = None
    """The column with the id of each respondent's recruiter."""
    own_coupon: str | None = None
    """The column with the coupon that each respondent came with."""
    coupons: str | None = None
    """The columns of the coupons that each was given to hand out, with commas between."""
    sheet: str | None = None
    """A workbook's sheet."""
    separator: str | None = None
    """One character, or tab or space."""
    encoding: str | None = None
    """Such as cp1252. Default: UTF-8."""

    @field_validator("coupons", mode="before")
    @classmethod
    def _joined(cls, value: Any) -> Any:
        return ",".join(value) if isinstance(value, list | tuple) else value

    def open(self, location: Any) -> ns.Recorded:
        options = self.model_dump(include={"sheet", "separator", "encoding"})
        table = ns.read_table(location, header=True, **options)
        named = self.model_dump(include={"id", "degree", "recruiter", "own_coupon"})
        columns = SampleColumns(table.to_dict(as_series=False), named, self.coupons)
        if "degree" not in columns or table.is_empty():
            raise ns.InputError(
                "A sample or survey needs rows under a heading such as degree or network size. "
                "Add them, or name that column with --degree. For a graph, leave out the options "
                "of a survey, such as --population."
            )
        handles = {text: node for node, text in enumerate(dict.fromkeys(columns.ids))}
        nodes = np.array([handles[text] for text in columns.ids], np.int32)
        if is_log(columns):
            trace, recruiters = log_trace(columns, nodes, self.population), None
        else:
            trace, recruiters = read_survey(columns, self.population)
        if columns.skipped:
            ns.note(f"Left out {listed(columns.skipped)}, as bookkeeping and not answers.")
        first = np.unique(nodes, return_index=True)[1]
        attributes = {name: values[first] for name, values in columns.attributes().items()}
        ids = ns.kit.as_ids(handles)
        return ns.Recorded(ids, trace, attributes, columns.answers, recruiters, self.population)
