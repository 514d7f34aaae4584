"""What is particular to the Stardoku kernel: learning, threads, and its guards."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import starcage
from starcage import Stardoku
from support.corpus import corpus
from support.puzzles import moved, striped

Search = pytest.importorskip("starcage_solvers.kernel.stardoku.search").Search


def dented(size, stars, seed, dents):
    """Rows as regions, with some cells handed to the row above: a board that needs real search."""
    rng = random.Random(seed)
    grid = [[str(row)] * size for row in range(size)]
    for _ in range(dents):
        row = rng.randrange(size)
        grid[row][rng.randrange(size)] = str((row - 1) % size)
    return Stardoku(stars, grid)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize(
    ("size", "stars", "count"), [(9, 1, 47622), (10, 2, 146510), (13, 3, 42732)]
)
def test_listing_loses_and_repeats_nothing_while_clauses_are_forgotten(size, stars, count, threads):
    search = Search(size, stars, striped(size, stars).layout, [], threads, [2**64 - 1] * 3)
    found = []
    while not search.done:
        found += search.find(1000, 0.001)
    assert len(found) == len(set(found)) == count


@pytest.mark.parametrize("seed", range(12))
def test_threads_list_the_same_solutions_as_cpsat(seed):
    puzzle = dented(13, 3, seed, dents=45)
    expected = set(starcage.solutions(puzzle, "cpsat"))
    for threads in 1, 2, 4:
        found = list(starcage.solutions(puzzle, "native", threads=threads))
        assert (len(found), set(found)) == (len(expected), expected)


@pytest.mark.parametrize("seed", range(12))
def test_threads_agree_with_cpsat_on_hard_boards_with_cells_moved(seed):
    rng = random.Random(seed)
    board = starcage.parse(rng.choice(corpus("stardoku-17")[1:])["puzzle"])
    grid = [[str(board.layout[17 * row + column]) for column in range(17)] for row in range(17)]
    for _ in range(12):
        row, column = rng.randrange(17), rng.randrange(16)
        grid[row][column] = grid[row][column + 1]
    puzzle = Stardoku(4, grid)
    expected = set(starcage.solutions(puzzle, "cpsat"))
    for threads in 2, 5:
        found = list(starcage.solutions(puzzle, "native", threads=threads))
        assert (len(found), set(found)) == (len(expected), expected)


@pytest.mark.parametrize("turn", range(4))
def test_the_largest_board_is_solved(turn):
    assert starcage.solve(moved(dented(64, 3, turn, 50), turn, False), "native").count == 2


def test_a_larger_board_from_an_old_pickle_goes_to_another_engine(monkeypatch):
    monkeypatch.setattr(starcage.Stardoku, "_check_limits", lambda *_: None)
    with pytest.raises(starcage.Unsupported, match="64×64"):
        starcage.solve(striped(65, 1), "native")
    assert starcage.solve(striped(65, 40)).verdict == "none"


@pytest.mark.parametrize(
    "arguments",
    [
        (0, 1, []),
        (-1, 1, [0]),
        (65, 1, [0] * 65**2),
        (2**16, 1, []),
        (2, 0, [0, 0, 1, 1]),
        (2, 2**30, [0, 0, 1, 1]),
        (2, 1, [0, 0, 1]),
        (2, 1, [0, 0, 1, 2]),
        (2, 1, [0, 0, 1, -2]),
    ],
    ids=range(9),
)
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(ValueError, match=r"range|region"):
        Search(*arguments, [], 1, [2**64 - 1] * 3)


@pytest.mark.parametrize("layout", [[-1] * 16, [0] * 16])
@pytest.mark.parametrize("seconds", [float("nan"), float("inf"), -1.0])
def test_odd_arguments_are_answered(layout, seconds):
    search = Search(4, 1, layout, [], -5, [2**64 - 1] * 3)
    assert (search.find(2**64 - 1, seconds), search.done) == ([], True)


def test_python_threads_may_share_a_search():
    search = Search(8, 1, striped(8, 1).layout, [], 1, [2**64 - 1] * 3)
    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(lambda _: search.skip(100, 60), range(60))) == 5242
