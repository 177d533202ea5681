"""A run's communities at one resolution."""

from typing import NamedTuple

from netsample.data.partition import Partition
from netsample.data.stability import Stability


class Clustering(NamedTuple):
    """The communities at one ``resolution``, with their ``stability`` if it was measured."""

    resolution: float | None
    partition: Partition
    stability: Stability | None
