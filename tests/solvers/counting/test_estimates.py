"""Estimates: right on average, with intervals that hold the truth, and never taken for proof."""

from itertools import islice
from math import exp, inf, log
from random import Random
from statistics import fmean, stdev
from types import SimpleNamespace

import pytest

import starcage
from starcage_models.core import transitions
from starcage_models.stardoku.puzzle import Stardoku
from starcage_solvers import kernel
from starcage_solvers.counting import race, thinning
from starcage_solvers.counting.estimation import estimator_for
from starcage_solvers.counting.evidence import Evidence
from starcage_solvers.counting.runs import Run, runs
from starcage_solvers.counting.stages import Field, Stage
from starcage_solvers.engines.budget import Budget
from starcage_solvers.parallel import Workers
from support import ruled
from support.cli import records
from support.clock import Clock
from support.corpus import corpus
from support.puzzles import board, latin, striped
from support.running import run

FIFTEEN, FIFTEEN_COUNT = striped(15, 2), 106_280_659_533_411_296
CRAMPED = board(1, "AAAABBBB ACCABDDB ACCCBDDB EECCFFDB EEEFFFGG EHEFFFGG HHHHHGGG HHHHGGGG")
WITH_GIVENS = Stardoku(
    2,
    [[None if (r, c) == (4, 4) else str(r) for c in range(10)] for r in range(10)],
    givens={(0, 0): 1, (0, 5): 1, (7, 3): 1, (9, 9): 0},
)
TWO_SETS = CRAMPED._changed(
    second_grid=[[2 * (r // 2) + c // 4 for c in range(8)] for r in range(8)]
)
WIDE_WITH_RULES = Stardoku(2, ["." * 12] * 6, column_stars=1).with_rules(
    starcage.Sum([(i, i) for i in range(6)], 0), starcage.Sum([(0, 3), (5, 3), (2, 7)], at_most=1)
)


def first_runs(puzzle, seed, number, threads=1, workers=Workers()):  # noqa: B008
    rng, budget = Random(seed), Budget(threads=threads)
    return list(islice(runs(estimator_for(puzzle, rng, budget), rng, budget, workers), number))


def assert_right_on_average(counts, truth):
    error = stdev(counts) / len(counts) ** 0.5
    assert 0 < error < 0.05 * truth
    assert abs(fmean(counts) - truth) < 3.5 * error


@pytest.mark.kernel
@pytest.mark.parametrize("puzzle", [CRAMPED, WITH_GIVENS, striped(9, 2), TWO_SETS, WIDE_WITH_RULES])
def test_annealing_is_right_on_average(puzzle):
    estimator = estimator_for(puzzle, Random(1), Budget())
    counts = [exp(estimator.run(1, seed, Budget(), False).log_count) for seed in range(1000)]
    assert_right_on_average(counts, starcage.count(puzzle).count)


@pytest.mark.parametrize("puzzle", [latin(5), CRAMPED, WIDE_WITH_RULES])
def test_thinning_is_right_on_average_and_the_same_without_the_kernel(puzzle, monkeypatch):
    estimator = thinning.Thinning(puzzle, Budget())

    def counts(number):
        return [exp(estimator.run(0.05, seed, Budget(), False).log_count) for seed in range(number)]

    assert_right_on_average(many := counts(300), starcage.count(puzzle).count)
    monkeypatch.setattr(kernel, "AVAILABLE", False)
    assert counts(10) == pytest.approx(many[:10])


def test_a_sum_with_too_many_totals_is_estimated_without_them(monkeypatch):
    monkeypatch.setattr(transitions, "MOST_STATES", 500)
    square, rng = latin(4), Random(1)
    weights = [rng.randrange(-1000, 1000) for _ in square.cells]
    puzzle = square.with_rules(starcage.Sum(square.cells, at_most=0, weights=weights))
    with pytest.raises(MemoryError):
        thinning.Thinning(puzzle, Budget())
    estimator = estimator_for(puzzle, Random(1), Budget())
    counts = [exp(estimator.run(0.05, seed, Budget(), False).log_count) for seed in range(500)]
    assert_right_on_average(counts, len(ruled.solutions_of(puzzle)))


def test_thinning_keeps_a_total_that_no_float_can_hold():
    moves = [0b00000001, 0b10000010, 0b01000100, 0b00111000]
    spread = Stage(8, 1, [Field(0, 0, [(n,) * 8 for n in range(4)], moves, [sum(moves)] * 8)])

    def scaled_total(power, seed):
        stages = [Stage(1000, 1, [])] * power + [spread] * 3
        seeds = iter([0] * power + Random(seed).sample(range(2**62), 3))
        rng = SimpleNamespace(getrandbits=lambda _: next(seeds))
        return thinning.swept(stages, Budget(), 2, rng, keeps_layers=False).total / 1000**power

    small = [scaled_total(3, seed) for seed in range(400)]
    assert_right_on_average(small, 8**3)
    assert [scaled_total(120, seed) for seed in range(10)] == pytest.approx(small[:10])


def test_intervals_hold_the_mean_of_skewed_runs_in_95_cases_of_100():
    rng, efforts = Random(1), [2 ** (number / 10) for number in range(40)]

    def skewed(effort):
        variance = log(1 + 2 / effort)
        return Run(effort, log(10**6) + rng.gauss(-variance / 2, variance**0.5), None)

    trials = (Evidence.of(list(map(skewed, efforts))).estimate(2) for _ in range(1000))
    assert 0.94 < fmean(e.low <= 10**6 <= e.high for e in trials if e) < 0.98


@pytest.mark.kernel
@pytest.mark.parametrize(("puzzle", "truth"), [(striped(10, 2), 146_510), (latin(5), 161_280)])
def test_intervals_hold_the_truth_and_narrow(puzzle, truth, monkeypatch):
    monkeypatch.setattr(thinning, "WIDTH", 40)
    estimator = estimator_for(puzzle, Random(1), Budget())
    series = [list(islice(runs(estimator, Random(seed), Budget()), 24)) for seed in range(20)]
    widths = []
    for length in 18, 24:
        found = [e for made in series if (e := Evidence.of(made[:length]).estimate(2))]
        assert sum(e.low <= truth <= e.high for e in found) >= 18
        widths.append(fmean(e.high / e.low for e in found))
    assert 1 < widths[1] < widths[0]
    assert_right_on_average([e.value for e in found], truth)


@pytest.mark.kernel
def test_intervals_hold_the_recorded_counts_of_drafts():
    drafts = (record for record in corpus("stardoku-drafts") if "count" in record)
    known = [(record["count"], starcage.parse(record["puzzle"])) for record in drafts]
    found = [(truth, Evidence.of(first_runs(one, 1, 30, 2)).estimate(2)) for truth, one in known]
    assert sum(e.low <= truth <= e.high for truth, e in found if e) >= len(known) - 2
    assert fmean(e.value / truth for truth, e in found if e) == pytest.approx(1, abs=0.15)


def test_a_few_runs_or_one_that_outweighs_the_rest_are_too_little_evidence():
    even = [Run(1, log(1000 + n), None) for n in range(30)]
    value, low, high = Evidence.of(even).estimate(2)
    assert 1005 < low < value < high < 1025
    assert Evidence.of(even[:5]).estimate(2) is None
    assert Evidence.of([*even, Run(1, log(10**5), None)]).estimate(2) is None
    assert Evidence.of([Run(1, -inf, None)] * 30).estimate(2) is None


def test_an_estimate_yields_to_what_is_proved():
    evidence = Evidence.of([Run(1, log(1000 + n), None) for n in range(30)])
    assert evidence.estimate(1016)[:2] == (1016, 1016)
    assert evidence.estimate(2000) is None


@pytest.mark.parametrize("puzzle", [CRAMPED, latin(5)])
def test_the_seed_settles_the_runs_wherever_they_are_made(puzzle):
    alone = first_runs(puzzle, 5, 6)
    assert first_runs(puzzle, 5, 6, threads=2) == alone
    assert first_runs(puzzle, 5, 6, workers=Workers(jobs=2)) == alone
    assert first_runs(puzzle, 6, 6) != alone


@pytest.mark.parametrize(
    ("puzzle", "count"), [(striped(3, 1), 0), (CRAMPED, None), (starcage.parse("TO"), 6)]
)
def test_a_quick_exact_count_is_its_own_estimate(puzzle, count):
    count = len(list(starcage.solutions(puzzle))) if count is None else count
    result = starcage.estimate(puzzle, 600)
    assert (result.exact, result.estimate, result.interval) == (True, count, (count, count))


def test_with_no_time_there_is_no_estimate_and_no_verdict():
    result = starcage.estimate(FIFTEEN, 0)
    assert (result.verdict, result.estimate, result.interval) == ("unknown", None, None)
    assert result.stopped


@pytest.mark.kernel
def test_a_count_that_runs_out_of_memory_adds_an_estimate(monkeypatch):
    monkeypatch.setattr(race, "FAIR", 0.15)
    Clock(monkeypatch).charge(race._ListTask, "advance", seconds=100)
    result = race.count(FIFTEEN, Budget(memory=2**22), estimating=race.EstimateOptions(seed=1))
    assert (result.exact, result.stopped) == (False, True)
    assert result.count < result.interval[0] <= FIFTEEN_COUNT <= result.interval[1]


@pytest.mark.kernel
def test_the_command_never_prints_an_estimate_as_a_count(monkeypatch):
    clock = Clock(monkeypatch)
    clock.charge(race._ListTask, "advance", seconds=100)
    clock.charge(race._EstimateTask, "advance", seconds=100)
    options = "count", "-", "--estimate", "--time-limit", 3000, "--seed", 1, "--memory-limit", "2M"
    (record,) = records(run(*options, "--json", stdin=str(FIFTEEN)))
    low, high = record["interval"]
    assert (record["exact"], record["verdict"]) == (False, "multiple")
    assert record["count"] < low < record["estimate"] < high < 2 * FIFTEEN_COUNT < 4 * low
    lines = run(*options, stdin=str(FIFTEEN)).stdout.strip().splitlines()
    assert lines[0].startswith("Multiple solutions: there are at least")
    assert lines[1].startswith("Estimate: about ") and " × 10^1" in lines[1]


def test_the_command_says_when_there_is_too_little_evidence():
    done = run("count", "-", "--estimate", "--time-limit", "0", stdin=str(FIFTEEN), status=3)
    assert "too little evidence" in done.stdout
    assert "auto" not in done.stdout.strip().splitlines()[-1]
    assert "neither --limit" in run("count", "TO", "--estimate", "--limit", "5", status=2).stderr


def test_the_command_says_that_other_engines_make_no_estimate():
    options = "--engine", "cpsat", "--time-limit", "0"
    done = run("count", "-", *options, stdin=str(FIFTEEN), status=3)
    assert "only the engine `auto` makes one" in done.stdout
