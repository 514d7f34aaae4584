import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest

from starcage_solvers.parallel import worker_process
from starcage_solvers.parallel.worker_process import WorkerProcess
from support import jobs
from support.jobs import ENVIRONMENT, gone


@contextmanager
def calling(isolated):
    worker = WorkerProcess(jobs.call_each, isolated, {"PYTHONPATH": ENVIRONMENT["PYTHONPATH"]})
    try:
        yield worker
    finally:
        worker.stop()


@pytest.mark.parametrize("isolated", [False, True])
def test_a_wait_ends_with_the_answer_the_deadline_or_a_death(isolated):
    with calling(isolated) as worker:
        worker.channel.send((print, "Chatter is no answer."))
        assert worker.channel.receive(60) is None
        with pytest.raises(TimeoutError):
            worker.channel.receive(0.01)
        worker.channel.send((jobs.die_on, 1, 1))
        with pytest.raises(EOFError):
            worker.channel.receive(60)
        assert worker.exit_code(60) == 9


def test_a_worker_that_ignores_the_request_to_stop_is_killed(monkeypatch):
    monkeypatch.setattr(worker_process, "GRACE", 0.05)
    with calling(isolated=False) as worker:
        worker.channel.send((jobs.turn_deaf,))
        process = psutil.Process(worker.channel.receive())
    assert jobs.until(lambda: gone([process]))


def test_on_windows_a_worker_is_shielded_from_ctrl_c(monkeypatch):
    def popen(*_, creationflags, **options):
        assert creationflags == 512 and "process_group" not in options
        return start(*_, **options)

    start = subprocess.Popen
    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 512, raising=False)
    for isolated in False, True:
        with monkeypatch.context() as patch:
            patch.setattr(sys, "platform", "win32")
            patch.setattr(subprocess, "Popen", popen)
            worker = WorkerProcess(jobs.call_each, isolated)
        worker.stop()
