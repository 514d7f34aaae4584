"""A Calcudoku with another clue, or one fewer."""

from collections.abc import Sequence

from starcage_models.calcudoku.cage import Cage
from starcage_models.calcudoku.check import results
from starcage_models.calcudoku.operators import Operator
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.limits import CLUE_DIGITS


def with_clue(puzzle: Calcudoku, new: Cage) -> Calcudoku:
    return puzzle._changed(cages=[new if c.cells == new.cells else c for c in puzzle.cages])


def without_clue(puzzle: Calcudoku, cage: Cage) -> Calcudoku:
    return with_clue(puzzle, Cage(cage.cells, Operator.NO_CLUE, None, cage.label))


def targets(operator: Operator, digits: Sequence[int]) -> list[int]:
    """What these digits make, as far as that can be a clue."""
    return [n for n in results(operator, digits) if n < 10**CLUE_DIGITS and (n or operator != "-")]
