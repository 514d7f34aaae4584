"""The table's figures, on times that are made up so that they can be worked out on paper."""

import numpy as np
import pytest

from starcage import Words
from starcage_benchmarks.harness.benchmark import Benchmark
from starcage_benchmarks.harness.records import Instance, Measurement, Settings
from starcage_benchmarks.harness.store import Store
from starcage_benchmarks.report import folder, table
from starcage_benchmarks.report.summary import Summary, compare
from starcage_benchmarks.report.table import duration
from starcage_common.messages import speaking


def made_up(**runs):
    """For each engine, each puzzle's repeats: the seconds, or how it failed. The limit is 10."""
    instances = [Instance("set", str(number), Words("A")) for number in range(len(runs["base"]))]
    benchmark = Benchmark(instances, list(runs), 3, Settings(time_limit=10))
    results = {
        run: Measurement(end, 0.5) if isinstance(end, str) else Measurement("solved", end)
        for engine, puzzles in runs.items()
        for instance, ends in zip(instances, puzzles, strict=True)
        for run, end in zip(benchmark.runs_of(instance, engine), ends, strict=False)
    }
    return benchmark, results


def rows(**runs):
    return Summary(*made_up(**runs), "base").rows


def test_a_time_out_counts_once_in_the_total_and_twice_in_par_2():
    base, new = rows(base=[[2], [4], ["timeout"]], new=[[1], [1], [2]])
    assert (base.solved, base.total, base.median) == (2, 16, 4)
    assert (base.par2, base.unsolved) == (pytest.approx(26 / 3), {"timeout": 1})
    assert new.ratio == 4


def test_a_puzzles_time_is_the_median_of_its_repeats():
    (row,) = rows(base=[[1, 9, 2], [1, "timeout", 3], [1, "crashed", "crashed"]])
    assert (row.total, row.unsolved) == (2 + 3 + 10, {"crashed": 1})


def test_what_the_baseline_does_not_support_flatters_no_ratio():
    _, new = rows(base=[[2], ["unsupported"]], new=[[1], [1]])
    assert (new.ratio, new.interval) == (2, None)


def test_there_is_no_ratio_to_a_baseline_that_solved_nothing():
    assert rows(base=[["crashed"], ["timeout"]], new=[[1], [1]])[1].ratio is None


def test_a_puzzle_counts_only_once_everyone_has_tried_it():
    assert [row.total for row in rows(base=[[2], [5]], new=[[1], []])] == [2, 1]


def test_resampling_keeps_the_pairs_together():
    assert compare(np.array([(2, 1), (200, 100), (8, 4)]), seed=0) == (2, (2, 2))


def test_the_interval_is_that_of_the_normal_approximation():
    # The mean of 400 values of 1 or 3 has a standard error of 0.05.
    ratio, interval = compare(np.array([(1, 1), (3, 1)] * 200), seed=0)
    assert ratio == 2 and interval == pytest.approx((2 - 0.098, 2 + 0.098), abs=0.01)


@pytest.mark.parametrize(
    ("seconds", "text"),
    [(5.1e-5, "0.051 ms"), (0.01234, "12.3 ms"), (0.99999, "1 s"), (1234, "1230 s")],
)
def test_durations_are_short(seconds, text):
    assert duration(seconds) == text


def test_a_dutch_report_has_its_plots_and_is_known_for_our_own_in_english(tmp_path):
    benchmark, results = made_up(base=[[2.5] * 3, ["timeout"] * 3], _new=[[1] * 3] * 2)
    store = Store(tmp_path, benchmark.settings)
    machine = {"processor": "Z80", "cores": 1, "memory": 2**30, "system": "CP/M"}
    for instance, run in benchmark.plan():
        store.add(instance, run, results[run], {"machine": machine, "versions": {}})
    with speaking("nl"):
        summary = Summary(benchmark, results, "base")
        assert "12,5 s" in table.text(summary) and "1 tijd om" in table.text(summary)
        page = folder.write_report(benchmark, store, summary).read_text("utf-8")
    assert '<html lang="nl">' in page and "<th>opgelost</th>" in page and "kernen: 1" in page
    plot = (tmp_path / "scaling.svg").read_text("utf-8")
    assert all(f"{text}</text>" in plot for text in ("tijd per puzzel", "base", "_new"))
    folder.check_folder(tmp_path)
