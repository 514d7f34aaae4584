"""A proof by cases for square words: take the word with the fewest candidates, and try each."""

from collections.abc import Iterator
from typing import NamedTuple

from starcage_models.words.fits import Key, Word, distinct_words, effort, fits
from starcage_models.words.puzzle import Words
from starcage_solvers.engines.budget import Budget
from starcage_solvers.words.ladder.rules import LetterRules

LIST_EFFORT = 70_000
"""A word that takes more tries than this is not listed until more of its letters are known."""
EFFORT = 3_000_000
"""Tries for a whole proof."""
RULE_EFFORT = 10
"""The tries that it counts to hold a number against one cell of an added rule."""
CASES = 400
"""The most cases in a proof that is told."""


class TooLong(Exception):
    """Nobody would read this proof."""


class Listing(NamedTuple):
    word: Word
    candidates: dict[str, Key]
    """The numbers that the word can be, from low to high, each with the key that it leads to."""
    rules: set[int]
    """The added rules that forbid the other numbers that would fit."""


class Case(NamedTuple):
    number: str
    key: Key
    word: Word | None
    """The word to look at next. None if the key is a solution."""
    cases: list["Case"]
    """One for each candidate of that word. Without any, it is the word that fails."""
    rules: set[int]
    """As in the listing of that word."""

    def all_rules(self) -> set[int]:
        return self.rules.union(*(case.all_rules() for case in self.cases))

    def solutions(self) -> Iterator[Key]:
        if self.word is None:
            yield self.key
        for case in self.cases:
            yield from case.solutions()

    @property
    def nested(self) -> bool:
        """Whether this case splits into cases that need more than a look at one word each."""
        deep = [case for case in self.cases if case.cases]
        return len(deep) > 1 or any(case.nested for case in deep)


class Prover:
    """Its methods raise `TooLong` once the proof has taken too many tries or cases."""

    def __init__(self, puzzle: Words, budget: Budget) -> None:
        self.words, self.budget = distinct_words(puzzle), budget
        self.rules = LetterRules(puzzle)
        self.effort, self.cases = EFFORT, CASES

    def fewest(self, key: Key) -> Listing | None:
        """The word with the fewest candidates, or None if the key is a solution."""
        best, unlisted = None, False
        for word in sorted(self.words, key=lambda word: effort(word, key)):
            if effort(word, key) > LIST_EFFORT:
                unlisted = True
                break
            listing = self._list(word, key, 1 + (len(best.candidates) if best else CASES))
            if not listing.candidates:
                return listing
            is_open = word.weights.keys() - key.keys()
            if is_open and (best is None or len(listing.candidates) <= len(best.candidates)):
                best = listing  # Of equals the later one, which settles more letters.
        if len(best.candidates) > CASES if best else unlisted:
            raise TooLong
        return best

    def case(self, number: str, key: Key) -> Case:
        self.cases -= 1
        if self.cases < 0:
            raise TooLong
        if (listing := self.fewest(key)) is None:
            return Case(number, key, None, [], set())
        cases = [self.case(*candidate) for candidate in listing.candidates.items()]
        return Case(number, key, listing.word, cases, listing.rules)

    def _list(self, word: Word, key: Key, most: int) -> Listing:
        self._spend(effort(word, key) + len(word.text))
        numbers, rules = dict[str, Key](), set[int]()
        for fit in fits(word, key, self.budget.check):
            longer = {**key, **fit}
            if fit and (broken := self._broken_rule(longer)) is not None:
                rules.add(broken)
                continue
            numbers[spelled(word.text, longer)] = longer
            if len(numbers) == most:
                break
        return Listing(word, dict(sorted(numbers.items())), rules)

    def _broken_rule(self, key: Key) -> int | None:
        if not self.rules.size:
            return None
        self.budget.check()
        self._spend(RULE_EFFORT * self.rules.size)
        return self.rules.broken(key)

    def _spend(self, tries: int) -> None:
        self.effort -= tries
        if self.effort < 0:
            raise TooLong


def spelled(text: str, key: Key) -> str:
    """The text with digits for the letters that have one."""
    return "".join(str(key.get(letter, letter)) for letter in text)
