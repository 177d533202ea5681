"""A log of draws, in order and with repeats: a crawl's, or the sample.csv of a run."""

import numpy as np

import netsample as ns
from netsample_plugins.sources.recorded.columns import SampleColumns
from netsample_plugins.sources.recorded.recruitment import by_recruiter
from netsample_plugins.sources.recorded.successive import inclusion_probabilities

LARGEST_DEGREE = 100_000_000


def is_log(columns: SampleColumns) -> bool:
    """Whether the table is a crawl's log, and no survey: it has no recruiters, or repeats nodes."""
    if "recruiter" not in columns:
        return not (columns.handed_out or "own_coupon" in columns)
    ids = columns.ids
    if len(distinct := set(ids)) == len(ids):
        return False
    if "walker" in columns:
        return True
    steps = zip(columns["recruiter"][1:], ids, strict=False)
    in_line = all(given == last for given, last in steps if given in distinct)
    return in_line and len({*zip(ids, columns["degree"], strict=True)}) == len(distinct)


def log_trace(columns: SampleColumns, nodes: ns.NodeArray, population: int | None) -> ns.Trace:
    """The draws, with the design that the columns show."""
    if "" in columns.ids:
        row = columns.ids.index("") + 1
        raise ns.InputError(f"Row {row:,} of the sample has no node. Give it one.")
    degrees = _numbers(columns, "degree", least=0 if "probability" in columns else 1)
    _check((degrees % 1 == 0) & (degrees <= LARGEST_DEGREE), columns, "degree", "a whole number")
    if "probability" in columns:
        probabilities = given_probabilities(columns, population)
    elif population:
        if nodes.max() + 1 < len(nodes):
            raise ns.InputError("--population is for a sample without repeats. Leave it out.")
        probabilities = inclusion_probabilities(degrees, len(nodes), population)
    else:
        probabilities = degrees
        ns.note(
            "Took the rows as drawn by degree, as by a random walk. For a respondent-driven "
            "survey, name the column with --recruiter. For any other design, add a probability "
            "column."
        )
    previous = None
    if "recruiter" in columns:
        rows = by_recruiter(columns)
        previous = np.where(rows < 0, -1, nodes[rows])
    design = _design(columns, previous)
    return ns.Trace(nodes, probabilities, design, previous=previous, degrees=degrees.astype(int))


def given_probabilities(columns: SampleColumns, population: int | None) -> ns.FloatArray:
    """The probability column."""
    if population:
        raise ns.InputError("The sample has its own probability column. Leave out --population.")
    if not any(columns["probability"]):
        raise ns.InputError(
            "The sample's probabilities are blank: its sampler did not know them, so any "
            "estimate would be biased. Run `netsample estimate` on the graph instead."
        )
    return _numbers(columns, "probability", least=1e-100)


def _design(columns: SampleColumns, previous: ns.NodeArray | None) -> ns.Design:
    groups = np.zeros(len(columns.ids), int)
    if previous is not None:
        groups[1:] = np.cumsum(previous[1:] < 0)
    if "walker" in columns:
        walkers = np.array(columns["walker"])
        counted = walkers == str(ns.Census.COUNTED)
        numbers = {text: n for n, text in enumerate(dict.fromkeys(walkers[~counted].tolist()))}
        groups = np.array([numbers.get(text, ns.Census.COUNTED) for text in columns["walker"]])
        if counted.any():
            return ns.Census(groups, "connected")
        # A walker takes one step a round, and a tree has many draws in a wave.
        if "round" in columns and len({*zip(groups, columns["round"], strict=True)}) < len(groups):
            return ns.Trees(groups)
    if "slope" in columns:
        return ns.Fitted(groups, slopes=_numbers(columns, "slope", least=0))
    return ns.Walks(groups)


def _numbers(columns: SampleColumns, role: str, least: float) -> ns.FloatArray:
    values = columns.numbers(role)
    wanted = "a positive number" if least else "a number from 0 up"
    _check(np.isfinite(values) & (values >= least), columns, role, wanted)
    return values


def _check(valid: ns.BoolArray, columns: SampleColumns, role: str, wanted: str) -> None:
    if not valid.all():
        row = int(np.argmin(valid))
        raise ns.InputError(
            f"Row {row + 1:,} of the sample has the {role} {columns[role][row]!r}. Give {wanted}, "
            "or delete the row."
        )
