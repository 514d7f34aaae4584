"""The clues that some digits could have."""

from collections.abc import Sequence

from starcage_models.calcudoku.check import results
from starcage_models.calcudoku.operators import Operator
from starcage_models.core.limits import CLUE_DIGITS


def targets(operator: Operator, digits: Sequence[int]) -> list[int]:
    """What these digits make, as far as that can be a clue."""
    return [n for n in results(operator, digits) if n < 10**CLUE_DIGITS and (n or operator != "-")]
