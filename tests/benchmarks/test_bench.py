"""`starcage bench`, as users run it."""

import csv
import json
import pickle
import re
import shutil
import signal
import subprocess
import sys
from itertools import product
from pathlib import Path

import psutil
import pytest

import starcage
from starcage import PuzzleError, Verdict, Words
from starcage_benchmarks.harness import supervisor
from starcage_benchmarks.harness.child import Stopwatch
from starcage_benchmarks.harness.records import Oriented, Settings
from starcage_benchmarks.harness.supervisor import Supervisor, Supervisors
from starcage_common.messages import speaking
from studies import suite
from support.cli import run_here
from support.corpus import ROOT
from support.jobs import ENVIRONMENT, gone, until

TWO, ONE, NONE = "MERRY XMAS TO ALL", "MERRY XMAS TO YA ALL", "AA"
OUT = Path("bench-results")
MINE = "support.contestants"


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", ENVIRONMENT["PYTHONPATH"])


@pytest.fixture(autouse=True, scope="module")
def _with_one_process_for_the_backtracker():
    """Starting a process is most of a small benchmark."""
    shared, get = Supervisor("backtrack", "backtrack", Settings()), Supervisors.get

    def sharing(self, owner, name, definition, settings):
        usual = (definition, settings) == ("backtrack", Settings())
        return shared if usual else get(self, owner, name, definition, settings)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Supervisors, "get", sharing)
        yield
    shared.stop()


@pytest.fixture(autouse=True)
def _plotless(monkeypatch):
    """Drawing takes longer than all the rest of a small benchmark. Older plots have this mark."""
    plot = b"<text>time for a puzzle</text>"
    monkeypatch.setattr("starcage_benchmarks.report.plots.all_plots", lambda _: {"scaling": plot})


def bench(*arguments, engines="backtrack", repeats=1):
    options = ["--engines", engines, "--repeats", str(repeats)]
    return run_here("bench", *options, *arguments, cwd=".")


def collection(name, *records):
    Path(name).write_text("".join(json.dumps(record) + "\n" for record in records))
    return name


def lines():
    return [json.loads(line) for line in (OUT / "results.jsonl").read_text().splitlines()]


def test_each_file_gets_its_rows_and_each_run_its_line():
    first = collection("a.jsonl", {"id": "two", "puzzle": TWO}, {"id": "none", "puzzle": NONE})
    second = collection("b.jsonl", {"id": "board", "puzzle": "1\naabb\naabb\nccdd\nccdd"})
    run = bench(first, second, "--json", engines="backtrack,cadical", repeats=2)
    assert run.returncode == 0
    rows = [json.loads(line) for line in run.stdout.splitlines()]
    assert [(row["set"], row["solved"]) for row in rows[::2]] == [
        ("a", 2),
        ("b", 1),
        ("overall", 3),
    ]
    assert {(row["engine"], row["ratio"]) for row in rows[1::2]} == {("cadical", 1)}
    assert len(lines()) == 3 * 2 * 2
    verdicts = {(line["id"], line["verdict"]) for line in lines()}
    assert verdicts == {("two", "multiple"), ("none", "none"), ("board", "multiple")}
    for line in lines():
        parts = line["build_seconds"] + line["search_seconds"]
        assert line["seconds"] == pytest.approx(parts, abs=1e-6)
        assert line["peak_memory"] > 2**20
    page = (OUT / "report.html").read_text()
    assert set(re.findall(r'(?:src|href)="(\w*)', page)) == {"data"}


def test_an_ablation_by_a_key_is_printed_as_markdown():
    puzzles = collection("p.jsonl", {"puzzle": TWO, "level": 1}, {"puzzle": ONE, "level": 2})
    options = "--ablate", "backtrack+propagation=full+values=random"
    run = bench(puzzles, *options, "--by", "level", "--table", "markdown")
    assert run.returncode == 0 and len(lines()) == 2 * 3
    assert "| branching=first |" in run.stdout and "level = 2" in run.stdout


def test_a_contestants_process_speaks_the_language_of_each_request():
    contestant = Supervisor("mine", f"{MINE}:troubled+by=repeat", Settings())
    try:
        with speaking("nl"):
            assert (
                contestant.measure(Oriented(Words(TWO))).error
                == "dezelfde oplossing kwam twee keer"
            )
        assert contestant.measure(Oriented(Words(TWO))).error == "it gave the same solution twice"
    finally:
        contestant.stop()


