"""What is assumed or skipped: how it is chosen, and that it reaches the user."""

import warnings

import httpx
import pytest

import starcage
from starcage import ReadingNote, Stardoku
from support.cli import records, run
from support.families import LETTERS, REGIONS
from support.serving import served

BARE = "\n".join(LETTERS)


def test_a_board_with_as_many_stars_as_rows_reads_back():
    puzzle = Stardoku(6, LETTERS)
    assert starcage.parse(str(puzzle)) == puzzle != starcage.parse(f"6\n{BARE}")


def test_no_line_vanishes_without_a_warning(tmp_path):
    path = tmp_path / "some.txt"
    path.write_text(f"{REGIONS}\n\nMerry Xmas to all\n\nSee us go\n")
    with pytest.warns(ReadingNote) as caught:
        assert starcage.load(path) == [REGIONS]
    assert [str(warning.message).split("'")[1] for warning in caught] == [
        "Merry Xmas to all",
        "See us go",
    ]
    assert caught[0].filename == __file__


def test_a_clean_text_gives_no_warning():
    with warnings.catch_warnings(action="error"):
        assert starcage.parse(f"# a comment\n{REGIONS}") == REGIONS


@pytest.mark.parametrize("command", ["solve", "count", "diagnose", "explain", "hint", "audit"])
def test_each_record_has_its_notes(command):
    assert "assuming 1 star" in records(run(command, BARE, "--json"))[0]["notes"][0]
    assert records(run(command, REGIONS, "--json"))[0]["notes"] == []


def test_people_see_a_note_right_below_the_verdict():
    verdict, note = run("solve", BARE).stdout.strip().splitlines()[-2:]
    assert verdict.startswith("Unique") and note.startswith("Note: no star count")


def test_a_route_gives_the_notes():
    with served() as server:
        answer = httpx.post(f"{server.address}api/read", json={"puzzle": BARE}, trust_env=False)
    assert "assuming 1 star" in answer.json()["notes"][0]


@pytest.mark.parametrize(
    ("puzzle", "to", "program"),
    [
        ("1\nAABB\nACCB\nDDCB\nDDDD", "sbn", "Star Battle Lab"),
        ("AA\nBB\nA 3+\nB 3+", "keen", "Keen"),
    ],
)
def test_a_writer_says_when_only_starcage_will_read_it(puzzle, to, program):
    assert f"{program} opens only" in run("convert", puzzle, "--to", to).stderr
    with pytest.warns(ReadingNote, match=program):
        starcage.convert(starcage.parse(puzzle), to)
    assert run("convert", REGIONS, "--to", "sbn").stderr == ""
