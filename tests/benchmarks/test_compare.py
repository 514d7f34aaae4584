"""Telling a regression from noise between two result folders."""

import json
from pathlib import Path
from random import Random

import pytest

from starcage_benchmarks.report.resampling import students_t
from support.cli import records, run
from support.timings import failures

pytest.importorskip("psutil")

STORED = Path(__file__).parents[1] / "stored"
OLD_LINE = json.loads((STORED / "results.jsonl").read_text().splitlines()[0])


def runs(seed, puzzles=30, repeats=3, factor=1.0, **keys):
    """Of one contestant, whose searches are the same for every seed of the noise."""
    work, noise, made = Random(0), Random(seed), []
    for puzzle in range(puzzles):
        for repeat in range(repeats):
            seconds = 0.02 * work.lognormvariate(0, 1) * noise.lognormvariate(0, 0.1) * factor
            about = {"id": f"p{puzzle}", "digest": f"d{puzzle}", "repeat": repeat + 1}
            search = {"orientation": repeat, "engine_seed": repeat, "statistics": {"decisions": 7}}
            answer = {"verdict": "unique", "count": 1, "exact": True, "seconds": seconds}
            made.append(OLD_LINE | about | search | answer | keys)
    return made


def changed(lines, ids, **keys):
    return [line | keys if line["id"] in ids else line for line in lines]


@pytest.fixture
def compare(tmp_path):
    def compared(old, new, *options, tail=""):
        texts = {}
        for name, lines in ("old", old), ("new", new):
            (tmp_path / name).mkdir(exist_ok=True)
            path = tmp_path / name / "results.jsonl"
            texts[path] = "".join(json.dumps(line) + "\n" for line in lines) + tail
            path.write_text(texts[path])
        done = run("compare", str(tmp_path / "old"), str(tmp_path / "new"), *options)
        assert {path: path.read_text() for path in tmp_path.glob("*/*")} == texts
        return done

    return compared


@pytest.mark.parametrize(
    ("factor", "outcome", "code"), [(1.1, "same", 0), (1.5, "slower", 1), (0.5, "faster", 0)]
)
def test_a_slowdown_fails_and_drift_does_not(compare, factor, outcome, code):
    done = compare(runs(1), runs(2, factor=factor), "--json")
    (row,) = records(done)
    assert (done.returncode, row["outcome"], row["same_work"]) == (code, outcome, 90)
    assert row["interval"][0] < factor < row["interval"][1]


def test_a_few_puzzles_that_time_out_or_slow_down_fail_and_are_listed(compare):
    late = {"status": "timeout", "seconds": 10.0, "verdict": "unknown", "count": 0, "exact": False}
    for keys, outcome in (late, "NEW TIME-OUTS"), ({"seconds": 2.0}, "SLOWER ON SOME"):
        done = compare(runs(1), changed(runs(2), ["p7"], **keys))
        assert done.returncode == 1
        assert outcome in done.stdout
        assert "p7" in done.stdout.split("Slowed down most")[1].splitlines()[2]


def test_a_puzzle_at_the_edge_of_the_limit_may_time_out(compare):
    late = changed(runs(2), ["p7"], status="timeout", seconds=10.0, exact=False)
    assert compare(changed(runs(1), ["p7"], seconds=9.0), late).returncode == 0


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"count": 2, "exact": False, "verdict": "multiple"}, "exactly 1; NEW says at least 2"),
        ({"count": 0, "verdict": "none"}, "NEW says exactly 0"),
        ({"verdict": "none"}, "verdicts differ"),
        ({"solution": "other"}, "found different ones"),
        ({"status": "wrong", "error": "no"}, "wrong answer"),
        ({"status": "crashed", "error": "no"}, "crashed"),
        ({"status": "unsupported"}, "no longer takes"),
    ],
)
def test_other_answers_fail(compare, keys, said):
    done = compare(runs(1, 3), changed(runs(1, 3), ["p1"], **keys))
    assert done.returncode == 1
    assert "p1: backtrack: " in done.stderr
    assert said in done.stderr


def test_another_first_solution_of_several_is_no_fault_and_nor_is_an_old_crash(compare):
    several = {"count": 2, "exact": False, "verdict": "multiple"}
    for keys in several, {"status": "crashed", "count": 0, "exact": False, "verdict": "unknown"}:
        assert compare(runs(1, **keys), runs(2, solution="other", **keys)).returncode == 0


def test_one_run_is_too_few_to_tell(compare):
    done = compare(runs(1, 1, 1), runs(2, 1, 1, factor=2))
    assert done.returncode == 0
    assert "too few runs" in done.stderr


@pytest.mark.parametrize(
    ("new", "said"),
    [
        (runs(2, time_limit=5.0), "OLD has time_limit=10.0, and NEW has time_limit=5.0"),
        (runs(2, digest="other"), "no puzzle in common"),
        (runs(2, seconds=float("nan")), "does not write"),
        ([], "holds no runs"),
        ([{"a": 1}], "line 1"),
    ],
)
def test_folders_that_cannot_be_compared_are_refused(compare, new, said):
    done = compare(runs(1), new)
    assert (done.returncode, done.stdout) == (2, "")
    assert said in done.stderr


def test_runs_are_compared_only_with_those_of_the_same_settings(compare):
    old = runs(1) + runs(1, task="count", factor=9) + runs(1, threads=2, factor=0.1)
    done = compare(
        old, runs(2, task="count", factor=9) + runs(2), "--json", tail='{"format": 1, "s'
    )
    assert [(x["settings"]["task"], x["outcome"]) for x in records(done)] == [
        ("count", "same"),
        ("unique", "same"),
    ]
    assert "threads=2" in done.stderr


def test_two_lone_contestants_are_compared_and_their_names_stay_text(compare):
    new = runs(2, engine="a_b|c", statistics={"decisions": 8}, machine={"processor": "abacus"})
    done = compare(runs(1), new, "--table", "markdown")
    assert r"| backtrack / a\_b\|c |" in done.stdout
    assert "changed in 90/90" in done.stdout
    assert "abacus" in done.stderr
    assert r"a\_b\textbar{}c" in compare(runs(1), new, "--table", "latex").stdout


def test_stored_results_agree_with_themselves():
    done = run("compare", str(STORED), str(STORED), "--json")
    assert (done.returncode, {row["new_over_old"] for row in records(done)}) == (0, {1})


def test_both_errors_are_rare_with_heavy_tails():
    assert failures(150) <= 0.01
    assert failures(150, luck=1, same_search=False) <= 0.01
    assert failures(150, slowdown=1.5) >= 0.98
    assert failures(150, slowdown=1e9, slowed=3) >= 0.98


@pytest.mark.parametrize(
    ("freedom", "tail", "point"), [(1, 0.001, 318.3), (5, 0.01, 3.365), (100_000, 0.025, 1.96)]
)
def test_students_t_is_as_in_the_tables(freedom, tail, point):
    assert students_t(freedom, tail) == pytest.approx(point, rel=1e-3)
