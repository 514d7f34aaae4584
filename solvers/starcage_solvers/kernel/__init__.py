"""The compiled inner loops. Without a compiler they are missing, and Python does their work."""

from functools import cache
from importlib.util import find_spec

from starcage_common.messages import say

AVAILABLE = find_spec("starcage_solvers.kernel.stardoku.search") is not None


def usable() -> bool:
    """For a caller that takes a slow path otherwise, which the user is then told."""
    if not AVAILABLE:
        _tell_once()
    return AVAILABLE


def remedy() -> str:
    """pip keeps a wheel that was built without a compiler, so its cache must be bypassed."""
    from starcage_common.installation import pip_install, source  # Slow to import.

    known = source()
    command = pip_install("--force-reinstall", "--no-deps", "--no-cache-dir", *known or ["."])
    code = "engines.build_kernel" if known else "engines.build_kernel_in_source"
    return say(code, command=command)


@cache
def _tell_once() -> None:
    import logging
    import multiprocessing

    if not multiprocessing.parent_process():  # Or every worker would say it again.
        logging.getLogger("starcage").warning(say("engines.slow_without_kernel", remedy=remedy()))
