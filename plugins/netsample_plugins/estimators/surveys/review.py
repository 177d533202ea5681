"""What a mean or shares gain when the sample is a respondent-driven survey."""

import numpy as np

import netsample as ns
from netsample_plugins.estimators.surveys.checks import check_answer, check_degrees
from netsample_plugins.estimators.surveys.comparisons import comparisons
from netsample_plugins.estimators.surveys.intervals import answer_interval, degree_interval
from netsample_plugins.estimators.surveys.responses import Responses


def reviewed(estimate: ns.Estimate, sample: ns.Sample, column: str) -> ns.Estimate:
    """The estimate, checked, with a survey's interval and, unless of one group, its comparisons."""
    answer = Responses(sample, column, sample.values(column), numeric=estimate.kind == "number")
    check_answer(answer)
    check_weights(sample)
    estimate = answer_interval(estimate, answer)
    return estimate if sample.whole else estimate.with_related(comparisons(answer))


def reviewed_degree(mean: ns.Estimate, sample: ns.Sample) -> ns.Estimate:
    """The mean degree, checked and with a survey's interval."""
    if not isinstance(sample.design, ns.Survey):
        return mean
    check_weights(sample)
    return degree_interval(mean, _log_degrees(sample))


def check_weights(sample: ns.Sample) -> None:
    """Doubt an estimate from a survey whose degrees, and so its weights, are unsound."""
    if isinstance(sample.design, ns.Survey):
        check_degrees(_log_degrees(sample))


def _log_degrees(sample: ns.Sample) -> Responses:
    return Responses(sample, "degree", np.log(sample.degrees), numeric=True)
