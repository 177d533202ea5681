"""The design that a sampler of out-links hands to the estimator of reciprocity."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

import netsample as ns


@dataclass(frozen=True, eq=False)
class CheckedLinks(ns.Independent):
    """Uniform nodes, among whose out-links a uniform sample was followed."""

    checked: ArrayLike = 0
    """How many links those of each draw that were followed stand for."""
    returned: ArrayLike = 0
    """The same for those that led to a node that links back."""
    longest: int = 0
    """The most links of any node that was read, whether it was drawn or a link led to it."""
