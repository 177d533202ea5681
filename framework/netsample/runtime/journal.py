"""Notes and doubts that components raise for the user."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

logger = logging.getLogger("netsample")
notes_logger = logger.getChild("notes")
"""For what can wait until the answer is given, unlike news of the work in progress."""


@dataclass
class Journal:
    """What was said during one piece of work."""

    quiet: bool = False
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    """The notes that make the work unreliable."""

    @property
    def reliable(self) -> bool:
        return not self.doubts


_current: ContextVar[Journal | None] = ContextVar("journal", default=None)


@contextmanager
def journal(*, quiet: bool = False) -> Iterator[Journal]:
    """Collect the notes made in this block. A quiet block, and those inside it, log none."""
    outer = _current.get()
    opened = Journal(quiet or (outer is not None and outer.quiet))
    token = _current.set(opened)
    try:
        yield opened
    finally:
        _current.reset(token)


def note(text: str) -> None:
    """Tell the user something, after the answer in the CLI and in ``result.notes``."""
    current = _current.get() or Journal()
    if text not in current.notes:
        current.notes.append(text)
        if not current.quiet:
            notes_logger.info("%s", text)


def distrust(reason: str) -> None:
    """Mark the result as not reliable. The reason should name the remedy too.

    In an estimator it marks only that estimator's estimate, and elsewhere all of them.
    """
    note(reason)
    if current := _current.get():
        current.doubts.append(reason)
