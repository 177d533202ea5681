"""A respondent-driven survey: its trees, its faults and its weights."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

import netsample as ns
from netsample_plugins.sources.recorded.columns import NO_REPLY, SampleColumns
from netsample_plugins.sources.recorded.log import LARGEST_DEGREE, given_probabilities
from netsample_plugins.sources.recorded.recruitment import (
    NOBODY,
    Index,
    by_coupons,
    by_recruiter,
    cycles,
    listed,
)
from netsample_plugins.sources.recorded.successive import inclusion_probabilities

NOT_GIVEN = re.compile(rf"{NOBODY.pattern}|{NO_REPLY.pattern}|\?+|#.+[!?]", re.IGNORECASE)
MOST_FAULTS = 200


def read_survey(columns: SampleColumns, population: int | None) -> tuple[ns.Trace, ns.IntArray]:
    """The respondents who have a degree, and the row of everyone's recruiter."""
    recruiters, faults = _links(columns)
    degrees = columns.numbers("degree")
    faults = [*_id_faults(columns, recruiters), *faults, *_degree_faults(columns, degrees)]
    if faults:
        count = f"{len(faults):,} faults" if len(faults) > 1 else "a fault"
        rest = f". The first {MOST_FAULTS} are" if len(faults) > MOST_FAULTS else ""
        raise ns.InputError("\n- ".join([f"The survey has {count}{rest}:", *faults[:MOST_FAULTS]]))

    design, kept = ns.Survey.of(recruiters), np.flatnonzero(degrees > 0)
    _describe(columns, design, degrees)
    design, degrees = design.take(kept), degrees[kept]
    if "probability" in columns:
        probabilities = given_probabilities(columns, population)[kept]
    elif population:
        probabilities = inclusion_probabilities(degrees, len(recruiters), population)
        # A respondent's part of the variance goes by their weight squared.
        design = replace(design, fraction=np.average(probabilities, weights=probabilities**-2))
    else:
        probabilities = degrees
        ns.note(
            "Weighted by 1/degree (RDS-II), which assumes that the survey reached a small fraction "
            "of the population. If it reached over a tenth, give --population N."
        )
    previous = recruiters[kept]
    trace = ns.Trace(kept, probabilities, design, previous=previous, degrees=degrees.astype(int))
    return trace, recruiters


def _links(columns: SampleColumns) -> tuple[ns.IntArray, list[str]]:
    """A recruiter column decides. Coupons then only fill its gaps, and their faults do no harm."""
    if "recruiter" not in columns:
        if not columns.handed_out:
            raise ns.InputError(
                f"The survey has coupons in {columns.headings['own_coupon']!r}, but does not say "
                "who handed them out. Name those columns with --coupons, or that of the "
                "recruiters with --recruiter."
            )
        return by_coupons(columns)
    recruiters = by_recruiter(columns)
    if "own_coupon" in columns and columns.handed_out:
        givers, faults = by_coupons(columns)
        differ = np.flatnonzero((givers >= 0) & (recruiters >= 0) & (givers != recruiters))
        if len(differ):
            people = listed(columns.ids[row] for row in differ)
            faults.append(f"The coupons give another recruiter for {people}.")
        if faults:
            shown = " ".join(faults[:MOST_FAULTS])
            ns.note(f"Followed the recruiter column, although the coupons have faults. {shown}")
        recruiters = np.where(
            np.equal(columns["recruiter"], "") & (givers >= 0), givers, recruiters
        )
    return recruiters, []


def _id_faults(columns: SampleColumns, recruiters: ns.IntArray) -> Iterator[str]:
    for text, found in Index(enumerate(columns.ids, 1)).exact.items():
        rows = listed(sorted(found))
        if not text:
            yield f"No id is given in row {rows}. Give every respondent one."
        elif len(found) > 1:
            yield f"The id {text!r} is repeated, in rows {rows}. Give each respondent their own."
    for cycle in cycles(recruiters):
        people = listed(columns.ids[row] for row in cycle)
        yield (
            f"Recruitment goes round in a circle, a cycle through respondents {people}. Leave a "
            "seed's recruiter or coupon blank."
        )


def _degree_faults(columns: SampleColumns, degrees: ns.FloatArray) -> Iterator[str]:
    heading, texts = columns.headings["degree"], columns["degree"]
    is_count = (degrees == degrees.round()) & (degrees <= LARGEST_DEGREE)
    for row in np.flatnonzero(~is_count).tolist():
        if not NOT_GIVEN.fullmatch(texts[row]):
            yield (
                f"Respondent {columns.ids[row]!r} has {texts[row]!r} under {heading!r}. Give a "
                "whole number, or leave it blank."
            )
    if not (degrees > 0).any():
        yield f"Nobody has a degree under {heading!r}. Name the right column with --degree."


def _describe(columns: SampleColumns, design: ns.Survey, degrees: ns.FloatArray) -> None:
    """Say how the table was read."""
    seeds, waves = int(np.asarray(design.groups).max()) + 1, int(np.asarray(design.waves).max())
    link = next((role for role in ("recruiter", "own_coupon") if role in columns), None)
    links = repr(columns.headings[link]) if link else "their ids, taken as coupons"
    ns.note(
        f"Linked {_counted(len(degrees), 'respondent')} by {links}: {_counted(seeds, 'seed')} and "
        f"{_counted(waves, 'wave')} of recruits. Degrees are from {columns.headings['degree']!r}."
    )
    if lacking := [columns.ids[row] for row in np.flatnonzero(~(degrees > 0))]:
        ns.note(
            f"Left out the answers of {_counted(len(lacking), 'respondent')} with a missing or "
            f"zero degree: {listed(lacking)}. They keep their place in the trees."
        )


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"
