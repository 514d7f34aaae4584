"""What a hint gives a player to follow: reasons, lit cells and the crosses that it counts on."""

import re
from random import Random

import pytest

import starcage
from starcage import Cage, Calcudoku
from starcage_solvers.calcudoku.ladder.notes import DigitNotes
from starcage_solvers.engines.budget import Budget
from starcage_solvers.hints.steps import struck_out
from studies.hints import followed
from support.replaying import judge_hint, referee
from support.serving import CAGES, STARS


@pytest.fixture(scope="module")
def board():
    return starcage.generate("stardoku", size=9, stars=2, level="expert", seed=1)


def test_the_crosses_that_a_hint_counts_on_come_with_it(board):
    solution, rng = starcage.solve(board).solutions[0], Random(0)
    stars = [cell for cell in board.cells if solution[cell]]
    for count in range(1, 9):
        position = dict.fromkeys(rng.sample(stars, count), 1)
        hint = starcage.hint(board, position)
        assert hint.assumed
        judge_hint(board, position, hint.to_json())


def test_a_last_star_is_supposed_with_its_crosses():
    boards = (
        starcage.generate("stardoku", 8, stars=1, level="expert", seed=seed) for seed in range(9)
    )
    steps = (step for board in boards for step in starcage.explain(board).steps)
    step = next(step for step in steps if step.technique == "last star")
    assert step.rung == 4 and step.parts[0].place == step.remove
    assert all(part.supposed for part in step.parts) and step.parts[1].remove


@pytest.mark.parametrize(
    ("puzzle", "position", "lit"),
    [
        (STARS, "r1c2 r2c3", {(0, 1), (1, 2)}),
        (CAGES, "r1c1=2 r4c1=2", {(0, 0), (3, 0)}),
        (CAGES, "r1c1=2 r1c2=3", {(0, 0), (0, 1)}),
        ("MERRY XMAS TO ALL", "r1c1=3 r1c2=3", {(0, 0), (0, 1), (1, 1)}),
    ],
)
def test_a_mistake_is_told_in_parts_with_their_cells(puzzle, position, lit):
    hint = starcage.hint(starcage.parse(puzzle), position)
    verdict, reason = hint.parts
    assert (verdict.cells, set(reason.cells)) == (hint.mistakes, lit)
    assert (hint.step, hint.text) == (None, f"{verdict.text} {reason.text}")


def test_what_follows_from_a_wrong_star_is_only_supposed(board):
    solution = starcage.solve(board).solutions[0]
    hints = (starcage.hint(board, {cell: 1}) for cell in board.cells if not solution[cell])
    hint = next(hint for hint in hints if len(hint.parts) > 3)
    assert hint.assumed and all(part.supposed and part.cells for part in hint.parts[1:])


@pytest.mark.parametrize(("operator", "target"), [("+", 14), ("+", 27), ("*", 144), ("-", 2)])
def test_a_cage_says_why_a_digit_fails(operator, target):
    cage = [(0, 0), (0, 1), (0, 2), (1, 0)]
    rest = [(row, column) for row in range(2) for column in range(9) if (row, column) not in cage]
    cages = [Cage(cage, operator, target), *(Cage([cell], "?", None) for cell in rest)]
    puzzle = Calcudoku((2, 9), cages, digits=range(1, 10))
    rng, tried = Random(0), 0
    for _ in range(6):
        notes = DigitNotes(puzzle, Budget())
        gone = [(*cell, digit) for cell in cage for digit in rng.sample(range(1, 10), 2)]
        notes.apply(struck_out(gone))
        if (found := notes.deduce(1)) and not found.impossible:
            judge, step = referee(puzzle), found.step("en")
            judge.mark((), gone)
            judge.follow(step)
            assert len(step.text.split()) <= 60
            tried += bool(re.match(r"With \d|.* has no \d|In .* no digits", step.text))
    assert tried


def test_cases_that_go_the_same_way_are_told_once():
    puzzle = starcage.parse("MERRY XMAS TO ALL")
    step = starcage.hint(puzzle).step
    assert "If ALL = 100 or 144, then XMAS is 2916 or 9216 and no square fits TO." in step.text
    referee(puzzle).follow(step)


def test_hints_finish_a_calcudoku_whose_chains_hold_suppositions():
    puzzle = starcage.generate("calcudoku", size=6, level="expert", grade=5, seed=3)
    placed = {mark[:2] for step, _ in followed(puzzle, False) for mark in step.place}
    assert placed == {*puzzle.cells} - {*puzzle.givens}
