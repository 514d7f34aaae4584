"""Running the command line as a user does."""

import io
import json
import os
import subprocess
import sys
from contextlib import chdir
from tempfile import TemporaryFile
from unittest.mock import patch

from starcage._cli import app
from support.corpus import ROOT

STARCAGE = [sys.executable, "-m", "starcage"]


def run(*arguments, stdin="", prelude=None, cwd=ROOT, **environment):
    """In this process, unless it takes another. `prelude` is Python code to run first."""
    # Workers are forked only from a process without threads, and Dask's client leaves some behind.
    if prelude is not None or environment or {"--jobs", "--scheduler"} & set(arguments):
        return run_apart(*arguments, stdin=stdin, prelude=prelude, cwd=cwd, **environment)
    return run_here(*arguments, stdin=stdin, cwd=cwd)


def run_apart(*arguments, stdin="", prelude=None, cwd=ROOT, **environment):
    program = f"{prelude}\nfrom starcage._cli import main\nmain()"
    return subprocess.run(
        [*([sys.executable, "-c", program] if prelude else STARCAGE), *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env={**os.environ, "LC_ALL": "C.UTF-8", **environment},
        timeout=120,
    )


def run_here(*arguments, stdin="", cwd=ROOT):
    """`stdin` is text or bytes. What would be a traceback is raised."""
    given = io.BytesIO(stdin.encode() if isinstance(stdin, str) else stdin)
    with TemporaryFile("w+", encoding="utf-8") as out, TemporaryFile("w+", encoding="utf-8") as err:
        with chdir(cwd):
            status = exit_code(arguments, io.TextIOWrapper(given, "utf-8"), out, err)
        out.seek(0)
        err.seek(0)
        return subprocess.CompletedProcess(arguments, status, out.read(), err.read())


def exit_code(arguments, stdin, stdout, stderr):
    """Of a command that runs in this process, on these three streams."""
    with (
        patch.multiple(sys, stdin=stdin, stdout=stdout, stderr=stderr),
        patch.dict(os.environ, PYTHONIOENCODING="utf-8", COLUMNS="80"),
    ):
        try:
            app.run(list(map(str, arguments)))
        except SystemExit as exit:
            if exit.code == 130:  # Ctrl-C was meant for the tests.
                raise KeyboardInterrupt from None
            return int(exit.code or 0)


def records(done):
    return [json.loads(line) for line in done.stdout.splitlines()]
