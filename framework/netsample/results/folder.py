"""The folder that ``--out`` writes.

Its record holds a hash of each file that netsample put there. Only a file that still has that
hash is replaced or removed.
"""

import hashlib
import json
import shutil
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import Any

from netsample.errors import InputError
from netsample.runtime.atomic import atomic_path, writing
from netsample.runtime.guard import check_outputs
from netsample.runtime.journal import journal, note

RECORD = "result.json"
COMMUNITY_GRAPH = "community-graph.gexf"
TABLES = (
    *("sample.csv", "edges.csv", "communities.csv"),
    *("largest-communities.csv", "hubs.csv", COMMUNITY_GRAPH),
)
"""All the files that a run may write beside its record."""

Hashes = dict[str, str | None]
"""By file name. netsample 0.1 listed its files without hashes, so theirs are ``None``."""


def check_folder(
    folder: Path, names: Iterable[str], inputs: Iterable[object], others: Iterable[Path] = ()
) -> None:
    """Refuse a folder where ``names`` would replace an input, another output or a user's file."""
    paths = [folder / name for name in dict.fromkeys([RECORD, *names])]
    check_outputs([*others, *paths], inputs)
    ours = _recorded(folder)
    for path in filter(Path.exists, paths):
        if path.name not in ours:
            cause = "is not from an earlier run"
        elif ours[path.name] and ours[path.name] != _hash(path):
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
    check_folder(folder, names := {*names, *writers}, inputs)
    hashes = {name: old for name, old in _recorded(folder).items() if (folder / name).exists()}
    unverified = [name for name in (RECORD, *writers) if name in hashes and not hashes[name]]
    stale = [name for name in names - writers.keys() if hashes.get(name)]
    hashes = {name: old for name, old in hashes.items() if name not in (RECORD, *stale)}
    with journal(), ExitStack() as pending:  # a note that holds for several files is given once
        draft = pending.enter_context(atomic_path(folder / RECORD))
        for name, write in writers.items():
            write(scratch := pending.enter_context(atomic_path(folder / name)))
            hashes[name] = _hash(scratch)
        with writing(folder / RECORD):
            draft.write_text(_signed(record | {"files": list(writers)}, hashes), "utf-8")
        if unverified:
            _keep_copies(folder, unverified)
    with writing(folder):
        for name in stale:
            (folder / name).unlink(missing_ok=True)


def _recorded(folder: Path) -> Hashes:
    """The files that netsample wrote here, according to ``result.json``."""
    try:
        record = json.loads((folder / RECORD).read_bytes())
        listed = dict.fromkeys([RECORD, *map(str, record["files"])])
        return dict(record.get("sha256", listed)) if "recipe" in record else {}
    except (OSError, ValueError, KeyError, TypeError):
        return {}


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


def _keep_copies(folder: Path, names: list[str]) -> None:
    places = (folder / f"earlier-{number}" for number in count(1))
    place = next(place for place in places if not place.exists())
    with writing(place):
        place.mkdir()
        for name in names:
            shutil.copy2(folder / name, place)
    note(
        f"Copied {', '.join(names)} to {place} before replacing them, because netsample 0.1 "
        "left no way to tell whether they were edited. Delete the copies if they were not."
    )
