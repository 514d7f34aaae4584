"""Samples and heat maps, against full lists of solutions."""

import pickle
import subprocess
import sys
from collections import Counter
from functools import cache
from math import log
from random import Random
from types import SimpleNamespace

import pytest

import starcage
from starcage_solvers import kernel
from starcage_solvers.counting import estimation, sampling, thinning
from starcage_solvers.counting.runs import Run
from starcage_solvers.diagnosis import heat
from starcage_solvers.engines.budget import Budget
from support.cli import records
from support.puzzles import board, latin, striped
from support.running import run

STARS = board(1, "AAAABBBB ACCABDDB ACCCBDDB EECCFFDB EEEFFFGG EHEFFFGG HHHHHGGG HHHHGGGG")
CAGES = starcage.Calcudoku(
    4,
    [
        starcage.Cage([(0, 0), (0, 1), (1, 0)], "+", 7),
        starcage.Cage([(r, c) for r in range(4) for c in range(4) if r + c > 1], "+", 33),
    ],
)


@cache
def all_solutions(puzzle):
    return list(starcage.solutions(puzzle, "backtrack"))


def chi_squared_deviation(drawn, solutions):
    """In standard deviations from what a uniform draw gives (Wilson and Hilferty)."""
    tally, expected, freedom = Counter(drawn), len(drawn) / len(solutions), len(solutions) - 1
    assert tally.keys() <= set(solutions)
    statistic = sum((tally[one] - expected) ** 2 / expected for one in solutions)
    variance = 2 / (9 * freedom)
    return ((statistic / freedom) ** (1 / 3) - 1 + variance) / variance**0.5


@pytest.fixture
def way(request, monkeypatch):
    """Rules out the ways of drawing that come before this one."""
    if request.param != "listing":
        monkeypatch.setattr(sampling, "QUICKLY_LISTED", 1)
        monkeypatch.setattr(sampling, "LISTED_IN_KERNEL", 1)
    if request.param == "plain sweep":
        monkeypatch.setattr(kernel, "AVAILABLE", False)
    if request.param == "runs":
        monkeypatch.setattr(sampling, "_from_sweep", lambda *_: None)
        monkeypatch.setattr(sampling, "LISTABLE", 1)
        monkeypatch.setattr(thinning, "WIDTH", 12)
        monkeypatch.setattr("starcage_solvers.stardoku.annealing.ROUNDS", 150)
    return request.param


every_way = pytest.mark.parametrize(
    "way",
    ["listing", "sweep", "plain sweep", pytest.param("runs", marks=pytest.mark.kernel)],
    indirect=True,
)


@every_way
@pytest.mark.parametrize("puzzle", [STARS, CAGES], ids=["stars", "cages"])
def test_every_solution_is_as_likely_as_any_other(puzzle, way):
    solutions = all_solutions(puzzle)
    assert len(solutions) > 50
    drawn = starcage.sample(puzzle, 8 * len(solutions), seed=1, threads=1)
    assert (len(drawn.solutions), drawn.uniform) == (8 * len(solutions), way != "runs")
    assert abs(chi_squared_deviation(drawn.solutions, solutions)) < 3


@pytest.mark.parametrize("way", [pytest.param("runs", marks=pytest.mark.kernel)], indirect=True)
def test_a_solution_that_many_light_runs_meet_is_not_drawn_more_often(way, monkeypatch):
    often, seldom = all_solutions(STARS)[:2]

    def run(effort, seed, budget, drawing):
        solution, weight = (often, 75) if Random(seed).random() < 2 / 3 else (seldom, 150)
        return Run(effort, log(weight), solution.values)

    monkeypatch.setattr(sampling, "CEILING", 2)  # So that no run is above it.
    monkeypatch.setattr(estimation, "estimator_for", lambda *_: SimpleNamespace(run=run))
    drawn = starcage.sample(STARS, 1000, seed=1, threads=1).solutions
    assert drawn.count(often) == pytest.approx(500, abs=60)


def test_the_chi_squared_test_notices_a_tilt():
    solutions = all_solutions(CAGES)
    tilted = solutions * 4 + solutions[::2] * 8
    assert chi_squared_deviation(tilted, solutions) > 3


@every_way
def test_the_seed_settles_a_sample_on_any_number_of_threads(way):
    drawn = starcage.sample(STARS, 5, seed=3, threads=1)
    assert starcage.sample(STARS, 5, seed=3, threads=2) == drawn
    assert starcage.sample(STARS, 5, seed=4, threads=1) != drawn


