from collections import Counter
from math import prod
from statistics import correlation
from unittest.mock import patch

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import starcage
from starcage import Cage, Calcudoku
from starcage_models.calcudoku.fillings import Fillings, combinations
from starcage_solvers.calcudoku.ladder import patterns, rungs, totals
from starcage_solvers.calcudoku.ladder.notes import DigitNotes
from starcage_solvers.engines.budget import Budget
from starcage_solvers.hints import explaining
from support.calcudoku import boards, brute_force, cage_ways, finished_by_two_steps
from support.corpus import corpus

PAIR, LINE, BEND = [(0, 0), (0, 1)], [(0, 0), (0, 1), (0, 2)], [(0, 0), (0, 1), (1, 1)]
TWO_LARGE_CAGES = starcage.parse("""
    A B C C
    D C C C
    E C C F
    F F F F

    A 1
    B 2
    C 20+
    D 2
    E 3
    F 48*
""")


def with_cage(size, *cages):
    """The other cells are one cage, with the sum that is left if these cages add."""
    taken = {cell for cage in cages for cell in cage.cells}
    rest = [divmod(n, size) for n in range(size * size) if divmod(n, size) not in taken]
    total = size * sum(range(size + 1)) - sum(cage.target for cage in cages)
    return Calcudoku(size, [*cages, Cage(rest, "+", total)])


def boards_with_cages_up_to(cells):
    return boards().filter(lambda puzzle: all(len(cage.cells) <= cells for cage in puzzle.cages))


def assert_sound(step, solutions):
    for square in solutions:
        assert all(square[row][column] == digit for row, column, digit in step.place)
        assert all(square[row][column] != digit for row, column, digit in step.remove)


@pytest.mark.parametrize(
    ("cells", "operator", "target", "expected"),
    [
        (PAIR, "+", 11, [(5, 6)]),
        (PAIR, "-", 5, [(1, 6)]),
        (PAIR, "/", 3, [(1, 3), (2, 6)]),
        (PAIR, "*", 12, [(2, 6), (3, 4)]),
        (PAIR, "", 5, [(1, 4), (1, 5), (1, 6), (2, 3)]),
        (LINE, "*", 12, [(1, 2, 6), (1, 3, 4)]),
        (BEND, "*", 12, [(1, 2, 6), (1, 3, 4), (2, 2, 3)]),
        (BEND, "-", 4, [(1, 1, 6)]),
        (PAIR, "/", 1, []),
    ],
)
def test_a_cage_has_the_combinations_that_its_shape_allows(cells, operator, target, expected):
    cage = Cage(cells, operator, target)
    assert combinations(cage, range(1, 7), 10) == expected
    assert len(combinations(cage, range(1, 7), 1)) == min(1, len(expected))


@settings(max_examples=200)
@given(
    st.sets(st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=1, max_size=4),
    st.sampled_from(["+", "-", "*", "/", ""]),
    st.integers(0, 12),
    st.lists(st.sets(st.integers(1, 6), min_size=2), min_size=4, max_size=4),
)
def test_the_ways_to_fill_a_cage_are_those_of_brute_force(cells, operator, target, candidates):
    cage, candidates = Cage(cells, operator, target), candidates[: len(cells)]
    expected = cage_ways(cage, candidates)
    assert set(Fillings(cage, candidates).listed) == set(expected)
    bounded = Fillings(cage, candidates, effort=0).digits
    assert all(d in kept for way in expected for kept, d in zip(bounded, way, strict=True))


@given(boards_with_cages_up_to(4))
@example(TWO_LARGE_CAGES)
def test_steps_hold_in_every_solution_and_fill_all_that_is_forced(puzzle):
    solutions = brute_force(puzzle)
    with patch(f"{DigitNotes.__module__}.WORK", 60):  # Among many solutions, most lead nowhere.
        explanation = starcage.explain(puzzle)
    assert explanation.outcome == ["impossible", "solved", "ambiguous"][min(len(solutions), 2)]
    for step in explanation.steps:
        assert_sound(step, solutions)
    if solutions:
        forced = [(r, c) for r, c in puzzle.cells if len({s[r][c] for s in solutions}) == 1]
        assert sorted(mark[:2] for step in explanation.steps for mark in step.place) == forced


