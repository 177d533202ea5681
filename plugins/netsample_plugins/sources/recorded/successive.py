"""Gile's successive-sampling weights, for a survey of a large part of its population."""

import math

import numpy as np

import netsample as ns


def inclusion_probabilities(
    degrees: ns.FloatArray, surveyed: int, population: int
) -> ns.FloatArray:
    """Each respondent's chance to be among ``surveyed`` people drawn by degree, none twice.

    It is ``1 - exp(-t * degree)``, where ``t`` makes the weights sum to the population. Any
    respondents who gave no degree are taken to be like those who did.
    """
    if population < surveyed:
        raise ns.InputError(
            f"--population is {population:,}, but the survey has {surveyed:,} respondents. Give "
            "the size of the whole population that they were recruited from."
        )
    ns.note(
        f"Weighted by successive sampling (Gile's SS), as {surveyed:,} respondents are "
        f"{surveyed / population:.1%} of the population."
    )
    if population == surveyed:
        return np.ones(len(degrees))

    from scipy.optimize import brentq  # slow to import, and most surveys do not need it

    def chances(log_t: float) -> ns.FloatArray:
        return -np.expm1(-math.exp(log_t) * degrees)

    log_t = brentq(lambda each: np.mean(1 / chances(each)) - population / surveyed, -60, 5)
    return chances(log_t)
