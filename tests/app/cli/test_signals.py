"""A signal leaves no temporary file and no process."""

import os
import shlex
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from support.cli import STARCAGE
from support.corpus import ROOT
from support.jobs import gone, until

if os.name != "posix":
    pytest.skip("needs signals", allow_module_level=True)

BOARD = str(ROOT / "data/puzzel.txt")
SIGNALS = signal.SIGTERM, signal.SIGHUP, signal.SIGINT
STUCK_SOLVER = f"dimacs={shlex.quote(sys.executable)} stuck.py"


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    Path("stuck.py").write_text(
        "import sys, time\n"
        "if '6x6' in open(sys.argv[1]).read():\n"
        "    open('stuck', 'w').close()\n"
        "    time.sleep(600)\n"
    )


@contextmanager
def started(*command, hangup=signal.SIG_DFL):
    before = signal.signal(signal.SIGHUP, hangup)  # The process inherits it.
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, start_new_session=True, **pipes) as process:
        signal.signal(signal.SIGHUP, before)
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def after(prelude):
    return sys.executable, "-c", f"{prelude}\nfrom starcage._cli import main\nmain()"


def drafts():
    return list(Path().rglob(".starcage-*"))


def assert_ends_cleanly(process, number, send=os.kill):
    family = psutil.Process(process.pid).children(recursive=True)
    send(process.pid, number)
    assert process.wait(60) == 128 + number
    assert drafts() == list(Path("tmp").iterdir()) == []
    assert until(lambda: gone(family))
    assert b"Traceback" not in process.stderr.read()


@pytest.mark.parametrize("number", SIGNALS)
def test_a_draft_goes_and_the_old_file_stays(number):
    Path("out.txt").write_text("old")
    with started(*STARCAGE, "convert", "-", "--to", "json", "-o", "out.txt") as process:
        assert until(drafts)
        assert_ends_cleanly(process, number)
    assert Path("out.txt").read_text() == "old"


def test_under_nohup_a_hangup_changes_nothing():
    convert = *STARCAGE, "convert", "-", "--to", "json", "-o", "out.txt"
    with started(*convert, hangup=signal.SIG_IGN) as process:
        assert until(drafts)
        process.send_signal(signal.SIGHUP)
        process.communicate(b"TO\n", timeout=60)
    assert process.returncode == 0 and "TO" in Path("out.txt").read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="only a fork inherits the slow disk")
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_the_drafts_of_a_worker_go_too(number):
    slow_disk = after("import os, time; os.fsync = lambda _: time.sleep(600)")
    with started(*slow_disk, "audit", BOARD, "--certify", "proofs", "--jobs", "2") as process:
        assert until(drafts)
        assert_ends_cleanly(process, number)


def test_a_long_proof_does_not_hold_up_a_signal():
    pigeons_in_too_few_holes = after("""
from pysat.examples.genhard import PHP
from starcage_solvers.exchange import certificates
import pysat.solvers
prove, solve = certificates._refutation, pysat.solvers.Cadical195.solve_limited
certificates._refutation = lambda _, budget: prove(PHP(16).clauses, budget)
pysat.solvers.Cadical195.solve_limited = lambda self: print(flush=True) or solve(self)
""")
    with started(*pigeons_in_too_few_holes, "certify", BOARD, "-o", "proof") as process:
        process.stdout.readline()
        assert_ends_cleanly(process, signal.SIGTERM)


@pytest.mark.parametrize(
    ("command", "jobs", "number", "send"),
    [  # SIGTERM and SIGHUP have one handler.
        ("bench", "1", signal.SIGHUP, os.killpg),
        ("bench", "2", signal.SIGTERM, os.kill),
        ("audit", "1", signal.SIGTERM, os.kill),
        ("audit", "2", signal.SIGHUP, os.killpg),
        *((name, jobs, signal.SIGINT, os.killpg) for name in ("bench", "audit") for jobs in "12"),
    ],
)
def test_a_contestants_folder_and_program_go(command, number, send, jobs):
    options = "--engines", f"backtrack,{STUCK_SOLVER}", "--time-limit", "500", "--jobs", jobs
    with started(*STARCAGE, command, BOARD, *options) as process:
        assert until(Path("stuck").exists) and list(Path("tmp").rglob("puzzle.cnf"))
        assert_ends_cleanly(process, number, send)


def test_a_benchmark_with_workers_that_ends_by_itself_leaves_no_folder():
    with started(*STARCAGE, "bench", BOARD, "--engines", "backtrack", "--jobs", "2") as process:
        assert process.wait(120) == 0
    assert list(Path("tmp").iterdir()) == []
