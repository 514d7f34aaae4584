"""A puzzle's ladder of human rules, and what it measures: the grade and the score.

The rules are slow to import, and an audit or a new board often needs none. So this module and its
subclasses import them on first use.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Generic, TypeVar

from starcage_models.core.puzzle import Puzzle
from starcage_solvers.engines.budget import Budget

if TYPE_CHECKING:
    from starcage_solvers.hints.notes import Notes
    from starcage_solvers.hints.steps import Deduction

P = TypeVar("P", bound=Puzzle)

POINTS = {1: 1, 2: 2, 3: 12, 4: 16, 5: 25, 6: 60}
"""For a step of each rung. Each deduction under a supposition adds one."""
POINTS_A_RUNG = 10
"""For each rung above the first that a player must know."""


class Ladder(ABC, Generic[P]):
    """A kind need only provide its notes. Whatever climbs may raise `LimitReached`."""

    def __init__(self, puzzle: P, budget: Budget) -> None:
        self.puzzle, self.budget = puzzle, budget

    @abstractmethod
    def notes(self) -> Notes:
        """New notes, which hold only the givens."""

    def deductions(self) -> Iterator[Deduction]:
        from starcage_solvers.hints.climbing import climb

        return climb(self.puzzle, self.notes(), self.budget)

    def grade(self, highest: int) -> int:
        """The highest rung that a puzzle with one solution needs, found without a search.

        It is `highest + 1` if the rungs up to `highest` don't finish.
        """
        notes, rung = self.notes(), 1
        while not notes.solved and (found := notes.deduce(highest)) and not found.impossible:
            notes.apply(found)
            rung = max(rung, found.rung)
        return rung if notes.solved else highest + 1

    def score(self, steps: Sequence[Deduction] | None = None) -> int:
        """The effort of all the steps of a puzzle with one solution. They may be known already."""
        steps = list(self.deductions()) if steps is None else steps
        points = sum(POINTS[step.rung] for step in steps)
        points += sum(len(step.links) for step in steps if step.technique == "supposition")
        return points + POINTS_A_RUNG * max((step.rung - 1 for step in steps), default=0)

    def statistics(self) -> Mapping[str, int | None]:
        """Figures for an audit, which tell how hard the puzzle is."""
        return {}
