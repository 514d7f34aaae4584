"""`^` is a tower of the cage's digits in any order. The brute force tries every order."""

from itertools import combinations_with_replacement, product
from random import Random

import pytest

import starcage
from starcage import Cage, Calcudoku, Operator, Solution
from starcage_benchmarks.peers import sat
from starcage_models.calcudoku.check import results
from starcage_models.calcudoku.goals import clue_goals
from starcage_solvers import kernel
from starcage_solvers.calcudoku.clues import targets
from starcage_solvers.calcudoku.generator.latin import random_latin_square
from starcage_solvers.counting import sweeps
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.registry import ENGINES
from support.calcudoku import HUGE, latin_squares, towers
from support.puzzles import brute_force, stages_of

every_engine = pytest.mark.parametrize(
    "engine", [e for e in ENGINES if kernel.AVAILABLE or e != "native"]
)


def cyclic(size, first=1):
    return {(r, c): (r + c) % size + first for r in range(size) for c in range(size)}


def with_tower(square, cells, target):
    """Every other cell is given, and is a cage that names its digit."""
    givens = {cell: digit for cell, digit in square.items() if cell not in cells}
    cages = [Cage(cells, "^", target), *(Cage([cell], "", givens[cell]) for cell in givens)]
    return Calcudoku(max(square)[0] + 1, cages, givens=givens, first_digit=min(square.values()))


def holding(digits, target, size, first):
    """A board with one solution at most, in which a tower has these digits."""
    square = cyclic(size, first)
    cells = [(row, (digit - first - row) % size) for row, digit in enumerate(digits)]
    puzzle = with_tower(square, cells, target)
    return puzzle, Solution(puzzle, bytes(square.values()))


@every_engine
@pytest.mark.parametrize(
    ("digits", "target", "is_met"),
    [
        ((2, 3, 4), 2 ** (3**4), True),
        ((2, 3, 4), 262144, True),
        ((2, 3, 4), 3 ** (2**4), True),
        ((2, 3, 4), 4096, False),
        ((2, 3, 4), 64, False),
        ((1, 3, 4), 64, True),
        ((1, 3, 4), 3, True),
        ((2, 2, 2, 2), 65536, True),
        ((0, 0), 1, True),
        ((0, 0), 0, False),
        ((0, 0, 0), 0, True),
        ((0, 0, 0), 1, False),
        ((0, 0, 2), 0, True),
        ((0, 0, 2), 2, True),
        ((0, 0, 0, 2), 2, False),
        ((0, 2, 3), 2, True),
        ((2, 5, 4), 2 ** (5**4), True),
        ((2, 5, 4), 2 ** (5**4) + 2, False),
    ],
    ids=lambda value: str(value)[:20],
)
def test_examples(engine, digits, target, is_met):
    puzzle, solution = holding(digits, target, 6, 0)
    assert (not solution.violations()) == is_met
    assert list(starcage.solutions(puzzle, engine)) == [solution] * is_met


@pytest.mark.parametrize("cells", [2, 3, 4, 5])
def test_the_check_and_the_goals_agree_with_every_order_of_the_digits(cells):
    fillings = list(combinations_with_replacement(range(5), cells))
    clues = {n for digits in fillings for n in towers(*digits) if n < HUGE // 10} | {5, 6, 4096}
    for digits in fillings:
        assert set(targets(Operator.POWER, digits)) == towers(*digits) & clues
    board, square = zip(*cyclic(5, 0).items(), strict=True)
    for target in clues:
        cages = [Cage(board[:cells], "^", target), Cage(board[cells:], "?", None)]
        puzzle = Calcudoku(5, cages, first_digit=0)
        goals = clue_goals(Operator.POWER, target, cells, range(5))
        for digits in fillings:
            is_met = target in towers(*digits)
            assert any(goal.met_by(digits) for goal in goals) == is_met
            broken = Solution(puzzle, bytes([*digits, *square[cells:]])).violations()
            assert all(violation.rule != "cage" for violation in broken) == is_met


def tower_board(seed):
    """Two scattered towers on a 4×4 board, and no other clue."""
    rng, first = Random(seed), seed % 2
    square, cells = rng.choice(latin_squares(4)), list(product(range(4), repeat=2))
    rng.shuffle(cells)
    cages = []
    for length in rng.randint(3, 4), rng.randint(3, 7):
        taken, cells = cells[:length], cells[length:]
        made = towers(*sorted(square[r][c] - 1 + first for r, c in taken))
        cages.append(Cage(taken, "^", rng.choice([n for n in sorted(made) if n < 10**300] or [4])))
    cages += [Cage([cell], "?", None) for cell in cells]
    return Calcudoku(4, cages, first_digit=first)


@every_engine
@pytest.mark.parametrize("seed", range(8))
def test_every_engine_lists_what_brute_force_lists(engine, seed):
    puzzle = tower_board(seed)
    assert sorted(one.values for one in starcage.solutions(puzzle, engine)) == brute_force(puzzle)


@pytest.mark.parametrize("seed", range(8))
def test_so_do_merging_and_the_clauses_and_no_step_contradicts_them(seed):
    puzzle = tower_board(seed)
    expected = brute_force(puzzle)
    *_, bound = sweeps.bounds(stages_of(puzzle), Budget(), lambda: None)
    assert bound == (len(expected), True)
    for encoding in "plain", "tuned":
        assert sorted(sat.solutions(puzzle, Budget(), encoding=encoding)) == expected
    for step, values in product(starcage.explain(puzzle).steps, expected):
        assert all(values[4 * r + c] == digit for r, c, digit in step.place)
        assert all(values[4 * r + c] != digit for r, c, digit in step.remove)


@every_engine
@pytest.mark.parametrize(
    ("first", "target", "count"), [(0, 10**289, 1), (0, 10**299, 0), (1, 10**299, 0)], ids=[*"abc"]
)
def test_a_tower_may_fill_a_row_of_the_largest_board(engine, first, target, count):
    puzzle = with_tower(cyclic(25, first), [(0, c) for c in range(25)], target)
    assert starcage.solve(puzzle, engine).count == count


def test_a_tower_may_cover_the_largest_board():
    square = random_latin_square(25, Random(1))
    for target, is_met in (2 ** (3**6), True), (2**991, False):
        puzzle = Calcudoku(25, [Cage(product(range(25), repeat=2), "^", target)])
        assert (not Solution(puzzle, bytes(square)).violations()) == is_met
    assert 65536 in results(Operator.POWER, list(square))


def test_a_miscopied_tower_is_found_and_repaired():
    puzzle, solution = holding((2, 3, 4), 262145, 4, 1)
    found = starcage.diagnose(Calcudoku(4, puzzle.cages))
    assert found.suspects[0].clues[0] == "262144^"
    assert brute_force(found.repair) == [solution.values]