class TestContestants:
    @pytest.mark.parametrize(("task", "count"), [("first", 1), ("unique", 2), ("count", 6)])
    def test_a_task_asks_for_as_many_solutions_as_it_needs(self, task, count):
        assert bench("TO", "--task", task).returncode == 0
        assert [(line["count"], line["status"]) for line in lines()] == [(count, "solved")]

    def test_a_sweep_stands_for_variants_that_change_the_search(self):
        board = str(ROOT / "data/puzzel.txt")
        assert (
            bench(board, engines="backtrack+branching=first/fewest+propagation=basic").returncode
            == 0
        )
        assert len({line["engine"] for line in lines()}) == 2
        assert len({line["nodes"] for line in lines()}) == 2

    def test_the_function_in_the_docs_is_found_in_the_current_directory(self):
        example = re.search(r"```python\n(.*?)```", (ROOT / "docs/bench.md").read_text(), re.S)
        Path("mine.py").write_text(example[1])
        rows = collection("rows.jsonl", {"puzzle": "1\naaaaa\nbbbbb\nccccc\nddddd\neeeee"})
        assert bench(rows, "--task", "count", engines="mine:solve").returncode == 0
        assert lines()[0]["count"] == 14

    def test_a_function_may_give_its_solutions_in_any_form(self):
        board, latin = "1\naaaa\nbbbb\ncccc\ndddd", "a a\na a\n\na 6+"
        puzzles = collection("p.jsonl", *({"puzzle": text} for text in (TWO, board, latin)))
        assert bench(puzzles, engines=f"{MINE}:in_each_form", repeats=2).returncode == 0
        assert [line["count"] for line in lines()] == [2] * 6

    @pytest.mark.parametrize(
        ("name", "message"),
        [
            ("auto+x=1", "auto has no setting x"),
            ("backtrack+first", "written +name=value"),
            ("backtrack+branching=best", "fewest or first"),
            ("cpsat+num_wokers=2", "no setting num_wokers"),
            ("cadical+encoding=best", "use plain or tuned"),
            ("mip+gap=1", "no settings but encoding"),
            ("dimacs=no-such-solver -q", "the program no-such-solver is not installed"),
            ("dimacs='open", "can't be read"),
            ("smt=z3", "dimacs=COMMAND or minizinc=COMMAND"),
            ("absent:solve", "can't import absent"),
            ("json:solve", "json has no function 'solve'"),
        ],
    )
    def test_what_is_wrong_with_a_name_is_said(self, name, message, monkeypatch):
        monkeypatch.setattr(sys, "path", sys.path.copy())
        stopwatch = Stopwatch(name, Settings())
        with pytest.raises(PuzzleError, match=re.escape(message)):
            stopwatch.load()
            stopwatch.warm_up(pickle.dumps(Words("TO")))

    @pytest.mark.parametrize(
        ("name", "message"),
        [
            ("auto,", "empty name"),
            ("cpsat" + "+random_seed=1/2/3/4/5" * 3, "more than 100 contestants"),
            ("fast", "no such engine"),
            ("backtrack+depth=1", "no setting depth"),
        ],
    )
    def test_a_bad_name_is_refused_before_any_run(self, name, message):
        run = bench(TWO, engines=name)
        assert (run.returncode, OUT.exists()) == (2, False)
        assert message in run.stderr


