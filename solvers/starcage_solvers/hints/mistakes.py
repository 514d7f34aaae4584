"""Which of a player's entries fit a solution."""

from collections.abc import Iterator, Mapping

from starcage_models.core.errors import Unsupported
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Puzzle, Solution
from starcage_solvers.engines import answers, cpsat
from starcage_solvers.engines.budget import Budget, LimitReached
from starcage_solvers.kinds import kind_of

Position = Mapping[Cell, int]
"""The filled cells. On a Stardoku, a star is 1 and a cross is 0."""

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

    def fits(self, entries: Position) -> bool:
        """Whether one solution has all these entries."""
        if any(_agrees(solution, entries) for solution in self.known):
            return True
        if self.knows_all:
            return False
        found = next(self._search(entries), None)
        if found is not None:
            self.known.append(found)
        return found is not None

    def mistakes(self, position: Position) -> tuple[Cell, ...]:
        """The entries that no solution has."""
        return tuple(cell for cell in sorted(position) if not self.fits({cell: position[cell]}))

    def clash(self, position: Position) -> tuple[Cell, ...]:
        """Entries that no solution has together, though it does without any one of them."""
        kept = dict(position)
        for cell in sorted(position, key=lambda cell: (position[cell] != self.puzzle._empty, cell)):
            del kept[cell]
            if self.fits(kept):
                kept[cell] = position[cell]
        return tuple(sorted(kept))

    def _search(self, entries: Position) -> Iterator[Solution]:
        budget = self.budget.within()
        try:
            model = kind_of(self.puzzle).models.tuned_model(self.puzzle)
        except Unsupported:
            return (one for one in answers.stream(self.puzzle, budget) if _agrees(one, entries))
        for cell, value in entries.items():
            model.cp.add(model.variables[cell] == value)
        budget.wanted = 1
        return (answers.checked(self.puzzle, values) for values in cpsat.solutions(model, budget))


def _agrees(solution: Solution, entries: Position) -> bool:
    return all(solution[cell] == value for cell, value in entries.items())
