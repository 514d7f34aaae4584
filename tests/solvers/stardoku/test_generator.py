"""New Stardokus."""

from random import Random

import pytest

import starcage
from starcage import PuzzleError
from starcage_models.core.grid import is_connected
from starcage_solvers import kernel
from starcage_solvers.engines.budget import Budget, LimitReached
from starcage_solvers.generation.generating import Request
from starcage_solvers.hints.scoring import ladder_of
from starcage_solvers.stardoku import generator
from starcage_solvers.stardoku.generator import shaping

GRADES = {"easy": (1, 2), "medium": (3,), "hard": (4,), "expert": (5,)}


@pytest.mark.parametrize("level", GRADES)
@pytest.mark.parametrize(("size", "stars"), [(5, 1), (7, 1), (8, 2), (10, 2), (12, 3), (14, 3)])
def test_a_board_is_unique_connected_and_of_its_level(size, stars, level):
    board = starcage.generate("stardoku", size=size, stars=stars, level=level, seed=size)
    assert (board.size, board.stars, board.blocked) == (size, stars, ())
    assert all(map(is_connected, board.regions))
    assert max(map(len, board.regions)) <= size * size / 3
    assert starcage.solve(board, "cpsat", threads=1).verdict == "unique"
    assert starcage.explain(board).grade in GRADES[level]


@pytest.mark.kernel
def test_a_25_by_25_board_has_six_stars():
    board = starcage.generate("stardoku", size=25, level="easy", seed=1)
    assert board.stars == 6
    assert all(map(is_connected, board.regions))
    assert starcage.explain(board).outcome == "solved"


@pytest.mark.kernel
def test_a_board_past_40_by_40_is_unique_and_connected(monkeypatch):
    monkeypatch.setattr(shaping, "HUGE_MOVES", 20)
    board = starcage.generate("stardoku", size=41, seed=1)
    assert board.stars == 10
    assert all(map(is_connected, board.regions))
    assert starcage.solve(board, "native").verdict == "unique"


@pytest.mark.parametrize("level", [None, *GRADES])
def test_a_seed_gives_the_same_board_without_the_kernel(level, monkeypatch):
    asked = {"size": 9, "stars": 2, "level": level, "seed": 3}
    board = starcage.generate("stardoku", **asked)
    monkeypatch.setattr(kernel, "AVAILABLE", False)
    assert starcage.generate("stardoku", **asked) == board


def test_seeds_give_different_boards():
    assert len({starcage.generate("stardoku", size=7, seed=seed) for seed in range(20)}) == 20


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"size": 6, "stars": 2}, "need a size of 8"),
        ({"size": 25, "stars": 7}, "at most 6"),
        ({"size": 4}, "5 to 64"),
        ({"size": 65}, "5 to 64"),
        ({"size": 41, "level": "hard"}, "past 40×40"),
        ({"size": 48, "stars": 10}, "11 stars or more"),
        ({"stars": 0}, "positive"),
        ({"level": "fiendish"}, "no level"),
        ({"grade": 6}, "2 to 5"),
        ({"level": "easy", "grade": 4}, "just one"),
    ],
)
def test_an_impossible_request_is_refused(request_, cause):
    with pytest.raises(PuzzleError, match=cause):
        starcage.generate("stardoku", **request_)


def test_a_search_that_finds_nothing_ends(monkeypatch):
    monkeypatch.setattr(generator, "harden", lambda draft, rung: False)
    monkeypatch.setattr(generator, "DRAFTS", 20)
    with pytest.raises(PuzzleError, match="turned up"):
        starcage.generate("stardoku", size=5, level="hard")


def test_a_spent_budget_ends_the_work():
    with pytest.raises(LimitReached):
        generator.generate(Request("stardoku", 25, 6, "expert"), Random(1), Budget.start(0))


@pytest.mark.kernel
@pytest.mark.parametrize(
    ("size", "level", "seed"), [(10, None, 1), (11, "hard", 0), (12, "medium", 0)]
)
def test_failed_attempts_do_not_starve_the_regions_of_a_roomy_board(size, level, seed):
    board = starcage.generate("stardoku", size, stars=1, level=level, seed=seed)
    assert starcage.solve(board, "backtrack").verdict == "unique"


@pytest.mark.kernel
@pytest.mark.parametrize(("size", "stars"), [(24, 5), (25, 3), (25, 4), (40, 3)])
def test_large_roomy_boards_are_made(size, stars):
    board = starcage.generate("stardoku", size, stars=stars, level="easy", seed=1)
    assert max(map(len, board.regions)) <= size * size / 3
    assert ladder_of(board, Budget()).grade(2) in GRADES["easy"]
