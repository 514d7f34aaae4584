"""`solve`, `count` and `check`, and what all commands share."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from starcage._cli.options import with_wildcards
from starcage_models.core.errors import PuzzleError
from starcage_reading.files import replacing
from starcage_solvers import kernel
from starcage_solvers.engines.registry import ENGINES
from support.cli import STARCAGE, records, run
from support.corpus import ROOT
from support.puzzles import striped

UNIQUE = "1\nAABBCC\nAABCCC\nAABCCC\nDDBBEE\nDDBBEF\nDDBBFF"
SOLUTION = ["..*...", "*.....", "...*..", ".....*", ".*....", "....*."]
IMPOSSIBLE = "2\nAABB\nAABB\nCCDD\nCCDD"
ENDLESS = str(striped(30, 3))
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and terminals")


def collection(**puzzles):
    return "".join(json.dumps({"id": k, "puzzle": text}) + "\n" for k, text in puzzles.items())


@contextmanager
def started(*arguments, stdin, **more):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE) | more
    with subprocess.Popen([*STARCAGE, *arguments], **pipes) as process:
        try:
            process.stdin.write(stdin.encode())
            process.stdin.close()
            yield process
        finally:
            process.kill()  # Or a failing test would wait for an endless count.


def test_a_solution_is_drawn_in_its_regions():
    done = run("solve", "-", stdin="1\nABBB\nABCB\nDDCC\nDDDC")
    assert done.returncode == 0
    assert "\n".join(done.stdout.splitlines()[1:11]).startswith(
        "┌───┬───────────┐\n"
        "│ · │ ·   ★   · │\n"
        "│   │   ┌───┐   │\n"
        "│ ★ │ · │ · │ · │\n"
        "├───┴───┤   └───┤\n"
        "│ ·   · │ ·   ★ │\n"
        "│       └───┐   │\n"
        "│ ·   ★   · │ · │\n"
        "└───────────┴───┘\n"
        "Unique"
    )


def test_two_solutions_are_shown_with_their_differences():
    assert run("solve", "-", stdin=str(striped(4, 1))).stdout.count(">★<") == 8


def test_an_impossible_board_is_shown_as_it_was_read():
    done = run("solve", "-", stdin=IMPOSSIBLE)
    assert "│ A   A │ B   B │" in done.stdout
    assert (done.returncode, run("count", "-", stdin=IMPOSSIBLE).returncode) == (1, 0)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bad_puzzle_gets_a_record_and_the_rest_still_run(jobs):
    puzzles = collection(a=UNIQUE, b="1\nAAB\nAB\nCCC", c=IMPOSSIBLE, d="MERRY XMAS TO ALL")
    done = run("solve", "-", "--json", "--jobs", jobs, stdin=puzzles)
    first, bad, *rest = records(done)
    assert first.pop("seconds") >= 0
    assert first.pop("engine") in ENGINES
    assert first == {
        "id": "a",
        "notes": [],
        "kind": "stardoku",
        "verdict": "unique",
        "count": 1,
        "exact": True,
        "solutions": [SOLUTION],
    }
    assert bad.keys() == {"id", "error"}
    assert [(r["id"], r["verdict"]) for r in rest] == [("c", "none"), ("d", "multiple")]
    assert done.returncode == 2


def test_first_and_all_and_limit():
    board = str(striped(5, 1))
    (first,) = records(run("solve", "-", "--json", "--first", stdin=board))
    (every,) = records(run("solve", "-", "--json", "--all", stdin=board))
    (some,) = records(run("count", "-", "--json", "--limit", 5, stdin=board))
    assert (first["verdict"], len(first["solutions"])) == ("solved", 1)
    assert (every["count"], every["exact"], len(set(map(tuple, every["solutions"])))) == (
        14,
        True,
        14,
    )
    assert (some["count"], some["exact"]) == (5, False)


def test_a_time_limit_prints_what_was_found():
    done = run("count", "-", "--json", "--time-limit", 0.02, stdin=ENDLESS)
    assert (done.returncode, records(done)[0]["exact"]) == (3, False)


def test_check_names_every_broken_rule():
    assert run("check", "data/puzzel.txt", "-", stdin="\n".join(SOLUTION)).returncode == 0
    wrong = "..*...\n...*..\n.....*\n*.....\n.*....\n....*."
    done = run("check", "data/puzzel.txt", "-", "--json", stdin=wrong)
    (record,) = records(done)
    assert (done.returncode, record["valid"]) == (1, False)
    assert [v["rule"] for v in record["violations"]] == ["region"] * 4 + ["touching"] * 2
    assert record["violations"][4]["cells"] == [[0, 2], [1, 3]]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", "missing.txt"], "missing.txt"),
        (["solve", "TO", "--engine", "magic"], "no engine 'magic'"),
        (["solve", "TO", "--first", "--all"], "not both"),
        (["solve", "TO", "--time-limit", "-1"], "time-limit"),
        (["count", "TO", "--memory-limit", "much"], "500M"),
        (["check", "data/puzzel.txt", "missing.txt"], "missing.txt"),
    ],
)
def test_bad_usage_gets_one_message(arguments, cause):
    done = run(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("setting", [{"LC_ALL": "C"}, {"PYTHONIOENCODING": "ascii"}], ids=str)
def test_output_is_readable_in_ascii(setting):
    done = run("solve", "-", stdin=collection(a=UNIQUE, b="A A\nB C\n\nA 2*\nB 1\nC 2"), **setting)
    assert done.stdout.isascii()
    assert "| .   . | *   . | .   . |" in done.stdout
    assert "2x" in done.stdout
    assert "\\" not in done.stdout


def test_an_id_cannot_steer_the_terminal():
    done = run("solve", "-", stdin=collection(**{"\x1b[2J\x9b": UNIQUE, "\x1b]0;x\a": "1\nAB\nA"}))
    assert "[2J" in done.stdout
    assert not set("\x1b\x9b\a") & set(done.stdout + done.stderr)


@pytest.mark.kernel
def test_solving_a_small_board_imports_nothing_heavy():
    done = run("solve", "data/puzzel.txt", PYTHONPROFILEIMPORTTIME="1")
    imported = {line.rpartition("| ")[2].strip() for line in done.stderr.splitlines()}
    assert "starcage" in imported
    assert not imported & {"ortools", "numpy", "matplotlib", "distributed", "rich"}
    assert not imported & {f"starcage_solvers.{x}" for x in ("counting", "diagnosis", "generation")}


def test_importing_starcage_loads_no_reader_and_no_engine():
    script = "import sys, starcage; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"starcage_reading", "starcage_solvers.engines.registry"}.isdisjoint(imported)


@posix
@pytest.mark.parametrize("engine", [e for e in ENGINES if kernel.AVAILABLE or e != "native"])
def test_ctrl_c_keeps_the_finished_results(engine):
    puzzles = collection(a=UNIQUE, b=ENDLESS)
    with started("count", "-", "--json", "--engine", engine, stdin=puzzles) as process:
        assert json.loads(process.stdout.readline())["count"] == 1
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.5)
        process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read()) == (130, b"")


@posix
def test_a_closed_pipe_is_quiet():
    with started("solve", "-", "--all", stdin=str(striped(12, 2))) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(30), process.stderr.read()) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full device")
@pytest.mark.parametrize(
    ("line", "answer", "complaint"),
    [
        ("solve 441WLOTn >/dev/full", "", "starcage: No space left on device.\n"),
        ("--help >/dev/full", "", "starcage: No space left on device.\n"),
        ("solve 441WLOTn >&-", "", "starcage: Bad file descriptor.\n"),
        ("solve missing.txt 441WLOTn 2>/dev/full", "Unique", ""),
        ("solve missing.txt 441WLOTn 2>&-", "Unique", ""),
        ("solve 2>/dev/full", "", ""),
    ],
)
def test_a_stream_that_fails_costs_no_answer_and_gives_no_traceback(line, answer, complaint):
    command = ["bash", "-c", f'"$@" {line}', "bash", *STARCAGE]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (2, complaint)
    assert answer in done.stdout


def test_on_windows_wildcards_are_expanded(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "b.txt", "a [1].txt", "TOP":
        Path(name).touch()
    inputs = ["*.txt", "a [1].*", "*.csv", "TO?"]
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "linux")
        assert with_wildcards(inputs) == inputs
        patch.setattr(sys, "platform", "win32")
        assert with_wildcards(inputs) == ["a [1].txt", "b.txt", "a [1].txt", "*.csv", "TO?"]


WITHOUT_KERNEL = "from starcage_solvers import kernel; kernel.AVAILABLE = False"


@pytest.mark.parametrize(
    ("arguments", "times"),
    [
        (["solve", "TO", "SO"], 1),
        (["solve", "TO", "SO", "--jobs", "2"], 1),
        (["generate", "calcudoku", "--number", "2"], 1),
        (["solve", "TO", "--engine", "backtrack"], 0),
    ],
)
def test_a_slow_run_says_once_that_the_kernel_is_missing(arguments, times):
    done = run(*arguments, prelude=WITHOUT_KERNEL)
    assert done.returncode == 0
    assert done.stderr.count("kernel is missing") == done.stderr.count("--no-cache-dir") == times


def test_where_the_kernel_is_required_its_tests_fail_without_it(request, monkeypatch):
    conftest = request.config.pluginmanager.get_plugin(str(ROOT / "tests/conftest.py"))
    request.node.add_marker("kernel")
    monkeypatch.setattr(kernel, "AVAILABLE", False)
    for required, outcome in ("", pytest.skip), ("1", pytest.fail):
        monkeypatch.setenv("STARCAGE_REQUIRE_KERNEL", required)
        with pytest.raises(BaseException, match="kernel is missing") as caught:
            conftest.pytest_runtest_setup(request.node)
        assert caught.type is outcome.Exception


@posix
def test_long_work_shows_progress_on_a_terminal():
    screen, terminal = os.openpty()
    environment = {**os.environ, "TERM": "xterm"}
    count = "count", "-", "--language", "nl"  # The bar has a thread of its own.
    with started(*count, stdin=ENDLESS, stderr=terminal, env=environment) as process:
        os.close(terminal)
        shown = b""
        while b"found" not in shown and b"gevonden" not in shown:
            shown += os.read(screen, 1000)
        assert b"gevonden" in shown
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
    os.close(screen)


def test_a_failed_write_leaves_the_old_file_whole(tmp_path):
    path = tmp_path / "out.txt"
    path.write_text("old")
    with pytest.raises(PuzzleError, match=r"out\.txt: No space"), replacing(path) as file:
        file.write(b"new")
        raise OSError(28, "No space left on device")
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")
