"""What is written twice gives one result: in Python and in the kernel, quickly and by steps."""

from functools import cache
from random import Random

import pytest

import starcage
from starcage_solvers import kernel
from starcage_solvers.calcudoku import two_steps
from starcage_solvers.calcudoku.generator import STYLES
from starcage_solvers.calcudoku.generator.drafts import Setter
from starcage_solvers.engines.budget import Budget
from starcage_solvers.generation.designs import Template
from starcage_solvers.hints.ladder import Ladder
from starcage_solvers.hints.scoring import ladder_of
from starcage_solvers.stardoku.ladder.bits import union
from starcage_solvers.stardoku.ladder.lookahead import Depth
from starcage_solvers.stardoku.ladder.notes import StarNotes
from support.damaged import damaged

BOARDS = [
    *(("stardoku", 8, 5, seed) for seed in range(3)),
    *(("stardoku", 9, grade, 3) for grade in (2, 3, 4)),
    ("stardoku", 10, 5, 4),
    ("calcudoku", 6, None, 0),
    *(("calcudoku", 4, grade, seed) for grade, seed in [(2, 1), (3, 1), (5, 2)]),
]


def new_board(kind, size, grade, seed):
    options = {"level": "expert", "first_digit": seed % 2} if kind == "calcudoku" else {}
    return starcage.generate(kind, size, grade=grade, seed=seed, **options)


board = cache(new_board)


def steps_grade_and_score(*asked):
    return starcage.explain(board(*asked))


def quick_grade(*asked):
    return ladder_of(board(*asked), Budget()).grade(5)


def reasons_for_mistakes(*asked):
    puzzle = board(*asked)
    return [starcage.hint(puzzle, {cell: 1}) for cell in puzzle.cells[::27]]


def damaged_steps(size, stars, seeds):
    return [starcage.explain(damaged(size, stars, seed)) for seed in range(seeds)]


def propagation(size, stars, seeds):
    """Also of what no step shows: proofs that are not the shortest, and boards that fail."""
    found = []
    for seed in range(seeds):
        notes = StarNotes(damaged(size, stars, seed), Budget())
        twin, suspects = notes.propagator, union(notes.grid.rows[:2])
        found += [twin.settle((notes.open, 0), rung) for rung in (2, 3, 4)]
        marks = found[-1]
        for depth in (Depth(3, False, 4), Depth(2, True, 4)) if marks else ():
            found += twin.failing(marks, suspects, depth), twin.lengths(marks, suspects, depth, 3)
    return found


def rounds_of_the_two_steps(size, first_digit, level):
    """On random drafts, most of which they don't finish."""
    digits = range(first_digit, first_digit + size)
    setter = Setter(digits, STYLES[level], Template(size, {}), None, Random(size))
    return [
        (setter.digits_left(x, Budget()), two_steps.round_points(setter.puzzle(x), Budget()))
        for x in [setter.draft() for _ in range(3)]
    ]


JOBS = [
    *((job, asked) for job in (steps_grade_and_score, quick_grade) for asked in BOARDS),
    *((new_board, asked) for asked in [("stardoku", 6, 2, 0), ("stardoku", 7, 4, 0), *BOARDS[7:]]),
    *((reasons_for_mistakes, asked) for asked in BOARDS[:7]),
    (damaged_steps, (6, 1, 5)),
    *((propagation, asked) for asked in [(7, 1, 12), (10, 2, 6), (16, 4, 1)]),
    *((rounds_of_the_two_steps, x) for x in [(6, 0, "expert"), (9, 1, "hard"), (17, 1, "medium")]),
]


@cache
def usual_result(job, asked):
    return job(*asked)


@pytest.mark.kernel
@pytest.mark.parametrize(("job", "asked"), JOBS, ids=lambda x: getattr(x, "__name__", str(x)))
def test_python_gives_what_the_kernel_gives(job, asked, monkeypatch):
    compiled = usual_result(job, asked)
    monkeypatch.setattr(kernel, "AVAILABLE", False)
    assert job(*asked) == compiled


@pytest.mark.parametrize("asked", BOARDS, ids=str)
def test_the_quick_grade_and_the_score_are_those_of_climbing(asked):
    ladder, told = ladder_of(board(*asked), Budget()), usual_result(steps_grade_and_score, asked)
    assert (usual_result(quick_grade, asked), ladder.score()) == (told.grade, told.score)
    assert ladder.grade(2) == Ladder.grade(ladder, 2)
