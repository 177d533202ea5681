"""The true degrees behind degrees that were thinned at random.

A node of degree ``k`` shows a binomial(``k``, ``p``) degree. Many distributions explain the same
counts, so the logarithm of the true one gets a Gaussian prior. Several are tried, from a near power
law to a sharp peak or a least degree, and their fits are averaged by how well each explains the
counts. What they leave open, and how they differ, is the error.
"""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy.special import bdtr

from netsample.data.arrays import FloatArray, IntArray

DEGREE_STEP, SHOWN_STEP = 0.05, 0.07
"""True and shown degrees are pooled in bins of this relative width."""
BENDS = 1.5, 10, 100
LENGTH, JUMP = 3.0, 0.3
"""The priors, in logarithms: how far the curve bends, over what range of degrees, and how far one
degree's share differs from its neighbours'."""
ZERO_JUMP = 1.5
"""The jump for the nodes that nobody links to, or that link to nobody."""
LEAST_STEP, ODD = 1.25, 3.0
"""Least degrees are tried this factor apart. Each, and each wider bend, is ``exp(ODD)`` times less
likely beforehand."""
HOPELESS = 12
"""A fit whose evidence is this far below the best, in logarithms, ends the search."""
MOST_STEPS, SETTLED, FEWEST_NODES = 100, 0.01, 0.5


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
    trust = 1 / np.maximum((changes[known] ** 2).sum(axis=1) / (counts + 1), 1)
    model = _Model(
        degrees, widths, shows * trust[:, None], counts * trust, changes[known] * trust[:, None]
    )

    fits = model.plausible_fits(rng)
    evidence = np.array([fit.evidence for fit in fits])
    weights = np.exp(evidence - evidence.max()) / np.exp(evidence - evidence.max()).sum()
    nodes = weights @ [fit.nodes for fit in fits] + 1e-12
    errors = np.zeros((len(degrees), changes.shape[1]))
    for weight, fit in zip(weights, fits, strict=True):
        signs = rng.choice([-1, 1], changes.shape[1]) / np.sqrt(changes.shape[1])
        errors += weight * fit.moved + np.sqrt(weight) * (
            fit.open + np.outer(fit.nodes - nodes, signs)
        )
    return Unthinned(degrees, nodes, errors / nodes[:, None])


class _Fit(NamedTuple):
    evidence: float
    """The logarithm of the chance of the prior, and of the counts under it (Laplace)."""
    nodes: FloatArray
    open: FloatArray
    moved: FloatArray
    """Errors of ``nodes``: what the counts leave open, and what their own errors move."""


class _Model(NamedTuple):
    degrees: IntArray
    widths: IntArray
    shows: FloatArray
    """At ``[j, k]``, what a node of bin ``k`` is expected to add to count ``j``."""
    counts: FloatArray
    changes: FloatArray

    def plausible_fits(self, rng: Generator) -> list[_Fit]:
        """For each bend, the least degree rises until that is hopeless, and getting worse."""
        floors = self.degrees.searchsorted(_steps(self.degrees[-1], LEAST_STEP - 1)[1:])
        fits = [self.fit(0, bend, rng) for bend in BENDS]
        for bend, last in zip(BENDS, fits[:], strict=True):
            for least in np.unique(floors[floors < len(self.degrees) - 1]).tolist():
                fits.append(fit := self.fit(least, bend, rng))
                best = max(each.evidence for each in fits)
                if fit.evidence < min(best - HOPELESS, last.evidence - ODD - 1):
                    break
                last = fit
        return fits

    def fit(self, least: int, bend: float, rng: Generator) -> _Fit:
        """The mode, by Fisher's scoring, with no nodes below the bin ``least``."""
        degrees, widths, shows = self.degrees[least:], self.widths[least:], self.shows[:, least:]
        guess, counts = widths / degrees.clip(1) ** 2.0, self.counts
        guess *= counts.sum() / (shows @ guess).sum()
        root = np.linalg.cholesky(_prior(degrees, widths, bend))

        def nodes_at(point: FloatArray) -> FloatArray:
            return np.asarray(guess * np.exp((root @ point).clip(-200, 50)))

        def cost(point: FloatArray) -> float:
            expected = shows @ nodes_at(point)
            return float(expected.sum() - counts @ np.log(expected) + point @ point / 2)

        point = np.zeros(len(degrees))  # in coordinates in which the prior is standard
        for _ in range(MOST_STEPS):
            nodes, before = nodes_at(point), cost(point)
            expected = shows @ nodes
            slopes = (shows * nodes) @ root / expected[:, None]
            curvature = slopes.T * expected @ slopes + np.eye(len(point))
            step = np.linalg.solve(curvature, slopes.T @ (counts - expected) - point)
            while cost(point + step) > before and np.abs(step).max() > 1e-9:
                step /= 2
            point += step
            if before - cost(point) < SETTLED:
                break
        factor, columns = np.linalg.cholesky(curvature), self.changes.shape[1]
        noise = factor @ rng.standard_normal((len(point), columns)) / np.sqrt(columns)
        errors = root @ np.linalg.solve(curvature, np.hstack([noise, slopes.T @ self.changes]))
        errors = np.pad(errors * nodes_at(point)[:, None], ((least, 0), (0, 0)))
        oddity = ODD * ((least > 0) + (bend > BENDS[0]))
        evidence = -cost(point) - np.log(factor.diagonal()).sum() - oddity
        nodes = np.pad(nodes_at(point), (least, 0))
        return _Fit(evidence, nodes, errors[:, :columns], errors[:, columns:])


def _prior(degrees: IntArray, widths: IntArray, bend: float) -> FloatArray:
    """The covariance: any height and slope, a smooth bend (Matérn), and jumps."""
    logs, jumps = np.log(degrees.clip(1)), np.where(degrees, JUMP**2 / widths, ZERO_JUMP**2)
    gaps = np.abs(logs[:, None] - logs) * np.sqrt(3) / LENGTH
    smooth = bend**2 * (1 + gaps) * np.exp(-gaps)
    return np.asarray(25 + np.outer(logs, logs) + smooth + np.diag(jumps))


def _steps(most: float, step: float) -> IntArray:
    count = int(np.log(most) / np.log1p(step)) + 2
    return np.unique(np.round((1 + step) ** np.arange(count + 1)).astype(np.int64))
