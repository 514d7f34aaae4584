"""The ladder for square words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from starcage_models.words.puzzle import Words
from starcage_solvers.hints.ladder import Ladder

if TYPE_CHECKING:
    from starcage_solvers.hints.notes import Notes


class WordsLadder(Ladder[Words]):
    def notes(self) -> Notes:
        from starcage_solvers.words.ladder.notes import LetterNotes

        return LetterNotes(self.puzzle, self.budget)
