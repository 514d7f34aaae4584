"""The two simple steps, cage combinations and singles, without the ladder's words."""

from functools import lru_cache
from typing import NamedTuple

from starcage_models.calcudoku.fillings import Fillings, members
from starcage_models.calcudoku.operators import Operator
from starcage_models.calcudoku.puzzle import Cage
from starcage_solvers import kernel

Places = tuple[int, ...]
"""Up to four cells, by their numbers in reading order."""


class Clue(NamedTuple):
    cells: Places
    operator: Operator
    target: int

    def cage(self, size: int) -> Cage:
        return Cage((divmod(cell, size) for cell in self.cells), self.operator, self.target)


def digits_left(digits: range, clues: list[Clue]) -> bytes:
    """For each cell of a board that has a solution, how many digits the two steps leave it."""
    if kernel.usable():
        from starcage_solvers.calcudoku import native

        return native.digits_left(digits, clues)
    size = len(digits)
    masks, before = [sum(1 << digit for digit in digits)] * size**2, None
    while masks != before:
        before = masks.copy()
        for clue in clues:
            kept = _read(size, clue, *map(masks.__getitem__, clue.cells))
            for cell, mask in zip(clue.cells, kept, strict=True):
                masks[cell] = mask
        for start in range(size):
            for line in slice(start * size, (start + 1) * size), slice(start, None, size):
                masks[line] = _with_singles(*masks[line])
    return bytes(map(int.bit_count, masks))


# The generator solves nearly the same board again and again, so most answers are remembered.
@lru_cache(maxsize=2**14)
def _read(size: int, clue: Clue, *masks: int) -> list[int]:
    return Fillings(clue.cage(size), [*map(members, masks)]).digits


@lru_cache(maxsize=2**14)
def _with_singles(*line: int) -> list[int]:
    once = twice = 0
    for mask in line:
        twice |= once & mask
        once |= mask
    placed = sum(mask for mask in line if mask.bit_count() == 1)
    return [mask & ~twice or mask & ~placed or mask for mask in line]
