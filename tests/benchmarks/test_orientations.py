"""A turned puzzle is another search with the same solutions."""

from itertools import product

import pytest

import starcage
from starcage import Cage, Calcudoku, Different, Solution, Stardoku, Sum, Table, Words
from starcage._benchmarking.orientations import oriented
from starcage_benchmarks.harness.benchmark import variation

BOARDS = {
    "plain": Stardoku(1, ["aabbb", "acbbd", "accdd", "ccedd", "eeeed"]),
    "blocked, without regions": Stardoku(1, [".#...", *["....."] * 4], givens={(1, 0): 0}),
    "two sets of regions": Stardoku(
        1,
        ["aaaab", "bbbbb", "ccccc", "ddddd", "eeeee"],
        second_grid=["fghij", "fghij", "fghij", "fghij", "ffhij"],
    ),
    "wide, with added rules": Stardoku(
        2, ["aaabbbbbbb"] * 2 + ["cccccddddd"] * 2 + ["eeeeeeeeee"], column_stars=1
    ).with_rules(Sum([(0, 0), (0, 1), (2, 5)], at_most=1, weights=[2, 1, -1])),
    "operators": Calcudoku(
        3,
        [
            Cage([(0, 0), (0, 1), (1, 0)], "-", 0),
            Cage([(0, 2), (1, 2)], "mod", 1),
            Cage([(1, 1), (2, 1)], "^", 8),
            Cage([(2, 0)], "?", None),
            Cage([(2, 2)], "?", None),
        ],
    ),
    "boxes, digits and a table": Calcudoku(
        (2, 6),
        [Cage(product([0], range(4)), "?", None), Cage([(0, 4), (0, 5), (1, 5)], "+", 9)]
        + [Cage([(1, column)], "?", None) for column in range(5)],
        digits=[-1, 0, 2, 3, 4, 300],
        boxes=(2, 3),
        repeats=False,
        givens={(0, 1): 300},
    ).with_rules(Table([(1, 0), (0, 0)], [(2, -1), (3, 0)]), Different([(0, 2), (1, 4)])),
}
SENTENCE = Words("TO BE A BEE", ["square", "prime", "cube", "prime"], True).with_rules(
    Sum([(1, 1), (2, 0)], at_least=2, weights=[1, -1])
)


@pytest.mark.parametrize("name", [*BOARDS, "sentence"])
def test_the_solutions_of_a_turned_puzzle_turn_back_into_its_own(name):
    puzzle = BOARDS.get(name, SENTENCE)
    expected = {solution.values for solution in starcage.solutions(puzzle, "backtrack")}
    assert expected
    for turned in (oriented(puzzle, number) for number in range(8)):
        found = [turned.turned_back(x.values) for x in starcage.solutions(turned.puzzle)]
        assert sorted(found) == sorted(expected)
        assert not Solution(puzzle, found[0]).violations()
        assert turned.puzzle._is_plain == puzzle._is_plain


@pytest.mark.parametrize("name", BOARDS)
def test_a_board_without_symmetry_has_eight_orientations(name):
    assert len({oriented(BOARDS[name], number).puzzle for number in range(8)}) == 8
    assert oriented(BOARDS[name], 0).puzzle is BOARDS[name]


def test_1_is_a_quarter_turn_to_the_right_and_4_a_mirror():
    board = Stardoku(1, ["aab", "cbb", "ccc"])
    assert oriented(board, 1).puzzle == Stardoku(1, ["cca", "cba", "cbb"])
    assert oriented(board, 4).puzzle == Stardoku(1, ["baa", "bbc", "ccc"])


def test_eight_repeats_have_all_orientations_and_no_two_seeds_share_a_search():
    assert variation(0, 1) == (0, 0)
    by_seed = [[variation(seed, repeat) for repeat in range(1, 9)] for seed in (0, 1, -1, 10**30)]
    assert all({turn for turn, _ in repeats} == {*range(8)} for repeats in by_seed)
    seeds = {seed for repeats in by_seed for _, seed in repeats}
    assert len(seeds) == 32 and min(seeds) >= 0 and max(seeds) < 2**30
