"""What is particular to the Stardoku kernel: its two searches, threads, and its guards."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given

import starcage
from starcage import Stardoku
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.kernel_rules import NO_RULES
from starcage_solvers.engines.native import USUAL
from support.corpus import corpus
from support.puzzles import brute_force, moved, stardokus_with_givens, striped

kernel = pytest.importorskip("starcage_solvers.kernel.stardoku.search")
native = pytest.importorskip("starcage_solvers.stardoku.native")


def learning(size, stars, layout, givens=(), threads=1):
    each = [stars] * size
    return kernel.LearningSearch(each, each, [(layout, each)], givens, NO_RULES, ((), 0), threads)


def by_rows(size, stars, layout, givens=()):
    return kernel.RowSearch(size, stars, layout, givens)


def listed(search):
    found = []
    while not search.done:
        found += search.find(1000, 0.001)
    return sorted(found)


both_searches = pytest.mark.parametrize("start", [learning, by_rows])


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
    found = listed(learning(size, stars, striped(size, stars).layout, threads=threads))
    assert len(found) == len(set(found)) == count


@pytest.mark.parametrize("turn", range(4))
@pytest.mark.parametrize(
    ("size", "stars", "count"),
    [(1, 1, 1), (1, 2, 0), (3, 1, 0), (7, 2, 0), (8, 2, 2), (10, 1, 479306), (10, 2, 146510)],
)
def test_the_row_search_finds_the_known_counts(size, stars, count, turn):
    search = by_rows(size, stars, moved(striped(size, stars), turn, False).layout)
    assert (search.skip(10**6, 600), search.done) == (count, True)


@given(stardokus_with_givens())
def test_learning_agrees_with_brute_force_on_boards_that_go_to_the_row_search(puzzle):
    assert listed(native.learning_search(puzzle, Budget(), USUAL)) == brute_force(puzzle)


@pytest.mark.parametrize("seed", range(40))
def test_both_searches_list_the_same_solutions(seed):
    rng = random.Random(seed)
    size, stars = rng.choice([(9, 1), (9, 2), (10, 1), (10, 2), (10, 2)])
    plain = starcage.generate("stardoku", size=size, stars=stars, seed=seed)
    layout = list(moved(plain, seed % 4, seed % 8 > 3).layout)
    for cell in rng.sample(range(size * size - 1), 15):
        layout[cell] = rng.choice([-1, *[layout[cell + 1]] * 9])
    givens = [(rng.randrange(size * size), rng.random() < 0.1) for _ in range(seed % 3)]
    expected = listed(learning(size, stars, layout, givens))
    assert listed(by_rows(size, stars, layout, givens)) == expected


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
        (2, -1, [0, 0, 1, 1]),
        (2, 2**30, [0, 0, 1, 1]),
        (2, 1, [0, 0, 1]),
        (2, 1, [0, 0, 1, 2]),
        (2, 1, [0, 0, 1, -2]),
    ],
    ids=range(9),
)
@both_searches
def test_bad_arguments_are_refused(start, arguments):
    with pytest.raises(ValueError, match=r"range|region"):
        start(*arguments)


@pytest.mark.parametrize("cell", [-1, 4])
@pytest.mark.parametrize("has_star", [False, True])
@both_searches
def test_a_given_off_the_board_is_refused(start, cell, has_star):
    with pytest.raises(ValueError, match="no such cell"):
        start(2, 1, [0, 0, 1, 1], [(cell, has_star)])


@pytest.mark.parametrize(
    ("size", "stars"), [(native.ROW_SEARCH_SIZE + 1, 1), (10, native.ROW_SEARCH_STARS + 1)]
)
def test_the_row_search_gets_every_board_that_it_can_take(size, stars):
    with pytest.raises(ValueError, match="range"):
        by_rows(size, stars, striped(size, stars).layout)


@pytest.mark.parametrize("layout", [[-1] * 16, [0] * 16])
@pytest.mark.parametrize("seconds", [float("nan"), float("inf"), -1.0])
def test_odd_arguments_are_answered(layout, seconds):
    search = learning(4, 1, layout, threads=-5)
    assert (search.find(2**64 - 1, seconds), search.done) == ([], True)


@both_searches
def test_python_threads_may_share_a_search(start):
    search = start(8, 1, striped(8, 1).layout)
    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(lambda _: search.skip(100, 60), range(60))) == 5242
