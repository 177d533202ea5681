"""Every case on every graph, as the rows of one table."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import netsample as ns
from benchmarks.everything import remote, yardsticks
from benchmarks.everything.cases import Case
from benchmarks.everything.peers import PEERS
from benchmarks.everything.shapes import EVEN, SMALL, TENFOLD, bare, store
from benchmarks.everything.timing import BRIEF, BRIEF_BESIDE_PEER, Timing, Worker

PYTHON, CLI, FIXED = "Python", "CLI", "Python, fixed budget"
ONE_PASS = "one pass"

# What the default run leaves to --full, in order to end within minutes.
ALLOWANCE, USUAL_ALLOWANCE = {TENFOLD: 12.0, "DBLP": 5.0, "callers": 1.0}, 0.5
"""The most seconds that a case may be expected to take on a graph, judging by smaller ones."""
ALWAYS = "clusterer leiden", "read txt", "write txt"
NEVER = {("read networkx", "callers")}
"""networkx itself would fill the memory."""
PEERS_ON, CLI_ON = "DBLP", "karate"


@dataclass(frozen=True)
class Measure:
    case: str
    graph: str
    through: str
    ours: Timing
    beside: str = ""
    theirs: float | None = None


class Survey:
    def __init__(
        self, cases: list[Case], served: list[str], worker: Worker, *, full: bool, cli: bool
    ) -> None:
        self.cases, self.served, self.worker = cases, served, worker
        self.full, self.cli = full, cli
        self._pace: dict[str, float] = {}  # seconds for each node and edge

    def on(self, shape: str, folder: Path) -> Iterator[Measure]:
        file, size = store(shape, folder)
        floor = self.worker.time(yardsticks.one_pass, file).seconds
        allowance = ALLOWANCE.get(shape, USUAL_ALLOWANCE)
        for case in self.cases:
            row = partial(Measure, case.name, shape)
            if shape in EVEN:
                yield from self._at_fixed_budget(case, shape, file)
                continue
            if (case.name, shape) in NEVER:
                continue
            always = case.name in ALWAYS
            if not (always or self.full) and self._pace.get(case.name, 0) * size > allowance:
                yield row(PYTHON, Timing(outcome="left to --full"))
                continue
            peers = self._peers(case, file) if self.full or shape == PEERS_ON else []
            ours = self.worker.time(case.prepare, file, BRIEF_BESIDE_PEER if peers else BRIEF)
            if shape in (SMALL, TENFOLD):
                self._pace[case.name] = (ours.with_preparation or 0) / size
            theirs, beside = min(peers, default=(floor, ONE_PASS))
            yield row(PYTHON, ours, beside, theirs)
            if case.command and (self.cli or shape == CLI_ON or (always and shape == "DBLP")):
                words = [word.format(file.with_suffix("")) for word in case.command.split()]
                yield row(CLI, self.worker.command(words))
        for name in self.served:
            yield from self._served(name, shape, file, floor)

    def _peers(self, case: Case, file: Path) -> list[tuple[float, str]]:
        timed = [
            (self.worker.time(work, file, BRIEF_BESIDE_PEER), peer)
            for c, peer, work in PEERS
            if c == case.name
        ]
        return [(timing.seconds, peer) for timing, peer in timed if timing.seconds]

    def _at_fixed_budget(self, case: Case, shape: str, file: Path) -> Iterator[Measure]:
        kind, name = case.name.split()
        # A sampler that needs the whole graph says that its cost follows the graph.
        if kind == "sampler" and "whole" not in ns.create(kind, name).needs:
            timing = self.worker.time(partial(yardsticks.fixed_budget, name), file)
            yield Measure(case.name, shape, FIXED, timing)

    def _served(self, name: str, shape: str, file: Path, floor: float) -> Iterator[Measure]:
        shapes, serve = remote.SERVERS[name]
        if shape in shapes:
            row = partial(Measure, f"source {name}", shape)
            with serve(bare(file)) as opened:
                yield row(
                    PYTHON,
                    self.worker.time(partial(remote.estimate, *opened), file),
                    ONE_PASS,
                    floor,
                )
                yield row(CLI, self.worker.command(remote.command(name, *opened)))
