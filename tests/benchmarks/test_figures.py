"""The table's figures, on times that are made up so that they can be worked out on paper."""

import json
import re
from dataclasses import asdict
from xml.etree import ElementTree

import pytest

from starcage import PuzzleError, Words
from starcage_benchmarks.harness.benchmark import Benchmark
from starcage_benchmarks.harness.records import Instance, Measurement, Settings
from starcage_benchmarks.harness.store import Store
from starcage_benchmarks.report import folder, notebook, plots, table
from starcage_benchmarks.report.grouping import check_key
from starcage_benchmarks.report.summary import Summary
from starcage_benchmarks.report.table import duration
from starcage_common.messages import speaking


def measured(end):
    if isinstance(end, Measurement):
        return end
    return Measurement(end, 0.5) if isinstance(end, str) else Measurement("solved", end)


def counted(seconds, status="solved", **statistics):
    return Measurement(status, seconds, statistics=statistics)


def made_up(keys=None, **runs):
    """For each engine, each puzzle's repeats: the seconds, or how it failed. The limit is 10."""
    keys = keys or [{}] * len(next(iter(runs.values())))
    instances = [Instance("set", str(n), Words("A"), keys=each) for n, each in enumerate(keys)]
    benchmark = Benchmark(instances, list(runs), 3, Settings(time_limit=10))
    results = {
        run: measured(end)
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


@pytest.mark.parametrize(
    ("seconds", "text"),
    [(5.1e-5, "0.051 ms"), (0.01234, "12.3 ms"), (0.99999, "1 s"), (1234, "1230 s")],
)
def test_durations_are_short(seconds, text):
    assert duration(seconds) == text


def test_what_the_medians_hide_is_shown():
    base, new = rows(base=[[1, 1, 1]] * 2, new=[[1, 1, 7], [1, "timeout", 1]])
    assert (base.total, new.total, new.ratio, new.solved) == (2, 2, 1, 2)
    assert (new.runs, new.failed_runs, new.hidden_failures) == (6, 1, 1)
    assert (new.mean, new.slowest, new.mean_ratio) == (21 / 6, 7, pytest.approx(6 / 21))


class TestStatistics:
    def test_a_puzzle_counts_as_the_median_of_its_repeats(self):
        puzzles = [1, 2, 90], [10, 10, 10], [30, 50, 40]
        (row,) = rows(base=[[counted(1, guesses=n) for n in each] for each in puzzles])
        assert (row.statistics["guesses"], row.statistics_total["guesses"]) == (10, 52)
        assert row.statistics["decisions"] is None

    def test_a_run_that_was_stopped_early_does_not_look_thrifty(self):
        stopped = counted(10, "timeout", decisions=1)
        (row,) = rows(base=[[counted(1, decisions=5)], [counted(1, decisions=7)], [stopped]])
        assert (row.statistics["decisions"], row.statistics_total["decisions"]) == (7, None)

    @pytest.mark.parametrize("odd", [None, "many", True, float("nan"), 10**400])
    def test_what_is_no_number_in_one_run_is_unknown(self, odd):
        (row,) = rows(base=[[counted(1, guesses=n)] for n in (1, 2, odd)])
        assert row.statistics["guesses"] is None

    def test_a_terminal_shows_a_users_own_and_stays_narrow(self):
        ours = dict.fromkeys(table.OUR_COUNTS, 10**6)
        summary = Summary(*made_up(base=[[counted(1, **ours)]], new=[[counted(1, own=3)]]), "base")
        text = table.all_runs(summary, None)
        assert "own" in text and "1,000,000" in text and max(map(len, text.splitlines())) <= 100
        assert "LP iterations" in table.statistics(summary, "html")


def ablation(whole, **without):
    runs = {f"native+{name}=off": each for name, each in without.items()}
    return Summary(*made_up(native=whole, **runs), "native", ablated="native")


def findings(summary):
    return [re.split(r"\s\s+", line)[1:] for line in table.worths(summary, None).splitlines()[2:]]


class TestAblation:
    def test_the_most_valuable_technique_comes_first(self):
        whole = [[counted(2, decisions=10)]] * 4
        summary = ablation(
            whole,
            restarts=[[counted(1, decisions=20)]] * 4,
            cuts=[[counted(seconds, decisions=10)] for seconds in (1, 3, 1, 3)],
            learning=[[counted(6, decisions=50)]] * 4,
        )
        learning, cuts, restarts = findings(summary)[:3]
        assert learning == ["learning=off", "3 (3–3)", "5 (5–5)", "helps"]
        assert cuts[2:] == ["1 (1–1)", "same search; unclear: interval holds 1"]
        assert restarts == ["restarts=off", "0.5 (0.5–0.5)", "2 (2–2)", "hurts"]

    @pytest.mark.parametrize(
        ("whole", "without", "figure", "finding"),
        [
            ([2, 2], ["timeout", "timeout"], "≥ 5 ", "helps"),
            (["timeout", "timeout"], [2, 2], "≤ 0.2 ", "hurts"),
            ([1] * 30 + ["timeout"], ["timeout"] * 31, "? 7.75 ", "helps within the limit"),
            (["timeout"], ["timeout"], "-", "unclear: nothing solved"),
            ([1], [2], "2", "unclear: one run"),
        ],
    )
    def test_a_figure_claims_no_more_than_was_measured(self, whole, without, figure, finding):
        summary = ablation([[end] for end in whole], cuts=[[end] for end in without])
        _, time, _, said = findings(summary)[0]
        assert time.startswith(figure) and said == finding
        assert ("lower bound" in table.text(summary)) == ("≥" in figure)

    def test_equal_totals_or_unknown_counts_are_not_the_same_search(self):
        one, two = [counted(1, decisions=1)], [counted(1, decisions=2)]
        summary = ablation(
            [one, two], cuts=[two, one], learning=[[1], [1]], restarts=[one, ["memory"]]
        )
        assert [row.worth.search for row in summary.rows[1:]] == [
            "different",
            None,
            "same_if_finished",
        ]

    def test_other_contestants_are_no_techniques(self):
        names = "native", "native+seed=1", "auto+cuts=off", "native+cuts=off+learning=off", "a:b"
        summary = Summary(*made_up(**{name: [[1]] for name in names}), "native", ablated="native")
        assert not any(row.worth for row in summary.rows)


class TestByKey:
    def test_numbers_sort_as_numbers_and_the_keyless_come_last(self):
        keys = [{"k": value} for value in (10, "b", 9, True, 1, 1.0, None, float("nan"))] + [{}]
        summary = Summary(*made_up(keys, base=[[1]] * 9), "base", by="k")
        found = [[row.value, row.puzzles] for row in summary.rows if row.key == "k"]
        expected = [[1, 2], [9, 1], [10, 1], [True, 1], ["b", 1], ["nan", 1], [None, 2]]
        assert json.dumps(found) == json.dumps(expected)
        json.dumps(list(map(asdict, summary.rows)), allow_nan=False)

    def test_a_verdict_is_what_all_runs_say_together(self):
        none, unique = (Measurement("solved", 1, count=n, exact=True) for n in (0, 1))
        one = Measurement("timeout", 10, count=1)
        runs = made_up(
            base=[[none], [one], [one], ["timeout"], [none]],
            new=[["timeout"], [unique], ["timeout"], ["crashed"], [unique]],
        )
        summary = Summary(*runs, "base", by="verdict")
        found = [(row.value, row.puzzles) for row in summary.rows[2::2]]
        assert found == [("none", 1), ("solved", 1), ("unique", 1), ("unknown", 2)]
        assert "2 of 5 with a solution, and 2 undecided" in table.text(
            Summary(*runs, "base", by="kind")
        )

    @pytest.mark.parametrize(
        ("key", "message"),
        [("lvl", "use size, kind, verdict or level"), ("level", "more than 200")],
    )
    def test_a_key_that_gives_no_tables_is_refused(self, key, message):
        instances = [Instance("set", "", Words("A"), keys={"level": n}) for n in range(201)]
        with pytest.raises(PuzzleError, match=message):
            check_key(key, instances)


def stored(folder, benchmark, results):
    store = Store(folder, benchmark.settings)
    machine = {"processor": "Z80", "cores": 1, "memory": 2**30, "system": "CP/M"}
    for instance, run in benchmark.plan():
        store.add(instance, run, results[run], {"machine": machine, "versions": {}})
    return store


def test_a_dutch_report_has_its_plots_and_is_known_for_our_own_in_english(tmp_path):
    runs = {"native": [[2.5] * 3, ["timeout"] * 3], "native+cuts=off": [["timeout"] * 3] * 2}
    keys = [{"<k>": "$<日$"}, {}]
    benchmark, results = made_up(keys, **runs, _new=[[1] * 3] * 2)
    with speaking("nl"):
        summary = Summary(benchmark, results, "native", by="<k>", ablated="native")
        assert "12,5 s" in table.text(summary) and "1 tijd om" in table.text(summary)
        path = folder.write_report(benchmark, stored(tmp_path, benchmark, results), summary)
    page = path.read_text("utf-8")
    assert '<html lang="nl">' in page and "<th>opgelost</th>" in page and "kernen: 1" in page
    assert page.count("<img") == len(folder.PLOTS) and "<k>" not in page
    texts = {
        name: {
            text.strip()
            for text in ElementTree.parse(tmp_path / f"{name}.svg").getroot().itertext()
        }
        for name in folder.PLOTS
    }
    assert texts["scaling"] >= {"tijd per puzzel", "native", "_new"}
    assert texts["by"] >= {"<k>", "$<日$", "(ontbreekt)", "onbeslist"}
    assert "van 2: 2 sneller, 0 trager" in texts["scatter"]
    folder.check_folder(tmp_path)


def test_a_plot_that_no_longer_belongs_to_the_report_goes(tmp_path, monkeypatch):
    monkeypatch.setattr(plots, "all_plots", lambda _: {})
    (tmp_path / "by.svg").write_text('<g id="starcage-plot">')
    benchmark, results = made_up(base=[[1] * 3])
    store = stored(tmp_path, benchmark, results)
    folder.write_report(benchmark, store, Summary(benchmark, results, "base"))
    assert not (tmp_path / "by.svg").exists()


def test_a_benchmark_that_was_cancelled_at_once_still_shows_itself():
    summary = Summary(*made_up(native=[[]]), "native", by="size", ablated="native")
    assert "Puzzles: 0" in notebook.html(summary) and "|" not in table.text(summary, "markdown")
