"""What the built-in sections of a run share."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence

from netsample.interfaces.section import Section
from netsample.results.findings import Findings


class RunSection(Section):
    def __init__(self, run: Findings) -> None:
        self.run = run

    @abstractmethod
    def applies(self) -> bool:
        """Whether the run made what it shows."""


def percent(share: object) -> str:
    """A share in a table, with two significant digits at least."""
    if not isinstance(share, float | int):
        return ""
    if abs(share) >= 0.01 or abs(share) < 1e-12:
        return f"{share:z.1%}"
    return f"{share:.2%}" if abs(share) >= 0.0001 else f"{100 * share:.1g}%"


def said(sentences: Iterable[str]) -> Sequence[str]:
    """Without the components that had nothing to say."""
    return [each for each in sentences if each]
