"""The design of a respondent-driven survey, in which nobody is drawn twice."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from netsample.data.arrays import FloatArray, IntArray
from netsample.inference.designs import FEWEST_GROUPS, MOST_GROUPS, Trees

LARGEST_TREE, LIMB, BRANCH = 1 / 3, 1 / 10, 1 / 50
"""As shares of all respondents. The error is measured over subtrees of two sizes: a tree over
``LARGEST_TREE`` is cut into *limbs*, and every limb into smaller *branches*."""
MOST_BRANCHES = 100
LONG_CHAIN = 25
"""If the median respondent is this many waves from a seed, few seeds are no reason for doubt."""


@dataclass(frozen=True, eq=False)
class Survey(Trees):
    """Recruitment trees as a survey records them, seeds included. ``of`` makes one."""

    limbs: ArrayLike = 0
    """The trees, except that one with over a third of the respondents is cut into several."""
    branches: ArrayLike = 0
    """Smaller connected parts of the limbs."""
    fraction: float = 0
    """The share of the variance that drawing from a finite population removes."""

    draws_word = "respondents"
    remedy = "Recruit more respondents"
    widest_band = np.inf  # a survey is made for its answers, and not for its degrees

    @classmethod
    def of(cls, recruiters: IntArray) -> Survey:
        """The design, given the row of each respondent's recruiter, or -1 for a seed."""
        count = len(recruiters)
        trees, waves = _trees(recruiters)
        too_large = np.bincount(trees)[trees] > LARGEST_TREE * count
        limbs = _cut(recruiters, waves, np.where(too_large, LIMB * count, np.inf))
        branches = _cut(limbs, waves, np.full(count, max(BRANCH * count, 2)))
        return cls(trees, waves=waves, limbs=_trees(limbs)[0], branches=_trees(branches)[0])

    @property
    def population(self) -> str:
        return "the people whom recruitment from the seeds could reach"

    @property
    def left_out(self) -> float:
        return 1 - self.fraction

    def labels(self, count: int) -> IntArray:
        return np.asarray(self.limbs, np.int64)

    def replicates(self, count: int) -> tuple[IntArray, FloatArray]:
        """Three errors add up: among the limbs, among the branches, and from the choice of seeds.

        As in the tree bootstrap, the lower level keeps an interval wide where a few trees agree
        by luck. Seeds are not drawn by degree, so the last replicate changes their weight.
        """
        places = self.labels(count) % MOST_GROUPS, np.asarray(self.branches) % MOST_BRANCHES
        draws = np.vstack([*places, np.asarray(self.waves) == 0])
        kinds, cells = np.unique(draws, axis=1, return_inverse=True)
        limb, branch, is_seed = kinds
        changes = np.column_stack([_jackknife(limb), _jackknife(branch), is_seed])
        size = changes.shape[1]  # the variance formula multiplies by (size - 1) / size
        factors = 1 + changes * np.sqrt((1 - self.fraction) * size / max(size - 1, 1))
        return cells.ravel() + 1, np.vstack([np.ones(size), factors])

    def doubts(self) -> Iterator[str]:
        sizes = np.bincount(np.asarray(self.groups))
        worth = round(sizes.sum() ** 2 / (sizes**2).sum())  # in trees of equal size
        wave = np.median(np.asarray(self.waves))
        if worth < FEWEST_GROUPS and wave < LONG_CHAIN:
            seeds = "1 seed" if worth == 1 else f"{worth} seeds"
            yield (
                f"Too few seeds: most respondents stem from {seeds}, and "
                f"it takes {FEWEST_GROUPS} to show whether the estimates depend on the seed. The "
                "intervals hold only if the population is well mixed. Recruit from more seeds."
            )
        if wave <= 1:
            yield (
                "Too few waves: most respondents are seeds or their own recruits, so the estimates "
                "take after the choice of seeds. Recruit more waves of respondents."
            )


def _trees(recruiters: IntArray) -> tuple[IntArray, IntArray]:
    """Each row's tree and wave. Each pass doubles how far up a row has looked."""
    above = np.where(recruiters < 0, np.arange(len(recruiters)), recruiters)
    waves = (recruiters >= 0).astype(np.int64)
    for _ in range(len(recruiters).bit_length()):
        waves, above = waves + waves[above], above[above]
    return np.unique(above, return_inverse=True)[1], waves


def _cut(recruiters: IntArray, waves: IntArray, limits: FloatArray) -> IntArray:
    """Cut the trees into subtrees of ``limits`` respondents, working from the last wave up."""
    kept, sizes = recruiters.tolist(), [1] * len(recruiters)
    for row in np.argsort(-waves).tolist():
        if sizes[row] >= limits[row]:
            kept[row] = -1
        elif kept[row] >= 0:
            sizes[kept[row]] += sizes[row]
    return np.array(kept)


def _jackknife(groups: IntArray) -> FloatArray:
    """The change in each weight as each group is left out, scaled so that squared errors add."""
    left_out = groups[:, None] == np.unique(groups)
    if (count := left_out.shape[1]) == 1:
        return np.zeros((len(groups), 0))
    return np.where(left_out, -1, 1 / (count - 1)) * float(np.sqrt(1 - 1 / count))
