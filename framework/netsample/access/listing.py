"""What a remote network answers when it is asked about a node."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, get_args

from netsample.data.node_set import DIRECTED_DEGREES

Status = Literal["complete", "partial", "hidden", "missing"]
STATUSES: tuple[Status, ...] = get_args(Status)


class Listing(NamedTuple):
    """One node's neighbours in any order, and if known their edges' weights and their degrees."""

    ids: Sequence[Hashable]
    weights: Sequence[float] | None = None
    degrees: Sequence[int] | None = None
    status: Status = "complete"
    """Only a complete list is used. Walks do not enter other nodes, and samples leave them out."""
    values: Mapping[str, Any] | None = None
    """The node's own attributes, if they came with the list. They are kept whatever its status."""
    arcs: Sequence[tuple[float, float]] | None = None
    """In a directed network, the weights of the arcs to and from each neighbour, or 0 for none."""

    @classmethod
    def directed(
        cls, node_id: Hashable, following: Iterable[Hashable], followers: Iterable[Hashable]
    ) -> "Listing":
        """The union of a node's two lists, with its in-degree, out-degree and mutual count.

        Lists that map ids to weights give an edge the larger weight of its two directions.
        """
        outward, inward = (
            dict(each) if isinstance(each, Mapping) else dict.fromkeys(each, True)
            for each in (following, followers)
        )
        outward.pop(node_id, None)
        inward.pop(node_id, None)
        ids = list(outward | inward)
        arcs = [(outward.get(other, False), inward.get(other, False)) for other in ids]
        counts = len(inward), len(outward), len(inward.keys() & outward)
        weighted = isinstance(following, Mapping) or isinstance(followers, Mapping)
        weights = [max(pair) for pair in arcs] if weighted else None
        return cls(ids, weights, values=dict(zip(DIRECTED_DEGREES, counts, strict=True)), arcs=arcs)
