"""Writes that happen whole or not at all."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from netsample.errors import InputError
from netsample.runtime.surrogates import refusing_half_characters

_NO_ROOM = [os.strerror(code) for code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)]
_SCRATCH = ".netsample-"
_unfinished: set[str] = set()


class _WriteError(InputError):
    """An output could not be written."""


def _failure(output: object, cause: object, remedy: str = "Choose another place.") -> _WriteError:
    return _WriteError(f"Cannot write {output}: {cause}. {remedy}")


@contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """Yield a scratch path of the same name, and move it over ``path`` if the block succeeds.

    A file that is there already passes on its permissions. A link stays, and its target changes.
    """
    check_writable(path)
    target = real_path(path)
    with writing(path):
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=_SCRATCH, dir=target.parent) as folder:
            scratch = Path(folder, path.name)
            _unfinished.add(folder)
            try:
                yield scratch
            finally:
                _unfinished.discard(folder)
            if target.exists():
                _copy_permissions(target, scratch)
            scratch.replace(target)


@contextmanager
def writing(output: object) -> Iterator[None]:
    """Turn the system's errors in this block into one that names ``output``."""
    try:
        with refusing_half_characters():
            yield
    except Exception as error:
        if isinstance(error, _WriteError) and _SCRATCH not in str(error):
            raise  # it names another output, and not just the scratch file for this one
        # A reader or a plugin that runs in the block reports a full disk as a fault of its own.
        if full := next((words for words in _NO_ROOM if words in str(error)), None):
            raise _failure(output, full, "Make room, or choose another place.") from error
        if isinstance(error, OSError):
            raise _failure(output, error.strerror or error) from error
        raise


def check_writable(path: Path) -> None:
    """Refuse a path at which no file can be put, without making anything."""
    target = real_path(path)
    with writing(path):
        nearest = next(place for place in (target, *target.parents) if place.exists())
        if path.exists() and not path.is_file():
            raise _failure(path, "it is a folder" if target.is_dir() else "it is no plain file")
        if nearest != target and not nearest.is_dir():
            raise _failure(path, f"{nearest} is a file, where a folder is needed")
        if not os.access(nearest, os.W_OK):
            raise _failure(path, f"{nearest} is read-only")


def real_path(path: str | os.PathLike[str]) -> Path:
    """An absolute path without links. Unlike ``Path.resolve``, it accepts links in a loop."""
    return Path(os.path.realpath(path))


def discard_unfinished() -> None:
    """Remove the writes under way, for a process that is about to end without unwinding."""
    for folder in list(_unfinished):
        shutil.rmtree(folder, ignore_errors=True)


def _copy_permissions(old: Path, new: Path) -> None:
    status = old.stat()
    # Only root may change an owner, and some file systems have no owners or modes.
    for owner, group in (-1, status.st_gid), (status.st_uid, -1):
        with suppress(OSError, AttributeError):
            os.chown(new, owner, group)
    with suppress(PermissionError):
        shutil.copystat(old, new)  # the mode and any access list, but the times too
        os.utime(new)
