"""Variants and added rules as a program meets them: equality, errors and limits."""

import pickle
from dataclasses import FrozenInstanceError

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import starcage
from starcage import Cage, Calcudoku, Different, PuzzleError, Solution, Stardoku, Sum, Table, Words
from support import ruled
from support.puzzles import latin, striped

A, B, C = (0, 0), (0, 1), (2, 2)
WHOLE = [Cage(latin(4).cells, "?", None)]


@pytest.mark.parametrize(
    ("rule", "same", "other"),
    [
        (Sum([A, B], 1), Sum([B, A], at_least=1, at_most=1, name="x"), Sum([A, B], at_most=1)),
        (Sum([A, B, A], 2), Sum([B, A], 2, weights=[1, 2]), Sum([A, B], 2, weights=[1, 2])),
        (Different([A, B]), Different(np.array([B, A]), name="x"), Different([A, C])),
        (Table([A, B], [[0, 1]]), Table([B, A], [(1, 0)] * 2), Table([B, A], [[0, 1]])),
    ],
)
def test_rules_that_say_the_same_make_equal_puzzles(rule, same, other):
    board, extra = striped(4, 1), Sum([C], 0)
    assert (rule == same, hash(rule) == hash(same), rule == other) == (True, True, False)
    assert len({board.with_rules(rule, extra), board.with_rules(extra).with_rules(same, same)}) == 1
    assert len({board, board.with_rules(rule), board.with_rules(other)}) == 3
    assert board.with_rules(rule).rules == (*board.rules, rule)
    with pytest.raises(FrozenInstanceError):
        rule.cells = ()


def test_a_stardokus_own_rules_make_the_same_puzzle_of_an_open_board():
    board = starcage.generate("stardoku", 6, seed=1)
    rebuilt = Stardoku(1, ["." * 6] * 6).with_rules(*board.rules)
    assert [x.values for x in starcage.solutions(rebuilt)] == [
        x.values for x in starcage.solutions(board)
    ]
    assert {"row 1", "region A"} <= {rule.name for rule in board.rules}


@pytest.mark.parametrize("kind", ruled.MAKERS)
@given(data=st.data())
def test_the_check_accepts_the_solutions_and_nothing_near_them(kind, data):
    puzzle = data.draw(ruled.ruled_puzzles(kind))
    right = ruled.solutions_of(puzzle)
    for values in ruled.solutions_of(puzzle._with_added(()))[:20]:
        changed = list(values)
        a, b = (data.draw(st.integers(0, len(values) - 1)) for _ in "ab")
        changed[a], changed[b] = values[b], data.draw(st.sampled_from(puzzle.domain))
        for each in values, tuple(changed):
            assert bool(Solution(puzzle, puzzle._packed(each)).violations()) != (each in right)


@pytest.mark.parametrize("kind", ruled.MAKERS)
@pytest.mark.parametrize("seed", range(5))
def test_a_pickle_keeps_the_rules_and_their_names(kind, seed):
    puzzle = ruled.ruled(kind, seed)
    twin, rules = pickle.loads(pickle.dumps((puzzle, puzzle.rules)))
    assert (twin, str(twin), rules) == (puzzle, str(puzzle), puzzle.rules)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: striped(4, 1).with_rules(Sum([(4, 0)], 1)), "names r5c1, which the puzzle"),
        (lambda: striped(4, 1).with_rules(Sum([(-1, 0)], 1)), "names r0c1"),
        (lambda: Words("TO").with_rules(Different([A, (1, 0)])), "names r2c1"),
        (lambda: latin(4).with_rules(Table([A], [[5]])), "value 5, .* use 1 to 4"),
        (lambda: latin(4).with_rules([Sum([A], 1)]), "not a list"),
        (lambda: latin(4).with_rules(*latin(3).rules), "Arithmetic"),
        (lambda: Table([A, B], [[1, 2], [1]]), "row 2 of the table has 1 value"),
        (lambda: Table([A], [1, 2]), "list of numbers"),
        (lambda: Table([A], [[1.5]]), "whole number"),
        (lambda: Different([A, A]), "r1c1 twice"),
        (lambda: Different([]), "at least one cell"),
        (lambda: Sum(A, 1), r"each \(row, column\)"),
        (lambda: Sum([A]), "either its exact total"),
        (lambda: Sum([A], 1, at_most=2), "either its exact total"),
        (lambda: Sum([A], at_least=2, at_most=1), "no total"),
        (lambda: Sum([A], 1, weights=[1, 2]), "2 weights for 1 cell"),
        (lambda: Sum([A], 1, weights=[10**10]), "limit"),
        (lambda: Sum([A], 10**16), "limit"),
        (lambda: Sum([A], 1, name="\x1b[2J"), "one line of text"),
        (lambda: latin(4).with_rules(*(Sum([A], n) for n in range(20_001))), "20,000"),
        (lambda: Table(latin(25).cells, iter(lambda: [1] * 625, None)), "1,000,000"),
        (lambda: Stardoku(1, ["...", "..."]), "must be square, unless"),
        (lambda: Stardoku(1, ["AAB"] * 3), "2 regions"),
        (lambda: Stardoku(1, ["AB", "AB"], second_grid=["AB"]), "must be 2×2"),
        (lambda: Stardoku(1, ["AB", "AB"], second_grid=["AB", ["A", None]]), "r2c2 is blocked"),
        (lambda: Calcudoku(4, WHOLE, digits=[1, 2, 3]), "3 digits for a 4×4 board"),
        (lambda: Calcudoku(4, WHOLE, digits=[1, 2, 2, 3]), "2 is listed twice"),
        (lambda: Calcudoku(4, WHOLE, first_digit=998), "between -999 and 999"),
        (lambda: Calcudoku(4, WHOLE, boxes=(3, 1)), "don't divide"),
        (lambda: Calcudoku(4, WHOLE, boxes=(2, 4)), "more cells than the 4 digits"),
        (lambda: Calcudoku((1, 2), [Cage([A, B], "^", 1)], first_digit=-1), "not for negative"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_does_not_fit_gets_a_clear_error(make, message):
    with pytest.raises(PuzzleError, match=message):
        make()
