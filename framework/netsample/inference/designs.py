"""How a sample was drawn, which decides how its error is measured and what is checked."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from netsample.data.arrays import FloatArray, IntArray

Reach = Literal["all", "linked", "connected"]
POPULATIONS: dict[Reach, str] = {
    "all": "all nodes",
    "linked": "nodes that have neighbours",
    "connected": "the nodes within reach of the start",
}
MOST_GROUPS, FEWEST_GROUPS, BATCHES = 40, 5, 12


@dataclass(frozen=True, eq=False)
class Design:
    """The base of all designs. A field that is an array has an item for each draw."""

    groups: ArrayLike | None = None
    """A number from 0 up for each draw. Draws of different groups are nearly independent."""
    reach: Reach = "all"
    """The nodes that could be drawn: ``all``, those ``linked`` to another, or those
    ``connected`` to a start."""
    blind_spot: str = ""
    """What a sample can miss without any sign of it, in words."""
    aims: frozenset[str] = field(default=frozenset(), kw_only=True)
    """The metrics that the draws were chosen to do well on, which the scorecard marks."""

    COUNTED: ClassVar[int] = -1
    """The group of a node that is counted, not drawn, and so adds nothing to the error."""
    draws_word: ClassVar[str] = "draws"
    remedy: ClassVar[str] = "Record more draws"
    """What notes call the draws, and what they advise if a recorded sample has too few."""
    widest_band: ClassVar[float] = 0.25
    """A sample that knows the cumulative degree distribution less well than this is too short."""

    @property
    def population(self) -> str:
        """The nodes that estimates describe, in words."""
        return ", except ".join(filter(None, [POPULATIONS[self.reach], self.blind_spot]))

    @property
    def left_out(self) -> float:
        """The share of the population that is no draw, where that narrows the intervals."""
        return 1

    def labels(self, count: int) -> IntArray:
        """The group of each of ``count`` draws. With no ``groups``, each draw is its own."""
        if self.groups is None:
            return np.arange(count)
        return np.broadcast_to(np.asarray(self.groups, np.int64), count)

    def replicates(self, count: int) -> tuple[IntArray, FloatArray]:
        """Each draw's cell, and a row for each cell with its weight's factor in each replicate.

        Cell 0 holds the counted nodes. This is a jackknife: each replicate leaves out one cell.
        """
        labels = self.labels(count)
        labels = labels.astype(np.min_scalar_type(-int(labels.max()) - 2))  # for shorter passes
        cells = labels // MOST_GROUPS * -MOST_GROUPS + labels + 1  # numpy's % is far slower
        cells[labels == self.COUNTED] = 0
        size = int(cells.max())
        return cells, np.vstack([np.ones(size), (1 - np.eye(size)) * size / max(size - 1, 1)])

    def doubts(self) -> Iterator[str]:
        """Reasons to distrust a sample of this design, on top of the checks that all get."""
        return iter(())

    def columns(self) -> dict[str, ArrayLike | None]:
        """What ``sample.csv`` records of the design."""
        return {"walker": self.groups}

    def take(self, draws: NDArray[Any]) -> Self:
        """The design of these draws, given as indices or as a mask."""
        return replace(self, **{name: each[draws] for name, each in self._arrays().items()})

    def after(self, earlier: Sequence[Design]) -> Self:
        """The design of earlier stages' draws followed by these."""
        stages = [*(stage._arrays() for stage in earlier), self._arrays()]
        joined: dict[str, Any] = {
            name: np.concatenate([stage[name] for stage in stages]) for name in stages[-1]
        }
        return replace(self, **joined)

    def _arrays(self) -> dict[str, Any]:
        return {name: np.asarray(each) for name, each in vars(self).items() if np.ndim(each)}


@dataclass(frozen=True, eq=False)
class Independent(Design):
    """Draws, or small groups of them, that do not depend on each other."""


@dataclass(frozen=True, eq=False)
class Fitted(Independent):
    """Independent draws whose probabilities rest on the sample's own mean degree."""

    slopes: ArrayLike = 0
    """The derivative, by that mean, of the logarithm of each draw's probability."""

    def columns(self) -> dict[str, ArrayLike | None]:
        return {"slope": self.slopes, **super().columns()}


@dataclass(frozen=True, eq=False)
class Rounds(Independent):
    """Nodes chosen in rounds, as the columns of a matrix are."""

    rounds: ArrayLike = 0
    scores: ArrayLike | None = None
    """The share of its round's importance that each draw had, if it was chosen by importance."""

    def columns(self) -> dict[str, ArrayLike | None]:
        return {"round": self.rounds}


@dataclass(frozen=True, eq=False)
class Walks(Design):
    """Each draw follows from its walker's last. With no ``groups``, there is one walker."""

    reach: Reach = "connected"
    blind_spot: str = "any part that hangs on too few edges for a walk to find"

    def labels(self, count: int) -> IntArray:
        """The walkers. Where they are too few to show the error, each is cut into batches."""
        walkers = np.zeros(count, np.int64) if self.groups is None else super().labels(count)
        if (size := int(walkers.max()) + 1) >= FEWEST_GROUPS:
            return walkers
        batches = max(min(BATCHES, count) // size, 1)
        return walkers * batches + np.arange(count) * batches // count


@dataclass(frozen=True, eq=False)
class Unstated(Walks):
    """The design of a trace that states none. It is checked as one walk, but need not be one."""

    @property
    def population(self) -> str:
        return f"the nodes that this sampler can reach, except {self.blind_spot}"


@dataclass(frozen=True, eq=False)
class Trees(Design):
    """Recruitment trees, one to a group. Unlike a walk's steps, all waves take after the seed."""

    reach: Reach = "connected"
    blind_spot: str = Walks.blind_spot
    waves: ArrayLike | None = None

    def doubts(self) -> Iterator[str]:
        if len(np.unique(np.asarray(self.groups))) < FEWEST_GROUPS:
            yield (
                f"Too few seeds: recruits take after their seed, so it takes {FEWEST_GROUPS} "
                "recruitment trees to judge the error. Recruit from more seeds, far apart."
            )

    def columns(self) -> dict[str, ArrayLike | None]:
        return {**super().columns(), "round": self.waves}


@dataclass(frozen=True, eq=False)
class Census(Design):
    """Nodes that are counted exactly (a take-all stratum), and perhaps draws from the rest.

    A counted node has the group ``COUNTED``, which is the default. Probabilities are expected
    numbers of draws, so totals are on the scale of the network.
    """

    groups: ArrayLike | None = Design.COUNTED
