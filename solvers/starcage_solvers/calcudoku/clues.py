"""The clues that some digits could have."""

from collections.abc import Sequence

from starcage_models.calcudoku.check import results
from starcage_models.calcudoku.operators import Operator
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.limits import CLUE_DIGITS


def targets(operator: Operator, digits: Sequence[int]) -> list[int]:
    """What these digits make, as far as that can be a clue."""
    made = results(operator, digits)
    return [n for n in made if abs(n) < 10**CLUE_DIGITS and (n or operator != "-")]


def is_killer(puzzle: Calcudoku) -> bool:
    """Whether it has only sums without repeats. Another operator would make it another puzzle."""
    sums = Operator.ADD, Operator.NO_CLUE
    return not puzzle.repeats and all(x.operator in sums for x in puzzle.cages if x.cells[1:])
