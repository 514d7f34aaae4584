"""Climbing a ladder: the easiest deduction each time, or else a search."""

from collections.abc import Iterator
from functools import cache, partial

from starcage_models.core.puzzle import Puzzle
from starcage_solvers.engines.budget import Budget
from starcage_solvers.hints.mistakes import PositionChecker
from starcage_solvers.hints.notes import Notes
from starcage_solvers.hints.searching import searched
from starcage_solvers.hints.steps import NESTED_CASES, Deduction

LONGEST = 190
"""The most words of a reason that a person can follow."""


def climb(puzzle: Puzzle, notes: Notes, budget: Budget) -> Iterator[Deduction]:
    """Apply and yield deductions, each from the lowest rung that has one."""
    checker = cache(partial(PositionChecker, puzzle, budget))
    rung_of_search = cache(notes.rung_of_search)
    while not notes.solved:
        budget.check()
        deduction = notes.next_deduction(LONGEST)
        must_search = not deduction and any(notes.choices())
        if must_search and (deduction := searched(notes, checker(), {}, puzzle.cells)):
            is_unique = checker().knows_all and len(checker().known) == 1
            deduction = deduction._replace(rung=rung_of_search() if is_unique else NESTED_CASES)
        if not deduction:
            return
        if not deduction.impossible:
            notes.apply(deduction)
        yield deduction
        if deduction.impossible:
            return
