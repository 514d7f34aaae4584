"""The Calcudoku ladder."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_solvers.hints.ladder import Ladder

if TYPE_CHECKING:
    from starcage_solvers.hints.notes import Notes
    from starcage_solvers.hints.steps import Deduction


class CalcudokuLadder(Ladder[Calcudoku]):
    def notes(self) -> Notes:
        from starcage_solvers.calcudoku.ladder.notes import DigitNotes

        return DigitNotes(self.puzzle, self.budget)

    def grade(self, highest: int) -> int:
        from starcage_solvers.calcudoku.ladder.rungs import grade

        return grade(self.puzzle, self.budget, highest)

    def score(self, steps: Sequence[Deduction] | None = None) -> int:
        """Rung 1 counts by its rounds, as its steps are about as many on every board."""
        from starcage_solvers.calcudoku.two_steps import round_points

        points, is_finished = round_points(self.puzzle, self.budget)
        if is_finished:
            return points
        climbed = self.deductions() if steps is None else steps
        return points + super().score([step for step in climbed if step.rung > 1])

    def statistics(self) -> Mapping[str, int | None]:
        from starcage_solvers.calcudoku.ladder.rungs import statistics

        return statistics(self.puzzle, self.budget)
