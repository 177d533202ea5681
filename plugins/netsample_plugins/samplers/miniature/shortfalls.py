"""Saying where a miniature could not be like the original."""

import numpy as np

import netsample as ns
from netsample_plugins.common.profile import Profile
from netsample_plugins.samplers.miniature.pool import Pool

FAR_OFF = 0.05
"""A KS distance between degrees that deserves a note."""


def note_shortfalls(pool: Pool, small: Profile, attributes: list[str], read_all: bool) -> None:
    """Note the degrees, connections and classes that the miniature could not keep."""
    original = pool.original
    size, degree = small.graph.node_count, original.degree
    remedy = "Raise --nodes." if read_all else "Raise --nodes or --budget."
    too_high = 1 - float(degree.at_most(np.array(size - 1)))
    means = f"The mean is {small.degree.mean:.3g}, against {original.about}{degree.mean:.3g}."
    if too_high * size >= 1:
        ns.note(
            f"A size of {size:,} cannot hold the original's degrees: {too_high:.1%} of them are "
            f"{size:,} or more. {means} Raise --nodes."
        )
    elif degree.ks(small.degree) > FAR_OFF + 1 / size:
        ns.note(f"The search did not come close to the original's degrees. {means} {remedy}")
    if np.count_nonzero(pool.shares) == 1 and (pieces := len(small.component_shares)) > 1:
        cause = "did not fit" if read_all else "did not fit, or were not read"
        ns.note(
            f"The small graph has {pieces:,} components: the paths between them {cause}. {remedy}"
        )
    for name in attributes:
        classes = {each for each, share in original.label_shares(name).items() if share} - {None}
        if lost := classes - set(small.labels(name).classes):
            ns.note(
                f"A size of {size:,} has no room for {len(lost):,} of the {len(classes):,} classes "
                f"of {name!r}, with the paths that connect them. Raise --nodes."
            )
