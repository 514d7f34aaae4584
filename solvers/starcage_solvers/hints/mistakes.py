"""Which of a player's entries fit a solution."""

from collections.abc import Collection, Mapping

from starcage_models.core.board import Board
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Puzzle, Solution
from starcage_solvers.engines import answers
from starcage_solvers.engines.budget import Budget, LimitReached

Entries = Mapping[Cell, int]
"""The filled cells. On a Stardoku, a star is 1 and a cross is 0."""
Position = Mapping[Cell, int | Collection[int]]
"""Entries, and for other cells the digits that are pencilled in."""

LISTED = 500
"""A puzzle with fewer solutions than this is judged from their list, without a further search."""


class PositionChecker:
    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self.puzzle = puzzle
        self.budget = budget
        self.known: list[Solution] = []
        listing = answers.solve(puzzle, budget.within(), "auto", LISTED, self.known.append)
        if listing.stopped:
            raise LimitReached
        self.knows_all = listing.exact

    def solution_with(self, entries: Entries) -> Solution | None:
        found = next((one for one in reversed(self.known) if _agrees(one, entries)), None)
        if not found and not self.knows_all and (found := self._search(entries)):
            self.known.append(found)
        return found

    def fits(self, entries: Entries) -> bool:
        return self.solution_with(entries) is not None

    def mistakes(self, entries: Entries) -> tuple[Cell, ...]:
        """The entries that no solution has."""
        return tuple(cell for cell in sorted(entries) if not self.fits({cell: entries[cell]}))

    def clash(self, entries: Entries) -> tuple[Cell, ...]:
        """Entries that no solution has together, though it does without any one of them."""
        kept = dict(entries)
        for cell in sorted(entries, key=lambda cell: (entries[cell] != self.puzzle._empty, cell)):
            del kept[cell]
            if self.fits(kept):
                kept[cell] = entries[cell]
        return tuple(sorted(kept))

    def _search(self, entries: Entries) -> Solution | None:
        """A board takes the entries as givens. A sentence has few enough solutions to sift."""
        puzzle, budget = self.puzzle, self.budget.within()
        if isinstance(puzzle, Board):
            if (filled := puzzle._with_entries(entries)) is None:
                return None
            puzzle, budget.wanted = filled, 1
        found = next((x for x in answers.stream(puzzle, budget) if _agrees(x, entries)), None)
        return found and Solution(self.puzzle, found.values)


def _agrees(solution: Solution, entries: Entries) -> bool:
    return all(solution[cell] == value for cell, value in entries.items())
