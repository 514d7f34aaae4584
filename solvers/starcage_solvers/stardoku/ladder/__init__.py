"""The Stardoku ladder."""

from __future__ import annotations

from typing import TYPE_CHECKING

from starcage_models.stardoku.puzzle import Stardoku
from starcage_solvers.hints.ladder import Ladder

if TYPE_CHECKING:
    from starcage_solvers.stardoku.ladder.notes import StarNotes


class StardokuLadder(Ladder[Stardoku]):
    def notes(self) -> StarNotes:
        from starcage_solvers.stardoku.ladder.notes import StarNotes

        return StarNotes(self.puzzle, self.budget)

    def grade(self, highest: int) -> int:
        return self.notes().grade(highest)
