"""The two simple steps, cage combinations and singles, without the ladder's words.

An added rule is read like a cage.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache, reduce
from operator import or_
from typing import NamedTuple

from starcage_models.calcudoku.cage import Cage
from starcage_models.calcudoku.fillings import Fillings
from starcage_models.calcudoku.operators import Operator
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_solvers import kernel
from starcage_solvers.calcudoku.masks import digit_masks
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

    def cage(self, width: int) -> Cage:
        return Cage((divmod(cell, width) for cell in self.cells), self.operator, self.target)


def round_points(puzzle: Calcudoku, budget: Budget) -> tuple[int, bool]:
    """Points for the rounds of the two steps, and whether they finish the board.

    At a glance, a player sees which digits a cage can hold. Only when that is stuck do they read
    closely, to see where in the cage each can go.
    """
    rounds = Rounds(puzzle)
    clues = [Clue(tuple(puzzle._places(x.cells)), x.operator, x.target) for x in puzzle.cages]
    if rounds.suits_kernel(clues):
        from starcage_solvers.calcudoku import native

        glances, close, open_cells = native.rounds_taken(puzzle.domain, clues)
        return glances + CLOSE_ROUND * close, not open_cells
    masks, points = rounds.start(), 0
    while True:
        if rounds.take(masks, clues, True, budget):
            points += 1
        elif rounds.take(masks, clues, False, budget):
            points += CLOSE_ROUND
        else:
            return points, all(mask.bit_count() == 1 for mask in masks)


class Rounds:
    """On this puzzle's board, with any clues. They change a list of masks, one for each cell."""

    def __init__(self, puzzle: Calcudoku) -> None:
        self._puzzle, self._masks = puzzle, digit_masks(puzzle.domain)
        self._is_bare = puzzle._is_plain and not puzzle.givens
        # The generator solves nearly the same board again and again, so answers are remembered.
        self._kept = lru_cache(maxsize=2**14)(self._read_cage)

    @cached_property
    def _houses(self) -> list[Sequence[int]]:
        return [self._puzzle._places(unit.cells) for unit in self._puzzle._distinct_units]

    def suits_kernel(self, clues: Sequence[Clue]) -> bool:
        is_small = max(len(clue.cells) for clue in clues) <= LARGEST_IN_KERNEL
        return self._is_bare and is_small and kernel.usable()

    def digits_left(self, clues: Sequence[Clue], budget: Budget) -> bytes:
        """For each cell, how many digits the two steps leave it. The clues have a solution."""
        if self.suits_kernel(clues):
            from starcage_solvers.calcudoku import native

            return native.digits_left(self._puzzle.domain, clues)
        masks = self.start()
        while self.take(masks, clues, False, budget):
            pass
        return bytes(map(int.bit_count, masks))

    def start(self) -> list[int]:
        given = {cell: self._masks.bit[digit] for cell, digit in self._puzzle.givens.items()}
        return [given.get(cell, self._masks.every) for cell in self._puzzle.cells]

    def take(
        self, masks: list[int], clues: Sequence[Clue], at_a_glance: bool, budget: Budget
    ) -> bool:
        """Read each cage, and then place singles until there are none. Says if a digit went."""
        before, placed = masks.copy(), None
        for clue in clues:
            budget.check()
            kept = self._kept(clue, *map(masks.__getitem__, clue.cells))
            anywhere = reduce(or_, kept) * at_a_glance
            for cell, mask in zip(clue.cells, kept, strict=True):
                masks[cell] &= mask | anywhere
        for number in range(len(self._puzzle._added)):
            budget.check()
            self._read_rule(number, masks)
        while masks != placed:
            placed = masks.copy()
            for house in self._houses:
                left = _with_singles(len(house) == self._puzzle.size, *[masks[x] for x in house])
                for cell, mask in zip(house, left, strict=True):
                    masks[cell] = mask
        return masks != before

    def _read_cage(self, clue: Clue, *masks: int) -> list[int]:
        cage, candidates = clue.cage(self._puzzle.width), [*map(self._masks.digits, masks)]
        fillings = Fillings(cage, candidates, apart=self._puzzle._apart(cage))
        return [*map(self._masks.of, fillings.digits)]

    def _read_rule(self, number: int, masks: list[int]) -> None:
        from starcage_solvers.hints import added  # Slow to import.

        puzzle = self._puzzle
        held = [self._masks.digits(masks[x]) for x in puzzle._places(puzzle._added[number].cells)]
        for found in added.deductions(puzzle, number, held):
            for row, column, digit in found.remove:
                masks[puzzle._index[row, column]] &= ~self._masks.bit[digit]


@lru_cache(maxsize=2**14)
def _with_singles(is_full: bool, *house: int) -> list[int]:
    """Only a house that holds every digit has hidden singles."""
    once = twice = 0
    for mask in house:
        twice |= once & mask
        once |= mask
    lone = ~twice * is_full
    placed = sum(mask for mask in house if mask.bit_count() == 1)
    return [mask & lone or mask & ~placed or mask for mask in house]
