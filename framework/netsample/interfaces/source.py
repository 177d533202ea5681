from abc import abstractmethod
from os import PathLike, fspath
from typing import Any

from netsample.data.node_set import NodeSet
from netsample.errors import without_password
from netsample.interfaces.component import Component


class Source(Component):
    """Opens a location: a file, a Python object, a generator's name, a database or an API."""

    kind = "source"

    @abstractmethod
    def open(self, location: Any) -> NodeSet:
        """Return a ``Graph``, a ``Remote`` that reads lists on demand, or a ``Recorded`` sample."""

    def record(self, location: Any) -> str | None:
        """The location as results and errors show it: without a URL's password."""
        if not isinstance(location, str | PathLike):
            return None
        return without_password(str(fspath(location)))
