"""A table of nodes, for a network whose ids become known only as it is read."""

from typing import Any, Protocol

from numpy.typing import NDArray

from netsample.data.graph import Network


class TableRows(Protocol):
    @property
    def names(self) -> list[str]:
        """The attributes or, until some nodes are known, all that may turn out to be one."""

    def columns(self, network: Network) -> dict[str, NDArray[Any]]:
        """The attributes of the nodes known so far. Each is an array that handles index."""

    def review(self, network: Network) -> None:
        """Say how the table matched those nodes, and refuse it if it did not."""
