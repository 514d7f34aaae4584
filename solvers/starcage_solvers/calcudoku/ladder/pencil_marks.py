"""A Calcudoku player's pencil marks, and the words that all rules use for them."""

from collections.abc import Iterable, Mapping
from copy import copy
from functools import cache, lru_cache
from typing import Self

from starcage_common.messages import Message, Series, either
from starcage_models.calcudoku.fillings import Fillings, members
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.grid import Cell
from starcage_solvers.engines.budget import Budget
from starcage_solvers.hints.steps import Deduction, Mark, entries


class PencilMarks:
    def __init__(self, puzzle: Calcudoku, budget: Budget) -> None:
        self.puzzle, self.budget, self.size = puzzle, budget, puzzle.size
        self.lines = puzzle.units[: 2 * puzzle.size]
        self.cage_of = dict(zip(puzzle.cells, puzzle.layout, strict=True))
        self.digits = sum(1 << digit for digit in puzzle.domain)
        self.candidates = dict.fromkeys(puzzle.cells, self.digits)
        """For each cell, a mask in which bit d stands for digit d."""
        self.placed: dict[Cell, int] = {}
        self.unread = set(range(len(puzzle.cages)))
        """The cages whose clues may have more to say."""
        self.unseen = set(range(len(self.lines)))
        """The lines that may have a single."""
        self._fillings: dict[int, Fillings] = {}
        self._work_out = lru_cache(2**12)(
            lambda cage, masks: Fillings(puzzle.cages[cage], [*map(members, masks)])
        )
        self.band_parts = cache(self._band_parts)
        self.apply(entries(puzzle.givens))

    def _band_parts(self, axis: int, lines: range) -> list[tuple[int, tuple[bool, ...]]]:
        """The cages that meet some adjacent lines, and which of their cells lie in those."""
        insides = (tuple(cell[axis] in lines for cell in cage.cells) for cage in self.puzzle.cages)
        return [(number, inside) for number, inside in enumerate(insides) if any(inside)]

    @property
    def solved(self) -> bool:
        cells = self.puzzle.cells
        if len(self.placed) < len(cells) or not all(self.candidates.values()):
            return False
        return not self.puzzle._violations(bytes(self.placed[cell] for cell in cells))

    def copy(self) -> Self:
        twin = copy(self)
        twin.candidates, twin.placed = self.candidates.copy(), self.placed.copy()
        twin.unread, twin.unseen = self.unread.copy(), self.unseen.copy()
        twin._fillings = self._fillings.copy()
        return twin

    def apply(self, deduction: Deduction) -> None:
        for row, column, digit in deduction.place:
            self.placed[row, column] = digit
            self.keep((row, column), 1 << digit)
        for row, column, digit in (*deduction.remove, *self.rivals(deduction.place)):
            self.keep((row, column), ~(1 << digit))

    def keep(self, cell: Cell, digits: int) -> None:
        if self.candidates[cell] & ~digits:
            self.candidates[cell] &= digits
            self.unseen.update((cell[0], self.size + cell[1]))
            self.unread.add(self.cage_of[cell])
            self._fillings.pop(self.cage_of[cell], None)

    def rivals(self, placed: Iterable[Mark]) -> list[Mark]:
        """The marks for the same digits elsewhere in their rows and columns."""
        return [
            (*cell, digit)
            for row, column, digit in placed
            for cell in self.lines[row].cells + self.lines[self.size + column].cells
            if self.candidates[cell] >> digit & 1 and cell != (row, column)
        ]

    def with_rivals(self, deduction: Deduction) -> Deduction:
        """It also removes what its digits rule out in their lines."""
        removed = dict.fromkeys([*deduction.remove, *self.rivals(deduction.place)])
        return deduction._replace(remove=list(removed))

    def masks(self, cells: Iterable[Cell]) -> tuple[int, ...]:
        return tuple(map(self.candidates.__getitem__, cells))

    def fillings(self, cage: int) -> Fillings:
        if cage not in self._fillings:
            self.budget.check()
            self._fillings[cage] = self._work_out(cage, self.masks(self.puzzle.cages[cage].cells))
        return self._fillings[cage]

    def cage_name(self, number: int) -> Message:
        cage = self.puzzle.cages[number]
        return Message("calcudoku_hints.cage", clue=cage.clue, cell=cage.cells[0])

    def narrowing(self, basis: Deduction, kept: Mapping[Cell, int]) -> Deduction:
        """The deduction that these cells keep only these digits. It places those that are alone."""
        kept = {cell: mask for cell, mask in kept.items() if mask != self.candidates[cell]}
        place = [(*cell, members(m)[0]) for cell, m in kept.items() if m.bit_count() == 1]
        remove = [
            (*cell, d) for cell, m in kept.items() for d in members(self.candidates[cell] ^ m)
        ]
        return basis._replace(place=place, remove=remove)

    def removal(self, basis: Deduction, gone: Mapping[Cell, int]) -> Deduction:
        """The deduction that these cells lose these digits."""
        lost = ((cell, mask & self.candidates[cell]) for cell, mask in gone.items())
        return basis._replace(remove=[(*cell, d) for cell, mask in lost for d in members(mask)])

    def claim(self, mark: Mark, holds: bool) -> Message:
        return _claim([mark[:2]], [mark[2]], holds)

    def concluded(self, deduction: Deduction) -> Deduction:
        """With what follows in words, and with what its digits rule out in their lines."""
        if deduction.impossible or deduction.conclusion:
            return deduction
        placed = {mark[:2] for mark in deduction.place}
        lost: dict[Cell, int] = {}
        for row, column, digit in deduction.remove:
            if (row, column) not in placed:
                lost[row, column] = lost.get((row, column), 0) | 1 << digit
        groups: dict[tuple[bool, int], list[Cell]] = {}
        for cell, mask in lost.items():
            kept = self.candidates[cell] & ~mask
            by_kept = 0 < kept.bit_count() < mask.bit_count()  # Whichever are fewer.
            groups.setdefault((by_kept, kept if by_kept else mask), []).append(cell)
        claims = [self.claim(mark, True) for mark in deduction.place]
        claims += (_claim(cells, members(mask), holds) for (holds, mask), cells in groups.items())
        return self.with_rivals(deduction)._replace(conclusion=Series(claims, "; "))


def _claim(cells: list[Cell], digits: Iterable[int], holds: bool) -> Message:
    code = "calcudoku_hints.is" if holds else "calcudoku_hints.is_not"
    return Message(code, cells=cells, digits=either(digits))
