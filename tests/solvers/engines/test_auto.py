"""`auto` brings in CP-SAT when its own search is slow, and does without the kernel."""

import random
import subprocess
import sys
import time
from itertools import islice

import pytest

import starcage
from starcage_solvers import kernel
from starcage_solvers.engines import auto, backtrack
from starcage_solvers.engines.budget import LimitReached
from support.clock import Clock
from support.puzzles import board, brute_force, striped

UNIQUE = board(1, "AABBCC AABCCC AABCCC DDBBEE DDBBEF DDBBFF")


def stall_once(monkeypatch, after):
    """The first search hangs after so many solutions. The clock then skips its head start."""
    clock, searches = Clock(monkeypatch), []

    def search(puzzle, budget, strategy):
        searches.append(budget)
        budget.statistics.engine = "backtrack"
        found = backtrack.solutions(puzzle, budget)
        if len(searches) > 1:
            yield from found
            return
        yield from islice(found, after)
        clock.now += auto.HEAD_START
        for _ in range(60_000):
            budget.check()
            time.sleep(0.001)
        pytest.fail("CP-SAT never took over")

    monkeypatch.setattr(auto, "_own_search", search)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("after", [0, 1])
@pytest.mark.parametrize("puzzle", [striped(3, 1), UNIQUE, striped(5, 1)], ids=["0", "1", "14"])
def test_cpsat_takes_over_without_losing_or_repeating(monkeypatch, puzzle, after, threads):
    stall_once(monkeypatch, after)
    found = starcage.solutions(puzzle, threads=threads)
    assert sorted(solution.values for solution in found) == brute_force(puzzle)


def test_the_result_names_the_engine_that_answered(monkeypatch):
    stall_once(monkeypatch, 1)
    result = starcage.solve(UNIQUE)
    assert (result.verdict, result.engine) == ("unique", "cpsat")


def test_on_one_thread_cpsat_gets_growing_slices_and_a_tenth_of_the_time(monkeypatch):
    clock, slices = Clock(monkeypatch), []

    def search(puzzle, budget, strategy):
        while True:
            clock.now += 0.001
            budget.check()

    def strategy(puzzle, budget):
        slices.append((clock.now, budget.seconds_left))
        clock.now = budget.deadline
        raise LimitReached

    monkeypatch.setattr(auto, "_own_search", search)
    monkeypatch.setattr(auto._Fallback, "strategies", (strategy, strategy))
    assert starcage.solve(UNIQUE, threads=1, time_limit=35).stopped
    starts, lengths = zip(*slices, strict=True)
    assert starts[0] == pytest.approx(0.4, abs=0.002)
    assert lengths == pytest.approx([0.4 / 3, 0.4 / 3, 0.4, 0.4, 1.2, 1.2])
    assert sum(lengths[:4]) == pytest.approx((starts[4] - 0.4) / 10, abs=0.002)


@pytest.mark.parametrize("threads", [1, 2])
def test_fifteen_regions_in_fourteen_scattered_rows_are_seen_not_to_fit(threads, monkeypatch):
    def too_slow(puzzle, budget):
        raise LimitReached

    monkeypatch.setattr(auto, "HEAD_START", 0)
    monkeypatch.setattr(auto._Fallback, "time_limit", 100)
    monkeypatch.setattr(auto._Fallback, "strategies", (too_slow, auto._Fallback.strategies[1]))
    rng = random.Random(1)
    rows = rng.sample(range(30), 14)
    grid = [[str(rng.randrange(15 * (r not in rows), 30)) for _ in range(30)] for r in range(30)]
    puzzle = starcage.Stardoku(1, grid)
    result = starcage.solve(puzzle, threads=threads, time_limit=100)
    assert (result.verdict, result.engine) == ("none", "cpsat")


ENDS_BEFORE_THE_IMPORT = """
import threading
import starcage
from starcage_solvers.engines import auto

def fallback(puzzle, budget):
    began.set()
    threading.main_thread().join()
    import ortools.sat.python.cp_model
    print("imported")
    return iter([])

def search(puzzle, budget, strategy):
    budget.check()
    began.wait()
    return iter([])

began = threading.Event()
auto.HEAD_START, auto._Fallback.strategies, auto._own_search = 0, (fallback,), search
starcage.solve(starcage.parse("TO"), threads=2)
"""


def test_a_program_may_end_while_the_fallback_imports_cpsat():
    command = [sys.executable, "-c", ENDS_BEFORE_THE_IMPORT]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("imported\n", "")


def test_without_the_kernel_auto_answers_and_native_says_why_not(monkeypatch):
    monkeypatch.setattr(kernel, "AVAILABLE", False)
    assert starcage.solve(UNIQUE).verdict == "unique"
    assert starcage.count(striped(6, 1)).count == 90
    with pytest.raises(starcage.Unsupported, match="kernel is missing"):
        starcage.solve(UNIQUE, "native")
