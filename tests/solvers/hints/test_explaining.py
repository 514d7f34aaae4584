"""Explanations and hints, from Python and from the command line."""

import json
import subprocess
import sys
from itertools import count
from string import Formatter

import pytest

import starcage
from starcage import PuzzleError, Stardoku
from starcage_solvers.engines.budget import Budget
from starcage_solvers.hints import explaining, mistakes, supposing
from starcage_solvers.hints.wording import Wording
from starcage_solvers.stardoku.ladder import phrases

# The regions are the rows, which leaves two solutions: columns 2 4 1 3, or 3 1 4 2.
TWO_WAYS = Stardoku(1, ["AAAA", "BBBB", "CCCC", "DDDD"])
IMPOSSIBLE = Stardoku(1, ["ABBB", "CBBB", "DDDD", "DDDD"])


@pytest.fixture(scope="module")
def board():
    return starcage.generate("stardoku", size=9, stars=2, level="expert", seed=1)


def run(*arguments):
    command = [sys.executable, "-m", "starcage", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def test_an_ambiguous_board_is_explained_as_far_as_it_is_forced():
    told = starcage.explain(TWO_WAYS)
    removed = {mark[:2] for step in told.steps for mark in step.remove}
    assert told.outcome == "ambiguous"
    assert removed == {(r, c) for r, c in TWO_WAYS.cells if r == c or r + c == 3}


def test_a_time_limit_keeps_the_steps_so_far(board):
    looks = count()
    cut = explaining.explain(board, Budget(cancelled=lambda: next(looks) > 150))
    assert (cut.outcome, cut.grade) == ("stopped", None)
    assert cut.steps
    assert cut.steps == starcage.explain(board).steps[: len(cut.steps)]


def test_dutch_changes_only_the_words(board):
    both = starcage.explain(board).steps, starcage.explain(board, language="nl").steps
    for english, dutch in zip(*both, strict=True):
        assert english.text != dutch.text
        assert english.to_json() | {"text": ""} == dutch.to_json() | {"text": ""}


@pytest.mark.parametrize("module", [phrases, supposing, explaining])
def test_both_languages_have_the_same_blanks(module):
    for wording in vars(module).values():
        if isinstance(wording, Wording):
            english, dutch = ({part[1] for part in Formatter().parse(x)} - {None} for x in wording)
            assert english == dutch


def test_nested_cases_are_labelled_and_sound(board):
    notes = explaining._start(board, Budget())
    deduction = supposing.nested_cases(notes, Budget())
    solution = starcage.solve(board).solutions[0]
    assert (deduction.rung, deduction.technique) == (6, "nested cases")
    assert deduction.step("en").text.startswith("Nested cases")
    assert [solution[mark[:2]] for mark in deduction.remove] == [0]


@pytest.mark.parametrize("kind", ["stardoku", "calcudoku"])
def test_following_hints_finishes_the_board(kind):
    puzzle = starcage.generate(kind, size=6, level="expert", seed=2)
    position = {}
    while step := starcage.hint(puzzle, position).step:
        crosses = [(r, c, 0) for r, c, _ in step.remove if kind == "stardoku"]
        filled = {(r, c): value for r, c, value in (*step.place, *crosses)}
        assert filled
        assert not filled.keys() & position.keys()
        position |= filled
    solution = starcage.solve(puzzle).solutions[0]
    assert all(position.get(cell, 0) == solution[cell] for cell in puzzle.cells)


@pytest.mark.parametrize("listed", [1, 500], ids=["by search", "from the list"])
def test_only_an_entry_that_fits_no_solution_is_a_mistake(listed, monkeypatch):
    monkeypatch.setattr(mistakes, "LISTED", listed)
    wrong = starcage.hint(TWO_WAYS, "*...\n...*\n....\n....")
    assert (wrong.mistakes, wrong.step) == (((0, 0),), None)
    for position in ".*..\n....\n....\n....", "..*.\n....\n....\n....":
        right = starcage.hint(TWO_WAYS, position)
        assert not right.mistakes
        assert right.step.technique == "neighbours"
    mixed = starcage.hint(TWO_WAYS, "x*..\n....\n...*\n....")
    assert (mixed.mistakes, mixed.clash, mixed.step) == ((), ((0, 1), (2, 3)), None)


def test_a_cross_on_a_star_is_a_mistake(board):
    solution = starcage.solve(board).solutions[0]
    star = next(cell for cell in board.cells if solution[cell])
    assert starcage.hint(board, {star: 0}).mistakes == (star,)


def test_an_impossible_board_is_not_the_players_fault():
    found = starcage.hint(IMPOSSIBLE, {(0, 0): 1})
    assert (found.mistakes, found.step, found.text) == ((), None, "The puzzle has no solution.")


@pytest.mark.parametrize("position", [{(4, 0): 1}, {(0, 0): 2}, "..\n.."])
def test_a_position_must_match_the_board(position):
    with pytest.raises(PuzzleError):
        starcage.hint(TWO_WAYS, position)


def test_the_commands_print_what_the_functions_return(board):
    told = json.loads(run("explain", str(board), "--json", "--language", "nl").stdout)
    assert told["steps"] == starcage.explain(board, language="nl").to_json()["steps"]
    hinted = run("hint", str(TWO_WAYS), "*...\n....\n....\n....")
    assert "No solution has what you put in r1c1." in hinted.stdout
    assert run("explain", str(board), "--time-limit", "0").returncode == 3
    assert run("hint", str(board), "--language", "fr").returncode == 2
