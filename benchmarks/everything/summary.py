"""The survey's worst cases and losses, as Markdown."""

from collections import Counter
from collections.abc import Iterable, Iterator

from benchmarks.everything.shapes import EVEN, HUNDREDFOLD, SMALL, TENFOLD
from benchmarks.everything.survey import CLI, FIXED, ONE_PASS, PYTHON, Measure
from benchmarks.harness import HEADINGS, Row

SHOWN = 3
NOISE = {"seconds": 0.002, "megabytes": 4.0}
"""Smaller figures count as this much, when one is divided by another."""


def summary(measures: list[Measure]) -> Iterator[str]:
    outcomes = Counter(m.ours.outcome.partition(":")[0] for m in measures)
    counts = ", ".join(f"{count:,} {outcome}" for outcome, count in outcomes.most_common())
    graphs = ", ".join(dict.fromkeys(m.graph for m in measures))
    names = {m.case for m in measures}
    yield f"{len(names)} cases on {graphs}: {counts}.\n"
    yield from HEADINGS
    yield from (row.markdown() for row in _rows([m for m in measures if m.ours.seconds]))
    yield ""
    for m in measures:
        if m.ours.outcome.startswith(("over", "failed")):
            yield f"- {_named(m)}, {m.through}: {m.ours.outcome}"


def _rows(measures: list[Measure]) -> Iterator[Row]:
    python = [m for m in measures if m.through == PYTHON]
    peered = [_beside(m, 2) for m in python if m.beside != ONE_PASS]
    peered.sort(key=lambda row: row.ratio)
    yield from (row for rank, row in enumerate(peered) if rank < SHOWN or row.ratio < 2)
    for pair in (SMALL, TENFOLD), (TENFOLD, HUNDREDFOLD):
        yield from _growth(python, *pair, "seconds", f"time from {' to '.join(pair)}", 15)
        yield from _growth(python, *pair, "megabytes", f"memory from {' to '.join(pair)}", 12)
    fixed = [m for m in measures if m.through == FIXED]
    yield from _growth(fixed, *EVEN, "seconds", "one budget, 30 times the nodes", 3)

    for m in sorted(python, key=lambda m: -m.ours.seconds)[:SHOWN]:
        passes = f" ({m.ours.seconds / m.theirs:,.0f} passes)" if m.beside == ONE_PASS else ""
        yield Row(f"Slowest: {_named(m)}{passes}", m.ours.seconds)
    commands = [m for m in measures if m.through == CLI]
    for m in sorted(commands, key=lambda m: m.ours.seconds)[-1:]:
        yield Row(f"Slowest command: {_named(m)}", m.ours.seconds)
    for m in sorted(measures, key=lambda m: m.ours.megabytes)[-1:]:
        yield Row(f"Most memory: {_named(m)}", m.ours.megabytes, "MB")


def _growth(
    measures: Iterable[Measure], small: str, large: str, figure: str, words: str, most: float
) -> Iterator[Row]:
    """The cases that grow most, and all that grow too much."""
    figures = {(m.case, m.graph): max(getattr(m.ours, figure), NOISE[figure]) for m in measures}
    rows = [
        Row(f"`{case}`: {words}", after / figures[case, small], "times", target=most)
        for (case, graph), after in figures.items()
        if graph == large and (case, small) in figures
    ]
    rows.sort(key=lambda row: -row.ours)
    return (row for rank, row in enumerate(rows) if rank == 0 or row.ours > most)


def _beside(m: Measure, target: float) -> Row:
    return Row(_named(m), m.ours.seconds, "s", m.beside, m.theirs, target)


def _named(m: Measure) -> str:
    return f"`{m.case}` on {m.graph}"
