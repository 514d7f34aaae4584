"""Boards that say a little less than a Calcudoku does, or say it of other digits."""

from collections.abc import Iterator

from starcage_models.calcudoku.operators import Operator
from starcage_models.calcudoku.puzzle import Cage, Calcudoku
from starcage_models.core.puzzle import Unit


def without_each_clue(puzzle: Calcudoku) -> Iterator[tuple[Unit, Calcudoku]]:
    for unit, cage in zip(puzzle._groups, puzzle.cages, strict=True):
        if cage.operator is not Operator.NO_CLUE:
            bare = Cage(cage.cells, Operator.NO_CLUE, None, cage.label)
            yield unit, puzzle._changed(cages=[bare if c is cage else c for c in puzzle.cages])


def other_readings(puzzle: Calcudoku) -> Iterator[tuple[str, Calcudoku]]:
    if puzzle.first_digit == 1 and puzzle.size not in puzzle.givens.values():
        how = f"with digits from 0: add the line 'digits 0-{puzzle.size - 1}' if those are meant"
        yield how, puzzle._changed(first_digit=0)
