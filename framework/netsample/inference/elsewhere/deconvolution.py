"""The true degrees behind degrees that were thinned at random.

A node of degree ``k`` shows a binomial(``k``, ``p``) degree. Many distributions explain the same
counts, so the logarithm of the true one gets a Gaussian prior: near a power law, but free to bend
and to jump. The fit is its mode, and its curvature says how much the counts leave open.
"""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy.special import bdtr

from netsample.data.arrays import FloatArray, IntArray

DEGREE_STEP, SHOWN_STEP = 0.04, 0.06
"""True and shown degrees are pooled in bins of this relative width."""
BEND, LENGTH, JUMP = 2.0, 3.0, 0.3
"""The prior, in logarithms: how far the curve bends, over what range of degrees, and how far one
degree's share differs from its neighbours'."""
ZERO_JUMP = 1.5
"""The same for the nodes that nobody links to, or that link to nobody."""
MOST_STEPS, SETTLED, FEWEST_NODES = 100, 1e-3, 0.5


class Unthinned(NamedTuple):
    degrees: IntArray
    nodes: FloatArray
    """How many have each of those degrees, or one near it."""
    errors: FloatArray
    """Columns of changes in the logarithm of ``nodes``, whose squares add up to its variance."""

    def trimmed(self) -> "Unthinned":
        """Without the far tail, in which not even one node is due."""
        size = max(np.count_nonzero(self.nodes[::-1].cumsum() > FEWEST_NODES), 1)
        return Unthinned(self.degrees[:size], self.nodes[:size].clip(1e-12), self.errors[:size])

    def stands_for(self, shown: IntArray, chance: float) -> FloatArray:
        """For nodes that show these degrees, the mean inverse of the chance that they show any."""
        distinct, places = np.unique(shown, return_inverse=True)
        ends = np.minimum([distinct - 1, distinct], self.degrees[:, None, None])
        likely = np.diff(bdtr(ends, self.degrees[:, None, None], chance), axis=1)[:, 0]
        likely = likely.clip(0) * self.nodes[:, None]
        extra = 1 / (1 - (1 - chance) ** self.degrees) - 1
        return np.asarray(1 + extra @ likely / (likely.sum(axis=0) + 1e-300))[places]


def bins_for(largest: int, chance: float) -> tuple[IntArray, IntArray]:
    """Where the bins of true degrees begin, and those of shown degrees. Each has a last end."""
    most = (largest + 3 * np.sqrt(largest) + 3) / chance
    return _steps(most, DEGREE_STEP), np.append(0, _steps(most * chance * 1.5, SHOWN_STEP))


def unthinned(
    counts: FloatArray,
    changes: FloatArray,
    bins: tuple[IntArray, IntArray],
    chance: float,
    rng: Generator,
    *,
    with_zero: bool = False,
) -> Unthinned:
    """``counts`` has the nodes in each bin of shown degrees, and NaN first if that is unknown.

    Each column of ``changes`` is an error of the counts, beyond that of independent nodes.
    """
    true, shown = bins
    true = np.append(0, true) if with_zero else true
    degrees, widths = (true[:-1] + true[1:] - 1) // 2, np.diff(true)
    below = bdtr(np.minimum(shown[1:, None] - 1, degrees), degrees, chance)
    known = np.isfinite(counts)
    shows, counts = np.diff(below, axis=0, prepend=0).clip(0)[known] + 1e-12, counts[known]
    guess = widths / degrees.clip(1) ** 2.0
    guess *= counts.sum() / (shows @ guess).sum()
    root = np.linalg.cholesky(_prior(degrees, widths))

    def nodes_at(point: FloatArray) -> FloatArray:
        return np.asarray(guess * np.exp((root @ point).clip(-200, 200)))

    def cost(point: FloatArray) -> float:
        expected = shows @ nodes_at(point)
        return float(expected.sum() - counts @ np.log(expected) + point @ point / 2)

    point = np.zeros(len(degrees))
    for _ in range(MOST_STEPS):  # Fisher's scoring, in coordinates in which the prior is standard
        nodes = nodes_at(point)
        expected = shows @ nodes
        slopes = (shows * nodes) @ root / expected[:, None]
        curvature = slopes.T * expected @ slopes + np.eye(len(point))
        step, before = (
            np.linalg.solve(curvature, slopes.T @ (counts - expected) - point),
            cost(point),
        )
        while cost(point + step) > before and np.abs(step).max() > 1e-9:
            step /= 2
        point += step
        if before - cost(point) < SETTLED:
            break
    columns = changes.shape[1]
    noise = rng.standard_normal((len(point), columns)) / np.sqrt(columns)
    pulls = np.linalg.cholesky(curvature) @ noise + slopes.T @ changes[known]
    return Unthinned(degrees, nodes_at(point), root @ np.linalg.solve(curvature, pulls))


def _prior(degrees: IntArray, widths: IntArray) -> FloatArray:
    """The covariance: any height and slope, a smooth bend (Matérn), and jumps."""
    logs, jumps = np.log(degrees.clip(1)), np.where(degrees, JUMP**2 / widths, ZERO_JUMP**2)
    gaps = np.abs(logs[:, None] - logs) * np.sqrt(3) / LENGTH
    bend = BEND**2 * (1 + gaps) * np.exp(-gaps)
    return np.asarray(25 + np.outer(logs, logs) + bend + np.diag(jumps))


def _steps(most: float, step: float) -> IntArray:
    count = int(np.log(most) / np.log1p(step)) + 2
    return np.unique(np.round((1 + step) ** np.arange(count + 1)).astype(np.int64))
