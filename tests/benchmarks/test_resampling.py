"""The interval of a ratio, against theory and against simulated benchmarks."""

from math import inf, nan

import numpy as np
import pytest

from starcage_benchmarks.report import resampling
from starcage_benchmarks.report.resampling import ratio


def test_resampling_keeps_the_pairs_together():
    times = np.array([[1, 5, 20], [100, 3, 9], [4, 4, 7]])
    assert ratio(2 * times, times) == (2, (2, 2))


def test_the_interval_is_that_of_the_normal_approximation():
    # The mean of 400 values of 1 or 3 has a standard error of 0.05.
    estimate, interval = ratio(np.array([[1], [3]] * 200), np.ones((400, 1)))
    assert estimate == 2 and interval == pytest.approx((2 - 0.098, 2 + 0.098), abs=0.01)


@pytest.mark.parametrize("puzzles", [1, 3])
def test_luck_in_the_repeats_shows_although_the_medians_agree(puzzles):
    estimate, (low, high) = ratio(np.array([[0.5, 2, 8]] * puzzles), np.ones((puzzles, 3)))
    assert estimate == 2 and low < 1 and high > 4


def test_one_huge_gain_casts_no_doubt_on_many_small_ones():
    _, (low, _) = ratio(np.array([[3]] * 19 + [[5000]]), np.ones((20, 1)))
    assert low > 1


def test_failed_runs_count_as_the_limit_and_missing_ones_not_at_all():
    first = np.array([[inf, inf, 1], [2, nan, nan], [1, 3, nan]])
    estimate, interval = ratio(first, np.ones((3, 3)), limit=11)
    assert estimate == 5 and interval is not None
    assert ratio(first[1:2], np.ones((1, 3))) == (2, None)


@pytest.mark.parametrize(("puzzles", "repeats"), [(1, 5), (5, 3), (20, 3)])
def test_the_interval_holds_the_true_ratio_under_heavy_tails(puzzles, repeats, monkeypatch):
    monkeypatch.setattr(resampling, "RESAMPLES", 200)
    rng, held = np.random.default_rng(0), 0
    for _ in range(150):
        hardness = rng.lognormal(0, 1.5, (puzzles, 1))
        first, second = hardness * (1 + rng.pareto(1.1, (2, puzzles, repeats)))
        _, (low, high) = ratio(2 * first, second)
        held += low <= 2 <= high
    assert held >= 0.9 * 150
