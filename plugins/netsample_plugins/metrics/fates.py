"""The words for how much of something survived sampling, and how sure that is."""

import netsample as ns

FATES = {0.9: "survived", 0.5: "partly survived", 0.1: "mostly did not survive"}
CLEAR = 0.05
"""Communities are clear if their modularity goes this share of the way from chance to 1."""
LEAST_LEAD = 0.02
"""They must also lead by this much, as a near-forest and its shuffle both score almost 1."""


def fate(share: float) -> str:
    """For a score that went this share of the way from chance to what the full graph achieves."""
    return next((words for least, words in FATES.items() if share >= least), "did not survive")


def is_clear(modularity: float, chance: float) -> bool:
    """Whether communities are stronger than those of a random graph."""
    return modularity > max(0, chance + max(CLEAR * (1 - chance), LEAST_LEAD))


def stated(score: ns.Score) -> str:
    """A score's value, with any interval, and the exact figure where that is known too."""
    if score.low is None or score.low == score.high:
        return f"{score.value:z.2f}"
    exact = "" if score.exact is None else f"; exact: {score.exact:z.2f}"
    return f"{score.value:z.2f} (95% interval: {score.low:z.2f} to {score.high:z.2f}{exact})"


def read_everything(run: ns.Evaluation) -> bool:
    """Whether a run clustered the full graph or, having none, all that it could ever read."""
    return run.is_unsampled if run.original else run.sample.is_complete or run.sample.is_given
