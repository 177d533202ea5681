"""Finished cells on disk, so that an interrupted comparison can go on.

The file is JSON lines: a header with the format's version, then a cell's key and outcome a line.
A key covers all that decides the outcome, so a stale outcome is never reused.
"""

import hashlib
import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import IO
from uuid import uuid4

import joblib
from platformdirs import user_cache_path

from netsample.comparison.cell import Cell, Outcome
from netsample.comparison.subject import Subject
from netsample.errors import InputError
from netsample.results.recipe import Recipe
from netsample.results.versions import versions
from netsample.runtime.atomic import writing
from netsample.runtime.journal import logger

NAME = "checkpoint.jsonl"
HEADER = json.dumps({"checkpoint": "netsample compare", "format": 1}).encode()


class Checkpoint:
    def __init__(self, keys: dict[Cell, str]) -> None:
        self.outcomes: dict[Cell, Outcome] = {}
        self._keys = keys
        self._file: IO[bytes] | None = None

    def attach(self, file: IO[bytes]) -> None:
        """Load the outcomes that a file holds, and append to it from now on."""
        file.seek(0)
        header, *lines = file.read().splitlines() or [b""]
        if header not in (HEADER, b""):
            raise InputError(
                f"{file.name} is not a checkpoint that this version of netsample reads. "
                "Remove it, or choose another --out folder."
            )
        cells = {key: cell for cell, key in self._keys.items()}
        for line in lines:
            with suppress(ValueError, KeyError, TypeError):  # cut short, or of another comparison
                key, outcome = json.loads(line)
                self.outcomes[cells[key]] = Outcome(**outcome)
        if not header:
            file.write(HEADER)
        self._file = file

    def add(self, cell: Cell, outcome: Outcome) -> None:
        """A cell that failed is not stored, so that the next call tries it again."""
        self.outcomes[cell] = outcome
        if self._file and not outcome.errors:
            # The line break comes first, to close any line that a crash cut short.
            line = b"\n" + json.dumps([self._keys[cell], asdict(outcome)]).encode()
            with writing(self._file.name):
                self._file.write(line)


@contextmanager
def checkpoint(
    cells: Sequence[Cell], subject: Subject, folder: Path | None
) -> Iterator[Checkpoint]:
    """In ``folder``, where it stays. Without one, in the user's cache until the work is done."""
    setting = [subject.fingerprint, subject.seed, joblib.hash(cells[0].recipe.truth), versions()]
    setting += cells[0].estimators
    keys = {cell: _digest([setting, cell.recipe.to_dict(), _code(cell.recipe)]) for cell in cells}
    scratch = user_cache_path("netsample") / "compare" / f"{_digest(list(keys.values()))}.jsonl"
    path, kept = folder / NAME if folder else scratch, Checkpoint(keys)
    with ExitStack() as stack:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            kept.attach(stack.enter_context(path.open("a+b", buffering=0)))
        except OSError as error:
            cause = f"Cannot write {path}: {error.strerror}."
            if folder:
                raise InputError(f"{cause} Choose another --out folder.") from error
            logger.warning("%s", f"{cause} To be able to resume, give --out.")
        yield kept
    with suppress(OSError):
        scratch.unlink()


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]


def _code(recipe: Recipe) -> list[str]:
    stages = recipe.sampler, recipe.reconstructor, recipe.clusterer, *(recipe.metrics or ())
    classes: list[type] = [type(stage) for stage in (*stages, *(recipe.estimators or ())) if stage]
    return [_code_of(component) for component in classes]


@cache
def _code_of(component: type) -> str:
    """Changes when a plugin's author edits its module, or the modules beside it in a package."""
    module = sys.modules.get(component.__module__)
    path = Path(getattr(module, "__file__", None) or "")
    if not path.is_file():
        return uuid4().hex  # defined in a notebook, so valid only for this class object
    files = sorted(path.parent.glob("*.py")) if getattr(module, "__package__", "") else [path]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
