"""Loading compiled kernels from disk without starting the compiler."""

from pathlib import Path
from typing import Any

import numba.cpython.hashing  # noqa: F401  (defines symbols that a loaded kernel may link to)
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

INSTALLED_AT = int(Path(__file__).stat().st_mtime)


class KernelCache(FunctionCache):  # type: ignore[misc]
    """Numba's cache first imports all that it could compile, and scipy with it.

    That takes longer than importing numba, and machine code needs only the runtime.
    """

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)
        with self._guard_against_spurious_io_errors():
            try:
                return self._load_overload(signature, context)
            except (ImportError, AttributeError):  # cached for a tuple type that has since moved
                self.flush()
        return None

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        """Numba watches only a kernel's own file, but an upgrade changes the helpers it inlines."""
        return *super()._index_key(signature, codegen), INSTALLED_AT
