"""A sample that was drawn elsewhere."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from netsample.data.arrays import IdArray, IntArray, NodeArray
from netsample.data.node_set import NodeSet
from netsample.inference.trace import Trace


class Recorded(NodeSet):
    """What a source opens in place of a network when it holds only draws, as a survey does.

    The trace has ``degrees``. Its nodes are positions in ``ids``, with which ``attributes`` and
    ``recruiters`` are aligned. ``answers`` names the attributes to estimate, if not all.
    """

    def __init__(
        self,
        ids: IdArray,
        trace: Trace,
        attributes: Mapping[str, NDArray[Any]],
        answers: Iterable[str] | None = None,
        recruiters: IntArray | None = None,
        population: int | None = None,
    ) -> None:
        self.ids, self.trace, self.attributes = ids, trace, attributes
        self.answers = {n: attributes[n] for n in (attributes if answers is None else answers)}
        self.recruiters = np.full(len(ids), -1) if recruiters is None else recruiters
        """A survey's whole trees: each respondent's recruiter or -1, even if they are no draw."""
        self._population = population
        self._degrees = np.zeros(len(ids), np.int64)
        self._degrees[np.asarray(trace.nodes)] = np.asarray(trace.degrees)

    @property
    def node_count(self) -> int | None:
        """The size of the population, if the user gave it."""
        return self._population

    def ids_of(self, nodes: NodeArray) -> IdArray:
        return self.ids[nodes]

    def degrees_of(self, nodes: NodeArray) -> IntArray:
        return self._degrees[nodes]
