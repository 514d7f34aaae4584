"""Running the command line as a user does."""

import io
import json
import os
import shlex
import subprocess
import sys
from contextlib import ExitStack, chdir
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from unittest.mock import patch

from starcage._cli import app
from support.corpus import ROOT

STARCAGE = [sys.executable, "-m", "starcage"]
REDIRECTIONS = {
    "<": ("stdin", "r"),
    ">": ("stdout", "w"),
    ">>": ("stdout", "a"),
    "2>>": ("stderr", "a"),
}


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


def run_here(*arguments, stdin="", cwd=ROOT, redirections=()):
    """`stdin` is text or bytes. What would be a traceback is raised."""
    given = io.BytesIO(stdin.encode() if isinstance(stdin, str) else stdin)
    with ExitStack() as stack:
        out, err = (stack.enter_context(TemporaryFile("w+", encoding="utf-8")) for _ in range(2))
        streams = {"stdin": io.TextIOWrapper(given, "utf-8"), "stdout": out, "stderr": err}
        stack.enter_context(chdir(cwd))
        for sign, path in redirections:
            name, mode = REDIRECTIONS[sign]
            streams[name] = stack.enter_context(Path(path).open(mode, encoding="utf-8"))
        stack.enter_context(patch.multiple(sys, **streams))
        stack.enter_context(patch.dict(os.environ, PYTHONIOENCODING="utf-8", COLUMNS="80"))
        status = _exit_code(list(map(str, arguments)))
        out.seek(0)
        err.seek(0)
        return subprocess.CompletedProcess(arguments, status, out.read(), err.read())


def _exit_code(arguments):
    try:
        app.run(arguments)
    except SystemExit as exit:
        if exit.code == 130:  # Ctrl-C was meant for the tests.
            raise KeyboardInterrupt from None
        return int(exit.code or 0)


def shell(line, stdin=""):
    """What follows `starcage` on a shell's line, with pipes and redirections, in this folder."""
    first, pipe, rest = line.partition(" | starcage ")
    words, arguments, redirections = iter(shlex.split(first, comments=True)), [], []
    for word in words:
        if word in REDIRECTIONS:
            redirections.append((word, next(words)))
        else:
            arguments.append(word)
    runner = partial(run_here, redirections=redirections) if redirections else run
    done = runner(*arguments, stdin=stdin, cwd=Path.cwd())
    return shell(rest, done.stdout) if pipe and not done.returncode else done


def records(done):
    return [json.loads(line) for line in done.stdout.splitlines()]
