"""What one more word makes of a sentence's solutions, without a new search."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from starcage_models.core.puzzle import Solution
from starcage_models.words.puzzle import Property, Words
from starcage_solvers.engines import answers
from starcage_solvers.engines.budget import Budget


class Codes(NamedTuple):
    """Solutions of a sentence, each as a digit for each of its letters."""

    letters: str
    codes: Sequence[bytes]

    @classmethod
    def of(cls, puzzle: Words, solutions: Sequence[Solution]) -> "Codes":
        places = list(map("".join(puzzle.words).index, puzzle.letters))
        return cls(puzzle.letters, [bytes(map(x.values.__getitem__, places)) for x in solutions])

    def new_letters(self, word: str) -> str:
        return "".join(letter for letter in dict.fromkeys(word) if letter not in self.letters)

    def extended(
        self, word: str, name: Property = Property.SQUARE, leading_zeros: bool = False
    ) -> Iterator[bytes]:
        """The codes with digits for the word's new letters too, in each way that suits it."""
        own = "".join(dict.fromkeys(word))
        if len({*own, *self.letters}) > 10:
            return
        shared = tuple(letter in self.letters for letter in own)
        places = [self.letters.index(letter) for letter in own if letter in self.letters]
        table = _table(tuple(map(own.index, word)), shared, name, leading_zeros)
        for code in self.codes:
            for digits in table.get(bytes(map(code.__getitem__, places)), ()):
                if len(digits.translate(None, code)) == len(digits):
                    yield code + digits


@lru_cache(maxsize=2**13)
def _table(
    pattern: tuple[int, ...], shared: tuple[bool, ...], name: Property, leading_zeros: bool
) -> dict[bytes, list[bytes]]:
    """For the digits of a word's shared letters, those that its other letters can have."""
    old, new = ([i for i, x in enumerate(shared) if x is side] for side in (True, False))
    table: dict[bytes, list[bytes]] = {}
    for code in _codes(pattern, name, leading_zeros):
        key = bytes(map(code.__getitem__, old))
        table.setdefault(key, []).append(bytes(map(code.__getitem__, new)))
    return table


@lru_cache(maxsize=2**11)
def _codes(pattern: tuple[int, ...], name: Property, leading_zeros: bool) -> Sequence[bytes]:
    alone = Words(["".join("ABCDEFGHIJ"[place] for place in pattern)], [name], leading_zeros)
    return Codes.of(alone, list(answers.stream(alone, Budget()))).codes
