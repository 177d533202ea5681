"""What all walks share: walkers, starts and burn-in."""

from abc import abstractmethod

import numpy as np
from numpy.random import Generator
from pydantic import Field

from netsample.access.probe import Probe
from netsample.data.arrays import IntArray, NodeArray
from netsample.errors import InputError
from netsample.inference.designs import Walks
from netsample.inference.trace import Trace
from netsample.interfaces.sampler import Sampler

FEWEST_WALKERS, MOST_WALKERS, STEPS_PER_WALKER = 10, 256, 4000


class Walk(Sampler):
    """Walkers in lock-step, each of which drops its first draws.

    A subclass says how they step and where that takes them in the long run. It sets
    ``follows_edges`` if every edge is then equally likely to be the next step.
    """

    known_probabilities = True
    repeats = True

    walkers: int | None = Field(None, ge=1, le=1_000_000)
    """How many walk at once. Default: 10, and up to 256 on very long walks, which is faster."""
    burn_in: int | None = Field(None, ge=0)
    """Steps that each walker drops, though their queries count. Default: its first fifth."""
    scatter: bool = False
    """Start each walker at its own uniform node, as the paper does. Needs `nodes` access."""

    @abstractmethod
    def walk(self, probe: Probe, starts: NodeArray, rng: Generator, steps: int | None) -> NodeArray:
        """The draws of ``ns.lockstep``, with a walker at each start."""

    @abstractmethod
    def probabilities(self, degrees: IntArray) -> IntArray | float:
        """The stationary law at nodes of these degrees, up to a common factor."""

    def sample(self, probe: Probe, rng: Generator) -> Trace:
        usual = min(max(probe.room // STEPS_PER_WALKER, FEWEST_WALKERS), MOST_WALKERS)
        walkers = self.walkers or usual
        starts = probe.scattered(walkers, rng) if self.scatter else probe.starts(rng)
        steps = None
        if probe.draws:
            # A quarter on top of the rounds kept is a fifth of the total.
            dropped = probe.draws // walkers // 4 if self.burn_in is None else self.burn_in
            steps = dropped * walkers + probe.draws
        drawn = self.walk(probe, np.resize(starts, walkers), rng, steps)
        dropped = len(drawn) // walkers // 5 if self.burn_in is None else self.burn_in
        nodes = drawn[dropped * walkers :]
        if len(nodes) == 0:
            raise InputError(
                f"A burn-in of {dropped:,} steps for {walkers:,} walkers left no draws. "
                "Raise --budget, or lower burn_in or walkers."
            )
        labels = np.tile(np.arange(walkers), len(nodes) // walkers + 1)
        previous = None
        if self.follows_edges:
            previous = drawn if dropped else np.append(np.full(walkers, -1, np.int32), drawn)
            previous = previous[max(dropped - 1, 0) * walkers :][: len(nodes)]
        degrees = probe.degrees(nodes)
        return Trace(
            nodes,
            self.probabilities(degrees),
            Walks(labels[: len(nodes)]),
            degrees=degrees,
            previous=previous,
        )
