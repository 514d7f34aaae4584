"""What a sentence's added rules show, once some letters have their digits."""

from collections.abc import Iterator

from starcage_models.core.rules import Different
from starcage_models.words.fits import Key, distinct_words
from starcage_models.words.puzzle import Words
from starcage_models.words.rules import on_letters
from starcage_solvers.hints import added
from starcage_solvers.hints.steps import Deduction


class LetterRules:
    def __init__(self, puzzle: Words) -> None:
        # Two cells of one letter become one. A letter that must differ from itself stays as
        # it is written, since that reads better than the empty table that the engines get.
        rules = [
            x if isinstance(x, Different) else on_letters(x, puzzle, puzzle) for x in puzzle._added
        ]
        self._puzzle = puzzle._with_added(rules)
        self._letters = [[*map(puzzle._cell_said, rule.cells)] for rule in rules]
        self._nonzero = distinct_words(puzzle)[0].nonzero
        self.size = sum(map(len, self._letters))

    def deductions(self, key: Key) -> Iterator[tuple[int, Deduction]]:
        """Each with the number of its rule. An open letter can be any digit that is unused."""
        unused = [digit for digit in range(10) if digit not in key.values()]
        leading = [digit for digit in unused if digit]
        for number, letters in enumerate(self._letters):
            digits = [
                [key[x]] if x in key else leading if x in self._nonzero else unused for x in letters
            ]
            yield from ((number, x) for x in added.deductions(self._puzzle, number, digits))

    def broken(self, key: Key) -> int | None:
        """The first rule that plainly can't be kept. That is exact when every letter is known."""
        return next((number for number, found in self.deductions(key) if found.impossible), None)
