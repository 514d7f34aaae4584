"""A Calcudoku with another clue, or one fewer."""

from collections.abc import Iterator, Sequence

from starcage_models.calcudoku.operators import Operator
from starcage_models.calcudoku.puzzle import Cage, Calcudoku
from starcage_models.calcudoku.rules import results
from starcage_models.core.limits import CLUE_DIGITS
from starcage_models.core.puzzle import Unit


def with_clue(puzzle: Calcudoku, new: Cage) -> Calcudoku:
    return puzzle._changed(cages=[new if c.cells == new.cells else c for c in puzzle.cages])


def without_clue(puzzle: Calcudoku, cage: Cage) -> Calcudoku:
    return with_clue(puzzle, Cage(cage.cells, Operator.NO_CLUE, None, cage.label))


def without_each_clue(puzzle: Calcudoku) -> Iterator[tuple[Unit, Calcudoku]]:
    for unit, cage in zip(puzzle._groups, puzzle.cages, strict=True):
        if cage.operator is not Operator.NO_CLUE:
            yield unit, without_clue(puzzle, cage)


def targets(operator: Operator, digits: Sequence[int]) -> list[int]:
    """What these digits make, as far as that can be a clue."""
    return [n for n in results(operator, digits) if n < 10**CLUE_DIGITS and (n or operator != "-")]
