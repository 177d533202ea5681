from abc import abstractmethod
from typing import Annotated, ClassVar

import numpy as np
from numpy.random import Generator
from pydantic import AfterValidator

from netsample.access.budget import as_amount, parse_amount, resolve_amount
from netsample.data.arrays import FloatArray, IdArray, IntArray
from netsample.data.estimate import Estimate
from netsample.data.graph import Graph
from netsample.data.ranking import Ranking, highest, top_overlap
from netsample.data.score import Score
from netsample.errors import InputError
from netsample.inference.halves import on_halves
from netsample.interfaces.evaluation import Evaluation
from netsample.interfaces.metric import Metric

CONTENDERS = 3
"""Every half of a crawl keeps the lists of so many times the top. A node would otherwise drop out
of just those halves that lack its own list."""
LISTS_TO_HALVE = 4 * CONTENDERS
"""With fewer lists for each place in the top, the halves would all be alike."""
ROUGH = "15%"
"""The target error within a half."""


def _share(error: float | str) -> float:
    try:
        text = str(error).strip()
        share = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        share = 0
    if not 0 < share < 1:
        raise InputError(f"{error!r} is no target error. Give a share of each value, such as 5%.")
    return share


def _checked(error: float | str) -> float | str:
    _share(error)
    return error


class Centrality(Metric):
    """A value for each node, by which ``rank`` orders them. A subclass writes ``values``.

    As a metric, it scores the share of the top that is right or, where the whole graph was ranked,
    certain. On a crawl it is computed on what was seen, and again on halves of that.
    """

    reads = "reconstruction"
    bounds = (0, 1)
    loads_original = False

    title: ClassVar[str] = "centrality"
    """Its name in a sentence."""
    weights: ClassVar[str] = "It ignores the weights"
    """What the answer says of a weighted graph."""
    needs_directions: ClassVar[bool] = False
    """Whether ``rank`` refuses a source that does not show the links that lead to a node."""

    top: Annotated[int | str, as_amount("top")] = 20
    """How many nodes to list: a count or a percentage."""
    target_error: Annotated[float | str, AfterValidator(_checked)] = "5%"
    """If it is sampled, the most that each of their intervals may reach from its value."""

    @abstractmethod
    def values(self, graph: Graph, rng: Generator) -> Estimate:
        """An array in the order of ``graph.ids``. Without ``low`` and ``high``, it is exact.

        ``graph.arcs`` has the lists that follow directions. One that samples should go on until
        ``error_of`` its estimate is at most ``error``, or its work is spent.
        """

    def read(self, run: Evaluation) -> FloatArray | None:
        """The values in a crawl's reconstruction, if the crawl knows more than its edges show.

        A centrality of which a part of a network tells too little raises ``InputError`` here.
        """
        return None

    @property
    def error(self) -> float:
        """``target_error``, as a share."""
        return _share(self.target_error)

    def count_in(self, nodes: int) -> int:
        """The length of the top, among so many nodes."""
        if isinstance(count := parse_amount(self.top, "top"), int):
            return min(count, nodes)
        return resolve_amount(self.top, nodes, "top", "nodes")

    def error_of(self, estimate: Estimate) -> float:
        """How far any interval in the top reaches from its value, as a share of that."""
        return self._ranking(np.empty(0, np.int64), estimate).error

    def critical_value(self, values: FloatArray, errors: FloatArray, freedom: int) -> float:
        """How many standard errors make 95% intervals, given that the top was chosen by value.

        The more nodes contend for it, the more of it is luck (Benjamini and Yekutieli, 2005).
        """
        from scipy.special import stdtrit

        top = highest(values, self.count_in(len(values)))
        contenders = np.count_nonzero(values + 3 * errors >= (values - 3 * errors)[top].min())
        return float(stdtrit(freedom, 1 - 0.025 * len(top) / contenders))

    def measure(self, run: Evaluation) -> Score:
        graph, rng = run.reconstruction, run.rng("centrality")
        if run.has_every_edge:
            ranking = run.rankings[repr(self)] = self._ranked(graph, rng)
            return Score(float(ranking.certain.mean()))
        ranking = run.rankings[repr(self)] = self._of_a_crawl(run, rng)
        stable = float(ranking.certain.mean())
        if run.original is None:
            return Score(on_reconstruction=stable)
        whole = run.original
        true = whole.once(repr(self), lambda: self._ranked(whole.graph, whole.rng("centrality")))
        guessed, real = np.full(len(true.ids), ranking.value.min() - 1), run.positions >= 0
        guessed[run.positions[real]] = ranking.value[real]
        return Score(top_overlap(true.value, guessed, true.top), stable)

    def _of_a_crawl(self, run: Evaluation, rng: Generator) -> Ranking:
        graph, read = run.reconstruction, self.read(run)
        value = self._ranked(graph, rng).value if read is None else read
        top = self.count_in(graph.node_count)
        if not run.sample.thinning and run.sample.probe.spent < LISTS_TO_HALVE * top:
            return Ranking(graph.ids, value, top)
        rough = self.model_copy(update={"top": top, "target_error": ROUGH})

        def in_top(half: Graph, stream: Generator) -> IntArray:
            if read is None or run.sample.thinning:
                values = np.asarray(rough.values(half, stream).value)
            else:
                values = read[graph.find(half.ids)]
            return np.asarray(values >= values[highest(values, top)[-1]], np.int64)

        kept = highest(value, CONTENDERS * top) if read is None else ()
        halves = on_halves(run.sample, graph, in_top, rng, kept)
        return Ranking(graph.ids, value, top, stability=np.mean(np.equal(halves, 1), axis=0))

    def _ranked(self, graph: Graph, rng: Generator) -> Ranking:
        if not isinstance(found := self.values(graph, rng), Estimate):
            raise TypeError(f"values gave a {type(found).__name__}. Put the array in an Estimate")
        ranking = self._ranking(graph.ids, found)
        figures = np.array([ranking.low, ranking.value, ranking.high])
        if figures.shape != (3, graph.node_count) or not np.isfinite(figures).all():
            raise ValueError("values must give a finite number for each of graph.ids")
        if (np.diff(figures, axis=0) < 0).any():
            raise ValueError("each value must lie between its low and its high")
        return ranking

    def _ranking(self, ids: IdArray, found: Estimate) -> Ranking:
        value = np.asarray(found.value, float)
        low, high = (value if x is None else np.asarray(x, float) for x in (found.low, found.high))
        return Ranking(ids, value, self.count_in(len(value)), low, high)
