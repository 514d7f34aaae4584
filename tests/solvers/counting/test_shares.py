"""How a count shares its time. Merging, listing and estimating are mocks that move the clock."""

from collections import Counter
from math import inf, log
from random import Random
from types import SimpleNamespace

import pytest

from starcage_solvers.counting import estimation, race, sweeps
from starcage_solvers.counting.runs import Run
from starcage_solvers.engines.budget import SLICE, Budget
from support.clock import Clock
from support.puzzles import striped

BESIDE, FIRST = race.EstimateOptions(seed=1), race.EstimateOptions(has_priority=True, seed=1)
LISTED_IN_A_SLICE = 1000


@pytest.fixture
def simulate(monkeypatch):
    """Gives the result, and the seconds that each algorithm had."""
    clock, spent = Clock(monkeypatch), Counter()

    def work(name, seconds):
        clock.now += seconds
        spent[name] += seconds

    def simulate(solutions, options, time_limit=None, merging=inf, fits=True, noise=0.0):
        """Merging takes `merging` seconds, and then has the count, if that `fits` in memory."""
        listing = SimpleNamespace(left=solutions, done=False, statistics={})

        def skip(most, seconds):
            work("listing", seconds)
            listed = min(most, LISTED_IN_A_SLICE, listing.left)
            listing.left -= listed
            listing.done = not listing.left
            return listed

        def bounds(stages, budget, tick, enough, others, guessed):
            yield solutions // 10, False
            while spent["merging"] < merging:
                tick()
                work("merging", SLICE)
            if fits:
                yield solutions, True

        def run(effort, seed, budget, drawing):
            work("estimating", effort / 100)
            return Run(effort, log(solutions * (1 + noise * Random(seed).uniform(-1, 1))), None)

        listing.skip = skip
        monkeypatch.setattr(race, "native", SimpleNamespace(start=lambda *_: listing))
        monkeypatch.setattr(sweeps, "bounds", bounds)
        monkeypatch.setattr(estimation, "estimator_for", lambda *_: SimpleNamespace(run=run))
        return race.count(striped(5, 1), Budget.start(time_limit, 1), estimating=options), spent

    return simulate


def test_listing_gets_as_long_as_merging_while_it_can_win(simulate):
    result, spent = simulate(100_000, BESIDE)
    assert (result.count, result.exact, result.engine) == (100_000, True, "native")
    assert spent["merging"] == pytest.approx(spent["listing"] + race.PLANNING, abs=2 * SLICE)


def test_without_a_time_limit_nothing_that_cannot_win_slows_merging(simulate):
    result, spent = simulate(10**12, BESIDE, merging=30)
    assert (result.count, result.exact, result.engine) == (10**12, True, "merge")
    assert (spent["listing"], spent["estimating"]) == (SLICE, 0)


@pytest.mark.parametrize(("watched", "merging"), [(False, 9.9), (True, 0.9)])
def test_an_exact_count_has_a_head_start(simulate, watched, merging):
    result, spent = simulate(10**12, BESIDE._replace(shows_progress=watched), 100, merging)
    assert result.exact and not spent["estimating"]


def test_after_that_an_estimate_for_a_watcher_gets_a_third_as_long(simulate):
    _, spent = simulate(10**12, BESIDE._replace(shows_progress=True), merging=1.3)
    assert spent["estimating"] == pytest.approx(0.1, abs=SLICE)


def test_at_the_time_limit_there_is_an_estimate_that_cost_little(simulate):
    result, spent = simulate(10**12, BESIDE, 100, noise=0.5)
    assert (result.count, result.exact, result.stopped) == (10**11, False, True)
    assert result.interval[0] < 10**12 < result.interval[1]
    assert spent["estimating"] < 1


def test_when_merging_fails_the_estimate_is_refined(simulate):
    result, spent = simulate(10**12, BESIDE, merging=1, fits=False, noise=0.3)
    assert result.stopped and result.interval[1] < 1.3 * result.interval[0]
    assert spent["estimating"] < race.LEAST_PATIENCE


def test_but_only_for_some_seconds(simulate, monkeypatch):
    monkeypatch.setattr(race, "FAIR", 0)
    _, spent = simulate(10**12, BESIDE, merging=1, fits=False, noise=0.5)
    assert spent["estimating"] == pytest.approx(race.LEAST_PATIENCE, abs=0.5)


@pytest.mark.parametrize("merging", [inf, 1])
def test_an_estimate_that_is_asked_for_gets_most_of_the_time(simulate, merging):
    result, spent = simulate(10**12, FIRST, 20, merging, fits=False)
    assert (result.exact, result.stopped, result.estimate) == (False, False, 10**12)
    assert spent["estimating"] > 17.9


def test_unless_the_board_looks_small_enough_to_list(simulate):
    result, spent = simulate(200_000, FIRST, 20)
    assert (result.count, result.exact) == (200_000, True)
    assert spent["estimating"] == pytest.approx(20 / 5, abs=0.5)
