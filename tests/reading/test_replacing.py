"""Replacing files, and naming them to other people."""

import os
from pathlib import Path

import pytest

from starcage_models.core.errors import PuzzleError
from starcage_reading.files import replace_together, without_folders

OLD = {"a": b"old", "b": b"old", "c": b"old"}
NEW = {"a": b"new", "b": None, "c": b"new"}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def fail_once(monkeypatch, owner, name, error):
    """At the second call."""
    real, outcomes = getattr(owner, name), iter([None, error])

    def failing(*arguments):
        if outcome := next(outcomes, None):
            raise outcome
        return real(*arguments)

    monkeypatch.setattr(owner, name, failing)


def test_a_full_disk_leaves_all_the_old_files(tmp_path, monkeypatch):
    replace_together(tmp_path, OLD)
    fail_once(monkeypatch, os, "fsync", OSError(28, "No space left on device"))
    with pytest.raises(PuzzleError, match="No space"):
        replace_together(tmp_path, NEW)
    assert contents(tmp_path) == OLD


def test_ctrl_c_between_two_files_leaves_all_the_new_ones(tmp_path, monkeypatch):
    replace_together(tmp_path, OLD)
    fail_once(monkeypatch, Path, "replace", KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        replace_together(tmp_path, NEW)
    assert contents(tmp_path) == {"a": b"new", "c": b"new"}


@pytest.mark.parametrize(
    ("id", "shown"),
    [
        ("/home/ann/week.txt", "week.txt"),
        ("/home/ann/my board:3:2", "my board:3:2"),
        ("../drafts/board", "board"),
        ("~/board", "board"),
        ("my drafts/week 3.txt:12", "week 3.txt:12"),
        ("DCIM/IMG_1.JPG", "IMG_1.JPG"),
        ("drafts/week:3", "week:3"),
        (r"C:\Users\Ann\board", "board"),
        (r"\\server\share\board", "board"),
        (r"drafts\week.txt", "week.txt"),
        ("file:///home/ann/week.txt", "week.txt"),
    ],
)
def test_a_path_loses_its_folders(id, shown):
    assert without_folders(id) == shown


@pytest.mark.parametrize(
    "id",
    [
        "Week 3/4",
        "2026/03/14",
        "easy/12",
        "Vol. 2/No.4",
        "Mon 3/4 at 12:30",
        "Ann/B.Smith",
        "https://puzz.link/p?starbattle/4/4/1/am0dgo",
        "week.txt:3",
        "",
        "a/\0\ud800",
        pytest.param("a/" + "b" * 5000, id="long"),
    ],
)
def test_any_other_id_stays(id):
    assert without_folders(id) == id


def test_a_name_without_an_extension_is_a_path_if_the_file_is_there(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("easy").mkdir()
    Path("easy/12").touch()
    assert without_folders("easy/12") == "12"
