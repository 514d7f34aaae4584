"""A server of the page, started as a user would start it."""

import re
import subprocess
import sys
from contextlib import contextmanager

SERVE = [sys.executable, "-m", "starcage", "serve"]


@contextmanager
def served(*options):
    """Yields the process, with the `address` that it printed."""
    command = [*SERVE, "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            process.address = re.search(r"http://\S+", process.stdout.readline())[0]
            yield process
        finally:
            process.kill()
