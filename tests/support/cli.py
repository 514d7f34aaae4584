"""Running the command line as a user does."""

import json
import os
import subprocess
import sys

from support.corpus import ROOT

STARCAGE = [sys.executable, "-m", "starcage"]


def run(*arguments, stdin="", prelude=None, **environment):
    """`prelude` is Python code to run first."""
    program = f"{prelude}\nfrom starcage._cli import main\nmain()"
    return subprocess.run(
        [*([sys.executable, "-c", program] if prelude else STARCAGE), *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=ROOT,
        env={**os.environ, "LC_ALL": "C.UTF-8", **environment},
        timeout=120,
    )


def records(done):
    return [json.loads(line) for line in done.stdout.splitlines()]
