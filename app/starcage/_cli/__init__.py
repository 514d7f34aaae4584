"""The command line. Each command is a module of `commands`."""

import os
import sys
from contextlib import suppress


def main() -> None:
    try:
        from starcage._cli.app import run  # Here, so that an early Ctrl-C is quiet too.

        run(sys.argv[1:])
    except KeyboardInterrupt:
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(130)
