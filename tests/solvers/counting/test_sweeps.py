"""Merging on its own: against known counts, against listing, and against its plain twin."""

from functools import cache
from itertools import permutations, product
from math import comb, factorial, prod
from random import Random

import pytest

from starcage_models.calcudoku import goals as cage_rules
from starcage_models.calcudoku.cage import Cage
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.stardoku.puzzle import Stardoku
from starcage_solvers.calcudoku.generator.latin import random_latin_square
from starcage_solvers.counting import lookahead, plain, stages, sweeps
from starcage_solvers.counting.plan import plans
from starcage_solvers.counting.stages import Field, Stage
from starcage_solvers.counting.sweeps import WHOLE, new_sweep
from starcage_solvers.engines import answers
from starcage_solvers.engines.budget import Budget
from support.puzzles import latin, stages_of, striped

either_way = pytest.mark.parametrize("lines", ["rows", "columns"])


def turned(board, lines):
    """A board with its regions or cages along these lines in place of the rows."""
    if lines == "rows":
        return board
    if isinstance(board, Stardoku):
        return Stardoku(board.stars, [list(map(str, range(board.size)))] * board.size)
    return Calcudoku(board.size, [Cage(x, "+", sum(board.domain)) for x in board.columns])


def trace(board_stages, sweep, width=WHOLE, seed=None):
    """After each stage: the number of states, and the ways to reach them."""
    layers = []
    for stage in board_stages:
        sweep.begin(stage, width, seed)
        while sweep.advance(0.01) < 1:
            assert not sweep.full
        sweep.end()
        layers.append((sweep.size, sweep.total))
    return layers


def field(place, effects, choices):
    """In which every move is allowed. `choices` has each move's effect."""
    moves = [sum((x == i) << move for move, x in enumerate(choices)) for i in range(len(effects))]
    return Field(place, place, effects, moves, [sum(moves)] * len(effects[0]))


def layers_of(board):
    return trace(stages_of(board), new_sweep(Budget(threads=2)))


def merged(board):
    return layers_of(board)[-1][1]


def merged_by_both(board):
    board_stages = stages_of(board)
    layers = trace(board_stages, new_sweep(Budget(threads=2)))
    assert layers == trace(board_stages, plain.Sweep(2**30, 1, False))
    return layers[-1][1]


def listed(board):
    return answers.solve(board, Budget(), wanted=None).count


def ragged_stardoku(rng, size, stars):
    """Stripes in which some cells are blocked, and some given to a region far away."""
    slope = rng.choice([(1, 0), (0, 1), (1, 1)])
    grid = [[(slope[0] * r + slope[1] * c) % size for c in range(size)] for r in range(size)]
    for _ in range(rng.randrange(1, size)):
        grid[rng.randrange(size)][rng.randrange(size)] = rng.choice([None, rng.randrange(size)])
    return Stardoku(stars, [[None if x is None else str(x) for x in row] for row in grid])


