from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from math import isfinite
from typing import Any, ClassVar, Literal, get_args

from netsample.data.score import Score
from netsample.inference.total import Total
from netsample.interfaces.chart import Chart
from netsample.interfaces.component import Component
from netsample.interfaces.evaluation import Evaluation
from netsample.interfaces.section import Section

Stage = Literal["sample", "estimate", "reconstruction", "partition"]
Direction = Literal["higher", "lower"]


class Metric(Component):
    """Scores a run. A subclass writes ``measure``, and sets ``reads``, ``better`` and
    ``bounds``."""

    kind = "metric"

    reads: ClassVar[Stage] = "partition"
    """The last stage whose output it needs. The pipeline runs the stages up to that one."""
    estimator: ClassVar[str | None] = None
    """The name of the estimator whose estimate it reads, if it reads one."""
    uses_truth: ClassVar[bool] = False
    """Whether it compares with ``run.truth``, when the user gives one."""
    estimable: ClassVar[bool] = False
    """Whether it can use ``run.held_out``. A run with no full graph then holds back for it."""
    loads_original: ClassVar[bool] = True
    """Whether a store is read whole for its sake. If not, ``run.original`` may be ``None``."""
    better: ClassVar[Direction] = "higher"
    bounds: ClassVar[tuple[float, float]] = (0.0, float("inf"))
    """The range of its figures."""

    def __init_subclass__(cls) -> None:
        for name, choices in ("reads", get_args(Stage)), ("better", get_args(Direction)):
            if (given := getattr(cls, name)) not in choices:
                raise TypeError(f"{name} is {given!r}. Give one of {choices}")

    @abstractmethod
    def measure(self, run: Evaluation) -> Score:
        """Return the figures that can be known. On a live crawl, ``run.original`` is ``None``."""

    def estimated(self, total: Total, score: Score) -> Score:
        """``score`` with a formula of totals as its value and interval, if that is defined."""
        if not isfinite(total.value):
            return replace(score, value=None)
        found: dict[str, Any] = vars(total.with_interval(*self.bounds))
        return replace(score, value=found["value"], low=found["low"], high=found["high"])

    def verdict(self, score: Score, run: Evaluation) -> str:
        """A sentence for the verdict. The other metrics' figures are in ``run.scores``."""
        return ""

    def refutes_communities(self, score: Score, run: Evaluation) -> bool:
        """Whether it shows that the communities are no better than chance.

        Its verdict then opens the answer, and no community is listed or drawn.
        """
        return False

    def charts(self, score: Score, run: Evaluation) -> Iterable[Chart]:
        """Figures for the report."""
        return ()

    def sections(self, score: Score, run: Evaluation) -> Iterable[Section]:
        """Tables of its own, which every output then shows."""
        return ()
