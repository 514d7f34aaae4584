"""A puzzle as the page knows it."""

from typing import Any

import starcage
from starcage_models.calcudoku import fillings
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.board import Board
from starcage_models.core.puzzle import Puzzle
from starcage_models.stardoku.puzzle import Stardoku
from starcage_models.words.puzzle import Words
from starcage_solvers.engines.budget import Budget

MOST_COMBINATIONS = 100


def as_written(puzzle: Puzzle) -> Puzzle:
    """The page sends the text back, so steps and conflicts will use the labels that it has."""
    return starcage.parse(str(puzzle), kind=puzzle.kind)


def outline(puzzle: Puzzle) -> dict[str, Any]:
    """What the page needs to draw it: at least a `grid`, with a label for each cell."""
    found: dict[str, Any] = {"kind": puzzle.kind, "text": str(puzzle)}
    puzzle = as_written(puzzle)
    if isinstance(puzzle, Words):
        found |= {"grid": [list(word) for word in puzzle.words], "properties": puzzle.properties}
    if isinstance(puzzle, Board):
        found["grid"] = puzzle._grid
    if puzzle.givens:
        found["givens"] = [[*cell, value] for cell, value in puzzle.givens.items()]
    if isinstance(puzzle, Stardoku):
        found["stars"] = puzzle.stars
    if isinstance(puzzle, Calcudoku):
        found["clues"] = dict(zip(puzzle.labels, puzzle.clues.values(), strict=True))
        found |= {} if puzzle.first_digit else {"first_digit": 0}
    return found


def cage_combinations(puzzle: Calcudoku, budget: Budget) -> dict[str, Any]:
    cages = {}
    for label, cage in zip(puzzle.labels, puzzle.cages, strict=True):
        budget.check()
        # A cage that is too large to work out gets none.
        found = fillings.combinations(cage, puzzle.domain, MOST_COMBINATIONS + 1)
        complete = 0 < len(found) <= MOST_COMBINATIONS
        cages[label] = {"combinations": found[:MOST_COMBINATIONS], "complete": complete}
    return cages
