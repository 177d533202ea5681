"""Running an estimator, so that what it doubts is held against its own estimate alone."""

from netsample.data.estimate import Estimate
from netsample.inference.sample import Sample
from netsample.interfaces.estimator import Estimator
from netsample.pipeline.outputs import checked_estimate
from netsample.registry.blame import blamed_on
from netsample.runtime.journal import journal


def estimated(estimator: Estimator, sample: Sample) -> tuple[Estimate, list[str]]:
    """The estimate, which is not reliable if the estimator called ``distrust``, and its notes."""
    with journal(quiet=True) as said, blamed_on(estimator):
        estimate = checked_estimate(estimator.estimate(sample))
    return sample.judged(estimate).doubted(*said.doubts), said.notes
