"""A real Dask scheduler and real workers, on loopback."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack
from functools import partial

import pytest

from starcage import PuzzleError
from starcage_common.messages import speaking
from starcage_solvers.counting.memory import usable_memory
from starcage_solvers.parallel import cluster, ordered_map
from support import jobs
from support.cli import records, run_here
from support.jobs import ENVIRONMENT, until
from support.puzzles import striped

SETTINGS = ENVIRONMENT | {
    "DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "0",
    "DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "5s",
    "DASK_DISTRIBUTED__WORKER__MULTIPROCESSING_METHOD": "forkserver",  # For a quick restart.
}
SETTLED = 0.3
"""Seconds before a worker dies. A nanny gives up on one that dies as it starts, and Dask waits long
for answers that it is still fetching."""


class Dask:
    def __init__(self, folder, stack):
        self.folder, self.stack = folder, stack
        file = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", file)
        assert until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def add_worker(self):
        """Its nanny replaces it when it dies."""
        options = "--nthreads", "1", "--memory-limit", "400MB", "--local-directory", self.folder
        self._start("worker", self.address, *options)

    def _start(self, *arguments):
        loopback = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
        command = [sys.executable, "-m", "dask", *arguments, *loopback]
        process = self.stack.enter_context(subprocess.Popen(command, env=SETTINGS, process_group=0))
        self.stack.callback(_kill_group, process)
        return process


def _kill_group(process):
    os.killpg(process.pid, signal.SIGKILL)


@pytest.fixture(autouse=True)
def _patient(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 30)  # The machine may be busy.


@pytest.fixture
def dask(tmp_path):
    """A scheduler without workers."""
    with ExitStack() as stack:
        yield Dask(tmp_path, stack)


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with ExitStack() as stack:
        dask = Dask(tmp_path_factory.mktemp("dask"), stack)
        dask.add_worker()
        yield dask.address


def test_every_answer_comes_exactly_once_though_a_worker_dies(address, tmp_path):
    job = partial(jobs.die_once, tmp_path / "died", 7, after=SETTLED)
    assert list(ordered_map(job, range(20), scheduler=address)) == list(range(20))
    assert (tmp_path / "died").exists()


def test_an_item_that_kills_every_worker_gets_its_own_answer(address):
    job = partial(jobs.die_on, 7, after=SETTLED)
    answers = ordered_map(job, range(20), str, scheduler=address)
    assert list(answers) == [*range(7), "7", *range(8, 20)]


def test_workers_speak_the_callers_language(address):
    with speaking("nl"):
        assert list(ordered_map(jobs.spoken, [1], scheduler=address)) == ["nl"]


def test_commands_run_on_the_cluster(address, tmp_path):
    def starcage(*arguments):
        sentences = "MERRY XMAS TO ALL", "MERRY XMAS TO YA ALL"
        return records(run_here(*arguments, *sentences, "--json", "--scheduler", address))

    assert [line["count"] for line in starcage("count", "--engine", "backtrack")] == [2, 1]
    (row,) = starcage("bench", "--engines", "backtrack", "--repeats", 1, "--out", tmp_path / "out")
    assert row["solved"] == 2


def test_a_worker_s_memory_limit_bounds_a_count(address):
    (usable,) = ordered_map(usable_memory, [2**40], scheduler=address)
    assert 0 < usable < 0.8 * 400_000_000 < usable_memory(2**40)


@pytest.mark.kernel
def test_the_runs_of_an_estimate_go_to_the_workers(address, monkeypatch):
    sent, submit = [], cluster.Cluster._submit
    monkeypatch.setattr(cluster.Cluster, "_submit", lambda *a: [sent.extend(a[2]), submit(*a)])
    options = "--estimate", "--memory-limit", "8M", "--seed", 1, "--json", "--scheduler", address
    for seconds in 1, 3, 9, 27:  # As long as this machine needs for a narrow interval.
        done = run_here("count", "-", *options, "--time-limit", seconds, stdin=str(striped(15, 2)))
        (record,) = records(done)
        low, high = record.get("interval") or (0, 1)
        if high < 2 * low:
            break
    assert len(sent) > 10 and 0.5 < record["estimate"] / 106_280_659_533_411_296 < 2


def test_a_cluster_that_can_do_no_more_work_is_reported(dask, monkeypatch):
    with monkeypatch.context() as impatient, pytest.raises(PuzzleError, match="has no workers"):
        impatient.setattr(cluster, "WORKERLESS_SECONDS", 0)
        list(ordered_map(abs, [1], scheduler=dask.address))

    def fatal_input():
        yield 1
        dask.scheduler.kill()

    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 3)
    with pytest.raises(PuzzleError, match=f"the Dask scheduler at {dask.address}"):
        list(ordered_map(abs, fatal_input(), scheduler=dask.address))


def test_an_unreachable_scheduler_is_a_clear_error(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # It is ours, and it does not listen.
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(PuzzleError, match=f"can't reach the Dask scheduler at {address}"):
            list(ordered_map(abs, [1], scheduler=address))


@pytest.mark.parametrize("address", ["", "tcp://127.0.0.1", "tcp://127.0.0.1:port", "s.json"])
def test_what_is_no_address_is_refused(address):
    with pytest.raises(PuzzleError, match="write tcp://HOST:PORT"):
        list(ordered_map(abs, [1], scheduler=address))