class TestMethod:
    @pytest.mark.parametrize(
        ("trouble", "status", "limit"),
        [
            ("hang", "timeout", "0.3"),
            ("signal", "crashed", "60"),
            ("exception", "crashed", "60"),
            ("nothing", "crashed", "60"),
            ("memory", "memory", "60"),
            ("refusal", "unsupported", "60"),
        ],
    )
    def test_trouble_is_recorded_and_the_run_goes_on(self, trouble, status, limit):
        limits = "--time-limit", limit, "--memory-limit", "100M"
        run = bench("TO", TWO, *limits, engines=f"{MINE}:troubled+by={trouble}")  # TWO goes first.
        assert run.returncode == 0
        assert [line["status"] for line in lines()] == [status, "solved"]
        assert f"1 {status}" in run.stdout
        assert (" crashed: " in run.stderr) == (status == "crashed")

    def test_a_hang_in_the_warm_up_is_stopped_too(self, monkeypatch):
        monkeypatch.setattr(supervisor, "WARM_UP_GRACE", 0)
        monkeypatch.setattr(supervisor, "GRACE", 0)
        assert bench(TWO, "--time-limit", "0.1", engines=f"{MINE}:always_hangs").returncode == 0
        assert [(line["status"], line["verdict"]) for line in lines()] == [("timeout", "unknown")]

    @pytest.mark.parametrize(
        ("trouble", "message"),
        [
            ("first", "backtrack says at least 2"),
            ("repeat", "the same solution twice"),
            ("rule", "wrong answer"),
            ("length", "14 values, each 0 to 9"),
        ],
    )
    def test_a_wrong_answer_fails_the_run_and_names_the_puzzle(self, trouble, message):
        puzzles = collection("p.jsonl", {"id": "xmas", "puzzle": TWO}, {"id": "ok", "puzzle": ONE})
        run = bench(puzzles, engines=f"backtrack,{MINE}:troubled+by={trouble}")
        assert run.returncode == 1
        assert re.search(f"xmas: .*{message}", run.stderr) and "ok:" not in run.stderr
        assert "This benchmark failed" in (OUT / "report.html").read_text()

    def test_two_different_unique_solutions_are_a_disagreement(self):
        run = bench(TWO, engines=f"{MINE}:troubled+by=first,{MINE}:troubled+by=second")
        assert run.returncode == 1 and "found different solutions" in run.stderr

    @pytest.mark.parametrize(
        ("record", "code"), [({"count": 1}, 0), ({"count": 0}, 1), ({"at_least": 2}, 1)]
    )
    def test_a_recorded_count_is_checked(self, record, code):
        assert bench(collection("p.jsonl", {"puzzle": ONE, **record})).returncode == code

    def test_each_run_gets_a_fresh_puzzle(self):
        bench(TWO, engines=f"{MINE}:needs_a_fresh_puzzle", repeats=3)
        assert [line["status"] for line in lines()] == ["solved"] * 3

    def test_an_import_is_not_timed(self):
        Path("slow_to_import.py").write_text("import time; time.sleep(0.3)")
        bench(TWO, engines=f"{MINE}:imports_late")
        assert lines()[0]["status"] == "solved" and lines()[0]["seconds"] < 0.3

    @pytest.mark.kernel
    def test_a_variants_first_run_finds_its_code_imported(self):
        contestant = Supervisor("native", "native", Settings())
        boxed = pickle.dumps(Oriented(starcage.parse("a a\na a\n\na 6+\nboxes 1x2")))
        try:
            contestant.prepare(example := supervisor.example("calcudoku", is_plain=False))
            measurement, imported = contestant._ask(60, "measure", example, boxed, 1)
        finally:
            contestant.stop()
        assert (measurement.count, imported) == (2, False)

    def test_the_seed_sets_the_order(self):
        words = "TO", "ALL", "XMAS", "SEE", "A", "AA"
        orders = []
        for options in (), ("--jobs", "2"), ("--seed", "2"):
            bench(*words, *options)
            orders.append([line["digest"] for line in lines()[-len(words) :]])
        assert len(lines()) == 3 * len(words)
        assert orders[0] == orders[1] != orders[2]

    def test_a_bad_puzzle_is_reported_and_the_rest_run(self):
        run = bench(collection("p.jsonl", {"puzzle": "2\nab\nc"}, {"puzzle": ONE}))
        assert (run.returncode, len(lines())) == (2, 1)


