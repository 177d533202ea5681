"""Time and peak memory, measured in processes that can be ended at a time limit (Linux)."""

import ctypes
import multiprocessing
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from time import perf_counter, process_time

from numba.core import event

import netsample as ns
from benchmarks.everything.cases import Work

COMPILING = 60
"""The most seconds for a warm-up."""
BRIEF, BRIEF_BESIDE_PEER = 0.5, 5.0
"""Work that is over in fewer seconds than this is timed again."""
AT_EXIT = (
    "import atexit, time; from netsample.cli.app import main; atexit.register(lambda: print("
    "open('/proc/self/status').read().split('VmHWM:')[1].split()[0], time.process_time())); main()"
)


@dataclass(frozen=True)
class Timing:
    seconds: float | None = None
    cpu_seconds: float | None = None
    megabytes: float | None = None
    """From Python, the peak above what was held before. For a command, its whole peak."""
    outcome: str = "ok"
    with_preparation: float | None = None
    """CPU seconds, the untimed work included."""


class Worker:
    """One process, which keeps its graphs and kernels from case to case."""

    def __init__(self, limit: float, warm_up: Path) -> None:
        self.limit, self._warm_up = limit, warm_up
        self._pool, self._warm = None, set()

    def close(self) -> None:
        if self._pool:
            self._pool.terminate()
        self._pool, self._warm = None, set()

    def time(self, prepare: Callable[[Path], Work], file: Path, brief: float = BRIEF) -> Timing:
        self._pool = self._pool or multiprocessing.get_context("spawn").Pool(1)
        try:
            if prepare not in self._warm:
                self._pool.apply_async(_measured, (prepare, self._warm_up, 0)).get(COMPILING)
                self._warm.add(prepare)
            return self._pool.apply_async(_measured, (prepare, file, brief)).get(self.limit)
        except multiprocessing.TimeoutError:
            self.close()
            return Timing(outcome=f"over {self.limit:g} s", with_preparation=self.limit)

    def command(self, arguments: list[str]) -> Timing:
        began, command = perf_counter(), [sys.executable, "-c", AT_EXIT, *arguments]
        try:
            done = subprocess.run(command, capture_output=True, text=True, timeout=self.limit)
        except subprocess.TimeoutExpired:
            return Timing(outcome=f"over {self.limit:g} s")
        if done.returncode:
            fate = "refused" if done.returncode == 2 else "failed"
            return Timing(outcome=f"{fate}: {done.stderr.strip().rpartition(chr(10))[2]}")
        kilobytes, cpu = map(float, done.stdout.split()[-2:])
        return Timing(perf_counter() - began, cpu, kilobytes * 1024 / 1e6)


def _measured(prepare: Callable[[Path], Work], file: Path, brief: float) -> Timing:
    timings, spent = [], 0.0
    while len(timings) < 3 and spent <= brief:
        began = process_time()
        try:
            with event.install_recorder("numba:compile") as compilations:
                timing = _once(prepare(file))
        except ns.InputError as error:
            return Timing(outcome=f"refused: {error}")
        except Exception as error:
            return Timing(outcome=f"failed: {error!r}")
        if not compilations.buffer:
            spent += (whole := process_time() - began)
            timings.append(replace(timing, with_preparation=whole))
    return min(timings, key=lambda timing: timing.seconds)


def _once(work: Work) -> Timing:
    ctypes.CDLL(None).malloc_trim(0)  # or freed memory would be used again unseen
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    before, cpu, began = _peak(), process_time(), perf_counter()
    work()
    return Timing(perf_counter() - began, process_time() - cpu, _peak() - before)


def _peak() -> float:
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6
