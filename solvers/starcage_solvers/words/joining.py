"""What one more word makes of a sentence's solutions, without a new search."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from starcage_models.core.puzzle import Solution
from starcage_models.words.properties import Property
from starcage_models.words.puzzle import Words
from starcage_solvers.engines import answers
from starcage_solvers.engines.budget import Budget


class Keys(NamedTuple):
    """Solutions of a sentence, each as a *key*: a digit for each of its letters."""

    letters: str
    keys: Sequence[bytes]

    @classmethod
    def of(cls, puzzle: Words, solutions: Sequence[Solution]) -> "Keys":
        places = list(map("".join(puzzle.words).index, puzzle.letters))
        return cls(puzzle.letters, [bytes(map(x.values.__getitem__, places)) for x in solutions])

    @classmethod
    def solving(cls, puzzle: Words, budget: Budget) -> "Keys":
        return cls.of(puzzle, list(answers.stream(puzzle, budget.within())))

    @property
    def is_unique(self) -> bool:
        """The one key of no letters is no solution."""
        return len(self.keys) == 1 and bool(self.letters)

    def joined(self, word: str) -> "Keys":
        """With one more square."""
        keys = list(self._extended(word, Property.SQUARE, leading_zeros=False))
        return Keys("".join(dict.fromkeys(self.letters + word)), keys)

    def narrowed(
        self, word: str, name: Property = Property.SQUARE, leading_zeros: bool = False
    ) -> "Keys | None":
        """With one more word, if that leaves fewer solutions, but not none."""
        keys = list(islice(self._extended(word, name, leading_zeros), len(self.keys)))
        if not 0 < len(keys) < len(self.keys):
            return None
        return Keys("".join(dict.fromkeys(self.letters + word)), keys)

    def _extended(self, word: str, name: Property, leading_zeros: bool) -> Iterator[bytes]:
        """The keys with digits for the word's new letters too, in each way that suits it."""
        own = "".join(dict.fromkeys(word))
        if len({*own, *self.letters}) > 10:
            return
        shared = tuple(letter in self.letters for letter in own)
        places = [self.letters.index(letter) for letter in own if letter in self.letters]
        table = _table(tuple(map(own.index, word)), shared, name, leading_zeros)
        for key in self.keys:
            for digits in table.get(bytes(map(key.__getitem__, places)), ()):
                if len(digits.translate(None, key)) == len(digits):
                    yield key + digits


@lru_cache(maxsize=2**13)
def _table(
    pattern: tuple[int, ...], shared: tuple[bool, ...], name: Property, leading_zeros: bool
) -> dict[bytes, list[bytes]]:
    """For the digits of a word's shared letters, those that its other letters can have."""
    old, new = ([i for i, x in enumerate(shared) if x is side] for side in (True, False))
    table: dict[bytes, list[bytes]] = {}
    for key in _keys(pattern, name, leading_zeros):
        known = bytes(map(key.__getitem__, old))
        table.setdefault(known, []).append(bytes(map(key.__getitem__, new)))
    return table


@lru_cache(maxsize=2**11)
def _keys(pattern: tuple[int, ...], name: Property, leading_zeros: bool) -> Sequence[bytes]:
    alone = Words(["".join("ABCDEFGHIJ"[place] for place in pattern)], [name], leading_zeros)
    return Keys.solving(alone, Budget()).keys
