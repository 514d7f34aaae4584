"""A real Dask scheduler and real workers, on loopback."""

import json
import socket
import subprocess
import sys
from contextlib import ExitStack
from functools import partial
from itertools import islice

import pytest

from starcage import PuzzleError
from starcage_solvers.parallel import cluster, ordered_map
from support import jobs
from support.cli import records, run
from support.jobs import ENVIRONMENT, until
from support.puzzles import striped

IMPATIENT = ENVIRONMENT | {"DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "1"}


class Dask:
    def __init__(self, folder, stack):
        self.folder, self.stack = folder, stack
        file = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", file)
        assert until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def worker(self, *options):
        usual = "--nthreads", "1", "--local-directory", self.folder
        return self._start("worker", self.address, *usual, *(options or ["--no-nanny"]))

    def _start(self, *arguments):
        loopback = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
        command = [sys.executable, "-m", "dask", *arguments, *loopback]
        process = self.stack.enter_context(subprocess.Popen(command, env=IMPATIENT))
        self.stack.callback(process.kill)
        return process


@pytest.fixture
def dask(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 30)  # The machine may be busy.
    with ExitStack() as stack:
        yield Dask(tmp_path, stack)


def test_every_answer_comes_exactly_once_though_a_worker_is_killed(dask):
    doomed = dask.worker()
    answers = ordered_map(jobs.numbered_pid, range(400), scheduler=dask.address)
    early = list(islice(answers, 20))
    survivor = dask.worker()
    doomed.kill()
    numbers, pids = zip(*early, *answers, strict=True)
    assert numbers == tuple(range(400))
    assert set(pids) == {doomed.pid, survivor.pid}


def test_commands_run_on_the_cluster(dask, tmp_path):
    dask.worker()

    def starcage(*arguments):
        sentences = "MERRY XMAS TO ALL", "MERRY XMAS TO YA ALL"
        command = [sys.executable, "-m", "starcage", *arguments, *sentences]
        options = "--json", "--scheduler", dask.address
        run = subprocess.run([*command, *options], capture_output=True, check=True, timeout=120)
        return [json.loads(line) for line in run.stdout.splitlines()]

    assert [line["count"] for line in starcage("count", "--engine", "backtrack")] == [2, 1]
    (row,) = starcage("bench", "--engines", "backtrack", "--out", tmp_path / "out")
    assert row["solved"] == 2


def test_an_item_that_kills_every_worker_gets_its_own_answer(dask):
    dask.worker("--nanny")
    job = partial(jobs.die_on, 7, after=0.3)  # A nanny gives up on a worker that dies as it starts.
    answers = ordered_map(job, range(20), str, scheduler=dask.address)
    assert list(answers) == [*range(7), "7", *range(8, 20)]


@pytest.mark.kernel
def test_a_worker_s_memory_limit_bounds_a_count(dask):
    dask.worker("--memory-limit", "300MB")
    boards = str(striped(16, 2)), "TO"
    done = run("count", *boards, "--json", "--scheduler", dask.address)
    large, small = records(done)
    assert (done.returncode, done.stderr) == (3, "")
    assert (large["verdict"], large["exact"], small["count"]) == ("multiple", False, 6)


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


@pytest.mark.kernel
def test_the_runs_of_an_estimate_go_to_the_workers(dask):
    options = "--estimate", "--time-limit", "6", "--memory-limit", "8M", "--scheduler", dask.address
    board = str(striped(15, 2))
    dask.worker()
    assert next(ordered_map(jobs.pid_after, [0], scheduler=dask.address))
    (record,) = records(run("count", "-", "--json", *options, stdin=board))
    assert 0.5 < record["estimate"] / 106_280_659_533_411_296 < 2
