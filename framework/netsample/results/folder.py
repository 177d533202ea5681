"""The folder that ``--out`` writes.

Its record holds a hash of each file that netsample put there. Only a file that still has that
hash is replaced or removed.
"""

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, NamedTuple

from netsample.errors import InputError
from netsample.runtime.atomic import atomic_path, writing
from netsample.runtime.guard import check_outputs
from netsample.runtime.journal import journal

RECORD = "result.json"
Hashes = dict[str, str]


class _Written(NamedTuple):
    hashes: Hashes
    latest: list[str]
    """Those of the files that belong to the last result."""


def check_folder(
    folder: Path, names: Iterable[str], inputs: Iterable[object], others: Iterable[Path] = ()
) -> None:
    """Refuse a folder where ``names`` would replace an input, another output or a user's file."""
    paths = [folder / name for name in dict.fromkeys([RECORD, *_affected(folder, names)])]
    check_outputs([*others, *paths], inputs)
    ours = _recorded(folder).hashes
    for path in filter(Path.exists, paths):
        if path.name not in ours:
            cause = "is not known to be from an earlier run"
        elif ours[path.name] != _hash(path):
            cause = "has changed since an earlier run wrote it"
        else:
            continue
        raise InputError(
            f"{path} {cause}, and would be lost. Move it, or choose another --out folder."
        )


def write_folder(
    folder: Path,
    record: dict[str, Any],
    writers: Mapping[str, Callable[[Path], object]],
    names: Iterable[str],
    inputs: Iterable[object],
) -> None:
    """Write the record and a file for each writer, and only then move them all into place.

    ``names`` are the files that this kind of result can have. Those that an earlier result had,
    and this one lacks, are removed.
    """
    check_folder(folder, names := {*_affected(folder, names), *writers}, inputs)
    ours = _recorded(folder).hashes
    hashes = {name: old for name, old in ours.items() if (folder / name).exists()}
    stale = [name for name in names - writers.keys() if name in hashes]
    hashes = {name: old for name, old in hashes.items() if name not in (RECORD, *stale)}
    with journal(), ExitStack() as pending:  # a note that holds for several files is given once
        draft = pending.enter_context(atomic_path(folder / RECORD))
        for name, write in writers.items():
            write(scratch := pending.enter_context(atomic_path(folder / name)))
            hashes[name] = _hash(scratch)
        with writing(folder / RECORD):
            draft.write_text(_signed(record | {"files": list(writers)}, hashes), "utf-8")
    with writing(folder):
        for name in stale:
            (folder / name).unlink(missing_ok=True)


def _affected(folder: Path, names: Iterable[str]) -> list[str]:
    """``names`` and, after a result of the same kind, the files that its plugins added."""
    earlier = _recorded(folder).latest
    return [*names] if {*names}.isdisjoint(earlier) else [*names, *earlier]


def _recorded(folder: Path) -> _Written:
    """The files that netsample wrote here, according to ``result.json``."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        record = json.loads((folder / RECORD).read_bytes())
        if "recipe" in record:
            hashes = dict(record["sha256"])
            latest = [n for n in record["files"] if Path(n).name == n and n in hashes]
            return _Written(hashes, latest)
    return _Written({}, [])


def _signed(record: dict[str, Any], hashes: Hashes) -> str:
    """The record as text, with the files' hashes and its own."""
    hashes = hashes | {RECORD: _hash_of_record(json.loads(json.dumps(record)))}
    return json.dumps(record | {"sha256": hashes}, indent=2, allow_nan=False) + "\n"


def _hash_of_record(record: dict[str, Any]) -> str:
    """A record cannot hold a hash of all its bytes, so this leaves out the hashes."""
    rest = {key: value for key, value in record.items() if key != "sha256"}
    return hashlib.sha256(json.dumps(rest, sort_keys=True).encode()).hexdigest()


def _hash(path: Path) -> str:
    with writing(path), path.open("rb") as file:
        if path.name == RECORD:
            return _hash_of_record(json.load(file))
        return hashlib.file_digest(file, "sha256").hexdigest()
