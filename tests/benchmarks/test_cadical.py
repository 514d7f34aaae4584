"""The peer's encodings, against known counts and brute force."""

from itertools import permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pysat.solvers import Cadical195

from starcage import Cage, Calcudoku, Solution, Stardoku, Unsupported, Words
from starcage_benchmarks.peers import sat
from starcage_models.calcudoku import rules
from starcage_models.core.formula import Formula
from starcage_solvers.engines.budget import Budget

LATIN_SQUARES = [
    bytes(a + b + c + d)
    for a, b, c, d in permutations(permutations(range(1, 5)), 4)
    if all(len(set(column)) == 4 for column in zip(a, b, c, d, strict=True))
]


def solutions(puzzle):
    return [Solution(puzzle, values) for values in sat.solutions(puzzle, Budget())]


@pytest.mark.parametrize("length", range(1, 8))
@pytest.mark.parametrize("count", range(-1, 5))
def test_a_counter_allows_just_the_right_number_of_true_literals(count, length):
    with Cadical195() as solver:
        formula = Formula(solver.add_clause)
        literals = formula.variables(length)
        formula.exactly(count, literals)
        for signs in product((1, -1), repeat=length):
            assumed = [sign * literal for sign, literal in zip(signs, literals, strict=True)]
            assert solver.solve(assumed) == (signs.count(1) == count)


@pytest.mark.parametrize(
    ("stars", "size", "count"),
    [(1, 1, 1), (1, 3, 0), (1, 6, 90), (2, 8, 2), (2, 9, 664), (5, 4, 0)],
)
def test_boards_whose_regions_are_rows_have_the_known_counts(stars, size, count):
    found = solutions(Stardoku(stars, [[str(row)] * size for row in range(size)]))
    assert len(set(found)) == len(found) == count
    assert not any(solution.violations() for solution in found)


def test_a_blocked_cell_gets_no_star():
    grid = [["a", None, "a", "a"], "bbbb", "cccc", "dddd"]
    assert list(map(str, solutions(Stardoku(1, grid)))) == ["..*.\n*...\n...*\n.*.."]


@pytest.mark.parametrize("operator", ["+", "-", "*", "/", ""])
@settings(max_examples=20)
@given(
    cells=st.sets(st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=1, max_size=4),
    target=st.sampled_from([0, 1, 2, 3, 4, 6, 8, 12]),
    square=st.sampled_from(LATIN_SQUARES),
)
def test_running_totals_allow_what_the_rules_allow(operator, cells, target, square):
    rest = set(product(range(4), repeat=2)) - cells
    clue = Cage(rest, "+", sum(square[4 * row + column] for row, column in rest))
    puzzle = Calcudoku(4, [Cage(cells, operator, target), clue])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rules, "LONGEST_TABLE", 0)
        found = sorted(solution.values for solution in solutions(puzzle))
    assert found == [square for square in LATIN_SQUARES if not puzzle._violations(square)]


@pytest.mark.parametrize(
    ("puzzle", "expected"),
    [
        (Words("MERRY XMAS TO ALL"), {"27556 3249 81 400", "34225 7396 81 900"}),
        (Words("ARE ANY NOS HERE SQUARE"), set()),
        (Words("A"), {"0", "1", "4", "9"}),
        (Words("TO", leading_zeros=True), {f"{root**2:02}" for root in range(1, 10)}),
        (Words("ONE THREE SIX TEN", ["triangular"] * 4), {"435 17955 820 153"}),
        (
            Words("TWO FOUR EIGHT", ["prime", "square", "cube"]),
            {"503 1369 42875", "509 1936 42875"},
        ),
        (Words(["A" * 19], ["prime"]), {"1" * 19}),
    ],
)
def test_sentences_have_their_known_solutions(puzzle, expected):
    assert sorted(map(str, solutions(puzzle))) == sorted(expected)


def test_a_word_with_too_many_candidates_is_unsupported():
    with pytest.raises(Unsupported, match="too many candidates"):
        solutions(Words("ABCDEFGHIJ", ["prime"]))
