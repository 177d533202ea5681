"""What a sampler returns."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from netsample.data.arrays import NodeArray
from netsample.data.graph import Graph
from netsample.inference.designs import Design, Unstated


@dataclass(frozen=True, eq=False)
class Trace:
    """What a sampler returns. The arrays are aligned, with one item for each draw."""

    nodes: ArrayLike
    """The draws in order, with repeats."""
    probabilities: ArrayLike | None = None
    """How likely each draw was, up to a common factor. ``None`` means unknown."""
    design: Design = field(default_factory=Unstated)
    """How the draws depend on each other. The default, one walk, gets the strictest checks."""
    edges: Graph | NodeArray | Literal["induced"] | None = None
    """The edges kept, if not all that the queries showed: a graph, pairs of queried nodes, or
    all those among the queried nodes."""
    previous: ArrayLike | None = None
    """For each draw, the node that it was reached from, or -1. Give it only if those steps are
    uniform over the edges."""
    degrees: ArrayLike | None = None
    """The draws' degrees, if they are known without a query."""
    listed: "Trace | None" = None
    """A more precise weighted sample from the same queries, which estimators prefer: for example
    the draws' neighbours, where lists show their degrees."""

    def take(self, draws: NDArray[Any]) -> "Trace":
        """The trace of some of the draws, given as indices or as a mask."""
        columns: dict[str, Any] = {
            name: np.asarray(values)[draws]
            for name in ("nodes", "probabilities", "previous", "degrees")
            if np.ndim(values := getattr(self, name))
        }
        return replace(self, **columns, design=self.design.take(draws))