@given(boards_with_cages_up_to(5))
@example(TWO_LARGE_CAGES)
def test_every_higher_rule_is_sound_even_where_a_lower_one_would_come_first(puzzle):
    solutions = brute_force(puzzle)
    notes = DigitNotes(puzzle, Budget())
    for _ in rungs.following(notes, 1):
        if solutions and not notes.solved:
            for rule in (
                patterns.cage_claims,
                patterns.subsets,
                totals.band_totals,
                patterns.x_wings,
            ):
                for deduction in rule(notes):
                    assert deduction.remove
                    assert_sound(deduction, solutions)


@given(boards_with_cages_up_to(6))
def test_the_first_rung_is_exactly_the_two_simple_steps(puzzle):
    finished = bool(brute_force(puzzle)) and finished_by_two_steps(puzzle)
    assert (explaining.grade(puzzle, Budget(), highest=1) == 1) == finished
    assert (rungs.rounds(puzzle, Budget()) is not None) == finished


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", "can only hold {2, 6} or {3, 4}"), ("nl", "past alleen {2, 6} of {3, 4}")],
)
def test_a_cage_step_lists_the_combinations(language, words):
    rest = [divmod(number, 6) for number in range(2, 36)]
    notes = DigitNotes(Calcudoku(6, [Cage(PAIR, "*", 12), Cage(rest, "+", 119)]), Budget())
    step = notes.deduce(1).step(language)
    assert words in step.text
    assert set(step.remove) == {(0, 0, 1), (0, 0, 5), (0, 1, 1), (0, 1, 5)}


def test_the_sum_of_a_line_gives_the_cell_that_is_left_over():
    puzzle = starcage.parse("""
        A A A B B C
        D D D D D C
        D D D D D D
        D D D D D D
        D D D D D D
        D D D D D D

        A 10+
        B 7+
        C 7+
        D 102+
    """)
    notes = DigitNotes(puzzle, Budget())
    step = notes.concluded(next(totals.band_totals(notes))).step("en")
    assert step.place == ((0, 5, 4), (1, 5, 3))
    assert "The sum of row 1 is 21" in step.text


def test_an_x_wing_clears_its_columns():
    notes = DigitNotes(with_cage(5), Budget())
    for row in 0, 2:
        for column in 0, 2, 4:
            notes.keep((row, column), ~notes.bit[5])
    step = next(patterns.x_wings(notes))
    assert step.technique == "X-wing"
    assert set(step.remove) == {(row, column, 5) for row in (1, 3, 4) for column in (1, 3)}


def test_a_cage_as_large_as_the_board_needs_no_table():
    size = 6
    square = [[(row + column) % size + 1 for column in range(size)] for row in range(size)]
    cells = [divmod(number, size) for number in range(size * size)]
    product = prod(square[row][column] for row, column in cells[1:])
    puzzle = Calcudoku(size, [Cage(cells[:1], "", 1), Cage(cells[1:], "", product)])
    assert DigitNotes(puzzle, Budget()).deduce(1).place == [(0, 0, 1)]
    assert explaining.grade(puzzle, Budget(), highest=4) == 5
    assert combinations(puzzle.cages[1], puzzle.domain, 5) == []


def test_grades_follow_those_of_keen():
    records = [record for record in corpus("calcudoku-keen") if "-9d" in record["id"]][::3]
    theirs = ["enhxu".index(record["id"][7]) for record in records]
    ours = [explaining.grade(starcage.parse(r["puzzle"]), Budget(), highest=4) for r in records]
    assert correlation(ranks(theirs), ranks(ours)) >= 0.7


def ranks(values):
    counts = Counter(values)
    return [sum(counts[v] for v in counts if v < value) + counts[value] / 2 for value in values]
