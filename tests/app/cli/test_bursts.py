"""Results from a stored file are printed in bursts, but none is held back, lost or misplaced."""

import errno
import io
import json
import subprocess
import sys
from threading import Event

import pytest

from starcage._cli.batch import Report
from starcage._cli.bursts import Bursts

ID = "AA2W4jMXCrg5q5D9R8m4DFfZjo1QQ8fr84"


class Watched(io.StringIO):
    def __init__(self, failure=None):
        super().__init__()
        self.flushed, self.failure = Event(), failure

    def flush(self):
        self.flushed.set()
        if failure := self.failure:
            self.failure = None
            raise failure


def test_a_result_does_not_wait_for_the_next_puzzle(monkeypatch):
    monkeypatch.setattr(sys, "stdout", stream := Watched())
    with Bursts() as bursts:
        assert not bursts.receive(Report("first")).text
        assert stream.flushed.wait(60) and stream.getvalue() == "first\n"


def test_finished_results_come_out_on_ctrl_c(monkeypatch):
    monkeypatch.setattr(sys, "stdout", stream := Watched())
    with pytest.raises(KeyboardInterrupt), Bursts() as bursts:
        bursts.receive(Report("first"))
        raise KeyboardInterrupt
    assert stream.flushed.is_set()


def test_a_full_disk_is_told_even_if_nothing_more_is_printed(monkeypatch):
    monkeypatch.setattr(sys, "stdout", stream := Watched(OSError(errno.ENOSPC, "full")))
    with pytest.raises(OSError, match="full"), Bursts() as bursts:
        bursts.receive(Report("last"))
        stream.flushed.wait(60)


def test_a_complaint_keeps_its_place_among_the_results(tmp_path):
    path = tmp_path / "ids.txt"
    path.write_text("\n".join([ID, ID, ID[:-1], ID]))
    command = [sys.executable, "-m", "starcage", "solve", "--json", "--engine", "backtrack", path]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    first, second, complaint, *rest = done.stdout.splitlines()
    assert complaint.startswith("starcage: ")
    assert [json.loads(line)["id"][-1] for line in (first, second, *rest)] == [*"1234"]
