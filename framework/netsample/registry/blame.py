"""A component's faults are reported under its name."""

from collections.abc import Iterator
from contextlib import contextmanager

from netsample.errors import NetsampleError, PluginError
from netsample.interfaces.component import Component
from netsample.registry.specs import name_of
from netsample.runtime.surrogates import refusing_half_characters


class OutputError(Exception):
    """A stage returned something invalid. The message says what, and how to fix it."""


@contextmanager
def blamed_on(component: Component) -> Iterator[None]:
    try:
        with refusing_half_characters():
            yield
    except NetsampleError:
        raise
    except OutputError as error:
        raise PluginError(
            f"The {component.kind} {name_of(component)!r} gave invalid output: {error}."
        ) from None
    except (Exception, SystemExit) as error:
        raise PluginError(
            f"The {component.kind} {name_of(component)!r} failed: {type(error).__name__}: {error}"
        ) from error
