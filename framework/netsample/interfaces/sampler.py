from abc import abstractmethod
from typing import ClassVar, get_args

from numpy.random import Generator

from netsample.access.probe import Probe
from netsample.data.graph import Access
from netsample.inference.trace import Trace
from netsample.interfaces.component import Component


class Sampler(Component):
    """Chooses which nodes to query. A subclass writes ``sample``, and sets the flags that apply."""

    kind = "sampler"

    needs: ClassVar[tuple[Access, ...]] = ()
    """The access it needs beyond neighbour lists."""
    known_probabilities: ClassVar[bool] = False
    """Whether its trace says how likely each draw was, which estimators need."""
    follows_edges: ClassVar[bool] = False
    """Whether its trace has ``previous``: uniform edges with both ends read."""
    follows_links: ClassVar[bool] = True
    """False if no draw depends on a neighbour list, so that it may run on out-links alone."""
    repeats: ClassVar[bool] = False
    """Whether it draws with replacement and stops at ``probe.draws`` by itself. If not, each
    query is a draw, and ``--draws`` acts as a budget."""
    budgeted: ClassVar[bool] = True
    """False if it reads the whole graph, so that no budget can apply."""
    preferred_for: ClassVar[str | None] = None
    """An access, such as ``"crawl"`` or ``"nodes,edges"``, for which ``estimate`` should pick it.
    In a package, give this to its ``Entry`` instead, so that choosing imports nothing."""

    def __init_subclass__(cls) -> None:
        if not set(cls.needs) <= set(known := get_args(Access)):
            raise TypeError(f"needs is {cls.needs!r}. Give a tuple with some of {known}")

    @abstractmethod
    def sample(self, probe: Probe, rng: Generator) -> Trace:
        """Query through ``probe``, and return the draws."""
