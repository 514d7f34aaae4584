"""A Calcudoku player's pencil marks, and the words that all rules use for them."""

from collections.abc import Iterable, Mapping
from copy import copy
from functools import lru_cache
from typing import Self

from starcage_models.calcudoku.fillings import Fillings, members
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.grid import Cell
from starcage_solvers.engines.budget import Budget
from starcage_solvers.hints.steps import Deduction, Mark, entries
from starcage_solvers.hints.wording import Phrase, Wording, either

_CAGE = Wording("cage {label} ({clue} at {cell})", "kooi {label} ({clue} op {cell})")
_FOR = Wording("{digits} for {cells}", "{digits} voor {cells}")
_LEAVES = Wording("{reason} That leaves {rest}.", "{reason} Dan blijft over: {rest}.")
_FROM = Wording("{digits} from {cells}", "{digits} uit {cells}")
_REMOVES = Wording("{reason} That removes {gone}.", "{reason} Dat schrapt {gone}.")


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
        self.apply(entries(puzzle.givens))

    def copy(self) -> Self:
        twin = copy(self)
        twin.candidates, twin.placed = self.candidates.copy(), self.placed.copy()
        twin.unread, twin.unseen = self.unread.copy(), self.unseen.copy()
        twin._fillings = self._fillings.copy()
        return twin

    def apply(self, deduction: Deduction) -> None:
        """A rule lists all that it removes. An entry or a supposition leaves that to be found."""
        for row, column, digit in deduction.place:
            self.placed[row, column] = digit
            self.keep((row, column), 1 << digit)
        for row, column, digit in deduction.remove or self.rivals(deduction.place):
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

    def masks(self, cells: Iterable[Cell]) -> tuple[int, ...]:
        return tuple(map(self.candidates.__getitem__, cells))

    def fillings(self, cage: int) -> Fillings:
        if cage not in self._fillings:
            self.budget.check()
            self._fillings[cage] = self._work_out(cage, self.masks(self.puzzle.cages[cage].cells))
        return self._fillings[cage]

    def cage_name(self, number: int) -> Phrase:
        cage = self.puzzle.cages[number]
        return _CAGE(label=self.puzzle.labels[number], clue=cage.clue, cell=cage.cells[0])

    def narrowing(
        self, technique: str, rung: int, reason: Phrase, kept: Mapping[Cell, int], read: list[Cell]
    ) -> Deduction:
        """The deduction that these cells keep only these digits. It places those that are alone."""
        kept = {cell: mask for cell, mask in kept.items() if mask != self.candidates[cell]}
        place = [(*cell, members(m)[0]) for cell, m in kept.items() if m.bit_count() == 1]
        remove = [
            (*cell, d) for cell, m in kept.items() for d in members(self.candidates[cell] ^ m)
        ]
        rest = [_FOR(digits=either(digits), cells=cells) for digits, cells in _grouped(kept)]
        remove = list(dict.fromkeys(remove + self.rivals(place)))
        return Deduction(technique, rung, _LEAVES(reason=reason, rest=rest), place, remove, read)

    def removal(
        self, technique: str, rung: int, reason: Phrase, gone: Mapping[Cell, int], read: list[Cell]
    ) -> Deduction:
        """The deduction that these cells lose these digits."""
        gone = {cell: lost for cell, mask in gone.items() if (lost := mask & self.candidates[cell])}
        remove = [(*cell, digit) for cell, mask in gone.items() for digit in members(mask)]
        told = [_FROM(digits=digits, cells=cells) for digits, cells in _grouped(gone)]
        return Deduction(technique, rung, _REMOVES(reason=reason, gone=told), (), remove, read)


def _grouped(masks: Mapping[Cell, int]) -> list[tuple[list[int], list[Cell]]]:
    groups: dict[int, list[Cell]] = {}
    for cell, mask in masks.items():
        groups.setdefault(mask, []).append(cell)
    return [(list(members(mask)), cells) for mask, cells in groups.items()]
