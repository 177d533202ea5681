import re
from abc import abstractmethod
from collections.abc import Iterable
from typing import ClassVar, Literal, Self

from netsample.data.estimate import Estimate
from netsample.data.graph import Graph
from netsample.inference.sample import Sample
from netsample.interfaces.chart import Chart
from netsample.interfaces.component import Component
from netsample.interfaces.section import Section


class Estimator(Component):
    """Infers a property of the whole network from a sample, which the pipeline has checked."""

    kind = "estimator"

    needs_edges: ClassVar[bool] = False
    """Whether it reads ``sample.previous``, and so needs a sampler that ``follows_edges``."""
    needs_paths: ClassVar[bool] = False
    """Whether it needs the whole graph, or else a crawl, whose edges join all the draws."""
    needs_neighbors: ClassVar[bool] = False
    """Whether it reads ``Neighborhoods.degrees``. Where lists do not show those, two thirds of the
    budget go to the draws' neighbours."""
    needs_lists: ClassVar[bool] = True
    """False if it reads only attributes, so that a source may skip the lists and the degrees."""
    is_usual_target: ClassVar[bool] = False
    """Whether a plain ``--target-error``, which names no estimator, limits its KS error."""
    reads_attributes: ClassVar[bool] = False
    """Whether it estimates a node attribute. If the user names one that does, the attributes get no
    default estimators."""
    from_parts: ClassVar[Literal["never", "with population", "always"]] = "never"
    """When it is right for a source that is itself a sample. It must then take degrees only from
    ``sample.best``, and counts from ``sample.thinning`` if there is one."""
    needs_pairs: ClassVar[bool] = False
    """Whether it is wrong if arcs were kept one by one, which gives a mutual pair two chances."""

    @property
    def title(self) -> str:
        """What it estimates, in words. The default is made from the name of its class."""
        return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", type(self).__name__).capitalize()

    @property
    def quantity(self) -> str:
        """What its values are, for the axis of a figure."""
        return self.title

    @property
    def dimension(self) -> str:
        """The label of the horizontal axis, for a distribution or a curve."""
        return ""

    def for_sample(self, sample: Sample) -> Self:
        """The estimator that a run uses: a copy, if a default of this one depends on the sample."""
        return self

    @abstractmethod
    def estimate(self, sample: Sample) -> Estimate:
        """Return the estimate, usually as a formula of ``sample.total``."""

    def exact(self, graph: Graph) -> Estimate | None:
        """The true value, to show beside the estimate when the whole graph is at hand."""
        return None

    def suits_groups(self, column: str) -> bool:
        """Whether ``--by column`` should also run it on each group's part of the sample."""
        return True

    def verdict(self, estimate: Estimate, exact: Estimate | None) -> str:
        """A sentence for the verdict.

        Put the estimate in it by formatting, as in ``f"{estimate:.1%}"``. That gives the exact
        value first where there is one, and no interval where the estimate is not reliable.
        """
        subject = self.title[:1].lower() + self.title[1:]
        return f"The {subject} is {estimate}." if estimate.kind == "number" else ""

    def charts(self, estimate: Estimate, exact: Estimate | None) -> Iterable[Chart]:
        """Figures for the report, in place of the usual ones for this kind of estimate."""
        return ()

    def diagnostics(self, sample: Sample) -> Iterable[Chart]:
        """Figures of the draws behind the estimate. A report has room for the first nine."""
        return ()

    def sections(self, estimate: Estimate, sample: Sample) -> Iterable[Section]:
        """Tables of its own, which every output then shows."""
        return ()
