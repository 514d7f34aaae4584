"""`starcage.bench`, and what it shares with the command: repeats, statistics and ablation."""

import json
import os
import re
import sys
import time
from functools import partial
from pathlib import Path
from threading import Event, Lock, Thread

import numpy as np
import psutil
import pytest

import starcage
from starcage import PuzzleError, Stardoku, Words
from starcage_benchmarks.harness import functions
from starcage_benchmarks.harness.child import Stopwatch
from starcage_benchmarks.harness.lineup import lineup
from starcage_benchmarks.harness.records import Oriented, Settings
from starcage_benchmarks.harness.store import read_lines
from support.corpus import ROOT
from support.jobs import gone, until

BOARD = Stardoku(1, ["aabbb", "acbbd", "accdd", "ccedd", "eeeed"])
IMPOSSIBLE = Words("AA")


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("starcage_benchmarks.report.folder.write_report", lambda *_: None)


def test_repeats_vary_alike_for_all_and_solutions_are_turned_back():
    def mine(puzzle, seed, statistics):
        statistics["seen"] += seed
        statistics["first_column"] = next(iter(starcage.solutions(puzzle))).values.index(1)
        return starcage.solutions(puzzle, "backtrack")

    calls, (board,) = [], starcage.load(ROOT / "data/puzzel.txt")
    result = starcage.bench([board], ["backtrack+seed=5", mine], repeats=8, progress=calls.append)
    theirs, ours = ([r for r in result.runs if (r["engine"] == "mine") == x] for x in (0, 1))
    assert [r["orientation"] for r in theirs] == [r["orientation"] for r in ours] == [*range(8)]
    assert (
        [r["engine_seed"] for r in ours] == [r["statistics"]["seen"] for r in ours] == [*range(8)]
    )
    assert {r["engine_seed"] for r in theirs} == {5}
    assert len({r["statistics"]["first_column"] for r in ours}) > 1
    assert len({r["solution"] for r in result.runs}) == 1 and not result.faults
    assert {r["nodes"] for r in ours} == {None} and all(r["decisions"] >= 0 for r in theirs)
    assert [(call["done"], call["total"]) for call in calls] == [(n, 16) for n in range(17)]
    assert [row["solved"] for row in json.loads(json.dumps(result.rows))] == [1, 1]
    assert "mine" in str(result) and not [*Path().iterdir()]


def test_a_changed_function_is_measured_anew_and_the_same_one_is_not():
    def giving(found):
        return lambda puzzle: found

    def statuses(function):
        starcage.bench({"odd": IMPOSSIBLE}, {"mine": function}, repeats=1, out="out")
        return [line.measurement.status for line in read_lines(Path("out"))]

    assert statuses(giving([])) == statuses(giving([])) == ["solved"]
    assert statuses(giving([[1, 1]])) == ["solved", "wrong"]


def test_a_functions_code_covers_the_modules_that_it_uses(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    codes = set()
    for text in "X = 1", "X = 22":
        Path("my_helpers.py").write_text(text)
        module = __import__("my_helpers")
        sent = functions.pickled("mine", lambda puzzle, module=module: [])
        del sys.modules["my_helpers"]
        codes.add(functions.unpickled(sent)[1])
    del sys.modules["my_helpers"]
    assert len(codes) == 2


@pytest.mark.parametrize("jobs", [1, 2])
def test_cancel_ends_a_hanging_run_and_keeps_the_finished_ones(jobs, tmp_path):
    def hangs_later(puzzle, seed, witness=tmp_path / "hanging"):
        if seed:
            witness.with_suffix(".new").write_text(str(os.getpid()))
            witness.with_suffix(".new").rename(witness)
            time.sleep(600)
        return []

    cancel, hanging, calls = Event(), [], []

    def watch():
        until(lambda: Path("hanging").exists() and len(calls) == 2)
        hanging.append(psutil.Process(int(Path("hanging").read_text())))
        cancel.set()

    Thread(target=watch).start()
    options = {"time_limit": 500, "jobs": jobs, "cancel": cancel, "progress": calls.append}
    result = starcage.bench(IMPOSSIBLE, hangs_later, repeats=2, **options)
    assert result.stopped and [run["status"] for run in result.runs] == ["solved"]
    assert until(lambda: gone(hanging))


def test_a_cancel_before_the_start_gives_an_empty_result():
    (cancel := Event()).set()
    result = starcage.bench(BOARD, "backtrack", cancel=cancel)
    assert (result.stopped, result.runs, result.rows, str(result)) == (True, [], [], "")


@pytest.mark.parametrize(
    ("reported", "error"),
    [
        ({"nodes": np.int64(7), "depth": np.float32(1.5), "restarts": None}, None),
        ({"nodes": "many"}, "nodes must be None, or a number"),
        ({"nodes": float("nan")}, "nodes must be None, or a number"),
        ({"nodes": 10**5000}, "nodes must be None, or a number"),
        ({"=1+1": 2}, "one word"),
        ({f"n{n}": n for n in range(200)}, "at most 100"),
    ],
    ids=range(6),
)
def test_a_functions_statistics_are_plain_numbers(reported, error):
    engine = functions.engine(lambda puzzle, statistics: statistics.update(reported) or [], 0)
    measurement = Stopwatch("mine:solve", Settings())._time(engine, Oriented(IMPOSSIBLE))
    if error:
        assert measurement.status == "crashed" and error in measurement.error
    else:
        known = json.loads(json.dumps(measurement.statistics))
        assert (measurement.nodes, known["depth"], known["conflicts"]) == (7, 1.5, None)


def test_an_ablation_switches_off_each_technique_that_the_name_leaves_open():
    found = lineup("cadical", None, "cpsat+cuts=off+num_workers=1", {"stardoku"})
    base, *others, peer = found.definitions
    assert (found.baseline, peer) == (base, "cadical")
    switches = "pieces", "bands", "lean", "listing"
    assert {*others} == {f"{base}+{name}=off" for name in switches}
    assert "backtrack+branching=first" in lineup(None, None, "backtrack", {"words"}).definitions


def test_functions_go_by_their_names_and_take_no_engines():
    def backtrack(puzzle, depth=0): ...

    entrants = [backtrack, "backtrack", lambda _: [], lambda _: [], partial(backtrack, depth=1)]
    found = lineup(entrants, entrants[3], None, set())
    names = ["backtrack (2)", "backtrack", "lambda", "lambda (2)", "backtrack (3)"]
    assert ([*found.definitions], found.baseline) == (names, "lambda (2)")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"ablate": "cadical"}, "only the techniques of auto, cpsat, backtrack or native"),
        ({"ablate": "cpsat-textbook"}, "no technique left"),
        ({"ablate": "native", "baseline": "cpsat"}, "the baseline of this ablation is native"),
        ({"ablate": "native", "engines": {"native": "cpsat"}}, "the name native is taken"),
        ({"engines": {"both": "native+cuts=on/off"}}, "not a sweep"),
        ({"engines": []}, "no contestant"),
        ({"engines": partial(print, Lock())}, "can't be sent to a process"),
        ({"by": "level"}, "level"),
        ({"repeats": 0}, "repeats must be from 1"),
        ({"task": "all"}, "first, unique or count"),
        ({"puzzles": []}, "no puzzle to measure"),
        ({"puzzles": Path("absent")}, "absent"),
    ],
)
def test_a_bad_request_is_refused_before_any_run(arguments, message):
    with pytest.raises(PuzzleError, match=re.escape(message)):
        starcage.bench(**{"puzzles": BOARD, "out": "out", **arguments})
    assert not Path("out").exists()
