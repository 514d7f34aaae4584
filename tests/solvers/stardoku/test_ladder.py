"""The Stardoku ladder, against every solution that a search finds."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

import starcage
from starcage import Stardoku
from starcage_solvers.engines.budget import Budget
from starcage_solvers.hints import explaining
from starcage_solvers.stardoku.ladder.bits import Grid, Room, each, union
from starcage_solvers.stardoku.ladder.confinement import confinements
from starcage_solvers.stardoku.ladder.notes import StarNotes
from support.corpus import corpus
from support.damaged import damaged

DAMAGED = [(6, 1, 40), (8, 1, 25), (9, 2, 40), (10, 2, 8)]


@pytest.mark.parametrize(("size", "stars", "number"), DAMAGED)
def test_steps_settle_exactly_what_all_solutions_share(size, stars, number):
    outcomes = Counter()
    for seed in range(number):
        board = damaged(size, stars, seed)
        solutions = list(starcage.solutions(board))
        told = starcage.explain(board, language=("en", "nl")[seed % 2])
        outcomes[told.outcome] += 1
        assert told.outcome == ("impossible", "solved", "ambiguous")[min(len(solutions), 2)]
        if not solutions:
            assert told.steps[-1].technique == "contradiction"
            continue
        placed = {mark[:2] for step in told.steps for mark in step.place}
        removed = {mark[:2] for step in told.steps for mark in step.remove}
        assert placed == {c for c in board.cells if all(one[c] for one in solutions)}
        never = {c for c in board.cells if not any(one[c] for one in solutions)}
        assert removed <= never
        assert len(solutions) == 1 or removed == never - set(board.blocked)
    assert outcomes["ambiguous"] and outcomes["impossible"]


def test_what_placements_share_is_what_trying_them_all_shows():
    grid, rng = Grid(5), Random(1)
    room = Room(grid, Budget())
    for _ in range(400):
        cells = union(rng.sample(list(each(grid.all)), rng.randrange(1, 11)))
        stars = rng.randrange(1, 5)
        ways = [w for w in map(union, combinations(each(cells), stars)) if not w & grid.around(w)]
        used, empty = cells, grid.all
        for way in ways:
            used &= way
            empty &= (cells | grid.around(way)) & ~way
        assert room.shared(cells, stars) == ((used, empty) if ways else None)


def test_regions_confine_lines_that_are_not_adjacent():
    board = Stardoku(1, ["ABCCCC", "CCCCDD", "BADDDD", "EEEEDD", "EEEFFF", "FFFFFF"])
    notes = StarNotes(board, Budget())
    found = confinements(notes)
    rest = notes.grid.pack((row, column) for row in (0, 2) for column in range(2, 6))
    assert rest in [finding.remove for finding in found]


@pytest.mark.kernel
def test_the_kernel_refuses_or_survives_nonsense():
    from starcage_solvers.kernel.stardoku import ladder as kernel

    for size, stars in (0, 1), (65, 1), (10, 0), (10, 4), (-1, -1):
        with pytest.raises(ValueError, match="too large"):
            kernel.new_propagator((size, size), (stars, stars), (size, 0), stars)
    rng, propagator = Random(2), kernel.new_propagator((9, 9), (2, 2), (9, 0), 2)
    with pytest.raises(ValueError, match="regions"):
        propagator.divide([b""])
    for _ in range(300):
        propagator.divide([rng.randbytes(rng.randrange(8, 40)) for _ in range(9)])
        left = rng.randbytes(rng.randrange(8, 40))
        if settled := propagator.settle(left, b"", rng.randrange(-1, 9)):
            assert all(0 <= bit < 90 for bit in propagator.failing(*settled, left, 3, True))


@pytest.mark.kernel
@pytest.mark.parametrize(("name", "share"), [("stardoku-10", 0.95), ("stardoku-14", 0.8)])
def test_five_rungs_finish_most_published_boards(name, share):
    grades = [explaining.grade(starcage.parse(r["puzzle"]), Budget()) for r in corpus(name)]
    assert sum(grade <= 5 for grade in grades) >= share * len(grades)


@pytest.mark.kernel
def test_the_quick_grade_is_that_of_the_explanation():
    for record in corpus("stardoku-10")[::12]:
        board = starcage.parse(record["puzzle"])
        told = starcage.explain(board)
        assert told.grade == explaining.grade(board, Budget())
        placed = {mark[:2] for step in told.steps for mark in step.place}
        assert placed == {(r, c) for r, c in board.cells if record["solution"][r][c] == "*"}
