"""A puzzle as the page knows it."""

from typing import Any

import starcage
from starcage_models.calcudoku import fillings
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.puzzle import Puzzle
from starcage_solvers.engines.budget import Budget

MOST_COMBINATIONS = 100


def as_written(puzzle: Puzzle) -> Puzzle:
    """The page sends the text back, so steps and conflicts will use the labels that it has."""
    return starcage.parse(str(puzzle), kind=puzzle.kind)


def outline(puzzle: Puzzle) -> dict[str, Any]:
    return {"kind": puzzle.kind, "text": str(puzzle)} | as_written(puzzle)._outline()


def cage_combinations(puzzle: Calcudoku, budget: Budget) -> dict[str, Any]:
    cages = {}
    for label, cage in zip(puzzle.labels, puzzle.cages, strict=True):
        budget.check()
        # A cage that is too large to work out gets none.
        found = fillings.combinations(puzzle, cage, MOST_COMBINATIONS + 1)
        complete = 0 < len(found) <= MOST_COMBINATIONS
        cages[label] = {"combinations": found[:MOST_COMBINATIONS], "complete": complete}
    return cages
