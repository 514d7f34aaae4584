"""The command line. Each command is a module of `commands`."""

import gc
import sys
from contextlib import suppress

from starcage_common import cleanup


def main() -> None:
    cleanup.leave_on_signals()
    try:
        gc.disable()  # Imports leave no garbage, and looking for it takes a tenth of their time.
        from starcage._cli.app import run  # Here, so that an early Ctrl-C is quiet too.

        gc.freeze()
        gc.enable()
        run(sys.argv[1:])
    except KeyboardInterrupt:
        _leave_at_once()
    except SystemExit as exit:
        if exit.code == 130:
            _leave_at_once()
        raise
    finally:
        gc.freeze()  # Python's last look for garbage would take longer than most puzzles.


def _leave_at_once() -> None:
    """After Ctrl-C, don't wait for a thread that is still importing or building a model."""
    with suppress(OSError):
        sys.stdout.flush()
    cleanup.leave(130)
