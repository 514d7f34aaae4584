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
from starcage_benchmarks.harness import contestants
from starcage_benchmarks.peers import linear, sat
from starcage_solvers.engines.budget import Budget
from support.cli import records
from support.corpus import ROOT
from support.jobs import gone, until
from support.puzzles import board
from support.running import run

PUZZLES = [
    board(1, "AAAAA BBBBB CCCCC DDDDD EE@EE"),
    board(1, "AAB AAB CCC"),
    starcage.parse("A A B\nC C C\nD D D\n\nA 3+\nB 3\nC 6+\nD 6x"),
    starcage.parse("TO"),
]
PROGRAMS = {"dimacs=cadical -q": "cadical", "minizinc=minizinc --solver gecode {}": "minizinc"}


@pytest.mark.parametrize("encoding", ["plain", "tuned"])
@pytest.mark.parametrize("name", [*sat.SOLVERS, *linear.SOLVERS, *PROGRAMS])
def test_every_peer_lists_what_backtracking_lists_and_prints_nothing(name, encoding, capfd):
    if name in PROGRAMS and not shutil.which(PROGRAMS[name]):
        pytest.skip(f"{PROGRAMS[name]} is not installed")
    if name == "exact" and not find_spec("exact"):
        pytest.skip("Exact is not installed")
    engine = contestants.load(f"{name}+encoding={encoding}").engine
    for puzzle in PUZZLES:
        expected = sorted(one.values for one in starcage.solutions(puzzle, "backtrack"))
        assert sorted(islice(engine(puzzle, Budget()), 99)) == expected
    assert capfd.readouterr() == ("", "")


def program(folder, name, code):
    (folder / name).write_text(code)
    return f"dimacs={sys.executable} {folder / name}"


def test_a_program_is_held_to_the_limits_and_the_rules_and_gets_no_shell(tmp_path):
    witness, trap = tmp_path / "witness", tmp_path / "trap"
    hangs = f"import os, sys, time\nprint(os.getpid(), sys.argv[1], file=open('{witness}', 'w'))"
    names = [
        program(tmp_path, "hangs.py", f"{hangs}\ntime.sleep(600)"),
        program(tmp_path, "lies.py", "print('s SATISFIABLE\\nv 1 2 0')"),
        program(tmp_path, "denies.py", "print('s UNSATISFIABLE')"),
        program(tmp_path, "mute.py", "raise SystemExit('no licence')") + f" ; touch {trap}",
        "backtrack",
    ]
    options = "--repeats", 1, "--time-limit", 1, "--out", tmp_path / "out"
    done = run("bench", "data/puzzel.txt", "--engines", ",".join(names), *options, status=1)
    lines = map(json.loads, (tmp_path / "out/results.jsonl").read_text().splitlines())
    status = {line["engine"]: line["status"] for line in lines}
    assert [status[name] for name in names[:2] + names[3:]] == [
        "timeout",
        "wrong",
        "crashed",
        "solved",
    ]
    assert "no licence" in done.stderr and "denies.py" in done.stderr
    process, file = witness.read_text().split()
    assert (
        until(lambda: not psutil.pid_exists(int(process)) or gone([psutil.Process(int(process))]))
        and not Path(file).exists()
        and not trap.exists()
    )


def test_one_contestant_stands_for_a_sweep(tmp_path):
    sweep = "cpsat+linearization_level=0/2+symmetry_level=0/1"
    options = "--repeats", 1, "--out", tmp_path, "--json"
    rows = records(run("bench", "data/puzzel.txt", "--engines", sweep, *options))
    assert {row["engine"] for row in rows} == {
        f"cpsat+linearization_level={a}+symmetry_level={b}" for a in (0, 2) for b in (0, 1)
    }
    assert (tmp_path / "scaling.svg").read_bytes().count(b"linearization_level") == 4


def test_an_audit_takes_outside_solvers_under_its_time_limit(tmp_path):
    (record,) = records(run("audit", "data/puzzel.txt", "--engines", "glucose4,mip", "--json"))
    assert record["engines"] == {"glucose4": "unique", "mip": "unique"}
    hangs = program(tmp_path, "hangs.py", "import time\ntime.sleep(2)")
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
