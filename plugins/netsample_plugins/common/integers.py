from typing import Any

import numpy as np
from numpy.typing import NDArray


def whole_if_possible(values: NDArray[Any]) -> NDArray[Any]:
    """Floats such as 1.0 and 2.0 as the integers that they stand for, if all of them do."""
    samples = values[:100], values  # the first few mostly settle it
    whole = values.dtype.kind == "f" and all(
        ((abs(some) < 2**53) & (some == np.trunc(some))).all() for some in samples
    )
    return values.astype(np.int64) if whole else values
