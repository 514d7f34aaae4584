import gc
import os
import signal
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings

from starcage_reading.notations import NOTATIONS, formats
from starcage_solvers import kernel
from starcage_solvers.kinds import KINDS
from support import shading

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would the processes that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Two workers share two cores, so a library's own threads would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_collection_finish():
    """The libraries are loaded now, and are too large to search for garbage again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_runtest_setup(item):
    if item.get_closest_marker("kernel") and not kernel.AVAILABLE:
        if os.getenv("STARCAGE_REQUIRE_KERNEL"):
            pytest.fail("the kernel is missing")
        pytest.skip("the kernel is missing")


@pytest.fixture(scope="module")
def with_shading():
    """The toy kind, for as long as a module's tests last."""
    with patch.dict(KINDS), patch.dict(NOTATIONS):
        shading.register()
        formats.cache_clear()
        yield
    formats.cache_clear()
