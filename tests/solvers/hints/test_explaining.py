"""Explanations and hints, from Python and from the command line."""

import json
import re
from itertools import count

import pytest

import starcage
from starcage import PuzzleError, Stardoku
from starcage_common import messages
from starcage_common.messages import speaking
from starcage_reading import read_position
from starcage_solvers.engines.budget import Budget
from starcage_solvers.hints import climbing, explaining, mistakes
from support.cli import run
from support.serving import CAGES, LOOSE_CAGES, STARS

# The regions are the rows, which leaves two solutions: columns 2 4 1 3, or 3 1 4 2.
TWO_WAYS = Stardoku(1, ["AAAA", "BBBB", "CCCC", "DDDD"])
IMPOSSIBLE = Stardoku(1, ["ABBB", "CBBB", "DDDD", "DDDD"])


@pytest.fixture(scope="module")
def board():
    return starcage.generate("stardoku", size=9, stars=2, level="expert", seed=1)


def test_an_ambiguous_board_is_explained_as_far_as_it_is_forced():
    told = starcage.explain(TWO_WAYS)
    removed = {mark[:2] for step in told.steps for mark in step.remove}
    assert told.outcome == "ambiguous"
    assert removed == {(r, c) for r, c in TWO_WAYS.cells if r == c or r + c == 3}


def test_a_time_limit_keeps_the_steps_so_far(board):
    looks = count()
    cut = explaining.explain(board, Budget(cancelled=lambda: next(looks) > 30))
    assert (cut.outcome, cut.grade) == ("stopped", None)
    assert cut.steps
    assert cut.steps == starcage.explain(board).steps[: len(cut.steps)]


def test_dutch_changes_only_the_words(board):
    both = starcage.explain(board).steps, starcage.explain(board, language="nl").steps
    for english, dutch in zip(*both, strict=True):
        assert english.text != dutch.text
        assert not re.search(r"r\d+c\d", f"{dutch.text} {dutch.nudge}")
        assert english.place + english.remove == dutch.place + dutch.remove


def test_where_no_reason_is_short_enough_a_search_moves_and_says_so(board, monkeypatch):
    monkeypatch.setattr(climbing, "LONGEST", 0)
    told, solution = starcage.explain(board), starcage.solve(board).solutions[0]
    searched = [step for step in told.steps if step.technique == "search"]
    assert (told.outcome, told.grade) == ("solved", 5)
    assert searched
    for step in searched:
        assert "found by search" in step.text
        assert [solution[mark[:2]] for mark in step.place] == [1]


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
        assert right.step.technique != "neighbours"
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


def test_a_wrong_position_is_refused_in_the_language_that_is_spoken():
    with (
        speaking("nl"),
        pytest.raises(PuzzleError, match="op r1k2 staat 2: gebruik 0 of 1"),
    ):
        explaining.hint(TWO_WAYS, {(0, 1): 2}, Budget())


def test_grading_builds_no_text(board, monkeypatch):
    puzzles = board, starcage.generate("calcudoku", 5, level="expert", grade=3, seed=3)
    monkeypatch.delattr(messages, "_template")
    assert [explaining.grade(puzzle, Budget()) for puzzle in puzzles] == [5, 3]


def test_the_commands_print_what_the_functions_return(board):
    told = json.loads(run("explain", str(board), "--json", "--language", "nl").stdout)
    assert told["steps"] == starcage.explain(board, language="nl").to_json()["steps"]
    hinted = run("hint", str(TWO_WAYS), "*...\n....\n....\n....")
    assert "No solution has what you put in r1c1." in hinted.stdout
    assert run("explain", str(board), "--time-limit", "0").returncode == 3
    assert run("hint", str(board), "--language", "fr").returncode == 2


def test_neighbours_go_without_saying_until_the_player_makes_a_cross(board):
    solution = starcage.solve(board).solutions[0]
    star = next(cell for cell in board.cells if solution[cell])
    far = next(cell for cell in reversed(board.cells) if not solution[cell])
    assert starcage.hint(board, {star: 1}).step.technique not in ("neighbours", "full unit")
    assert starcage.hint(board, {star: 1, far: 0}).step.technique == "neighbours"


@pytest.mark.parametrize(
    ("puzzle", "position", "reason"),
    [
        (STARS, "r1c2 r2c3", "The stars in r1c2 and r2c3 touch."),
        (STARS, "r1c2 r1c4", "Row 1 has 2 stars, which is too many."),
        (STARS, "r1c2=x", "Region A still needs 1 star, but has no cell left."),
        (STARS, "r2c1", "Region A still needs 1 star, but has no cell left."),
        (CAGES, "r1c1=2 r4c1=2", "Column 1 has the 2 twice: in r1c1 and r4c1."),
        (CAGES, "r1c1=2 r1c2=3", "2 and 3 can't fill the 2÷ cage at r1c1."),
        (CAGES, "r1c1=3", "Nothing fits the 2÷ cage at r1c1."),
        (CAGES, "r1c1={3,4}", "No solution has any of your notes in r1c1."),
        ("MERRY XMAS TO ALL", "r1c1=3 r1c2=3", "E and M can't both be 3."),
    ],
)
def test_a_mistake_comes_with_its_reason(puzzle, position, reason):
    found = starcage.hint(starcage.parse(puzzle), position)
    assert found.mistakes
    assert reason in found.text


def test_a_position_may_be_a_list_or_end_in_one():
    stars, cages = starcage.parse(STARS), starcage.parse(CAGES)
    assert read_position(stars, "r1c2, R2K4\nr3c3=x") == {(0, 1): 1, (1, 3): 1, (2, 2): 0}
    text = "2...\n....\n....\n....\nr2c1={3, 4} r2c2=[34]"
    assert read_position(cages, text) == {(0, 0): 2, (1, 0): {3, 4}, (1, 1): {3, 4}}
    for bad in "r1c1", "r1c1=5", "r5c1=1", "r1c1=1 r1c1=2", "r1c1=1 and", f"{text} r1c1=1":
        with pytest.raises(PuzzleError):
            read_position(cages, bad)


def test_with_pencil_marks_one_elimination_is_a_hint():
    puzzle = starcage.parse(LOOSE_CAGES.replace("B 3", "B ?"))
    step = starcage.hint(puzzle, {cell: {1, 2, 3} for cell in puzzle.cells}).step
    assert (step.place, step.remove) == ((), ((0, 0, 3), (0, 1, 3)))
    assert starcage.hint(puzzle).step.place == ((0, 2, 3),)


def test_notes_that_drop_one_of_several_solutions_prove_nothing():
    puzzle = starcage.parse(LOOSE_CAGES)
    assert starcage.hint(puzzle, {(0, 2): 3, (0, 0): {1}}).step is None


def test_the_terminal_has_the_conclusion_first_and_a_nudge_alone(board):
    step = starcage.hint(board).step
    lines = run("hint", str(board)).stdout.splitlines()
    assert lines[lines.index(step.conclusion) + 1].startswith(f"- {step.parts[0].text[:30]}")
    assert run("hint", str(board), "--nudge").stdout == f"{step.nudge}\n"
