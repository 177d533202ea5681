import gc
import os
from pathlib import Path

from hypothesis import HealthCheck, settings

# Every kernel checks its indices, here and in subprocesses. Numba's cache does not tell such code
# from plain code, so it gets a folder of its own. Both must be set before numba is imported.
os.environ["NUMBA_BOUNDSCHECK"] = "1"
os.environ["NUMBA_CACHE_DIR"] = str(Path(__file__).parents[1] / ".checked_cache")

# Much of the suite's time goes to compiling, and to searching the compiler's objects for cycles.
os.environ["NUMBA_OPT"] = "1"
gc.set_threshold(200_000)

# Seeded and quick. There is no deadline, because a first call compiles.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    max_examples=30,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
