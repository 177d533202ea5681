"""Lists of integers in kernels."""

import netsample as ns


@ns.kernel_helper
def integers() -> list[int]:
    """An empty list whose type numba can tell."""
    return [0 for _ in range(0)]


@ns.kernel_helper
def pop_at(values: list[int], index: int) -> int:
    """Take an item out, and put the last in its place."""
    value, values[index] = values[index], values[-1]
    values.pop()
    return value
