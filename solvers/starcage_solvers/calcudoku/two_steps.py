"""The two simple steps, cage combinations and singles, without the ladder's words."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from starcage_models.calcudoku.cage import Cage
from starcage_models.calcudoku.fillings import Fillings, members
from starcage_models.calcudoku.operators import Operator
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_solvers import kernel
from starcage_solvers.engines.budget import Budget

LARGEST_IN_KERNEL = 4
CLOSE_ROUND = 4
"""The points for a round that reads the cages closely. A round at a glance gives one."""

Places = tuple[int, ...]
"""Cells, by their numbers in reading order."""


class Clue(NamedTuple):
    cells: Places
    operator: Operator
    target: int

    def cage(self, size: int) -> Cage:
        return Cage((divmod(cell, size) for cell in self.cells), self.operator, self.target)


def digits_left(digits: Sequence[int], clues: Sequence[Clue], budget: Budget) -> bytes:
    """For each cell of a board that has a solution, how many digits the two steps leave it."""
    if _suits_kernel(clues):
        from starcage_solvers.calcudoku import native

        return native.digits_left(digits, clues)
    masks = _start(digits, {})
    while _take_round(masks, len(digits), clues, False, budget):
        pass
    return bytes(map(int.bit_count, masks))


def round_points(puzzle: Calcudoku, budget: Budget) -> tuple[int, bool]:
    """Points for the rounds of the two steps, and whether they finish the board.

    At a glance, a player sees which digits a cage can hold. Only when that is stuck do they read
    closely, to see where in the cage each can go.
    """
    size, number = puzzle.size, puzzle._index.__getitem__
    clues = [Clue((*map(number, x.cells),), x.operator, x.target) for x in puzzle.cages]
    givens = {number(cell): digit for cell, digit in puzzle.givens.items()}
    if not givens and _suits_kernel(clues):
        from starcage_solvers.calcudoku import native

        glances, close, open_cells = native.rounds_taken(puzzle.domain, clues)
        return glances + CLOSE_ROUND * close, not open_cells
    masks, points = _start(puzzle.domain, givens), 0
    while True:
        if _take_round(masks, size, clues, True, budget):
            points += 1
        elif _take_round(masks, size, clues, False, budget):
            points += CLOSE_ROUND
        else:
            return points, all(mask.bit_count() == 1 for mask in masks)


def _suits_kernel(clues: Sequence[Clue]) -> bool:
    return max(len(x.cells) for x in clues) <= LARGEST_IN_KERNEL and kernel.usable()


def _start(digits: Sequence[int], givens: Mapping[int, int]) -> list[int]:
    every = sum(1 << digit for digit in digits)
    return [1 << givens[cell] if cell in givens else every for cell in range(len(digits) ** 2)]


def _take_round(
    masks: list[int], size: int, clues: Sequence[Clue], at_a_glance: bool, budget: Budget
) -> bool:
    """Read each cage, and then place singles until there are none. Says whether a digit went."""
    before, placed = masks.copy(), None
    for clue in clues:
        budget.check()
        kept = _read(size, clue, *map(masks.__getitem__, clue.cells))
        anywhere = reduce(or_, kept) * at_a_glance
        for cell, mask in zip(clue.cells, kept, strict=True):
            masks[cell] &= mask | anywhere
    while masks != placed:
        placed = masks.copy()
        for start in range(size):
            for line in slice(start * size, (start + 1) * size), slice(start, None, size):
                masks[line] = _with_singles(*masks[line])
    return masks != before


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