def ragged_calcudoku(rng, size, longest):
    """Scattered cages with any operator that a random Latin square allows."""
    square = random_latin_square(size, rng)
    cells = rng.sample(list(product(range(size), repeat=2)), size * size)
    cages = []
    while cells:
        length = rng.randint(2, longest)
        cage, cells = cells[:length], cells[length:]
        *rest, top = digits = sorted(square[r * size + c] for r, c in cage)
        clues = [(sign, sum(digits)) for sign in ("+", "")]
        clues += [(sign, prod(digits)) for sign in ("*", "")]
        signs = [""] * (len(cage) == 2)
        clues += [(sign, top - sum(rest)) for sign in ["-", "-", *signs] if top >= sum(rest)]
        clues += [(sign, top // prod(rest)) for sign in ["/", "/", *signs] if not top % prod(rest)]
        cages.append(Cage(cage, *rng.choice(clues)))
    return Calcudoku(size, cages)


@cache
def latin_squares_of_four():
    squares = [()]
    for _ in range(4):
        rows = permutations(range(1, 5))
        longer = (square + row for row, square in product(rows, squares))
        squares = [s for s in longer if all(len(set(s[c::4])) == len(s) // 4 for c in range(4))]
    assert len(squares) == 576
    return list(map(bytes, squares))


@cache
def ragged_and_checked(seed, longest):
    board = ragged_calcudoku(Random(seed), 4, longest)
    return board, sum(not board._violations(square) for square in latin_squares_of_four())


@either_way
def test_one_star_counts_are_those_of_oeis_a002464(lines):
    known = [1, 0, 0, 2, 14, 90, 646, 5242, 47622, 479306, 5296790, 63779034]
    assert [merged(turned(striped(size, 1), lines)) for size in range(1, 13)] == known


@pytest.mark.kernel
@pytest.mark.parametrize(
    ("size", "stars", "known"),
    [
        *((7, 2, 0), (8, 2, 2), (9, 2, 664), (10, 2, 146510), (11, 2, 31197434)),
        *((12, 2, 6798881226), (11, 3, 0), (12, 3, 2), (13, 3, 42732), (5, 99, 0)),
    ],
)
def test_counts_with_more_stars_are_the_known_ones(size, stars, known):
    assert merged(striped(size, stars)) == known


@pytest.mark.kernel
@either_way
def test_latin_square_counts_are_those_of_oeis_a002860(lines):
    known = [1, 2, 12, 576, 161280, 812851200][: 6 if lines == "rows" else 5]
    assert [merged(turned(latin(size), lines)) for size in range(1, len(known) + 1)] == known


def test_a_board_on_its_side_takes_no_more_states():
    grid = [[str(r if c < 7 else (r + 1) % 9) for c in range(9)] for r in range(9)]
    upright, lying = Stardoku(1, grid), Stardoku(1, list(zip(*grid, strict=True)))
    assert layers_of(upright) == layers_of(lying)


@pytest.mark.parametrize(("size", "stars"), [(4, 1), (6, 1), (7, 1), (9, 2)])
def test_merging_agrees_with_listing_on_ragged_stardokus(size, stars):
    boards = [ragged_stardoku(Random(seed), size, stars) for seed in range(8)]
    counts = [listed(board) for board in boards]
    assert any(counts)
    assert [merged_by_both(board) for board in boards] == counts


@pytest.mark.parametrize("most_divisors", [0, cage_rules.MOST_DIVISORS])
@pytest.mark.parametrize("longest", [2, 3, 5, 16])
def test_merging_agrees_with_the_rule_check_on_every_latin_square(
    longest, most_divisors, monkeypatch
):
    monkeypatch.setattr(cage_rules, "MOST_DIVISORS", most_divisors)
    for seed in range(10):
        board, count = ragged_and_checked(seed, longest)
        assert merged_by_both(board) == count


def test_lines_that_take_several_steps_count_the_same(monkeypatch):
    boards = [ragged_calcudoku(Random(seed), 5, 4) for seed in range(4)]
    boards += [ragged_stardoku(Random(seed), 7, 1) for seed in range(4)]
    monkeypatch.setattr(stages, "BOARD_MOVES", 5 * 7**2)
    assert [merged_by_both(board) for board in boards] == [listed(board) for board in boards]


@pytest.mark.parametrize(
    ("sign", "target", "count"),
    [
        *(("*", 120**5, 161280), ("", 120**5, 161280), ("", 75, 161280), ("+", 76, 0)),
        *(("*", 17 * 120**5, 0), ("*", 120**5 + 2**64, 0), ("*", 0, 0), ("+", 10**200, 0)),
        *(("-", 0, 0), ("/", 1, 0)),
    ],
)
def test_a_cage_may_cover_the_board(sign, target, count):
    assert merged(Calcudoku(5, [Cage(product(range(5), repeat=2), sign, target)])) == count


@pytest.mark.parametrize("seed", range(3))
def test_every_side_gives_the_same_count(seed):
    for board in ragged_stardoku(Random(seed), 7, 1), ragged_calcudoku(Random(seed), 5, 3):
        counts = [trace(side, new_sweep(Budget()))[-1][1] for side in plans(board, lambda: None)]
        assert len(counts) >= 2
        assert set(counts) == {listed(board)}


def test_a_long_sweep_moves_to_the_side_with_the_fewest_states(monkeypatch):
    monkeypatch.setattr(sweeps, "LONG", 0)
    monkeypatch.setattr(sweeps, "BUSY", 0)
    board, budget = ragged_stardoku(Random(1), 8, 1), Budget()

    def states(side):
        return sum(size for size, _ in trace(side, new_sweep(budget)))

    sides = sorted(plans(board, lambda: None), key=states, reverse=True)
    *_, bound = sweeps.bounds(sides[0], budget, lambda: None, others=sides[1:])
    assert (bound.solutions, bound.exact) == (listed(board), True)
    # The pilots are wide enough to make every state.
    pilots, whole = sum(map(states, sides)), states(sides[-1])
    assert budget.statistics.counts["states"] == pilots + whole < pilots + states(sides[0])


def test_looking_ahead_saves_states(monkeypatch):
    board = ragged_stardoku(Random(2), 9, 2)
    layers = layers_of(board)
    monkeypatch.setattr(lookahead, "_followers", lambda moves, _: [-1] * len(moves.fillings))
    blind = layers_of(board)
    assert layers[-1] == blind[-1] == (1, listed(board))
    assert max(layers) < max(blind)


def test_independent_pieces_are_filled_one_after_another():
    # Five sets of rows share no column and never touch, so each is a permutation of its own.
    grid = [[str(r) if c % 5 == 2 * r % 5 else None for c in range(25)] for r in range(25)]
    layers = layers_of(Stardoku(1, grid))
    assert (max(layers)[0], layers[-1][1]) == (comb(5, 2), factorial(5) ** 5)


def test_counts_are_exact_beyond_128_bits():
    # Each move adds 0, 1 or 2 to the state, modulo 3, so every state's ways are a sum.
    effects = [(0, 1, 2), (1, 2, 0), (2, 0, 1)]
    stage = Stage(1000, 1, [field(0, effects, [move % 3 for move in range(1000)])])
    assert trace([stage] * 40, new_sweep(Budget())) == [(3, 1000**n) for n in range(1, 41)]


def test_a_narrow_sweep_keeps_the_states_with_the_most_ways():
    # Of six moves, three lead to state 2, two to state 1 and one to state 0.
    spread = Stage(6, 1, [field(0, [(0,), (1,), (2,)], [2, 1, 2, 0, 1, 2])])
    for sweep in new_sweep(Budget()), plain.Sweep(2**20, 1, False):
        assert trace([spread, Stage(1, 1, [])], sweep, width=2) == [(3, 6), (2, 5)]


@pytest.mark.kernel
@pytest.mark.parametrize("seed", [1, 2])
def test_a_seed_thins_a_wide_layer_alike_in_both_sweeps(seed):
    values = [(0,), (1,), (2,), (3,)]
    spread = [Stage(7, 1, [field(2 * n, values, [0, 1, 2, 3, 3, 3, 2])]) for n in range(7)]
    traces = [
        trace([*spread, Stage(1, 1, [])], sweep, 5000, seed)
        for sweep in (new_sweep(Budget()), plain.Sweep(2**30, 1, False))
    ]
    assert traces[0] == traces[1]
    assert traces[0][-2][0] > plain.SAMPLE_SIZE > traces[0][-1][0]


@pytest.mark.kernel
@pytest.mark.parametrize(
    "stage",
    [
        Stage(10**6, 1, []),
        Stage(1, 0, []),
        Stage(1, 1, [Field(64, 0, [(0,)], [1], [1])]),
        Stage(1, 1, [Field(0, 0, [(0,)], [1, 0], [1])]),
        Stage(1, 1, [Field(0, 0, [(0,)], [1], [1, 1])]),
        Stage(1, 1, [Field(0, 0, [()], [1], [])]),
        Stage(2, 1, [Field(0, 0, [(0,), (0, 1)], [1, 2], [3])]),
    ],
)
def test_the_kernel_refuses_a_malformed_step(stage):
    with pytest.raises(ValueError):
        new_sweep(Budget()).begin(stage, WHOLE)
