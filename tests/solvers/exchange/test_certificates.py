"""Certificates, judged by a proof checker that is not ours."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from dratify import check_proof, parse_dimacs

import starcage
from support.cli import records
from support.corpus import ROOT, corpus
from support.puzzles import board
from support.running import run

HARD = starcage.load(ROOT / "data/families/stardoku.jsonl")[5]
UNIQUE = [
    HARD,
    board(1, "A"),
    starcage.load(ROOT / "data/suite/calcudoku.jsonl")[4],
    starcage.parse("MERRY XMAS TO YA ALL"),
    starcage.parse("1\n....\n....\n....\n....\nsum 2*r1c2 r2c2 -1*r3c3 >= 1"),
    starcage.parse("A A\nB B\n\nA -2*\nB ?\ndigits -2,1\ntable r1c1 r2c1 = 1 -2, 1 1"),
]
IMPOSSIBLE = [
    board(1, "AABBB CCCCC CCDDD EEEDD EEEEE"),
    board(3, "AA BB"),
    starcage.parse("A A\nB B\n\nA 9+\nB 3+"),
    starcage.parse("ARE ANY NOS HERE SQUARE"),
    starcage.parse("MERRY XMAS TO ALL\nsum M Y = 1"),
]


def texts(folder):
    return [Path(folder, name).read_text() for name in ("puzzle.cnf", "proof.drat")]


def holds(cnf, proof):
    result = check_proof(parse_dimacs(cnf), proof)
    return result.ok and result.reached_empty


def clauses(cnf):
    return [line for line in cnf.splitlines() if line[0] not in "cp"]


@pytest.mark.parametrize("puzzle", UNIQUE + IMPOSSIBLE)
def test_the_checker_accepts_a_proof_about_the_exported_clauses(puzzle, tmp_path):
    starcage.certify(board(1, "A"), tmp_path)
    result = starcage.certify(puzzle, tmp_path)
    cnf, proof = texts(tmp_path)
    assert holds(cnf, proof)
    assert starcage.load(tmp_path / "puzzle.txt") == [puzzle]
    rules = clauses(starcage.export(puzzle, "cnf"))
    if puzzle in UNIQUE:
        assert (result.verdict, clauses(cnf)[:-1]) == ("unique", rules)
        assert not starcage.check(puzzle, (tmp_path / "solution.txt").read_text())
    else:
        assert (result.verdict, clauses(cnf)) == ("none", rules)
        assert not (tmp_path / "solution.txt").exists()


def test_the_last_clause_forbids_just_the_stars_of_the_solution(tmp_path):
    (solution,) = starcage.certify(HARD, tmp_path).solutions
    stars = [-n for n, star in enumerate(solution.values, 1) if star]
    assert clauses(texts(tmp_path)[0])[-1] == " ".join(map(str, [*stars, 0]))


def test_the_checker_rejects_a_damaged_proof_or_one_for_other_clauses(tmp_path):
    starcage.certify(HARD, tmp_path)
    cnf, proof = texts(tmp_path)
    steps = [step for step in proof.splitlines() if not step.startswith("d")]
    assert not holds(cnf, "\n".join([*steps[:20], "0"]))
    assert not holds(cnf, "\n".join(["1 0", "-1 0", "0"]))
    assert not holds(starcage.export(HARD, "cnf"), proof)


@pytest.mark.parametrize("name", ["variants", "stardoku-10", "calcudoku-keen"])
def test_published_boards_and_variants_are_certified(name, tmp_path):
    chosen = [record for record in corpus(name) if record.get("count") in (0, 1)][:12]
    assert chosen
    for record in chosen:
        assert starcage.certify(starcage.parse(record["puzzle"]), tmp_path).count == record["count"]
        assert holds(*texts(tmp_path))


def test_the_readmes_command_for_python_says_true(tmp_path):
    (record,) = records(run("certify", "data/puzzel.txt", "-o", tmp_path / "new", "--json"))
    assert (record["verdict"], record["certificate"]) == ("unique", str(tmp_path / "new"))
    code = (tmp_path / "new/README.txt").read_text().split('python -c "')[1].split('"')[0]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path / "new") == b"True\n"


def test_nothing_is_written_for_several_solutions_no_time_or_too_large_a_table(tmp_path):
    folder = tmp_path / "proof"
    assert "nothing to certify" in run("certify", "TO", "-o", folder, status=1).stdout
    run("certify", "data/stardoku-21.txt", "-o", folder, "--time-limit", "0", status=3)
    assert (
        "too many candidates" in run("certify", "ABCDEFGHIJ:prime", "-o", folder, status=2).stderr
    )
    assert not folder.exists()


def test_an_audit_certifies_a_collection_whatever_its_ids(tmp_path):
    puzzles = "MERRY XMAS TO YA ALL", "AA", "TO"
    lines = "".join(json.dumps({"id": "../..", "puzzle": text}) + "\n" for text in puzzles)
    found = records(run("audit", "-", "--certify", tmp_path, "--json", stdin=lines, status=1))
    *folders, none = (record["certificate"] for record in found)
    assert none is None
    assert sorted(map(Path, folders)) == sorted(tmp_path.iterdir())
    assert all(holds(*texts(folder)) for folder in folders)
