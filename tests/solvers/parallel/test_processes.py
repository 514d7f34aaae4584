import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from functools import partial
from itertools import count, islice
from threading import Event

import psutil
import pytest

from starcage_common.messages import speaking
from starcage_solvers.parallel import backlog, ordered_map
from support import jobs
from support.jobs import ENVIRONMENT, gone, until


@pytest.mark.parametrize("number", [1, 3])
def test_answers_come_in_input_order(number):
    assert list(ordered_map(abs, range(-5000, 0), jobs=number)) == list(range(5000, 0, -1))


def test_no_items_give_no_answers():
    assert list(ordered_map(abs, [], jobs=2)) == []


def test_an_endless_input_is_read_only_a_little_ahead():
    numbers = count()
    with closing(ordered_map(abs, numbers, jobs=2)) as answers:
        assert list(islice(answers, 10)) == list(range(10))
        time.sleep(0.1)
        assert next(numbers) <= 10 + 2 * backlog.AHEAD


def test_an_answer_does_not_wait_for_the_next_item():
    answered = Event()

    def slow_input():
        yield -1
        yield -2 if answered.wait(30) else 0

    answers = ordered_map(abs, slow_input(), jobs=2)
    assert next(answers) == 1
    answered.set()
    assert list(answers) == [2]


def test_slow_items_after_many_quick_ones_are_shared_out(tmp_path):
    items = [None] * 3000 + ["a", "b"] + [None] * 500
    met = list(ordered_map(partial(jobs.meet, tmp_path), items, jobs=2))
    assert met[3000:3002] == [True, True]


def test_closing_ends_a_busy_worker():
    answers = ordered_map(jobs.pid_after, [0] * 3000 + [600] * 4, jobs=2)
    workers = set(islice(answers, 3000))
    answers.close()
    assert not any(map(psutil.pid_exists, workers))


def test_an_error_rises_where_its_answer_was_due():
    answers = ordered_map(int, ["1", "2", "x", "4"], jobs=2)
    assert list(islice(answers, 2)) == [1, 2]
    with pytest.raises(ValueError, match="'x'"):
        next(answers)


def test_an_error_in_the_input_comes_after_the_answers_before_it():
    answers = ordered_map(abs, map(int, ["-1", "x"]), jobs=2)
    assert next(answers) == 1
    with pytest.raises(ValueError, match="'x'"):
        next(answers)


def test_the_work_of_a_dead_worker_is_done_again(tmp_path):
    function = partial(jobs.die_once, tmp_path / "died", 700)
    assert list(ordered_map(function, range(2000), jobs=2)) == list(range(2000))
    assert (tmp_path / "died").exists()


def test_an_item_that_kills_every_worker_gets_its_own_answer():
    answers = ordered_map(partial(jobs.die_on, 700), range(2000), str, jobs=2)
    assert list(answers) == [*range(700), "700", *range(701, 2000)]


@pytest.mark.parametrize("workers", [{"threads": 2}, {"jobs": 2}], ids=str)
def test_workers_speak_the_callers_language(workers):
    with speaking("nl"):
        assert list(ordered_map(jobs.spoken, [1], **workers)) == ["nl"]


def test_so_do_the_input_and_the_answer_for_a_lost_item():
    with speaking("nl"):
        items = map(jobs.spoken, [1])
        assert list(ordered_map(partial(jobs.die_on, "nl"), items, jobs.spoken, jobs=2)) == ["nl"]
        assert list(ordered_map(str, map(jobs.spoken, [1]), jobs=2)) == ["nl"]


SCRIPT = """
import sys, threading
from starcage_solvers.parallel import backlog, ordered_map
from support.jobs import pid_after

def finish(self, answers, seconds, finish=backlog.Backlog.finish):
    finish(self, answers, seconds)
    if 2 in answers:
        print("the third is done", file=sys.stderr, flush=True)

backlog.Backlog.finish = finish
if "with a thread" in sys.argv:
    threading.Thread(target=threading.Event().wait, daemon=True).start()
try:
    for pid in ordered_map(pid_after, map(float, sys.stdin.buffer), jobs=2):
        print(pid, flush=True)
except KeyboardInterrupt:
    sys.exit(130)
"""


@pytest.fixture(params=["alone", "with a thread"])
def stuck_run(request):
    """Its second item takes for ever, its third is done, and its input stays open.

    Alone it forks its workers, and else each is a new Python.
    """
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-c", SCRIPT, request.param]
    with subprocess.Popen(command, env=ENVIRONMENT, start_new_session=True, **pipes) as run:
        try:
            run.stdin.write(b"0\n600\n0\n")
            run.stdin.flush()
            assert run.stdout.readline() and run.stderr.readline() == b"the third is done\n"
            yield run, psutil.Process(run.pid).children()
        finally:
            run.kill()


def test_ctrl_c_yields_what_is_finished_and_leaves_no_worker(stuck_run):
    run, workers = stuck_run
    os.killpg(run.pid, signal.SIGINT)
    assert run.wait(30) == 130
    assert (len(run.stdout.readlines()), run.stderr.read()) == (1, b"")
    assert len(workers) == 2 and gone(workers)


def test_workers_do_not_outlive_a_killed_parent(stuck_run):
    run, workers = stuck_run
    run.kill()
    assert len(workers) == 2 and until(lambda: gone(workers))