class TestResults:
    def test_a_torn_last_line_is_run_again(self):
        bench(TWO, ONE, NONE)
        before, path = lines(), OUT / "results.jsonl"
        path.write_bytes(path.read_bytes()[:-40])
        assert "2 of 3 runs are already" in bench(TWO, ONE, NONE).stderr
        assert lines()[:2] == before[:2]
        assert [line["digest"] for line in lines()] == [line["digest"] for line in before]

    def test_another_puzzle_with_the_same_id_is_not_taken_for_done(self):
        bench(collection("p.jsonl", {"id": "x", "puzzle": TWO}))
        both = collection("p.jsonl", {"id": "x", "puzzle": TWO}, {"id": "x", "puzzle": ONE})
        assert bench(both).returncode == 0
        assert [line["verdict"] for line in lines()] == ["multiple", "unique"]

    def test_other_settings_and_other_code_are_measured_anew(self):
        Path("mine.py").write_text("def solve(puzzle): return []")
        for options in (), (), ("--time-limit", "9"), ("--task", "first"), ():
            bench(NONE, *options)
        assert len(lines()) == 3
        for _ in range(2):
            assert "1/1" in bench(NONE, engines="mine:solve").stdout
        assert len(lines()) == 4
        Path("mine.py").write_text("def solve(puzzle): raise NotImplementedError")
        assert "0/1" in bench(NONE, engines="mine:solve").stdout

    def test_a_stored_file_of_format_1_opens_and_resumes(self):
        OUT.mkdir()
        shutil.copy(ROOT / "tests/stored/results.jsonl", OUT)
        stored = lines()
        puzzles = {"board": "1\naabb\naabb\nccdd\nccdd", "latin": "a a\na a\n\na 6+", "xmas": TWO}
        name = collection("p.jsonl", *({"id": id, "puzzle": text} for id, text in puzzles.items()))
        run = bench(name, repeats=2)
        assert run.returncode == 0 and "3 of 6 runs are already" in run.stderr
        assert lines()[:3] == stored and [line["repeat"] for line in lines()[3:]] == [2] * 3

    @pytest.mark.parametrize(
        ("content", "message"),
        [
            ('{"format": 2}\n', "reads format 1, not 2"),
            ("my notes", "line 1"),
            ("{\n{}\n", "line 1"),
            ("{my notes}\n", "line 1"),
        ],
    )
    def test_a_file_that_is_not_understood_is_left_alone(self, content, message):
        OUT.mkdir()
        (OUT / "results.jsonl").write_text(content)
        run = bench(TWO)
        assert run.returncode == 2 and message in run.stderr
        assert (OUT / "results.jsonl").read_text() == content

    def test_older_repeats_are_kept_as_they_were_made(self):
        OUT.mkdir()
        old = json.loads((ROOT / "tests/stored/results.jsonl").read_text().splitlines()[1])
        collection(OUT / "results.jsonl", old, old | {"repeat": 2})
        bench(collection("p.jsonl", {"id": "xmas", "puzzle": TWO, "level": 4, "x": []}), repeats=3)
        with (OUT / "results.csv").open(newline="") as file:
            rows = list(csv.DictReader(file))
        assert [row["orientation"] + row["engine_seed"] for row in rows] == ["00", "00", "22"]
        assert len(lines()) == 3 and lines()[2]["keys"] == {"level": 4}
        assert json.loads(rows[2]["statistics"]) == lines()[2]["statistics"]
        assert rows[2]["decisions"] == rows[2]["nodes"] != ""

    def test_ids_stay_text(self):
        ids = ["=1+1", "@sum", " -2", "<script>alert(1)</script>", 'a,"b"\n\ud800']
        bench(collection("<b>.jsonl", *({"id": id, "puzzle": ONE} for id in ids)))
        with (OUT / "results.csv").open(newline="") as file:
            written = {row["id"] for row in csv.DictReader(file)}
        assert written == {"'=1+1", "'@sum", "' -2", ids[3], 'a,"b"\n\\ud800'}
        page = (OUT / "report.html").read_text()
        assert "&lt;script&gt;" in page and "<script" not in page and "<b>" not in page


@pytest.mark.parametrize("name", ["results.csv", "scaling.svg", "report.html"])
def test_a_users_file_is_refused_before_any_run(name):
    Path(name).write_text("mine")
    run = bench(TWO, "--out", ".")
    assert run.returncode == 2 and f"{name} is in the way" in run.stderr
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [(name, "mine")]


def test_an_input_is_not_taken_for_the_results():
    run = bench(collection("results.jsonl", {"puzzle": ONE}), "--out", ".")
    assert run.returncode == 2 and "results.jsonl is also an input" in run.stderr


def test_a_report_replaces_an_earlier_one_and_names_no_folder(tmp_path):
    for name in "private", "secret":
        Path(name).mkdir()
        collection(f"{name}/week.jsonl", {"puzzle": ONE, "count": 0})
    bench(TWO)
    assert bench("private/week.jsonl", str(tmp_path / "secret/week.jsonl")).returncode == 1
    page = (OUT / "report.html").read_text()
    assert "week.jsonl (2)" in page and "<li>week.jsonl: they disagree" in page
    assert not re.search("private/|secret/", page)


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_keeps_the_finished_runs_and_leaves_no_process(jobs):
    options = "--engines", f"{MINE}:troubled+by=hang", "--time-limit", "500", "--jobs", jobs
    options += "--repeats", "1"  # Another order of the words would not hang.
    command = [sys.executable, "-m", "starcage", "bench", TWO, ONE, *options]  # Seed 0: ONE first.
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as run:
        try:
            path = OUT / "results.jsonl"
            assert until(lambda: path.exists() and path.read_text().endswith("\n"))
            family = psutil.Process(run.pid).children(recursive=True)
            run.send_signal(signal.SIGINT)
            assert run.wait(30) == 130 and "1/1" in run.stdout.read()
        finally:
            run.kill()
    assert family and until(lambda: gone(family), 10)
    assert {line["status"] for line in lines()} == {"solved"}


def test_without_input_it_runs_the_suite_of_all_kinds_and_verdicts():
    assert bench("--time-limit", "60", engines="auto").returncode == 0
    kinds, verdicts = ("stardoku", "calcudoku", "words"), ("unique", "multiple", "none")
    assert {(line["kind"], line["verdict"]) for line in lines()} == set(product(kinds, verdicts))


def test_the_suites_script_makes_a_puzzle_of_the_suite_again():
    stored = json.loads((ROOT / "data/suite/words.jsonl").read_text().splitlines()[2])
    assert suite.record("words-9-3", suite.sentences, 9, Verdict.MULTIPLE) == stored
