"""The degrees of the nodes that a sample saw but did not query."""

import numpy as np

from netsample.data.arrays import FloatArray, NodeArray
from netsample.data.graph import Graph

PRIOR_EDGES = 10
"""Each list's share of queried neighbours is shrunk towards the sample's, by this many edges."""


def hidden_edges(observed: Graph, queried: NodeArray) -> FloatArray:
    """Estimate how many more neighbours each node of ``observed`` has than it shows.

    ``queried`` are the positions of the nodes whose lists were read. They get 0. If a share ``p``
    of a typical node's neighbours is queried, each edge seen stands for ``1 / p`` edges. ``p`` is
    measured on the queried nodes of each list, and is at least that of the whole sample.
    """
    count = observed.node_count
    read = np.zeros(count, bool)
    read[queried] = True
    if read.all():
        return np.zeros(count)
    owners = np.repeat(np.flatnonzero(read), observed.degrees[read])
    ends = observed.indices[np.repeat(read, observed.degrees)]
    first, second = owners[read[ends]], ends[read[ends]]
    overall = (len(first) + 1) / (len(ends) + 1)
    shown = np.bincount(first, np.bincount(first, minlength=count)[second], count)
    total = np.bincount(first, observed.degrees[second], count)
    shares = np.maximum((shown + PRIOR_EDGES * overall) / (total + PRIOR_EDGES), overall)
    return np.where(read, 0, np.bincount(ends, (1 / shares - 1)[owners], count))