SAMPLES_WITHOUT_THE_KERNEL = """
import pickle, sys
from starcage_solvers import kernel
kernel.AVAILABLE = False
import starcage
samples = [starcage.sample(puzzle, 20, seed=7) for puzzle in pickle.load(sys.stdin.buffer)]
pickle.dump(samples, sys.stdout.buffer)
"""


@pytest.mark.kernel
def test_a_seed_draws_the_same_without_the_kernel():
    # With 90, 576 and 5242 solutions: listed in both cases, in the kernel only, and in neither.
    puzzles = [starcage.parse("MERRY TO"), striped(6, 1), latin(4), striped(8, 1)]
    command = [sys.executable, "-c", SAMPLES_WITHOUT_THE_KERNEL]
    slow = subprocess.check_output(command, input=pickle.dumps(puzzles))
    quick = [starcage.sample(puzzle, 20, seed=7) for puzzle in puzzles]
    assert pickle.loads(slow) == quick
    assert all(len(set(drawn.solutions)) > 1 for drawn in quick)


@pytest.mark.kernel
@pytest.mark.parametrize("way", ["runs"], indirect=True)
def test_so_does_a_calcudoku_that_is_drawn_from_runs(way, monkeypatch):
    drawn = starcage.sample(latin(5), 5, seed=7)
    monkeypatch.setattr(kernel, "AVAILABLE", False)
    assert starcage.sample(latin(5), 5, seed=7) == drawn
    assert not drawn.uniform


@pytest.mark.kernel
def test_a_thinned_sweep_keeps_the_same_states_without_the_kernel(monkeypatch):
    estimator = thinning.Thinning(latin(9), Budget())
    quick = estimator.run(0.1, 1, Budget(), drawing=True)
    monkeypatch.setattr(kernel, "AVAILABLE", False)
    slow = estimator.run(0.1, 1, Budget(), drawing=True)
    assert slow.solution and slow.solution == quick.solution
    assert slow.log_count == pytest.approx(quick.log_count)


@pytest.mark.kernel
def test_billions_are_sampled_exactly_and_more_nearly():
    stars = starcage.sample(striped(14, 1), 3, seed=1)
    nine = starcage.sample(latin(9), 3, seed=1, memory_limit=2**25)
    assert (stars.uniform, nine.uniform) == (True, False)
    assert len(set(stars.solutions)) == len(set(nine.solutions)) == 3


def test_the_command_samples_every_kind_and_says_how():
    (record,) = records(run("sample", "TO", "--number", "200", "--seed", "1", "--json"))
    assert record["uniform"] is True
    assert set(record["solutions"]) == {"16", "25", "36", "49", "64", "81"}
    assert "2 drawn at random: exactly uniform." in run("sample", "TO", "--number", "2").stdout
    assert "No solution." in run("sample", "ARE ANY NOS HERE SQUARE", status=1).stdout
    assert "A limit" in run("sample", "data/rows12.txt", "--time-limit", "0", status=3).stdout


def test_a_number_out_of_range_is_refused():
    for number in 0, 10**9:
        with pytest.raises(starcage.PuzzleError, match="from 1 to"):
            starcage.sample(STARS, number)


def true_shares(puzzle):
    solutions = all_solutions(puzzle)
    values = [value for value in puzzle.domain if value]
    return [
        max(sum(one[cell] == value for one in solutions) for value in values) / len(solutions)
        for cell in puzzle.cells
    ]


@pytest.mark.parametrize("puzzle", [STARS, CAGES], ids=["stars", "cages"])
def test_a_heat_map_is_exact_for_few_solutions_and_close_for_many(puzzle, monkeypatch):
    monkeypatch.setattr(heat, "QUICKLY_LISTED", 5000)
    exact = starcage.diagnose(puzzle, repair=False).heat
    assert exact == (tuple(true_shares(puzzle)), len(all_solutions(puzzle)), True)
    monkeypatch.setattr(heat, "QUICKLY_LISTED", 1)
    rough = starcage.diagnose(puzzle, repair=False).heat
    assert (rough.solutions, rough.complete) == (heat.DRAWN, False)
    assert rough.shares == pytest.approx(exact.shares, abs=0.06)


def test_diagnose_prints_the_heat_map_unless_told_not_to():
    text = str(striped(4, 1))
    assert "│ ·   50  50  · │" in run("diagnose", "-", stdin=text).stdout
    (record,) = records(run("diagnose", "-", "--json", stdin=text))
    assert (record["heat"][0], record["heat_solutions"]) == ([0, 0.5, 0.5, 0], 2)
    assert "heat" not in run("diagnose", "-", "--no-heat", stdin=text).stdout
