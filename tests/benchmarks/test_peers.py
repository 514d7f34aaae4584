"""Other people's solvers as contestants, in `bench` and in `audit`."""

import json
import shutil
import sys
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from random import Random

import psutil
import pytest

import starcage
from starcage_benchmarks.harness import contestants, supervisor
from starcage_benchmarks.harness.benchmark import SEEDS
from starcage_benchmarks.harness.child import Stopwatch
from starcage_benchmarks.harness.records import Instance, Oriented, Settings
from starcage_benchmarks.peers import linear, sat
from starcage_benchmarks.report.agreement import faults
from starcage_solvers.engines.budget import Budget
from support.cli import records
from support.corpus import ROOT
from support.jobs import gone, until
from support.puzzles import board
from support.running import run

PUZZLES = [
    board(1, "@@AAA BBBBB CCCCC DDDDD EE@@@"),
    board(1, "AAB AAB CCC"),
    starcage.parse("A A B\nC C C\nD D D\n\nA 3+\nB 3\nC 6+\nD 6x"),
    starcage.parse("TO"),
    starcage.parse("A A\nB B\n\nA -2*\nB ?\ndigits -2,1\nsum 3*r1c1 r2c1 <= 0"),
]
PROGRAMS = {"dimacs=cadical -q": "cadical", "minizinc=minizinc --solver gecode {}": "minizinc"}


@pytest.mark.parametrize("encoding", ["plain", "tuned"])
@pytest.mark.parametrize("name", [*sat.SOLVERS, *linear.SOLVERS, *PROGRAMS])
def test_every_peer_lists_what_backtracking_lists_and_prints_nothing(name, encoding, capfd):
    if name in PROGRAMS and not shutil.which(PROGRAMS[name]):
        pytest.skip(f"{PROGRAMS[name]} is not installed")
    if name == "exact" and not find_spec("exact"):
        pytest.skip("Exact is not installed")
    engine = contestants.load(f"{name}+encoding={encoding}").engine(7)
    for puzzle in PUZZLES:
        expected = sorted(one.values for one in starcage.solutions(puzzle, "backtrack"))
        assert sorted(islice(engine(puzzle, Budget()), 99)) == expected
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("name", ["cadical", "scip"])
def test_a_peer_reports_its_work_even_with_the_largest_seed(name):
    budget, (puzzle,) = Budget(), starcage.load(ROOT / "data/puzzel.txt")
    assert len([*contestants.load(name).engine(SEEDS - 1)(puzzle, budget)]) == 1
    assert budget.statistics.counts.keys() & {"decisions", "nodes"}


def program(folder, name, code):
    (folder / name).write_text(code)
    return f"dimacs={sys.executable} -IS {folder / name}"


def test_a_program_that_hangs_is_killed_and_its_file_removed(tmp_path, monkeypatch):
    witness = tmp_path / "witness"
    code = f"import os, sys, time\nprint(os.getpid(), sys.argv[1], file=open('{witness}', 'w'))"
    name = program(tmp_path, "hangs.py", f"{code}\ntime.sleep(600)")
    contestant = supervisor.Supervisor(name, name, Settings(time_limit=50))
    seen = []

    def clock():
        """Time is up as soon as the program runs."""
        if witness.exists() and witness.read_text().endswith("\n"):
            process, file = witness.read_text().split()
            seen.append((psutil.Process(int(process)), Path(file)))
            witness.unlink()
        return 100 * len(seen)

    monkeypatch.setattr(supervisor, "perf_counter", clock)
    assert contestant.measure(Oriented(PUZZLES[0])).status == "timeout"
    processes, files = zip(*seen, strict=True)
    assert until(lambda: gone(processes)) and not any(map(Path.exists, files))


def test_a_program_is_held_to_the_rules_and_gets_no_shell(tmp_path):
    def measured(name):
        stopwatch = Stopwatch(name, Settings())
        stopwatch.load()
        return stopwatch._time(stopwatch._engine(), Oriented(PUZZLES[0]))

    lies = measured(program(tmp_path, "lies.py", "print('s SATISFIABLE\\nv 1 2 0')"))
    assert lies.status == "wrong"
    denies = measured(program(tmp_path, "denies.py", "print('s UNSATISFIABLE')"))
    (fault,) = faults(Instance("set", "id", PUZZLES[0], at_least=1), [("denies", denies)])
    assert "denies says exactly 0" in fault
    trap = tmp_path / "trap"
    mute = measured(
        program(tmp_path, "mute.py", "raise SystemExit('no licence')") + f" ; touch {trap}"
    )
    assert mute.status == "crashed" and "no licence" in mute.error and not trap.exists()


def test_one_contestant_stands_for_a_sweep():
    assert contestants.expand_sweep("cpsat+linearization_level=0/2+symmetry_level=0/1") == [
        f"cpsat+linearization_level={a}+symmetry_level={b}" for a in (0, 2) for b in (0, 1)
    ]


def test_an_audit_takes_outside_solvers_under_its_time_limit(tmp_path, request):
    request.addfinalizer(supervisor.supervisors.stop)
    (record,) = records(run("audit", "data/puzzel.txt", "--engines", "glucose4,mip", "--json"))
    assert record["engines"] == {"glucose4": "unique", "mip": "unique"}
    first = tmp_path / "warmed-up"
    code = f"import os, time\nos.path.exists('{first}') and time.sleep(600)\nos.mkdir('{first}')"
    hangs = program(tmp_path, "hangs.py", code)
    options = "--engines", f"backtrack,{hangs}", "--time-limit", 0.5, "--json"
    (record,) = records(run("audit", "data/puzzel.txt", *options, status=3))
    assert record["verdict"] == "solved"
    assert "no such engine" in run("audit", "TO", "--engines", "cpsat,fast", status=2).stderr


@pytest.mark.kernel
@pytest.mark.parametrize(("kind", "size"), [("stardoku", 10), ("calcudoku", 6)])
def test_a_familys_board_is_made_again_from_its_id(kind, size):
    from studies import families

    stored = json.loads((ROOT / f"data/families/{kind}.jsonl").read_text().splitlines()[0])
    assert str(families.FAMILIES[kind][0](size, Random(stored["id"]))) == stored["puzzle"]
