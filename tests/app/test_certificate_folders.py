"""A certificate replaces an earlier one, and nothing else."""

import shutil

import pytest

import starcage
from starcage import PuzzleError
from starcage_solvers.exchange import certificates
from support.cli import records
from support.corpus import ROOT
from support.running import run

NAMES = ["README.txt", "puzzle.txt", "solution.txt", "puzzle.cnf", "proof.drat"]
STORED = ROOT / "tests/stored/certificates"
(UNIQUE,) = starcage.load(ROOT / "data/puzzel.txt")
IMPOSSIBLE = starcage.parse("1\nAB\nAB")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def assert_refused(folder, name):
    before = contents(folder)
    for puzzle in UNIQUE, IMPOSSIBLE:
        with pytest.raises(PuzzleError, match=f"{name} is in the way"):
            starcage.certify(puzzle, folder, time_limit=0)  # Any work would reach the limit.
    assert contents(folder) == before


@pytest.fixture(params=["new", "stored"])
def certified(request, tmp_path):
    if request.param == "new":
        starcage.certify(UNIQUE, tmp_path)
    else:
        shutil.copytree(STORED / "calcudoku", tmp_path, dirs_exist_ok=True)
    return tmp_path


@pytest.mark.parametrize("name", NAMES)
def test_a_users_file_is_refused_before_any_work(name, tmp_path):
    (tmp_path / name).write_text("mine\n")
    assert_refused(tmp_path, name)


@pytest.mark.parametrize("name", NAMES)
def test_so_is_a_file_of_a_certificate_that_the_user_has_changed(name, certified):
    (certified / name).write_text(f"# My notes\n{(certified / name).read_text()}")
    assert_refused(certified, name)


def test_so_is_a_readme_with_notes_at_its_end(certified):
    with (certified / "README.txt").open("a") as file:
        file.write("Sent to Ann.\n")
    assert_refused(certified, "README.txt")


def test_so_is_a_solution_beside_a_proof_that_there_is_none(tmp_path):
    starcage.certify(IMPOSSIBLE, tmp_path)
    (tmp_path / "solution.txt").write_text("*.\n.*\n")
    assert_refused(tmp_path, "solution.txt")


def test_so_is_an_impossible_puzzle_that_was_mended_in_its_stored_certificate(tmp_path):
    shutil.copytree(STORED / "words", tmp_path, dirs_exist_ok=True)
    (tmp_path / "puzzle.txt").write_text("AB\n")
    assert_refused(tmp_path, "puzzle.txt")


def test_a_detour_through_a_new_folder_is_seen_through(tmp_path):
    (tmp_path / "README.txt").write_text("mine")
    with pytest.raises(PuzzleError, match="in the way"):
        starcage.certify(UNIQUE, tmp_path / "new/..")


def test_a_file_that_appears_during_the_proof_is_kept(tmp_path, monkeypatch):
    def slow_proof(*_):
        (tmp_path / "puzzle.txt").write_text("mine")
        return "0\n"

    monkeypatch.setattr(certificates, "_refutation", slow_proof)
    with pytest.raises(PuzzleError, match="in the way"):
        starcage.certify(UNIQUE, tmp_path)
    assert contents(tmp_path) == {"puzzle.txt": b"mine"}


@pytest.mark.parametrize("kind", ["stardoku", "calcudoku", "words"])
def test_a_certificate_is_replaced_among_other_files(kind, tmp_path):
    shutil.copytree(STORED / kind, tmp_path, dirs_exist_ok=True)
    (tmp_path / "notes.txt").write_text("mine")
    for puzzle in UNIQUE, IMPOSSIBLE, UNIQUE:
        starcage.certify(puzzle, tmp_path)
        assert starcage.load(tmp_path / "puzzle.txt") == [puzzle]
        assert (tmp_path / "solution.txt").exists() == (puzzle is UNIQUE)
    assert sorted(contents(tmp_path)) == sorted([*NAMES, "notes.txt"])


def test_a_certificates_own_puzzle_is_an_input_like_any_other(certified):
    done = run("certify", certified / "puzzle.txt", "-o", certified, status=2)
    assert "puzzle.txt is also an input" in done.stderr


def test_an_audit_names_no_folder_and_keeps_a_users_file(tmp_path):
    audit = "audit", ROOT / "data/puzzel.txt", "--certify", tmp_path, "--json"
    assert records(run(*audit))[0]["certificate"] == records(run(*audit))[0]["certificate"]
    (folder,) = tmp_path.iterdir()
    assert folder.name.startswith("puzzel-txt-")
    (folder / "solution.txt").write_text("mine")
    done = run(*audit, status=2)
    assert "solution.txt is in the way" in done.stderr and not records(done)[0]["certificate"]
    assert (folder / "solution.txt").read_text() == "mine"
