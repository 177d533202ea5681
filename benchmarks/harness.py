"""Timing, peak memory and table rows. A suite is a module whose ``rows()`` yields ``Row``s."""

import os
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

OUT = Path(__file__).parent / "out"
HEADINGS = "| Case | netsample | Compared with | Ratio | Target |", "|---" * 5 + "|"


@dataclass(frozen=True)
class Row:
    """One figure of ours, alone or beside a peer's.

    With a peer, ``target`` is the least ratio by which ours must be better. Alone, it is the
    figure to reach.
    """

    case: str
    ours: float
    unit: str = "s"
    peer: str = ""
    theirs: float | None = None
    target: float | None = None
    higher_is_better: bool = False

    @property
    def ratio(self) -> float | None:
        if self.theirs is None:
            return None
        return self.ours / self.theirs if self.higher_is_better else self.theirs / self.ours

    @property
    def missed(self) -> bool:
        if self.target is None:
            return False
        if self.ratio is not None:
            return self.ratio < self.target
        return self.ours < self.target if self.higher_is_better else self.ours > self.target

    def markdown(self) -> str:
        beside = ratio = verdict = ""
        if self.theirs is not None:
            beside, ratio = f"{self.peer}: {self._shown(self.theirs)}", f"{_figure(self.ratio)}x"
        if self.target is not None:
            bound = f"{'≥' if self.higher_is_better else '≤'} {self._shown(self.target)}"
            goal = f"{_figure(self.target)}x" if ratio else bound
            verdict = f"{goal}, {'**missed**' if self.missed else 'met'}"
        return f"| {self.case} | {self._shown(self.ours)} | {beside} | {ratio} | {verdict} |"

    def _shown(self, value: float) -> str:
        return f"{_figure(value)} {self.unit}".strip()


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def seconds(work: Callable[[], object], repeats: int = 3, enough: float = 5.0) -> float:
    """The best time of up to ``repeats`` calls, stopping once they have taken ``enough`` seconds.

    Compile netsample's kernels first, by calling them on a small input.
    """
    times: list[float] = []
    while len(times) < repeats and sum(times) < enough:
        began = perf_counter()
        work()
        times.append(perf_counter() - began)
    return min(times)


def keep_bytecode() -> None:
    """Let new processes cache their modules, as an installation does, or imports are timed slow."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def peak_megabytes(code: str) -> float:
    """The peak resident memory of a fresh Python that runs ``code``, imports included (Linux)."""
    report = "\nprint(next(l for l in open('/proc/self/status') if 'VmHWM' in l).split()[1])"
    output = subprocess.check_output([sys.executable, "-c", code + report], text=True)
    return int(output.split()[-1]) * 1024 / 1e6
